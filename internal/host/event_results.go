package host

import (
	"maps"
	"slices"

	"turnpost/games"
	"turnpost/internal/pairing"
	"turnpost/store"
)

// afterEventGame records a pairing whose last game has ended or been corrected, and lets its event go on.
func (p *post) afterEventGame(t *table) error {
	e := p.competition(t.Event)
	if e == nil || e.Phase == store.Cancelled {
		return nil
	}
	series := p.series(t)
	meeting, _ := p.tx.PairingOf(series[0].Number)
	// Unless it is for two, the next game of a match has begun with a leaver still seated.
	for _, game := range series {
		for seat, player := range meeting.Players {
			if e.entrants[player].Left && len(meeting.Players) != 2 {
				if err := p.excuse(e, game, games.Seat(seat)); err != nil {
					return err
				}
			}
		}
	}
	if !p.matchScore(t).over {
		return nil
	}
	if meeting, _ = p.tx.PairingOf(meeting.Game); meeting.Ended.IsZero() {
		meeting.Ended = p.now
		p.carryOn(e, meeting, series)
	}
	meeting.Outcome = p.outcome(t)
	p.tx.SavePairing(&meeting)
	return p.arrange(e, func() error { return p.replayIfDrawn(e, meeting) })
}

// carryOn keeps what a pairing's last game hands on, for each player's next.
func (p *post) carryOn(e *competition, meeting store.Pairing, series []*table) {
	played := keepIf(series, func(t *table) bool { return t.begun() && t.Status.Ending != games.Annulled })
	if len(played) == 0 {
		return
	}
	if carrier, carries := p.state(played[len(played)-1]).(games.Carrier); carries {
		for seat, player := range meeting.Players {
			e.entrants[player].Carried = carrier.Carry(games.Seat(seat))
			p.tx.SaveEntrant(e.ID, player, e.entrants[player])
		}
	}
}

// outcome sums up a finished game or match.
func (p *post) outcome(t *table) store.Outcome {
	counted := keepIf(p.series(t), func(game *table) bool { return game.Status.Over && game.Status.Ending != games.Annulled })
	score := p.matchScore(t)
	switch {
	case len(counted) == 0:
		return store.Outcome{}
	case !slices.ContainsFunc(counted, func(game *table) bool { return game.Status.Ending != doubleDefault }):
		return store.Outcome{Places: make([]int, len(t.Seats)), Scores: score.totals}
	}
	merits := make([][]int, len(t.Seats))
	for seat := range merits {
		merits[seat] = []int{0, score.wins[seat], 0}
		if t.rules.ByTotal && t.Series != 0 {
			merits[seat][0] = score.totals[seat]
		}
		for _, game := range counted {
			merits[seat][2] -= game.Status.Places[seat]
		}
	}
	return store.Outcome{Scores: score.totals, Places: games.Places(len(merits), func(seat games.Seat) int {
		return len(keepIf(merits, func(other []int) bool { return slices.Compare(other, merits[seat]) < 0 }))
	})}
}

// decides reports whether a pairing is still what settles who goes on from its slot.
func (p *post) decides(e *competition, meeting store.Pairing) bool {
	return meeting.Round == e.Round && !slices.ContainsFunc(p.tx.PairingsIn(e.ID, e.Round), func(other store.Pairing) bool {
		return other.Slot == meeting.Slot && other.ID > meeting.ID
	})
}

// replayIfDrawn plays a knockout's tie again if it had no winner, even a final that has been corrected.
func (p *post) replayIfDrawn(e *competition, tie store.Pairing) error {
	if e.Format != store.Knockout || victor(tie) != pairing.Nobody || slices.Contains(tie.Places, 0) || !p.decides(e, tie) {
		return nil
	}
	e.Phase = store.Running
	p.tx.SaveEvent(&e.Event)
	for _, player := range tie.Players {
		p.inform(e, p.member(e.entrants[player].Member), p.say("event.replay", e.Name))
	}
	return p.beginPairing(e, store.Pairing{Event: e.ID, Division: tie.Division, Round: tie.Round, Slot: tie.Slot, Players: []int{tie.Players[1], tie.Players[0]}})
}

func (p *post) finish(e *competition) {
	e.Phase, e.Ended = store.Over, p.now
	p.tx.SaveEvent(&e.Event)
	p.tellOfEnd(e, p.say("event.over", e.Name))
}

// finalOrder is how an event that is over has left each member, to tell what a correction changes.
type finalOrder struct {
	ranks    map[int]int // by entrant, or by team in a league of teams
	division map[int64]int
}

// finalOrder returns nil for an event that is not over.
func (p *post) finalOrder(e *competition) *finalOrder {
	if e == nil || e.Phase != store.Over {
		return nil
	}
	v := &finalOrder{map[int]int{}, p.earned(e)}
	for _, r := range e.rank(p.tx.Pairings(e.ID)) {
		for _, row := range r.teams {
			v.ranks[row.Team] = row.Rank
		}
		for i := 0; r.teams == nil && i < len(r.rows); i++ {
			v.ranks[r.rows[i].Player] = r.rows[i].Rank
		}
	}
	return v
}

// reviseFinal sends the final table again if a correction has changed its order, and follows it into the next season.
func (r *request) reviseFinal(e *competition, before *finalOrder) {
	after := r.finalOrder(e)
	if before == nil || after == nil || maps.Equal(before.ranks, after.ranks) && maps.Equal(before.division, after.division) {
		return
	}
	r.tellOfEnd(e, r.say("event.corrected", e.Name))
	next := r.keepEvent(r.tx.SeasonAfter(e.ID))
	if next == nil || maps.Equal(before.division, after.division) {
		return
	}
	if next.Phase != store.Planned {
		r.tell(r.say("correction.season-begun", next.Name))
		return
	}
	for _, entrant := range next.entrants {
		if m, division := r.member(entrant.Member), after.division[entrant.Member]; division != before.division[m.ID] {
			r.place(next, candidate{m, store.EntrantDetails{Division: division}})
			r.tellBoth(m, r.logAct(next, r.say("act.moved", firstNamed, figure(division), next.Name), m))
		}
	}
}
