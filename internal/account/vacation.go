package account

import (
	"slices"
	"time"

	"turnpost/internal/club"
	"turnpost/internal/play"
	"turnpost/internal/say"
	"turnpost/internal/when"
	"turnpost/store"
)

// Vacation stops all the actor's clocks until a time, from their yearly allowance.
func Vacation(a *club.Actor, tables *play.Tables, until time.Time) error {
	c, m := a.Club, a.Member
	asked, zone := when.Span{From: c.Now, Until: until}, m.Location()
	thisYear := c.Now.In(zone).Year()
	for year := thisYear; year <= until.In(zone).Year(); year++ {
		// The rest of the day on which it starts is free, so "until" a date 30 days off fits in 30 days.
		if left := leftIn(c, m, year); inYear(asked, year, zone) >= left+when.Day || left == 0 && year == thisYear {
			return say.Refuse("vacation.too-long", say.Length(left), say.Number(year), say.Number(c.Policy.VacationDays))
		}
	}
	c.Tx.EndPauses(m.ID, 0, store.Vacation, c.Now)
	c.Tx.AddPause(store.Pause{Member: m.ID, Reason: store.Vacation, Since: c.Now, Until: until})
	a.Tell(say.It("vacation.set", say.Time(until)))
	tables.TellOpponents(m, func(t *play.Table) say.Value { return say.It("vacation.told", m, say.Time(until), t) })
	tables.Rouse(m)
	return nil
}

// VacationLeft is what a member has yet to take of this year's allowance.
func VacationLeft(c *club.Club, m *club.Member) time.Duration {
	return leftIn(c, m, c.Now.In(m.Location()).Year())
}

func leftIn(c *club.Club, m *club.Member, year int) time.Duration {
	left := time.Duration(c.Policy.VacationDays) * when.Day
	for _, pause := range c.Tx.Pauses(m.ID, 0, time.Date(year, 1, 1, 0, 0, 0, 0, m.Location())) {
		if pause.Reason == store.Vacation {
			left -= inYear(when.Span{From: pause.Since, Until: when.Earlier(pause.Until, c.Now)}, year, m.Location())
		}
	}
	return max(left, 0)
}

func inYear(span when.Span, year int, zone *time.Location) time.Duration {
	start := time.Date(year, 1, 1, 0, 0, 0, 0, zone)
	if span.From.After(start) {
		start = span.From
	}
	return max(when.Earlier(span.Until, time.Date(year+1, 1, 1, 0, 0, 0, 0, zone)).Sub(start), 0)
}

// Back ends the actor's vacation early.
func Back(a *club.Actor, tables *play.Tables) {
	wasAway := a.Club.Tx.EndPauses(a.Member.ID, 0, store.Vacation, a.Club.Now)
	if wasAway {
		welcomeBack(tables, a.Member)
	} else {
		a.Tell(say.It("vacation.none"))
	}
}

// AnnounceReturn tells of a vacation that has run out, once the member's quiet hours are over.
func AnnounceReturn(tables *play.Tables, m *club.Member) {
	c := tables.Club
	if m.Hours().Awake(c.Now).After(c.Now) {
		return
	}
	ended := c.Tx.AnnounceReturn(m.ID, c.Now)
	awayAgain := slices.ContainsFunc(c.Tx.Pauses(m.ID, 0, c.Now), func(pause store.Pause) bool { return pause.Reason == store.Vacation })
	if ended && !awayAgain {
		c.News.To(m).Subject = say.It("subject.back")
		welcomeBack(tables, m)
	}
}

func welcomeBack(tables *play.Tables, m *club.Member) {
	tables.Club.News.To(m).Tell(say.It("vacation.back", say.Length(VacationLeft(tables.Club, m))))
	tables.TellOpponents(m, func(t *play.Table) say.Value { return say.It("vacation.back-told", m, t) })
	tables.Rouse(m)
	tables.CatchUp(m)
}
