package host

import (
	"slices"
	"time"

	"turnpost/games"
	"turnpost/internal/when"
	"turnpost/store"
)

// untimedReminder is when a player without a deadline is reminded, once.
const untimedReminder = 36 * time.Hour

// clock is one waiting player's time for one turn. Nothing in it is stored but
// its start, so a pause added later moves every deadline that it touches.
type clock struct {
	when.Calendar
	*store.Seat
	start    time.Time
	allowed  time.Duration // 0 without a deadline
	grace    time.Duration
	deadline time.Time
}

// clock works out a person's clock. One whose mail has yet to leave is taken to start now.
func (p *post) clock(t *table, seat games.Seat) clock {
	s := &t.Seats[seat]
	c := clock{Seat: s, start: s.Started, grace: t.Terms.Grace, deadline: when.Never}
	if c.start.IsZero() {
		c.start = p.now
	}
	c.Calendar = p.calendar(p.member(s.Member), t.Number, c.start)
	c.WeekendsOff = t.Terms.WeekendsOff
	switch {
	case t.Terms.Bank > 0:
		c.allowed = max(s.Bank, time.Second) + s.Extension
	case t.Terms.Deadline > 0:
		c.allowed = t.Terms.Deadline + s.Extension
	default:
		return c
	}
	c.deadline = c.after(c.start, c.allowed)
	return c
}

func (p *post) calendar(m *member, game int64, since time.Time) when.Calendar {
	calendar := m.hours()
	for _, pause := range p.tx.Pauses(m.ID, game, since) {
		calendar.Pauses = append(calendar.Pauses, when.Span{From: pause.Since, Until: pause.Until})
	}
	return calendar
}

// hours is a member's calendar without any pauses.
func (m *member) hours() when.Calendar {
	return when.Calendar{Zone: m.zone(), QuietFrom: m.QuietFrom, QuietUntil: m.QuietUntil}
}

func (c clock) after(start time.Time, allowed time.Duration) time.Time {
	return c.Awake(c.After(start, allowed))
}

func (c clock) stopped() bool { return c.allowed > 0 && !c.deadline.Before(when.Never) }

// final is when the turn is lost: the grace runs from the sending of the last notice.
func (c clock) final(now time.Time) time.Time {
	from := c.Noticed
	if from.IsZero() {
		from = now
	}
	if c.grace == 0 || c.stopped() {
		return c.deadline
	}
	if from.Before(c.deadline) {
		from = c.deadline
	}
	return c.after(from, c.grace)
}

// reminders lists, in order, when a clock's reminders are due.
func (p *post) reminders(c clock) (times []time.Time) {
	if c.allowed == 0 {
		return []time.Time{c.after(c.start, untimedReminder)}
	}
	for _, reminder := range p.config.Reminders {
		at := c.after(c.start, c.allowed/100*time.Duration(reminder.Percent))
		if reminder.Before > 0 {
			// "A day before" makes no sense of a turn that is hardly longer.
			if reminder.Before > c.allowed/4*3 {
				continue
			}
			at = c.Awake(c.deadline.Add(-reminder.Before))
		}
		if at.Before(c.deadline) {
			times = append(times, at)
		}
	}
	slices.SortFunc(times, time.Time.Compare)
	return times
}

// duty is something that a clock needs done.
type duty int

const (
	noDuty duty = iota
	remind
	warn
	timeOut
)

// nextDuty returns what a running clock needs next, and when.
func (p *post) nextDuty(c clock) (duty, time.Time) {
	switch reminders := p.reminders(c); {
	case c.Reminders < len(reminders) && !c.Warned:
		return remind, reminders[c.Reminders]
	case c.allowed == 0, c.Warned && c.Noticed.IsZero():
		return noDuty, time.Time{}
	case c.grace > 0 && !c.Warned:
		return warn, c.deadline
	}
	return timeOut, c.final(p.now)
}

// wake returns when to look at a clock again. A stopped one is looked at daily.
func (p *post) wake(due time.Time) time.Time {
	if !due.Before(when.Never.Add(-when.Longest)) {
		return p.now.Add(when.Day)
	}
	return due
}

// stopClock ends a seat's turn, and charges the time used to its bank.
func (p *post) stopClock(t *table, seat games.Seat, at time.Time) {
	s := &t.Seats[seat]
	s.Turns++
	if t.Terms.Bank > 0 && s.Bot == "" {
		c := p.clock(t, seat)
		s.Bank = max(s.Bank+s.Extension-c.Between(c.start, at), 0) + t.Terms.Increment
		if t.Terms.BankMoves > 0 && s.Turns%t.Terms.BankMoves == 0 {
			s.Bank += t.Terms.Bank
		}
		s.Bank = min(s.Bank, 10*when.Longest) // far from overflowing
	}
	s.RestartClock()
	s.Extension, s.Thinking = 0, false
}

// rouse has a game's running clocks looked at again, after a change that may
// have brought something forward.
func (p *post) rouse(t *table) {
	for i := range t.Seats {
		if s := &t.Seats[i]; !s.Started.IsZero() {
			s.Wake = p.now
		}
	}
}

func (p *post) rouseAll(m *member) {
	for _, t := range p.runningTables(m) {
		p.rouse(t)
	}
}
