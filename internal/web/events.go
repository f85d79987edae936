package web

import (
	"cmp"
	"net/http"
	"slices"
	"strconv"

	"turnpost/internal/pairing"
	"turnpost/internal/report"
	"turnpost/store"
)

const (
	eventsOnAPage    = 50
	standingsOnAPage = 50
	fixturesOnAPage  = 32
	// Beyond these numbers of players and of ties in a round, a grid or a bracket is too large to read.
	widestCrossTable = 24
	tallestBracket   = 32
)

func (s *site) eventList(w http.ResponseWriter, r *http.Request) error {
	skip, err := number(r, "skip", 0)
	if err != nil {
		return err
	}
	events, more, err := s.club.Events(r.Context(), skip, eventsOnAPage)
	links := pageLinks(r, "skip", strconv.Itoa(skip+eventsOnAPage), more)
	switch {
	case err != nil:
		return err
	case wants(r, asJSON):
		return sendJSON(w, struct {
			Events []eventSummaryJSON `json:"events"`
			pager
		}{convert(events, eventSummaryAsJSON), links})
	}
	return s.Show(w, http.StatusOK, Page{"events", "Events", "events", struct {
		Events []report.EventSummary
		pager
	}{events, links}})
}

// eventPage is one division of an event, with one round's fixtures.
type eventPage struct {
	report.Event
	Division report.Division
	Rows     []standingRow
	Columns  []int // of the cross-table, if there is one
	Bracket  []stage
	// RoundNumbers lists the rounds that have fixtures, and Listed are those of ShownRound.
	RoundNumbers []int
	ShownRound   int
	Listed       []report.Fixture

	MoreRows, MoreFixtures pager
}

// RanksBy reports whether a measure has a part in the ranking.
func (e eventPage) RanksBy(measure string) bool { return slices.Contains(e.Order, measure) }

type standingRow struct {
	report.Standing
	Cells []cell
}

// cell is where a row of the cross-table meets a column.
type cell struct {
	Self  bool
	Marks []mark
}

// mark is one meeting in a cell.
type mark struct {
	Game int64 // the first, or 0 if none has begun
	Text string
	Kind string // "won", "drawn", "lost" or "open"
}

func markOf(e report.Encounter) mark {
	m := mark{Text: "•", Kind: "open"}
	if len(e.Games) > 0 {
		m.Game = e.Games[0]
	}
	switch {
	case e.Points != nil:
		own := e.Points[e.Seat]
		m.Text, m.Kind = points(own), [...]string{"lost", "drawn", "won"}[1+cmp.Compare(own, 0.5)]
	case e.Over:
		m.Text = "–"
	}
	return m
}

func (s *site) event(w http.ResponseWriter, r *http.Request) error {
	shown, err := s.club.Event(r.Context(), named(r, asJSON))
	switch {
	case err != nil:
		return err
	case wants(r, asJSON):
		return sendJSON(w, eventAsJSON(shown))
	}
	page := eventPage{Event: shown}
	if len(shown.Divisions) > 0 {
		if err := cmp.Or(page.chooseDivision(r), page.layOutStandings(r), page.layOutFixtures(r)); err != nil {
			return err
		}
	}
	return s.Show(w, http.StatusOK, Page{"event", shown.Title, "events", page})
}

func (e *eventPage) chooseDivision(r *http.Request) error {
	wanted, err := number(r, "division", e.Divisions[0].Number)
	i := slices.IndexFunc(e.Divisions, func(d report.Division) bool { return d.Number == wanted })
	if err != nil || i < 0 {
		return report.ErrUnknown
	}
	e.Division = e.Divisions[i]
	e.Fixtures = slices.DeleteFunc(e.Fixtures, func(f report.Fixture) bool { return f.Division != wanted })
	return nil
}

// pageOf cuts out of a list the page that a parameter skips to.
func pageOf[T any](r *http.Request, parameter string, all []T, size int) ([]T, pager, error) {
	skip, err := number(r, parameter, 0)
	skip = min(skip, len(all))
	end := min(skip+size, len(all))
	return all[skip:end], pageLinks(r, parameter, strconv.Itoa(end), end < len(all)), err
}

func (e *eventPage) layOutStandings(r *http.Request) (err error) {
	rows := convert(e.Division.Standings, func(s report.Standing) standingRow { return standingRow{Standing: s} })
	if (e.Format == store.League || e.Format == store.Swiss) && len(e.Fixtures) > 0 && len(rows) <= widestCrossTable {
		for i, meetings := range e.Division.CrossTable() {
			rows[i].Cells = convert(meetings, func(met []report.Encounter) cell { return cell{Marks: convert(met, markOf)} })
			rows[i].Cells[i].Self, e.Columns = true, append(e.Columns, i+1)
		}
	}
	e.Rows, e.MoreRows, err = pageOf(r, "skip", rows, standingsOnAPage)
	return err
}

// layOutFixtures shows the round asked for, or else the first that is not over, or else the last.
func (e *eventPage) layOutFixtures(r *http.Request) (err error) {
	rounds := e.Rounds()
	if len(rounds) == 0 {
		return nil
	}
	if e.Format == store.Knockout {
		e.Bracket = bracket(rounds, e.Entrants)
	}
	e.RoundNumbers = convert(rounds, func(round []report.Fixture) int { return round[0].Round })
	present := e.RoundNumbers[len(rounds)-1]
	if open := slices.IndexFunc(e.Fixtures, func(f report.Fixture) bool { return !f.Over }); open >= 0 {
		present = e.Fixtures[open].Round
	}
	e.ShownRound, err = number(r, "round", present)
	i := slices.Index(e.RoundNumbers, e.ShownRound)
	if err != nil || i < 0 {
		return report.ErrUnknown
	}
	if e.Format == store.Ladder {
		slices.Reverse(rounds[i]) // its challenges never end, so the newest come first
	}
	e.Listed, e.MoreFixtures, err = pageOf(r, "fixture", rounds[i], fixturesOnAPage)
	return err
}

// stage is a column of a bracket. A tie that has yet to be drawn has no players.
type stage struct {
	Name string
	Ties []report.Fixture
}

func bracket(rounds [][]report.Fixture, entrants int) (stages []stage) {
	for round, ties := 0, (1<<pairing.Rounds(entrants))/2; ties > 0; round, ties = round+1, ties/2 {
		if ties > tallestBracket {
			continue
		}
		s := stage{stageName(ties), make([]report.Fixture, ties)}
		for i := 0; round < len(rounds) && i < len(rounds[round]); i++ {
			// A replay comes after the drawn tie, and takes its place.
			if tie := rounds[round][i]; tie.Slot < ties {
				s.Ties[tie.Slot] = tie
			}
		}
		stages = append(stages, s)
	}
	return stages
}

func stageName(ties int) string {
	named := map[int]string{1: "Final", 2: "Semi-finals", 4: "Quarter-finals"}
	return cmp.Or(named[ties], "Last "+strconv.Itoa(2*ties))
}
