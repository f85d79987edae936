package report

import (
	"cmp"
	"slices"
	"time"

	"turnpost/games"
	"turnpost/games/catalogue"
	"turnpost/internal/event"
	"turnpost/internal/lists"
	"turnpost/store"
)

// EventSummary is one line of the list of events.
type EventSummary struct {
	Name     string
	Game     *games.Game
	Format   store.Format
	Phase    store.Phase // Planned until it starts
	Private  bool
	Entrants int
	Round    int // the latest that has begun
	Games    int // in each pairing

	Started, Ended time.Time

	Title string // as the organiser gave it, or else its name
}

// Event is all that may be shown of an event.
type Event struct {
	EventSummary
	Order     []string // what ranks the entrants, and then the tie-breaks
	Divisions []Division
	Fixtures  []Fixture // by round
	Winners   []string  // the names of players or teams, once it is over
}

// Division is one table of standings. An event without divisions has one, numbered 1.
type Division struct {
	Number    int
	Name      string // if the organiser has given it one
	Standings []Standing
	Teams     []TeamStanding // in a league of teams

	fixtures []Fixture
}

// Standing is a player's line in a division.
type Standing struct {
	Person
	Team                        string
	Rank                        int // shared by equals
	Played, Wins, Draws, Losses int // pairings
	Points, Berger, Buchholz    float64
	Total, Margin               int
	Left                        bool
	// Next is the division to which they would move for the next season, or 0.
	Next int
}

// TeamStanding is a team's line in a division.
type TeamStanding struct {
	Name                      string
	Rank, Played, MatchPoints int
	BoardPoints               float64
}

// Fixture is one pairing. In a knockout, the winners of slots 0 and 1 meet in
// slot 0 of the next round, and a replay has the slot of the tie that was drawn.
type Fixture struct {
	Division, Round, Slot int
	Players               []Person // by seat
	// Games has the numbers of all its games, later ones of a match included, once the first has begun.
	Games     []int64
	Over, Bye bool
	// Points and Scores are by seat. They are nil until it is over, and if it counts for nothing.
	Points []float64
	Scores []int
}

// Encounter is a fixture as one of its players sees it.
type Encounter struct {
	*Fixture
	Seat int
}

// CrossTable returns, for each row and column in the order of the standings, that row's meetings with that column.
func (d Division) CrossTable() [][][]Encounter {
	cells, place := make([][][]Encounter, len(d.Standings)), map[int64]int{}
	for i, standing := range d.Standings {
		cells[i], place[standing.id] = make([][]Encounter, len(d.Standings)), i
	}
	for i, fixture := range d.fixtures {
		for seat, own := range fixture.Players {
			for _, other := range fixture.Players {
				row, rowListed := place[own.id]
				if column, listed := place[other.id]; listed && rowListed && row != column {
					cells[row][column] = append(cells[row][column], Encounter{&d.fixtures[i], seat})
				}
			}
		}
	}
	return cells
}

// Rounds returns the fixtures round by round, each in the order of its divisions and slots: a knockout's bracket.
func (r Event) Rounds() (rounds [][]Fixture) {
	for i, fixture := range r.Fixtures {
		if i == 0 || fixture.Round != r.Fixtures[i-1].Round {
			rounds = append(rounds, nil)
		}
		rounds[len(rounds)-1] = append(rounds[len(rounds)-1], fixture)
	}
	return rounds
}

// SummariseEvent describes an event of so many entrants in a line.
func SummariseEvent(e store.Event, entrants int) EventSummary {
	return EventSummary{e.Name, catalogue.Find(e.Kind), e.Format, e.Phase, e.Private, entrants, e.Round, max(e.Terms.Games, 1), e.Started, e.Ended, cmp.Or(e.Title, e.Name)}
}

// OnEvent reports on an event, even a private one. It loads none of its games.
func OnEvent(e *event.Snapshot, audience Audience) Event {
	report := Event{EventSummary: SummariseEvent(e.Event.Event, len(e.Entrants)), Order: e.Order}
	for _, meeting := range e.Pairings {
		report.Fixtures = append(report.Fixtures, audience.fixture(e.Event, meeting))
	}
	slices.SortStableFunc(report.Fixtures, func(a, b Fixture) int { return cmp.Or(a.Round-b.Round, a.Division-b.Division, a.Slot-b.Slot) })
	for _, r := range e.Rank(e.Pairings) {
		division := audience.division(e.Event, r)
		division.fixtures = lists.Keep(report.Fixtures, func(f Fixture) bool { return f.Division == r.Division })
		report.Divisions = append(report.Divisions, division)
	}
	// A final that ends in a double default has no winner.
	if e.Phase == store.Over && !e.Unplayed() && (!e.Eliminates() || !slices.Contains(e.Pairings[len(e.Pairings)-1].Places, 0)) {
		report.Winners = report.Divisions[0].leaders(e.Eliminates())
	}
	return report
}

// leaders names those in first place. Where players are knocked out, one who has left is not among them, however far byes took them.
func (d Division) leaders(eliminating bool) []string {
	if d.Teams != nil {
		return lists.Map(lists.Keep(d.Teams, func(t TeamStanding) bool { return t.Rank == 1 }), func(t TeamStanding) string { return t.Name })
	}
	leads := func(s Standing) bool { return s.Rank == 1 && (!eliminating || !s.Left) }
	return lists.Map(lists.Keep(d.Standings, leads), func(s Standing) string { return s.Name })
}

func (a Audience) division(e *event.Event, r event.Ranking) Division {
	d := Division{Number: r.Division, Name: e.DivisionName(r.Division)}
	for _, row := range r.Rows {
		entrant := e.Entrants[row.Player]
		d.Standings = append(d.Standings, Standing{
			Person: a.person(e.Player(row.Player)), Team: entrant.Team, Rank: row.Rank,
			Played: row.Played, Wins: row.Wins, Draws: row.Draws, Losses: row.Losses,
			Points: row.Points, Berger: row.Berger, Buchholz: row.Buchholz, Total: row.Total, Margin: row.Margin,
			Left: entrant.Left, Next: r.Next[row.Player],
		})
	}
	for _, row := range r.Teams {
		d.Teams = append(d.Teams, TeamStanding{e.Entrants[row.Team].Team, row.Rank, row.Played, row.MatchPoints, row.BoardPoints})
	}
	return d
}

func (a Audience) fixture(e *event.Event, meeting store.Pairing) Fixture {
	f := Fixture{Division: meeting.Division, Round: meeting.Round, Slot: meeting.Slot, Bye: e.IsBye(meeting)}
	f.Over = !meeting.Ended.IsZero() || e.StruckOut(meeting)
	for seat, player := range meeting.Players {
		f.Players = append(f.Players, a.person(e.Player(player)))
		if e.Counts(meeting) {
			f.Points, f.Scores = append(f.Points, event.Result(meeting).Points(seat)), meeting.Scores
		}
	}
	// A match's games are numbered in one run.
	for i := 0; meeting.Game != 0 && i < e.GamesEach(); i++ {
		f.Games = append(f.Games, meeting.Game+int64(i))
	}
	return f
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
