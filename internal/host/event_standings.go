package host

import (
	"cmp"
	"slices"

	"turnpost/games"
	"turnpost/games/catalogue"
	"turnpost/internal/pairing"
	"turnpost/internal/standings"
	"turnpost/store"
)

// competition is an event, loaded. Whoever changes it saves it at once.
type competition struct {
	store.Event
	rules    *games.Game
	entrants []store.Entrant
	// arranging is set while many of its games are being begun or ended, so that the event moves on only after the last.
	arranging bool
}

// keepEvent returns the post's one copy of an event.
func (p *post) keepEvent(found store.Event, ok bool) *competition {
	if !ok {
		return nil
	}
	if p.events[found.ID] == nil {
		p.events[found.ID] = &competition{Event: found, rules: catalogue.Find(found.Kind), entrants: p.tx.Entrants(found.ID)}
	}
	return p.events[found.ID]
}

// competition returns nil for 0, which is the number for a game outside events.
func (p *post) competition(id int64) *competition {
	if e := p.events[id]; e != nil || id == 0 {
		return e
	}
	return p.keepEvent(p.tx.Event(id))
}

// entrant returns a member's index among the entrants, or -1. One who comes back to a ladder has a new one.
func (e *competition) entrant(m *member) int {
	for i, entrant := range slices.Backward(e.entrants) {
		if entrant.Member == m.ID {
			return i
		}
	}
	return -1
}

// has reports whether a member has entered, and not left.
func (e *competition) has(m *member) bool {
	i := e.entrant(m)
	return i >= 0 && !e.entrants[i].Left
}

// eliminates reports whether only the best go on to another round. Parties at tables play just one.
func (e *competition) eliminates() bool {
	return e.Format == store.Knockout || e.Format == store.Tables && e.Advance > 0 && !e.hasTeams()
}

// where lists the indexes of some of the entrants.
func (e *competition) where(wanted func(store.Entrant) bool) (indexes []int) {
	for i, entrant := range e.entrants {
		if wanted(entrant) {
			indexes = append(indexes, i)
		}
	}
	return indexes
}

func (e *competition) remaining() []int {
	return e.where(func(entrant store.Entrant) bool { return !entrant.Left })
}

func (e *competition) divisions() (numbers []int) {
	for _, entrant := range e.entrants {
		numbers = append(numbers, entrant.Division)
	}
	slices.Sort(numbers)
	return slices.Compact(numbers)
}

func (e *competition) inDivision(division int) []int {
	return e.where(func(entrant store.Entrant) bool { return entrant.Division == division })
}

// teams lists a division's teams, each with its players by board. Those without a team make one together.
func (e *competition) teams(division int) (teams [][]int) {
	for _, player := range e.inDivision(division) {
		i := slices.IndexFunc(teams, func(team []int) bool { return e.entrants[team[0]].Team == e.entrants[player].Team })
		if i < 0 {
			i, teams = len(teams), append(teams, nil)
		}
		teams[i] = append(teams[i], player)
	}
	return teams
}

func (e *competition) hasTeams() bool {
	return slices.ContainsFunc(e.entrants, func(entrant store.Entrant) bool { return entrant.Team != "" })
}

func (e *competition) teamLeague() bool { return e.Format == store.League && e.hasTeams() }

// gamesEach is the number of games in a pairing.
func (e *competition) gamesEach() int { return max(e.Terms.Games, 1) }

func (e *competition) order() []standings.Criterion {
	order := make([]standings.Criterion, len(e.Order))
	for i, name := range e.Order {
		order[i] = standings.Criterion(name)
	}
	return order
}

func resultOf(meeting store.Pairing) standings.Result {
	return standings.Result{Round: meeting.Round, Players: meeting.Players, Places: meeting.Places, Scores: meeting.Scores}
}

// counts reports whether a pairing is in the standings. In a league, one with
// an early leaver is not, as the others did not all get to play them.
func (e *competition) counts(meeting store.Pairing) bool {
	return meeting.Places != nil && !e.struckOut(meeting)
}

// struckOut reports whether a league's pairing, played or not, has a player who has dropped out.
func (e *competition) struckOut(meeting store.Pairing) bool {
	return e.Format == store.League && slices.ContainsFunc(meeting.Players, func(player int) bool { return e.entrants[player].Dropped })
}

// victor returns the entrant who alone won a pairing, or pairing.Nobody.
func victor(meeting store.Pairing) int {
	for seat := range meeting.Places {
		if resultOf(meeting).Points(seat) == 1 {
			return meeting.Players[seat]
		}
	}
	return pairing.Nobody
}

// ranking is how one division stands.
type ranking struct {
	division int
	rows     []standings.Row
	teams    []standings.TeamRow // each named by the entrant on its first board
	// next holds, by entrant, the division for next season of those who would move.
	next map[int]int
}

// rank works the standings out afresh, so that they follow any correction.
func (e *competition) rank(pairings []store.Pairing) (rankings []ranking) {
	for _, division := range e.divisions() {
		own := keepIf(pairings, func(meeting store.Pairing) bool { return meeting.Division == division && !meeting.Ended.IsZero() })
		var results []standings.Result
		for _, meeting := range keepIf(own, e.counts) {
			results = append(results, resultOf(meeting))
		}
		players := keepIf(e.inDivision(division), func(player int) bool { return !e.entrants[player].Dropped })
		r := ranking{division: division, rows: standings.Rank(players, results, e.order()), next: map[int]int{}}
		switch {
		case e.teamLeague():
			r.teams = e.rankTeams(division, own)
		case e.Format == store.Ladder:
			rerank(r.rows, e.rungs(own))
		case e.eliminates():
			rerank(r.rows, e.progress(pairings))
		}
		rankings = append(rankings, r)
	}
	e.promote(rankings)
	return rankings
}

func (e *competition) rankTeams(division int, ended []store.Pairing) []standings.TeamRow {
	var captains []int
	captainOf, boards := map[int]int{}, 0
	for _, team := range e.teams(division) {
		captains, boards = append(captains, team[0]), len(team)
		for _, player := range team {
			captainOf[player] = team[0]
		}
	}
	results := make([]standings.Result, len(ended))
	for i, meeting := range ended {
		results[i] = resultOf(meeting)
	}
	return standings.Teams(captains, func(player int) int { return captainOf[player] }, boards, results)
}

// rerank orders rows by a key for each entrant, the lowest first.
func rerank(rows []standings.Row, key []int) {
	slices.SortStableFunc(rows, func(a, b standings.Row) int { return cmp.Compare(key[a.Player], key[b.Player]) })
	for i := range rows {
		if rows[i].Rank = i + 1; i > 0 && key[rows[i].Player] == key[rows[i-1].Player] {
			rows[i].Rank = rows[i-1].Rank
		}
	}
}

// rungs gives each entrant's height on a ladder, from the challenges in the order in which they ended.
func (e *competition) rungs(ended []store.Pairing) []int {
	slices.SortStableFunc(ended, func(a, b store.Pairing) int { return a.Ended.Compare(b.Ended) })
	var wins []pairing.Pair
	for _, meeting := range ended {
		if victor(meeting) == meeting.Players[challenger] {
			wins = append(wins, pairing.Pair{meeting.Players[challenger], meeting.Players[1-challenger]})
		}
	}
	rungs := make([]int, len(e.entrants))
	for rung, player := range pairing.Ladder(len(e.entrants), wins) {
		rungs[player] = rung
	}
	return rungs
}

// challenger is the seat of whoever made a ladder's challenge.
const challenger = 0

// progress keys each entrant by the last round that they reached, and their place in it.
func (e *competition) progress(pairings []store.Pairing) []int {
	key, last := make([]int, len(e.entrants)), len(e.entrants)+1
	for _, meeting := range pairings {
		for seat, player := range meeting.Players {
			place := 1 // while they play
			if meeting.Places != nil {
				place = cmp.Or(meeting.Places[seat], last)
			}
			key[player] = place - meeting.Round*(last+1)
		}
	}
	return key
}

// promote marks those who go up and down. Leavers take nobody's place.
func (e *competition) promote(rankings []ranking) {
	sides, sizes := make([][][]int, len(rankings)), make([]int, len(rankings))
	for i, r := range rankings {
		for _, row := range r.teams {
			sides[i] = append(sides[i], e.where(func(other store.Entrant) bool { return other.Team == e.entrants[row.Team].Team }))
		}
		for _, row := range r.rows {
			if r.teams == nil && !e.entrants[row.Player].Left {
				sides[i] = append(sides[i], []int{row.Player})
			}
		}
		sizes[i] = len(sides[i])
	}
	for i, moves := range standings.Moves(sizes, e.Up, e.Down) {
		for place, move := range moves {
			for _, player := range sides[i][place] {
				if move != 0 {
					rankings[i].next[player] = rankings[i+move].division
				}
			}
		}
	}
}
