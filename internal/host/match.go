package host

import (
	"cmp"
	"slices"
	"strings"

	"turnpost/games"
	"turnpost/store"
)

// series lists the games of a match. A single game is a match of one.
func (p *post) series(t *table) []*table {
	if t.Series == 0 {
		return []*table{t}
	}
	return p.tablesOf(p.tx.Series(t.Series))
}

// leg counts a game within its match, from 1. In an event, Round goes on counting from match to match.
func (t *table) leg() int { return (t.Round-1)%max(t.Terms.Games, 1) + 1 }

// beginMatch starts the first game of a match, or all of them if they are played together.
func (p *post) beginMatch(first *table) error {
	if first.Series != 0 && len(first.Seats) == 2 && first.first() == games.Nobody {
		first.Seats[0].First = true
	}
	starting := []*table{first}
	if first.Terms.Together {
		starting = p.series(first)
	}
	for i, t := range starting[1:] {
		p.seatAgain(t, starting[i])
		for seat := range t.Seats {
			t.Seats[seat].Addition, t.Seats[seat].Carried = first.Seats[seat].Addition, first.Seats[seat].Carried
		}
	}
	for _, t := range starting {
		if err := p.begin(t); err != nil {
			return err
		}
	}
	return nil
}

// continueMatch starts the next game of a match, once the one before is over.
func (p *post) continueMatch(ended *table) error {
	series := p.series(ended)
	i := slices.Index(series, ended) + 1
	if i == len(series) || series[i].Phase != store.Planned || ended.Terms.Together {
		return nil
	}
	next := series[i]
	p.seatAgain(next, ended)
	if carrier, carries := p.state(ended).(games.Carrier); carries {
		for seat := range next.seats() {
			next.Seats[seat].Carried = carrier.Carry(seat)
		}
	}
	p.addLatestMails(next)
	return p.begin(next)
}

// addLatestMails mixes each player's latest mail into the dice of a game that nobody accepts.
func (p *post) addLatestMails(t *table) {
	for seat, m := range p.people(t) {
		t.Seats[seat].Addition = addition(m.LastMail)
	}
}

// seatAgain gives a later game of a match the players of the one before.
func (p *post) seatAgain(t, before *table) {
	t.Seats, t.Terms.Players = nil, len(before.Seats)
	for _, s := range before.Seats {
		t.Seats = append(t.Seats, store.Seat{Member: s.Member, SeatDetails: store.SeatDetails{Bot: s.Bot}})
	}
	// Nobody can have had the first move as often as the other in an odd number of games.
	byLot := t.leg() == t.Terms.Games && t.leg()%2 == 1 && !t.rules.Refereed && !t.rules.WinnerStarts
	if first := p.nextFirst(before); first != games.Nobody && !byLot {
		t.Seats[first].First = true
	}
}

// nextFirst returns who starts the game after this one between the same players.
func (p *post) nextFirst(t *table) games.Seat {
	first := t.first()
	switch {
	case t.rules.Refereed:
		return max(first, 0)
	case t.rules.WinnerStarts && len(t.Status.Winners) == 1:
		return t.Status.Winners[0]
	case first == games.Nobody && len(t.Seats) == 2 && t.begun():
		if waiting := p.stateAt(t, 1).Status().Waiting; len(waiting) == 1 {
			return 1 - waiting[0]
		}
	case first != games.Nobody:
		return (first + 1) % t.seats()
	}
	return games.Nobody
}

// matchScore is how a match stands, by seat. It is worked out from the games
// each time, so correcting a game corrects its match.
type matchScore struct {
	totals  []int // the sum of the games' scores, running ones too
	wins    []int
	over    bool
	winners []games.Seat // none if it is drawn
}

func (p *post) matchScore(t *table) matchScore {
	score := matchScore{totals: make([]int, len(t.Seats)), wins: make([]int, len(t.Seats)), over: true}
	for _, game := range p.series(t) {
		score.over = score.over && (game.Phase == store.Over || game.Phase == store.Cancelled)
		if game.Status.Ending == games.Annulled {
			continue
		}
		for seat := range min(len(game.Status.Scores), len(t.Seats)) {
			score.totals[seat] += game.Status.Scores[seat]
			if slices.Contains(game.Status.Winners, games.Seat(seat)) {
				score.wins[seat]++
			}
		}
	}
	compare := func(a, b games.Seat) int {
		if t.rules.ByTotal && t.Series != 0 && score.totals[a] != score.totals[b] {
			return cmp.Compare(score.totals[a], score.totals[b])
		}
		return cmp.Compare(score.wins[a], score.wins[b])
	}
	for seat := range t.seats() {
		switch {
		case seat == 0 || compare(seat, score.winners[0]) > 0:
			score.winners = []games.Seat{seat}
		case compare(seat, score.winners[0]) == 0:
			score.winners = append(score.winners, seat)
		}
	}
	if !score.over || len(score.winners) == len(t.Seats) && score.wins[0] < max(t.Terms.Games, 1) {
		score.winners = nil
	}
	return score
}

// wordMatch says how a game's match stands.
func (p *post) wordMatch(t *table) string {
	score := p.matchScore(t)
	tally := func(counts []int) string {
		parts := make([]string, len(counts))
		for seat, count := range counts {
			parts[seat] = games.Seat(seat).Name() + " " + figure(count)
		}
		return strings.Join(parts, ", ")
	}
	standing := p.say("match.wins", tally(score.wins))
	if t.rules.ByTotal {
		standing = p.say("match.total", tally(score.totals)) + " " + standing
	}
	switch {
	case !score.over:
		return p.say("match.game", figure(t.leg()), figure(t.Terms.Games), standing)
	case slices.ContainsFunc(p.series(t), func(game *table) bool { return !game.begun() && game.Status.Ending == games.Annulled }):
		return p.say("match.abandoned", standing)
	case len(score.winners) == 0:
		return p.say("match.drawn", standing)
	}
	return p.say("match.won", p.mention(score.winners), standing)
}

func (h *Host) mention(seats []games.Seat) string { return h.and(each(seats, games.Seat.Name)) }
