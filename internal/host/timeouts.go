package host

import (
	"time"

	"turnpost/games"
	"turnpost/internal/when"
	"turnpost/store"
)

// mostTimeouts in a row put a seat in a larger game up for a substitute.
const mostTimeouts = 3

// attendSeat sends a clock's reminder or last notice, or ends its turn.
func (p *post) attendSeat(t *table, seat games.Seat, m *member, server store.Server) error {
	c, polled := p.clock(t, seat), when.Earlier(server.Polled, p.now)
	task, due := p.nextDuty(c)
	// Reminders that were all missed make one, and none if the deadline has come too.
	reminded := false
	for ; task == remind && !due.After(polled) && c.Awake(p.now).Equal(p.now); task, due = p.nextDuty(c) {
		c.Reminders, reminded = c.Reminders+1, true
	}
	switch {
	case task == noDuty || due.After(polled):
		if c.Wake = p.wake(due); reminded {
			p.draft(m).show(t).reminding = true
		}
	case task != timeOut && c.Awake(p.now).After(p.now):
		c.Wake = c.Awake(p.now)
	case task == warn:
		c.Warned, c.Noticed, c.Wake = true, time.Time{}, time.Time{}
		p.draft(m).show(t).warning = true
	case !p.overdue(t, seat, server):
		// The next tick looks again.
	case len(t.Seats) == 2 && p.overdue(t, 1-seat, server):
		return p.rule(t, verdict{ending: doubleDefault}.apply(t.rules, t.Status), p.say("timeouts.both"))
	default:
		return p.runOutOfTime(t, seat)
	}
	return nil
}

// overdue reports whether a seat's time is up beyond doubt. It is not while
// their move may be unable to reach us, or be withheld, or over its limit, or
// while our answer to them has yet to leave.
func (p *post) overdue(t *table, seat games.Seat, server store.Server) bool {
	if t.Seats[seat].Started.IsZero() || !server.Unsendable.IsZero() {
		return false
	}
	c := p.clock(t, seat)
	c.Seat = new(*c.Seat)
	c.Reminders = len(p.config.Reminders) // any that were missed no longer matter
	task, due := p.nextDuty(c)
	if task != timeOut || due.After(when.Earlier(server.Polled, p.now)) {
		return false
	}
	address := p.member(c.Member).Address
	waitingInTime := p.tx.CountHeldFrom(address, store.OverLimit, time.Time{}) - p.tx.CountHeldFrom(address, store.OverLimit, due)
	return waitingInTime == 0 && !p.tx.Awaits(address) && !p.mayBeWithheld(c.Member, when.Earlier(t.Opened, c.start), due)
}

func (p *post) runOutOfTime(t *table, seat games.Seat) error {
	s := &t.Seats[seat]
	s.Timeouts, s.Wake = s.Timeouts+1, time.Time{}
	switch {
	case len(t.Seats) == 2:
		return p.playFor(t, seat, games.Timeout, "")
	case s.Timeouts > mostTimeouts, s.Timeouts == mostTimeouts && (t.Private || t.tournament()):
		return p.playFor(t, seat, games.Resign, p.say("timeouts.leaves", seat.Name(), figure(s.Timeouts)))
	case s.Timeouts == mostTimeouts:
		s.Vacant = true
		p.announce(t, p.say("timeouts.vacant", seat.Name(), figure(s.Timeouts), figure(t.Number)))
	}
	if p.state(t).Choices(seat).Default != "" {
		p.draft(p.member(s.Member)).show(t)
		return p.playFor(t, seat, games.Timeout, "")
	}
	s.Thinking = true
	p.note(t, p.say("timeouts.bot", seat.Name()))
	return nil
}
