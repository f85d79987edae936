package host

import (
	"slices"
	"strings"

	"turnpost/games"
	"turnpost/mail"
	"turnpost/store"
	"turnpost/templates"
)

const (
	// mostNews caps the entries that one mail tells of.
	mostNews = 200
	// primerTurns is how many of a player's first turns come with the game's primer.
	primerTurns = 2
)

// section words one game for one reader: what happened, what is wanted and by
// when, the board, and replies to copy.
type section struct {
	*showing
	p      *post
	reader *member
	seat   games.Seat
	names  games.Names
	clock  clock // if the reader owes a move
	page   templates.Page

	led      bool // the mail has opened with the reader's deadline in this game
	primed   bool // the mail has the game's primer already
	pictured bool // the mail has room for a picture
	files    []mail.Attachment
	picture  *illustration
}

func (p *post) newSection(shown *showing) *section {
	s := &section{showing: shown, p: p, reader: shown.draft.to, names: p.names(shown.table)}
	if s.seat = s.seatOf(s.reader); s.owed() {
		s.clock = p.clock(s.table, s.seat)
	}
	return s
}

func (s *section) add(kind templates.Kind, text string) { s.page.Add(kind, s.names.Fill(text)) }

func (s *section) word(headed bool) templates.Page {
	if headed {
		s.add(templates.Heading, s.p.say("game-heading", figure(s.Number), s.p.title(s.table, s.reader)))
	}
	if !s.begun() {
		s.invitation()
		return s.page
	}
	opening := s.news()
	state := s.p.state(s.table)
	var choices games.Choices
	if s.owed() {
		choices = state.Choices(s.seat)
	}
	if s.led {
		s.add(templates.Lead, choices.Ask)
	} else {
		s.add(templates.Lead, strings.TrimSpace(s.standing()+" "+choices.Ask))
	}
	if s.Series != 0 {
		s.add(templates.Paragraph, s.p.wordMatch(s.table))
	}
	s.offers()
	// A digest keeps to the news of a game in which another is to move.
	if !s.draft.digest || s.owed() || s.Phase == store.Over {
		s.illustrate(state)
		s.page = append(s.page, viewPage(state.View(s.seat), s.names)...)
	}
	s.page = append(s.page, choicesPage(choices, s.p.handles(s.table))...)
	if s.primes() {
		s.add(templates.Paragraph, s.rules.Primer+" "+s.p.say("rules-hint", s.rules.Name))
	}
	if opening {
		s.smallPrint()
	}
	s.eventLine(opening)
	if s.Phase == store.Over && s.seat != games.Spectator && s.untold() > 0 {
		s.reveal()
	}
	return s.page
}

func (s *section) primes() bool { return s.owed() && s.Seats[s.seat].Turns < primerTurns && !s.primed }

// smallPrint leaves out the clock of a game that ended as it began.
func (s *section) smallPrint() {
	terms := s.p.wordTerms
	if s.Phase == store.Over {
		terms = s.p.wordOptions
	}
	s.add(templates.Small, terms(s.table))
	s.add(templates.Small, s.p.wordDice(s.table))
}

// news tells what the reader has not been told, and reports whether the opening is among it.
func (s *section) news() (opening bool) {
	entries := s.p.entriesAfter(s.table, *s.told())
	opening = len(entries) > 0 && entries[0].Kind == store.Opening
	if opening {
		s.add(templates.Paragraph, s.p.say("begun", figure(s.Number), s.p.title(s.table, s.reader)))
	}
	if over := len(entries) - mostNews; over > 0 {
		entries = entries[over:]
		s.add(templates.Paragraph, s.p.say("news-cut"))
	}
	for _, entry := range entries {
		for _, text := range s.p.tale(s.table, entry, s.reader) {
			s.add(templates.Paragraph, text)
		}
	}
	return opening
}

// tale is what a reader may know of an entry. A nil reader is the public.
func (p *post) tale(t *table, entry store.Entry, reader *member) (texts []string) {
	seat := games.Spectator
	if reader != nil {
		seat = t.seatOf(reader)
	}
	for _, note := range entry.Notes {
		switch {
		case entry.Kind != store.Chat && note.Reaches(seat):
			texts = append(texts, note.Text)
		case entry.Kind == store.Chat && seat != games.Spectator:
			if speaker := p.member(t.Seats[entry.Seat].Member); speaker == nil || !reader.blocks(speaker) {
				texts = append(texts, p.say("chat", entry.Seat.Name(), note.Text))
			}
		}
	}
	return texts
}

// standing says how the game ended, or who is to move and by when.
func (s *section) standing() string {
	p, c := s.p, s.clock
	switch {
	case s.Phase == store.Over:
		return p.wordResult(s.table, s.seat)
	case s.Status.Disputed:
		return p.say("disputed")
	case !s.owed():
		return p.say("waiting-for", p.mention(s.Status.Waiting))
	case c.allowed == 0 && s.reminding:
		return p.say("turn.reminder-untimed")
	case c.allowed == 0:
		return p.say("turn.untimed")
	case c.stopped():
		return p.say("turn.stopped")
	case c.Warned:
		return p.say("turn.last-notice", p.timeFor(s.reader, c.final(p.now)))
	case s.reminding:
		return p.say("turn.reminder", p.timeFor(s.reader, c.deadline))
	case s.Terms.Bank > 0:
		return p.say("turn.bank", p.timeFor(s.reader, c.deadline), p.length(max(c.allowed-c.Between(c.start, p.now), 0)))
	}
	return p.say("turn", p.timeFor(s.reader, c.deadline))
}

func (p *post) wordResult(t *table, reader games.Seat) string {
	status := t.Status
	switch {
	case status.Ending == games.Annulled:
		return p.say("result.annulled")
	case len(status.Winners) == 0 && status.Ending == games.Drawn:
		return p.say("result.drawn")
	case len(status.Winners) == 0:
		return p.say("result.nobody", status.Ending)
	case len(status.Winners) > 1:
		return p.say("result.shared", p.mention(status.Winners), status.Ending)
	case status.Winners[0] == reader:
		return p.say("result.yours", status.Ending)
	}
	return p.say("result.won", status.Winners[0].Name(), status.Ending)
}

// offers says what waits for the reader's answer, and what they have left in advance.
func (s *section) offers() {
	if s.seat == games.Spectator || s.Phase != store.Running {
		return
	}
	for _, kind := range s.pending(s.seat) {
		s.add(templates.Paragraph, s.p.say("pending."+string(kind)))
	}
	if conditions := s.Seats[s.seat].Conditions; len(conditions) > 0 {
		s.add(templates.Paragraph, s.p.say("conditions", strings.Join(each(conditions, s.p.wordCondition), "; ")))
	}
}

func viewPage(view games.View, names games.Names) (page templates.Page) {
	page.Add(templates.Verbatim, view.Board)
	rows := make([][]string, len(view.Table))
	for i, row := range view.Table {
		rows[i] = each(row, names.Fill)
	}
	page.AddTable(rows)
	for _, line := range view.Lines {
		page.Add(templates.Paragraph, names.Fill(line))
	}
	return page
}

// choicesPage names players by handle, as that is what a move takes.
func choicesPage(choices games.Choices, handles games.Names) (page templates.Page) {
	var menu, replies []templates.Item
	for _, group := range choices.Menu {
		separator := " "
		if slices.ContainsFunc(group.Items, func(item string) bool { return strings.Contains(item, " ") }) {
			separator = ", "
		}
		menu = append(menu, templates.Item{Label: handles.Fill(group.Label), Text: handles.Fill(strings.Join(group.Items, separator))})
	}
	for _, reply := range choices.Replies {
		replies = append(replies, templates.Item{Label: handles.Fill(reply.Meaning), Text: handles.Fill(reply.Text)})
	}
	if page.AddItems(templates.List, menu); len(menu) > 0 {
		page[0].Moves = wholeMoves(choices.Menu, handles)
	}
	page.AddItems(templates.Replies, replies)
	return page
}

func (s *section) invitation() {
	p, t := s.p, s.table
	what := p.say("offer.game", t.rules.Title)
	if t.Series != 0 {
		what = p.say("offer.match", t.rules.Title, figure(t.Terms.Games))
	}
	var awaited []string
	if invited := t.invited(); len(invited) > 0 {
		awaited = append(awaited, p.say("awaiting.answers", p.mention(invited)))
	}
	if t.hasOpenSeat() {
		awaited = append(awaited, p.say("awaiting.seats", figure(t.Terms.Players-len(t.Seats)), figure(t.Number)))
	}
	if s.invites() {
		s.add(templates.Lead, p.say("invitation", games.Seat(0).Name(), what, p.timeFor(s.reader, t.Expires)))
	} else {
		s.add(templates.Lead, p.say("proposed", figure(t.Number), what, strings.Join(awaited, " ")))
	}
	for _, aside := range s.draft.asides {
		s.add(templates.Paragraph, aside)
	}
	if s.invites() {
		s.page.AddItems(templates.Replies, []templates.Item{{Label: p.say("to-accept"), Text: "accept"}, {Label: p.say("to-decline"), Text: "decline"}})
		s.add(templates.Paragraph, p.say("about-game", t.rules.Title, t.rules.Author, t.rules.Summary)+" "+p.say("rules-hint", t.rules.Name))
	}
	if len(t.Seats) > 2 {
		s.add(templates.Paragraph, p.say("players", p.and(s.names)))
	}
	s.add(templates.Paragraph, p.wordTerms(t))
	if s.reader.Standing == store.Stranger {
		s.add(templates.Small, p.say("stranger", p.config.Name))
	}
	s.add(templates.Small, p.say("dice.sealed"))
	s.add(templates.Verbatim, strings.Join(each(p.series(t), p.wordSeal), "\n"))
}

// line says how a game stands, for a list.
func (s *section) line() string {
	standing := s.p.say("mine.invited")
	if s.begun() {
		standing = s.names.Fill(s.standing())
	}
	return s.p.title(s.table, s.reader) + ". " + standing
}

// sealDue reports whether the reader has yet to be sent the game's seal.
func (s *section) sealDue() bool { return *s.told() == 0 && !s.listed }

// brief is all that is said of a game that the mail has no room to show.
func (s *section) brief() string {
	if s.sealDue() {
		return s.line() + " " + s.p.say("dice.seal", s.Proof.Secrets[0].Commitment)
	}
	return s.line()
}

// starts lists the reader's clock if it, or the reader, waits for this mail to leave.
func (s *section) starts() []store.Start {
	if !s.owed() {
		return nil
	}
	start := store.Start{Game: s.Number, Seat: s.seat, Turn: s.Turn}
	switch c := s.clock; {
	case c.Started.IsZero():
		_, due := s.p.nextDuty(c)
		start.Wake = s.p.wake(due)
	case c.Warned && c.Noticed.IsZero():
		start.Notice, start.Wake = true, s.p.wake(c.final(s.p.now))
	case s.draft.answers != nil && s.draft.answers.Proof != unproven && !s.draft.idle:
		start.Running = true
	default:
		return nil
	}
	return []store.Start{start}
}
