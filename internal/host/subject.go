package host

import (
	"slices"

	"turnpost/games"
	"turnpost/store"
)

// thread returns the game in whose thread a mail belongs, or nil if it is about none or several.
func (d *draft) thread() *table {
	open := keepIf(d.games, func(s *showing) bool { return s.open() })
	switch {
	case d.overview && (len(d.games) != 1 || d.games[0].listed):
	case len(open) == 1:
		return open[0].table
	case len(open) == 0 && len(d.games) > 0 && (len(d.games) == 1 || d.games[0].Series != 0 && d.games[0].Series == d.games[len(d.games)-1].Series):
		return d.games[len(d.games)-1].table
	case len(d.games) == 0:
		return d.named
	}
	return nil
}

// subject is the same for all of a game's turns and receipts, as some programs
// thread by it. A mail that should stand out from them says why at its end.
func (p *post) subject(d *draft, kind event) string {
	subject := p.topic(d)
	if occasion := p.occasion(d, kind); occasion != "" {
		return p.say("subject.marked", subject, occasion)
	}
	return subject
}

func (p *post) topic(d *draft) string {
	if t := d.thread(); t != nil {
		return "[#" + figure(t.Number) + "] " + p.title(t, d.to)
	}
	subject := d.subject
	switch owed := len(keepIf(d.games, (*showing).owed)); {
	case subject != "":
	case owed > 0:
		subject = p.say("subject.turns", figure(owed), figure(len(d.games)))
	case len(d.games) > 0:
		subject = p.say("subject.games", figure(len(d.games)))
	case d.asks != 0:
		subject = p.say("subject.confirm")
	default:
		subject = p.say("subject.answer")
	}
	return "[" + p.config.Name + "] " + subject
}

func (p *post) occasion(d *draft, kind event) string {
	t := d.thread()
	switch {
	case kind == reminderEvent && d.any(func(s *showing) bool { return s.warning }):
		return p.say("occasion.last-notice")
	case kind == reminderEvent:
		return p.say("occasion.reminder")
	case kind == invitationEvent:
		return p.say("occasion.invitation")
	case kind != resultEvent:
		return ""
	case t == nil || t.Phase != store.Over:
		return p.say("occasion.result")
	}
	seat, status := t.seatOf(d.to), t.Status
	switch {
	case seat == games.Spectator, status.Ending == games.Annulled:
		return p.say("occasion.result")
	case slices.Contains(status.Winners, seat):
		return p.say("occasion.won")
	case status.Ending == games.Drawn:
		return p.say("occasion.drawn")
	case status.Ending == games.ByTime && len(t.Seats) == 2:
		return p.say("occasion.time")
	}
	return p.say("occasion.lost")
}
