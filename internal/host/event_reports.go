package host

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"turnpost/games"
	"turnpost/games/catalogue"
	"turnpost/store"
)

// ErrUnknown is wrapped by the error of a report on an event, a game or a member that does not exist.
var ErrUnknown = errors.New("is not known here")

// Person is a member as reports name them. Address is for the operator, and never for the public.
type Person struct {
	Handle, Name, Address string
	Listed                bool // the public may look them up
}

func (p *post) personOf(id int64) Person {
	m := p.member(id)
	person := Person{Handle: m.Handle, Name: m.Name, Listed: m.listed()}
	if !p.public {
		person.Address = m.Address
	}
	return person
}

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
}

// EventReport is all that may be shown of an event.
type EventReport struct {
	EventSummary
	Order     []string // what ranks the entrants, and then the tie-breaks
	Divisions []Division
	Fixtures  []Fixture // by round
	Winners   []string  // the names of players or teams, once it is over
}

// Division is one table of standings. An event without divisions has one, numbered 1.
type Division struct {
	Number    int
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
	cells, place := make([][][]Encounter, len(d.Standings)), map[string]int{}
	for i, standing := range d.Standings {
		cells[i], place[standing.Handle] = make([][]Encounter, len(d.Standings)), i
	}
	for i, fixture := range d.fixtures {
		for seat, own := range fixture.Players {
			for _, other := range fixture.Players {
				row, rowListed := place[own.Handle]
				if column, listed := place[other.Handle]; listed && rowListed && row != column {
					cells[row][column] = append(cells[row][column], Encounter{&d.fixtures[i], seat})
				}
			}
		}
	}
	return cells
}

// Rounds returns the fixtures round by round, each in the order of its divisions and slots: a knockout's bracket.
func (r EventReport) Rounds() (rounds [][]Fixture) {
	for i, fixture := range r.Fixtures {
		if i == 0 || fixture.Round != r.Fixtures[i-1].Round {
			rounds = append(rounds, nil)
		}
		rounds[len(rounds)-1] = append(rounds[len(rounds)-1], fixture)
	}
	return rounds
}

func summariseEvent(e store.Event, entrants int) EventSummary {
	return EventSummary{e.Name, catalogue.Find(e.Kind), e.Format, e.Phase, e.Private, entrants, e.Round, max(e.Terms.Games, 1), e.Started, e.Ended}
}

// Event reports on one event, even a private one. It loads none of its games.
func (h *Host) Event(ctx context.Context, name string) (report EventReport, err error) {
	err = h.read(ctx, func(p *post) error {
		e := p.keepEvent(p.tx.EventCalled(games.Fold(name)))
		if e == nil {
			return fmt.Errorf("the event %.40q %w", name, ErrUnknown)
		}
		report = p.reportOn(e)
		return nil
	})
	return report, err
}

func (p *post) reportOn(e *competition) EventReport {
	pairings := p.tx.Pairings(e.ID)
	report := EventReport{EventSummary: summariseEvent(e.Event, len(e.entrants)), Order: e.Order}
	for _, meeting := range pairings {
		report.Fixtures = append(report.Fixtures, p.fixture(e, meeting))
	}
	slices.SortStableFunc(report.Fixtures, func(a, b Fixture) int { return cmp.Or(a.Round-b.Round, a.Division-b.Division, a.Slot-b.Slot) })
	for _, r := range e.rank(pairings) {
		division := p.division(e, r)
		division.fixtures = keepIf(report.Fixtures, func(f Fixture) bool { return f.Division == r.division })
		report.Divisions = append(report.Divisions, division)
	}
	// A final that ends in a double default has no winner.
	if e.Phase == store.Over && (!e.eliminates() || !slices.Contains(pairings[len(pairings)-1].Places, 0)) {
		report.Winners = report.Divisions[0].leaders(e.eliminates())
	}
	return report
}

// leaders names those in first place. Where players are knocked out, one who has left is not among them, however far byes took them.
func (d Division) leaders(eliminating bool) []string {
	if d.Teams != nil {
		return each(keepIf(d.Teams, func(t TeamStanding) bool { return t.Rank == 1 }), func(t TeamStanding) string { return t.Name })
	}
	leads := func(s Standing) bool { return s.Rank == 1 && (!eliminating || !s.Left) }
	return each(keepIf(d.Standings, leads), func(s Standing) string { return s.Name })
}

func (p *post) division(e *competition, r ranking) Division {
	d := Division{Number: r.division}
	for _, row := range r.rows {
		entrant := e.entrants[row.Player]
		d.Standings = append(d.Standings, Standing{
			Person: p.personOf(entrant.Member), Team: entrant.Team, Rank: row.Rank,
			Played: row.Played, Wins: row.Wins, Draws: row.Draws, Losses: row.Losses,
			Points: row.Points, Berger: row.Berger, Buchholz: row.Buchholz, Total: row.Total, Margin: row.Margin,
			Left: entrant.Left, Next: r.next[row.Player],
		})
	}
	for _, row := range r.teams {
		d.Teams = append(d.Teams, TeamStanding{e.entrants[row.Team].Team, row.Rank, row.Played, row.MatchPoints, row.BoardPoints})
	}
	return d
}

func (p *post) fixture(e *competition, meeting store.Pairing) Fixture {
	f := Fixture{Division: meeting.Division, Round: meeting.Round, Slot: meeting.Slot, Bye: e.isBye(meeting)}
	f.Over = !meeting.Ended.IsZero() || e.struckOut(meeting)
	for seat, player := range meeting.Players {
		if f.Players = append(f.Players, p.personOf(e.entrants[player].Member)); e.counts(meeting) {
			f.Points, f.Scores = append(f.Points, resultOf(meeting).Points(seat)), meeting.Scores
		}
	}
	// A match's games are numbered in one run.
	for i := 0; meeting.Game != 0 && i < e.gamesEach(); i++ {
		f.Games = append(f.Games, meeting.Game+int64(i))
	}
	return f
}

func (e *competition) isBye(meeting store.Pairing) bool {
	return len(meeting.Players) == 1 && e.Format != store.Tables
}

// Rating is a member's Glicko-2 rating in one game.
type Rating struct {
	Person
	Game             *games.Game
	Rank             int // in a list of ratings
	Value, Deviation float64
	Games            int
	History          []RatingPoint // the oldest first
}

// RatingPoint is a rating as one game left it.
type RatingPoint struct {
	At               time.Time
	Game             int64 // 0 if it is private
	Value, Deviation float64
}

func (p *post) ratingList(rules *games.Game, offset, limit int) (ratings []Rating) {
	for i, stored := range p.tx.Ratings(rules.Name, offset, limit) {
		ratings = append(ratings, p.reportRating(stored))
		ratings[i].Rank = offset + i + 1
	}
	return ratings
}

func (p *post) reportRating(r store.Rating) Rating {
	return Rating{Person: p.personOf(r.Member), Game: catalogue.Find(r.Kind), Value: r.Value, Deviation: r.Deviation, Games: r.Games}
}

func (p *post) ratingWithHistory(stored store.Rating, steps int) Rating {
	rating := p.reportRating(stored)
	for _, step := range slices.Backward(p.tx.RatingHistory(stored.Kind, stored.Member, steps)) {
		rating.History = append(rating.History, RatingPoint{step.At, step.Game, step.Value, step.Deviation})
	}
	return rating
}
