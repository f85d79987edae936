package host

import (
	"errors"
	"slices"
	"strings"
	"time"

	"turnpost/games"
	"turnpost/internal/when"
	"turnpost/store"
	"turnpost/templates"
)

func (r *request) vacation(o order) error {
	local := r.now.In(r.from.zone())
	if len(o.args) == 0 {
		r.tell(r.say("vacation.left", r.length(r.vacationLeft(r.from, local.Year()))))
		return nil
	}
	words := o.args
	if slices.Contains(prepositions, games.Fold(words[0])) {
		words = words[1:]
	}
	until, err := r.vacationEnd(strings.Join(words, " "), local)
	if err != nil {
		return err
	}
	asked := when.Span{From: r.now, Until: until}
	for year := local.Year(); year <= until.In(local.Location()).Year(); year++ {
		// The rest of the day on which it starts is free, so "until" a date 30 days off fits in 30 days.
		if left := r.vacationLeft(r.from, year); inYear(asked, year, local.Location()) >= left+when.Day || left == 0 && year == local.Year() {
			return r.refuse("vacation.too-long", r.length(left), figure(year), figure(r.config.VacationDays))
		}
	}
	r.tx.EndPauses(r.from.ID, 0, store.Vacation, r.now)
	r.tx.AddPause(store.Pause{Member: r.from.ID, Reason: store.Vacation, Since: r.now, Until: until})
	r.tell(r.say("vacation.set", r.timeFor(r.from, until)))
	r.tellOpponents(r.from, func(t *table, reader *member) string {
		return r.say("vacation.told", r.from.Name, r.timeFor(reader, until), figure(t.Number))
	})
	r.rouseAll(r.from)
	return nil
}

func (r *request) vacationEnd(text string, now time.Time) (time.Time, error) {
	if length, ok := when.Duration(text); ok && length > 0 {
		return now.Add(length), nil
	}
	until, err := when.EndOfDate(text, now)
	var choices when.Ambiguous
	switch {
	case errors.As(err, &choices):
		return until, r.refuse("vacation.which-date", quoted(text), r.or(choices), choices[0])
	case err != nil:
		return until, r.refuse("vacation.unknown", quoted(text))
	case !until.After(now):
		return until, r.refuse("vacation.past", quoted(text))
	}
	return until, nil
}

// vacationLeft is a year's allowance, less what has been taken of it so far.
func (p *post) vacationLeft(m *member, year int) time.Duration {
	left := time.Duration(p.config.VacationDays) * when.Day
	for _, pause := range p.tx.Pauses(m.ID, 0, time.Date(year, 1, 1, 0, 0, 0, 0, m.zone())) {
		if pause.Reason == store.Vacation {
			left -= inYear(when.Span{From: pause.Since, Until: when.Earlier(pause.Until, p.now)}, year, m.zone())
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

func (r *request) back(order) error {
	if !r.tx.EndPauses(r.from.ID, 0, store.Vacation, r.now) {
		r.tell(r.say("vacation.none"))
		return nil
	}
	r.welcomeBack(r.from)
	return nil
}

// endVacation announces a vacation that has run out, once the member's quiet hours are over.
func (p *post) endVacation(id int64) error {
	m := p.member(id)
	if m.hours().Awake(p.now).After(p.now) {
		return nil
	}
	ended := p.tx.AnnounceReturn(id, p.now)
	awayAgain := slices.ContainsFunc(p.tx.Pauses(id, 0, p.now), func(pause store.Pause) bool { return pause.Reason == store.Vacation })
	if ended && !awayAgain {
		p.draft(m).subject = p.say("subject.back")
		p.welcomeBack(m)
	}
	return nil
}

func (p *post) welcomeBack(m *member) {
	p.draft(m).page.Add(templates.Paragraph, p.say("vacation.back", p.length(p.vacationLeft(m, p.now.In(m.zone()).Year()))))
	p.tellOpponents(m, func(t *table, _ *member) string { return p.say("vacation.back-told", m.Name, figure(t.Number)) })
	p.rouseAll(m)
	p.catchUp(m)
}

// tellOpponents sends a paragraph about each running game to the others in it.
func (p *post) tellOpponents(m *member, text func(t *table, reader *member) string) {
	for _, t := range p.runningTables(m) {
		for seat, other := range p.people(t) {
			if other != m && t.plays(seat) && t.plays(t.seatOf(m)) {
				d := p.draft(other)
				d.tell(t, text(t, other))
				d.carry(t)
			}
		}
	}
}
