package host

import (
	"slices"
	"strings"

	"turnpost/games"
	"turnpost/store"
	"turnpost/templates"
)

func clubCommands() []*command {
	return []*command{
		{name: "events", costly: true, run: (*request).listEvents},
		{name: "enter", usage: "EVENT", takes: exactly(1), newcomers: true, run: (*request).enterEvent},
		{name: "withdraw", also: []string{"withdraw from"}, usage: "EVENT", takes: exactly(1), warning: "warning.withdraw", grave: true, run: (*request).withdraw},
		{name: "standings", usage: "[EVENT]", takes: upTo(1), costly: true, run: (*request).standings},
		{name: "fixtures", usage: "[EVENT]", takes: upTo(1), costly: true, run: (*request).fixtures},
		{name: "challenge", usage: "PLAYER on LADDER", takes: ladderChallenge, run: (*request).climb},
		{name: "ratings", usage: "[GAME]", takes: oneGameAtMost, costly: true, run: (*request).ratings},
		{name: "calendar", costly: true, run: (*request).deadlines},
		{name: "claim", also: []string{"claim:"}, usage: "TEXT", free: true, takes: some, run: (*request).claim},
	}
}

func organiserCommands() []*command {
	return []*command{
		{name: "event new", usage: "EVENT GAME [option=value...]", takes: some, lists: true, run: (*request).newEvent},
		{name: "event set", usage: "EVENT option=value...", takes: eventSettings, lists: true, run: onEvent((*request).setEvent, store.Planned, store.Running, store.Over)},
		{name: "event add", usage: "EVENT PLAYER... [division=N] [team=NAME]", takes: some, lists: true, run: onEvent((*request).addToEvent, store.Planned, store.Running)},
		{name: "event start", usage: "EVENT", takes: exactly(1), final: true, run: onEvent((*request).startEvent, store.Planned)},
		{name: "event announce", usage: "EVENT TEXT", free: true, takes: atLeast(2), final: true, run: onEvent((*request).announceInEvent, store.Planned, store.Running, store.Over)},
		{name: "event remove", usage: "EVENT PLAYER", takes: exactly(2), final: true, run: onEvent((*request).removeFromEvent, store.Planned, store.Running)},
		{name: "event replace", usage: "EVENT PLAYER with PLAYER", takes: replacement, final: true, run: onEvent((*request).replaceInEvent, store.Planned, store.Running)},
		{name: "event next", usage: "EVENT NEW-NAME", takes: exactly(2), run: onEvent((*request).nextSeason, store.Over)},
		{name: "event finish", usage: "LADDER", takes: exactly(1), final: true, run: onEvent((*request).finishLadder, store.Running)},
		{name: "event cancel", usage: "EVENT", takes: exactly(1), warning: "warning.cancel", final: true, run: onEvent((*request).cancelEvent, store.Planned, store.Running)},
		{name: "event log", usage: "EVENT", takes: upTo(1), costly: true, run: (*request).eventLog},
		{name: "log", usage: "NUMBER", takes: oneNumber, costly: true, run: (*request).gameLog},
		{name: "pause", usage: "NUMBER", takes: oneNumber, run: onRunningGame((*request).pause)},
		{name: "resume", usage: "NUMBER", takes: oneNumber, run: onRunningGame((*request).resumeClocks)},
		{name: "extend", usage: "NUMBER PLAYER 2d", takes: extension, run: onRunningGame((*request).extend)},
		{name: "result", usage: "NUMBER WINNER [HOW] [PLAYER=SCORE...]", takes: verdictWords, run: onGame((*request).setResult)},
		{name: "answer claim", usage: "NUMBER TEXT", free: true, takes: numberThen(some), final: true, run: onGame((*request).answerClaim)},
		{name: "readdress", usage: "HANDLE ADDRESS", takes: newAddress, final: true, run: (*request).readdressMember},
	}
}

func secretaryCommands() []*command {
	return []*command{
		{name: "import", run: (*request).importRoster},
		{name: "members", costly: true, run: (*request).listMembers},
		{name: "event organiser", also: []string{"event organizer"}, usage: "PLAYER [off]", takes: appointment, run: (*request).appoint},
		{name: "remove", usage: "NUMBER PLAYER", takes: numberThen(exactly(1)), final: true, run: onRunningGame((*request).removeFromGame)},
		{name: "replace", usage: "NUMBER PLAYER with PLAYER", takes: numberAndReplacement, final: true, run: onRunningGame((*request).replaceInGame)},
	}
}

func atLeast(n int) func([]string) bool { return func(args []string) bool { return len(args) >= n } }

func numberThen(rest func([]string) bool) func([]string) bool {
	return func(args []string) bool { return len(args) > 0 && gameNumber(args[0]) > 0 && rest(args[1:]) }
}

func eventSettings(args []string) bool { return len(args) > 1 && strings.Contains(args[1], "=") }

func ladderChallenge(args []string) bool {
	return len(args) == 3 && (args[1] == "on" || args[1] == "in")
}

func replacement(args []string) bool {
	return len(args) == 3 || len(args) == 4 && (args[2] == "with" || args[2] == "by")
}

func numberAndReplacement(args []string) bool { return replacement(args) && gameNumber(args[0]) > 0 }

func extension(args []string) bool {
	return len(args) > 2 && len(args) <= 5 && gameNumber(args[0]) > 0 && strings.ContainsAny(strings.Join(args[2:], ""), "0123456789")
}

func newAddress(args []string) bool { return len(args) == 2 && strings.Contains(args[1], "@") }

func appointment(args []string) bool { return len(args) == 1 || len(args) == 2 && args[1] == "off" }

func (r *request) isAdmin() bool { return r.config.IsAdmin(r.from.Address) }

// runs reports whether the sender may use the organiser's tools on an event, or with nil on a game outside any.
func (r *request) runs(e *competition) bool {
	return r.isAdmin() || e != nil && r.from.Organiser && e.Organiser == r.from.ID
}

// namedEvent finds an event that the sender may know of.
func (r *request) namedEvent(name string) (*competition, error) {
	e := r.keepEvent(r.tx.EventCalled(games.Fold(strings.Trim(name, `":,`))))
	if e == nil || e.Private && !r.runs(e) && e.entrant(r.from) < 0 {
		return nil, r.refuse("event.unknown", quoted(name))
	}
	if r.answer.subject == "" {
		r.answer.subject = r.say("subject.event", e.Name)
	}
	return e, nil
}

// onEvent makes a command of an organiser's act on the event named first, which must be in one of some phases.
func onEvent(act func(*request, *competition, []string) error, phases ...store.Phase) func(*request, order) error {
	return func(r *request, o order) error {
		e, err := r.namedEvent(o.args[0])
		switch {
		case err != nil:
			return err
		case !r.runs(e):
			return r.refuse("event.not-yours", e.Name)
		case !slices.Contains(phases, e.Phase):
			return r.wrongPhase(e)
		}
		if err := r.inEarnest(); err != nil {
			return err
		}
		return act(r, e, o.args[1:])
	}
}

func (p *post) wrongPhase(e *competition) error {
	return p.refuse("event.wrong-phase", e.Name, p.say("event.phase."+string(e.Phase)))
}

// inform adds a paragraph about an event to a member's mail.
func (p *post) inform(e *competition, m *member, text string) *draft {
	d := p.draft(m)
	d.subject = p.say("subject.event", e.Name)
	d.page.Add(templates.Paragraph, text)
	return d
}

// audience lists those who are still in an event, and its organiser.
func (p *post) audience(e *competition) (members []*member) {
	for _, i := range e.remaining() {
		members = append(members, p.member(e.entrants[i].Member))
	}
	if organiser := p.member(e.Organiser); !slices.Contains(members, organiser) {
		members = append(members, organiser)
	}
	return members
}

// logAct records an act in an event. Its text names the members by the stand-ins of seats, and is returned with their names.
func (r *request) logAct(e *competition, text string, about ...*member) string {
	act := store.Act{At: r.now, Member: r.from.ID, Text: text}
	if e != nil {
		act.Event = e.ID
	}
	for _, m := range about {
		act.About = append(act.About, m.ID)
	}
	r.tx.AddAct(act)
	return r.wordAct(act)
}

// These stand for the members whom a logged act is about.
var firstNamed, secondNamed = games.Seat(0).Name(), games.Seat(1).Name()

func (r *request) announceInEvent(e *competition, words []string) error {
	text := strings.Join(words, " ")
	if len([]rune(text)) > longestChat {
		return r.refuse("chat-too-long", figure(longestChat))
	}
	r.tx.AddAct(store.Act{Event: e.ID, At: r.now, Member: r.from.ID, Text: r.say("act.announced"), Said: text})
	for _, m := range r.audience(e) {
		if !m.blocks(r.from) || r.isAdmin() {
			r.inform(e, m, r.say("event.announcement", r.from.Name, e.Name, text))
		}
	}
	r.tell(r.say("event.announced", e.Name))
	return nil
}

func (r *request) cancelEvent(e *competition, _ []string) error {
	if e.Phase == store.Running && !r.mail.Confirmed {
		return errUnconfirmed
	}
	e.Phase, e.Ended = store.Cancelled, r.now
	r.tx.SaveEvent(&e.Event)
	why := r.logAct(e, r.say("act.cancelled", e.Name))
	for _, m := range append(keepIf(r.audience(e), func(m *member) bool { return m != r.from }), r.from) {
		r.inform(e, m, why)
	}
	for _, t := range r.tablesOf(r.tx.EventGames(e.ID, store.Running)) {
		if err := r.abandon(t, annulment, why); err != nil {
			return err
		}
	}
	return nil
}

// appoint lets a member run events, or takes that away.
func (r *request) appoint(o order) error {
	if err := r.asAdmin(); err != nil {
		return err
	}
	appointed := len(o.args) == 1
	m, err := r.person(o.args[0])
	if err == nil && appointed {
		err = r.recruit(m)
	}
	if err != nil {
		return err
	}
	if m.Organiser == appointed {
		r.tell(r.say("organiser.unchanged", o.args[0]))
		return nil
	}
	text := r.say("act.dismissed", firstNamed)
	if m.Organiser = appointed; appointed {
		text = r.say("act.appointed", firstNamed)
	}
	r.tellBoth(m, r.logAct(nil, text, m))
	return nil
}

// tellBoth tells the sender and a member the same.
func (r *request) tellBoth(m *member, text string) {
	if r.tell(text); m != r.from {
		d := r.draft(m)
		d.page.Add(templates.Paragraph, text)
		if d.subject == "" {
			d.subject = r.say("subject.membership")
		}
	}
}
