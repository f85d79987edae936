package host

import (
	"fmt"
	"math"
	"strings"
	"time"

	ical "github.com/arran4/golang-ical"

	"turnpost/internal/roster"
	"turnpost/store"
)

func byHandle(p Person) string { return p.Handle }

// attachCSV marks the file as UTF-8, without which Excel garbles accents.
func (d *draft) attachCSV(name, content string) { d.attach(name+".csv", "text/csv", "\ufeff"+content) }

// StandingsCSV writes the standings for a spreadsheet, with what to put for each player beside their name.
func (r EventReport) StandingsCSV(player func(Person) string) string {
	rows := [][]string{strings.Fields("player name division rank played points total margin wins draws losses sonneborn buchholz team")}
	for _, d := range r.Divisions {
		for _, s := range d.Standings {
			rows = append(rows, []string{
				player(s.Person), s.Name, figure(d.Number), figure(s.Rank), figure(s.Played), decimal(s.Points), figure(s.Total), figure(s.Margin),
				figure(s.Wins), figure(s.Draws), figure(s.Losses), decimal(s.Berger), decimal(s.Buchholz), s.Team,
			})
		}
	}
	return roster.Write(rows)
}

// FixturesCSV is StandingsCSV for the fixtures. Each seat has columns of its own, as a spreadsheet takes "1-0" for a date.
func (r EventReport) FixturesCSV(player func(Person) string) string {
	seats := 2
	for _, f := range r.Fixtures {
		seats = max(seats, len(f.Players))
	}
	rows := [][]string{strings.Fields("division round game state")}
	for seat := 1; seat <= seats; seat++ {
		rows[0] = append(rows[0], strings.Fields(fmt.Sprintf("player%d name%[1]d points%[1]d score%[1]d", seat))...)
	}
	for _, f := range r.Fixtures {
		row := make([]string, len(rows[0]))
		row[0], row[1], row[3] = figure(f.Division), figure(f.Round), f.State()
		if f.Games != nil {
			row[2] = figure(f.Games[0])
		}
		for seat, person := range f.Players {
			cells := row[4+4*seat:]
			if cells[0], cells[1] = player(person), person.Name; f.Scores != nil {
				cells[3] = figure(f.Scores[seat])
			}
			if f.Points != nil {
				cells[2] = decimal(f.Points[seat])
			}
		}
		rows = append(rows, row)
	}
	return roster.Write(rows)
}

// State is one word for how far a fixture has come: "later", "playing", "over", "void" or "bye".
func (f Fixture) State() string {
	switch {
	case f.Bye:
		return "bye"
	case f.Points != nil:
		return "over"
	case f.Over:
		return "void"
	case f.Games == nil:
		return "later"
	}
	return "playing"
}

// deadlines attaches the sender's deadlines as iCalendar (RFC 5545). Each game
// keeps one UID, so a later file moves its entry rather than adding another.
func (r *request) deadlines(order) error {
	calendar := ical.NewCalendar()
	calendar.SetProductId("-//Turnpost//Deadlines//EN")
	_, domain, _ := strings.Cut(r.config.Address, "@")
	for _, t := range keepIf(r.runningTables(r.from), func(t *table) bool { return t.owes(r.from) }) {
		c := r.clock(t, t.seatOf(r.from))
		if c.allowed == 0 || c.stopped() {
			continue
		}
		due := c.deadline
		if c.Warned {
			due = c.final(r.now)
		}
		entry := calendar.AddEvent(fmt.Sprintf("game-%d-%s@%s", t.Number, r.from.Handle, domain))
		entry.SetDtStampTime(r.now)
		entry.SetSequence(int(r.now.Sub(t.Created) / time.Minute))
		entry.SetStartAt(due)
		entry.SetEndAt(due.Add(time.Minute))
		entry.SetTimeTransparency(ical.TransparencyTransparent)
		entry.SetSummary(r.say("calendar.entry", figure(t.Number), r.title(t, r.from)))
		r.answer.carry(t)
	}
	if r.answer.subject = r.say("subject.calendar"); len(calendar.Events()) == 0 {
		r.tell(r.say("calendar.none"))
		return nil
	}
	r.tell(r.say("calendar.attached", figure(len(calendar.Events()))))
	r.answer.attach("deadlines.ics", "text/calendar", calendar.Serialize(ical.WithNewLineWindows))
	r.answer.printFiles = true
	return nil
}

// clubRecord is the part of a member's export that comes from events and ratings.
type clubRecord struct {
	Events  []string       `json:"events,omitempty"`
	Ratings map[string]int `json:"ratings,omitempty"`
}

func (p *post) clubRecord(m *member) clubRecord {
	record := clubRecord{each(p.tx.EventsOf(m.ID), func(e store.Event) string { return e.Name }), map[string]int{}}
	for _, rating := range p.tx.RatingsOf(m.ID) {
		record.Ratings[rating.Kind] = int(math.Round(rating.Value))
	}
	return record
}
