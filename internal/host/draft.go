package host

import (
	"slices"

	"turnpost/games"
	"turnpost/mail"
	"turnpost/store"
	"turnpost/templates"
)

// mostListed caps the lines that a mail gives back, and the games that a sentence names.
const mostListed = 10

// event is a mail's X-Turnpost-Event.
type event string

const (
	confirmEvent    event = "confirm"
	invitationEvent event = "invitation"
	turnEvent       event = "turn"
	refusalEvent    event = "refusal"
	updateEvent     event = "update"
	resultEvent     event = "result"
	reminderEvent   event = "reminder"
	infoEvent       event = "info"
)

// draft is the one mail that a person gets from a post. Games are only named
// in it, and worded at the end as they then stand.
type draft struct {
	to *member
	// answers is the person's own mail, if they wrote.
	answers *incoming

	subject     string         // of a mail that is about no game
	page        templates.Page // what comes before the games
	games       []*showing
	named       *table // the game whose thread it belongs in, if it shows none
	asides      []string
	ignored     []string
	attachments []mail.Attachment
	printFiles  bool     // at the console, the attachments are the answer
	carried     []*table // games that a reply may move in, though they are not shown
	explained   []eventTerm

	refused  bool
	flagged  int   // how many of the page's first blocks name a line that was a try at a command
	recalls  int64 // a held mail that it asks no question about, but that a reply may refer to
	asks     int64 // the held mail that it asks to have confirmed
	digest   bool
	overview bool // it answers "games", and lists them all
	alert    bool // it tells an admin that something needs them
	idle     bool // it answers a mail without a command
	// welcome marks a new member's first answer, and farewell a leaver's last.
	welcome, farewell bool
}

// showing is one game's place in a draft.
type showing struct {
	*table
	draft *draft

	reminding, warning bool
	// asked is set when the reader wants the board even if it is not their turn.
	asked bool
	// listed is set when the game gets only a line.
	listed bool
	moved  bool // the reader has just made a move in it
}

// draft returns the mail that is being put together for a person.
func (p *post) draft(to *member) *draft {
	d := p.draftTo[to.Address]
	if d == nil {
		d = &draft{}
		p.drafts, p.draftTo[to.Address] = append(p.drafts, d), d
	}
	if d.to == nil || to.ID != 0 {
		d.to = to
	}
	return d
}

func (p *post) answerTo(from *member, in *incoming) *draft {
	d := p.draft(from)
	if d.answers == nil {
		d.answers = in
	}
	return d
}

func (d *draft) show(t *table) *showing {
	i := slices.IndexFunc(d.games, func(s *showing) bool { return s.table == t })
	if i < 0 {
		i, d.games = len(d.games), append(d.games, &showing{table: t, draft: d})
	}
	d.games[i].listed = false
	return d.games[i]
}

// list gives a game a line, unless it is shown.
func (d *draft) list(t *table) {
	if !d.any(func(s *showing) bool { return s.table == t }) {
		d.show(t).listed = true
	}
}

// isReceipt reports whether a mail says only that its reader's moves were played, and that others are to move.
func (d *draft) isReceipt() bool {
	return d.answers != nil && len(d.page)+len(d.attachments) == 0 && len(d.games) > 0 && !d.any(func(s *showing) bool {
		return !s.moved || s.asked || s.Phase != store.Running || s.owed() || s.Status.Disputed || *s.told() == 0 ||
			!s.plays(s.seatOf(d.to)) || len(s.pending(s.seatOf(d.to))) > 0
	})
}

// tell adds a paragraph about a game that the mail need not show.
func (d *draft) tell(t *table, text string) {
	d.named = t
	d.page.Add(templates.Paragraph, text)
}

// carry lets a reply to the mail move in a game that it only speaks of.
func (d *draft) carry(t *table) { d.carried = append(d.carried, t) }

func (d *draft) refuse(why string) {
	d.refused = true
	d.page.Add(templates.Lead, why)
}

// flag is refuse for a line that was not understood, which goes above all else.
func (d *draft) flag(why string) {
	d.page = slices.Insert(d.page, d.flagged, templates.Block{Kind: templates.Lead, Text: why})
	d.refused, d.flagged = true, d.flagged+1
}

func (d *draft) attach(name, mediaType, content string) {
	d.attachments = append(d.attachments, mail.Attachment{Name: name, Type: mediaType, Data: []byte(content)})
}

func (d *draft) any(is func(*showing) bool) bool { return slices.ContainsFunc(d.games, is) }

func (s *showing) owed() bool { return s.owes(s.draft.to) && !s.Seats[s.seatOf(s.draft.to)].Thinking }

func (s *showing) invites() bool { return slices.Contains(s.pending(s.seatOf(s.draft.to)), invitation) }

func (d *draft) event() event {
	switch {
	case d.asks != 0:
		return confirmEvent
	case d.refused:
		return refusalEvent
	case d.any(func(s *showing) bool { return s.reminding || s.warning }):
		return reminderEvent
	case d.any((*showing).owed):
		return turnEvent
	case d.any((*showing).invites):
		return invitationEvent
	case d.any(func(s *showing) bool { return s.Phase == store.Over && s.untold() > 0 }):
		return resultEvent
	case d.any(func(s *showing) bool { return !s.listed }) || d.named != nil && d.answers == nil:
		return updateEvent
	}
	return infoEvent
}

// told points to the last entry that the reader has been mailed. One who
// neither plays nor watches has no history to catch up on.
func (s *showing) told() *int {
	if seat := s.seatOf(s.draft.to); seat >= 0 {
		return &s.Seats[seat].Told
	}
	if watcher := s.watcher(s.draft.to); watcher != nil {
		return &watcher.Told
	}
	latest := s.Entries
	return &latest
}

func (s *showing) untold() int { return s.Entries - *s.told() }

// trim leaves out what the reader must not or need not be sent now, and reports whether anything is left.
func (d *draft) trim() bool {
	keep := func(wanted func(*showing) bool) { d.games = keepIf(d.games, wanted) }
	keep(func(s *showing) bool {
		return s.begun() || s.inviting() && (s.seated(d.to) || d.answers != nil)
	})
	switch {
	case d.answers != nil:
		// A bot answers in a moment, and its mail will do for both.
		return len(d.page)+len(d.attachments)+len(d.ignored) > 0 || len(d.games) == 0 || !d.to.DigestDue.IsZero() || d.any((*showing).needsPerson)
	case d.to.Standing == store.Stranger:
		first := !d.to.Approached && (d.asks != 0 || d.any((*showing).invites))
		d.to.Approached = d.to.Approached || first
		return first
	case d.to.Standing != store.Active:
		return false
	case !d.to.DigestDue.IsZero() && !d.digest:
		keep(func(s *showing) bool { return s.warning || !s.begun() || !s.seated(d.to) })
	}
	return len(d.page)+len(d.games) > 0
}

// needsPerson is false for a game in which only bots have anything to do or to hear.
func (s *showing) needsPerson() bool {
	return s.asked || s.Phase != store.Running || !s.plays(s.seatOf(s.draft.to)) || len(s.Status.Waiting) == 0 ||
		slices.ContainsFunc(s.Status.Waiting, func(seat games.Seat) bool { return s.Seats[seat].Bot == "" }) ||
		slices.ContainsFunc(s.Seats, func(seat store.Seat) bool { return seat.Bot == "" && seat.Member != s.draft.to.ID })
}
