package host

import (
	"cmp"
	"slices"

	"turnpost/internal/pairing"
	"turnpost/store"
)

// arrange begins or ends many of an event's games, and lets it move on only after the last.
func (p *post) arrange(e *competition, work func() error) error {
	before := e.arranging
	e.arranging = true
	err := work()
	if e.arranging = before; err != nil {
		return err
	}
	return p.moveOn(e)
}

// moveOn begins an event's next round, or ends it, if nothing is left to wait for.
func (p *post) moveOn(e *competition) error {
	if e.arranging || e.Phase != store.Running || e.Format == store.Ladder || p.tx.Undecided(e.ID, e.Round) {
		return nil
	}
	opening := e.Round == 0
	round := p.nextRound(e)
	if len(round) == 0 {
		p.finish(e)
		return nil
	}
	e.Round = round[len(round)-1].Round
	p.tx.SaveEvent(&e.Event)
	if !opening {
		p.tellOfRound(e)
	}
	return p.arrange(e, func() error {
		for _, meeting := range round {
			if err := p.beginPairing(e, meeting); err != nil {
				return err
			}
		}
		return nil
	})
}

// nextRound returns the pairings that are to begin now, the latest round last.
func (p *post) nextRound(e *competition) (round []store.Pairing) {
	var groups [][]int // by slot
	switch e.Format {
	case store.League:
		return p.nextInLeague(e)
	case store.Swiss:
		groups = p.nextInSwiss(e)
	case store.Knockout:
		groups = p.nextInKnockout(e)
	case store.Tables:
		groups = p.nextAtTables(e)
	}
	for slot, players := range groups {
		if len(players) > 0 {
			round = append(round, store.Pairing{Event: e.ID, Division: e.entrants[players[0]].Division, Round: e.Round + 1, Slot: slot, Players: players})
		}
	}
	return round
}

// nextInLeague saves all the fixtures at the start, so that they can be looked up.
func (p *post) nextInLeague(e *competition) []store.Pairing {
	if e.Round == 0 {
		all := e.leagueFixtures()
		if !e.Sequence {
			return all
		}
		for i := range all {
			p.tx.SavePairing(&all[i])
		}
	}
	return p.tx.PairingsIn(e.ID, e.Round+1)
}

func (e *competition) leagueFixtures() (all []store.Pairing) {
	for _, division := range e.divisions() {
		sides := e.sides(division)
		for round, pairs := range pairing.RoundRobin(len(sides), e.Double) {
			for i, pair := range pairs {
				for board := range sides[0] {
					players := []int{sides[pair[board%2]][board], sides[pair[1-board%2]][board]}
					all = append(all, store.Pairing{Event: e.ID, Division: division, Round: round + 1, Slot: i*len(sides[0]) + board, Players: players})
				}
			}
		}
	}
	slices.SortStableFunc(all, func(a, b store.Pairing) int { return a.Round - b.Round })
	return all
}

func withoutNobody(players []int) []int {
	return keepIf(players, func(player int) bool { return player != pairing.Nobody })
}

func (p *post) nextInSwiss(e *competition) (groups [][]int) {
	if e.Round >= e.Rounds || len(e.remaining()) < 2 {
		return nil
	}
	var earlier []pairing.Pair
	points := make([]float64, len(e.entrants))
	for _, meeting := range p.tx.Pairings(e.ID) {
		pair := pairing.Pair{pairing.Nobody, pairing.Nobody}
		copy(pair[:], meeting.Players)
		earlier = append(earlier, pair)
		for seat := range meeting.Places {
			points[meeting.Players[seat]] += resultOf(meeting).Points(seat)
		}
	}
	var contenders []pairing.Contender
	for _, player := range e.remaining() {
		contenders = append(contenders, pairing.Contender{Player: player, Points: points[player]})
	}
	for _, pair := range pairing.Swiss(contenders, earlier) {
		groups = append(groups, withoutNobody(pair[:]))
	}
	return groups
}

func (p *post) nextInKnockout(e *competition) (groups [][]int) {
	if e.Round == 0 {
		for _, pair := range pairing.Bracket(len(e.entrants)) {
			groups = append(groups, withoutNobody(pair[:]))
		}
		return groups
	}
	winners := slices.Repeat([]int{pairing.Nobody}, 1<<(pairing.Rounds(len(e.entrants))-e.Round))
	for _, meeting := range p.tx.PairingsIn(e.ID, e.Round) { // a replay comes after its tie
		if winners[meeting.Slot] = victor(meeting); e.isBye(meeting) {
			winners[meeting.Slot] = meeting.Players[0]
		}
	}
	for i := 0; i+1 < len(winners); i += 2 {
		groups = append(groups, withoutNobody(winners[i:i+2]))
	}
	return groups
}

func (p *post) nextAtTables(e *competition) [][]int {
	if e.Round == 0 {
		return p.deal(e, e.remaining())
	}
	last := p.tx.PairingsIn(e.ID, e.Round)
	if !e.eliminates() || len(last) < 2 {
		return nil
	}
	// More go on than was said, if fewer could not make a game.
	for advance, least := e.Advance, p.smallestTable(e); advance < e.rules.MaxPlayers; advance++ {
		if players := e.best(last, advance); len(players) >= least {
			return p.deal(e, players)
		}
	}
	return nil
}

// best lists so many from each table, but never all of it: the winners first,
// then those who came second. Equals are parted by score, and then by seed.
func (e *competition) best(tables []store.Pairing, each int) (players []int) {
	byPlace := make([][]int, each)
	for _, meeting := range tables {
		order := keepIf(meeting.Players, func(player int) bool { return !e.entrants[player].Left })
		if meeting.Places != nil {
			slices.SortFunc(order, func(a, b int) int {
				i, j := slices.Index(meeting.Players, a), slices.Index(meeting.Players, b)
				return cmp.Or(meeting.Places[i]-meeting.Places[j], meeting.Scores[j]-meeting.Scores[i], a-b)
			})
		}
		for place, player := range order[:min(each, len(order), len(meeting.Players)-1)] {
			if !slices.Contains(meeting.Places, 0) {
				byPlace[place] = append(byPlace[place], player)
			}
		}
	}
	return slices.Concat(byPlace...)
}

// deal seats players, given in order of strength, at tables. Teams stay together as parties.
func (p *post) deal(e *competition, players []int) [][]int {
	if e.hasTeams() {
		return e.teams(e.entrants[0].Division)
	}
	tables := pairing.Tables(len(players), e.Terms.Players, p.smallestTable(e))
	for _, table := range tables {
		for seat, rank := range table {
			table[seat] = players[rank]
		}
	}
	return tables
}

func (p *post) smallestTable(e *competition) int {
	// If no number will do, the games themselves say why.
	least, _ := p.fewestPlayers(&proposal{rules: e.rules, terms: e.Terms}, min(e.Terms.Players, 2))
	return cmp.Or(least, e.Terms.Players)
}

// beginPairing starts a pairing's game or match, unless it is decided without one.
func (p *post) beginPairing(e *competition, meeting store.Pairing) error {
	if outcome, decided := p.walkover(e, meeting); decided {
		meeting.Outcome, meeting.Ended = outcome, p.now
		p.tx.SavePairing(&meeting)
		return nil
	}
	seats := make([]store.Seat, len(meeting.Players))
	for seat, player := range meeting.Players {
		seats[seat].Member, seats[seat].Carried = e.entrants[player].Member, e.entrants[player].Carried
	}
	// Only these two formats share the first move out fairly. The others draw for it.
	seats[0].First = e.Format == store.League || e.Format == store.Swiss
	prop := &proposal{rules: e.rules, terms: e.Terms, private: e.Private, event: e.ID}
	prop.terms.Players = len(seats)
	// The players' latest mails are not mixed into these dice. They were written
	// before the secret was chosen, so they would prove nothing.
	t := p.plan(prop, seats, (meeting.Round-1)*e.gamesEach()+1)
	meeting.Game = t.Number
	p.tx.SavePairing(&meeting)
	if err := p.beginMatch(t); err != nil || t.Phase != store.Cancelled {
		return err
	}
	meeting.Ended = p.now
	p.tx.SavePairing(&meeting)
	p.inform(e, p.member(e.Organiser), p.say("event.called-off", figure(t.Number), e.Name))
	return nil
}

// walkover decides a bye, or a pairing of two with somebody who has left.
func (p *post) walkover(e *competition, meeting store.Pairing) (outcome store.Outcome, decided bool) {
	present := keepIf(meeting.Players, func(player int) bool { return !e.entrants[player].Left })
	switch {
	case e.isBye(meeting):
		if len(present) > 0 {
			p.inform(e, p.member(e.entrants[present[0]].Member), p.say("event.bye", figure(meeting.Round), e.Name))
		}
		if e.Format == store.Swiss {
			outcome.Places = []int{1}
		}
		return outcome, true
	case len(present) == len(meeting.Players):
		return outcome, false
	}
	outcome = store.Outcome{Places: []int{0, 0}, Scores: []int{0, 0}}
	for _, player := range present {
		seat := slices.Index(meeting.Players, player)
		outcome.Places[seat], outcome.Places[1-seat], outcome.Scores[seat] = 1, 2, e.rules.Forfeit*e.gamesEach()
		p.inform(e, p.member(e.entrants[player].Member), p.say("event.walkover", figure(meeting.Round), e.Name))
	}
	return outcome, true
}
