package club

import (
	"errors"
	"time"

	"turnpost/internal/say"
	"turnpost/internal/when"
	"turnpost/store"
)

// Date reads a day or a time in the actor's zone. One without a year is the first from a moment on.
func (a *Actor) Date(typed string, from time.Time) (when.Span, error) {
	date, err := when.Date(typed, from.In(a.Member.Location()))
	if err == nil && date.Until.Before(a.At.Truncate(time.Second)) {
		err = when.ErrBackwards
	}
	return date, a.checkDate(typed, date.From, err)
}

// Period reads a stretch of time in the actor's zone.
func (a *Actor) Period(typed string) (when.Span, error) {
	period, err := when.Period(typed, a.Club.Now.In(a.Member.Location()))
	return period, a.checkDate(typed, period.From, err)
}

// checkDate turns what was wrong with a date into a refusal.
func (a *Actor) checkDate(typed string, at time.Time, err error) error {
	switch choices, several := errors.AsType[when.Ambiguous](err); {
	case several:
		return say.Refuse("date.which", say.Quoted(typed), say.Or(say.Texts(choices)))
	case errors.Is(err, when.ErrBackwards):
		return say.Refuse("date.past", say.Quoted(typed))
	case err != nil:
		return say.Refuse("date.unknown", say.Quoted(typed))
	case at.After(a.Club.Now.Add(when.Longest)):
		return say.Refuse("date.far", say.Quoted(typed), say.Length(when.Longest))
	}
	return nil
}

// Absences are the vacations of a member, or the breaks of an event or of the club, that are yet to end. They are in order.
type Absences struct {
	Spans []when.Span
	now   time.Time
}

// Absences lists the pauses with the reason and scope of one.
func (c *Club) Absences(like store.Pause) Absences {
	return Absences{Spans(c.Tx.PausesLike(like, c.Now)), c.Now}
}

// Vacations lists a member's.
func (c *Club) Vacations(m *Member) Absences {
	return c.Absences(store.Pause{Member: m.ID, Reason: store.Vacation})
}

// Present returns the one that has begun, if there is one.
func (a Absences) Present() (when.Span, bool) {
	if len(a.Spans) == 0 || !a.Spans[0].Holds(a.now) {
		return when.Span{}, false
	}
	return a.Spans[0], true
}

// Booked lists those that have not begun.
func (a Absences) Booked() []when.Span {
	if _, begun := a.Present(); begun {
		return a.Spans[1:]
	}
	return a.Spans
}

// NextStart is when the first of those begins, or no time.
func (a Absences) NextStart() time.Time {
	if booked := a.Booked(); len(booked) > 0 {
		return booked[0].From
	}
	return time.Time{}
}

// Spans gives the times of some pauses.
func Spans(pauses []store.Pause) (spans []when.Span) {
	for _, pause := range pauses {
		spans = append(spans, when.Span{From: pause.Since, Until: pause.Until})
	}
	return spans
}
