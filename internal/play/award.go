package play

import (
	"slices"

	"turnpost/games"
	"turnpost/internal/say"
	"turnpost/store"
)

// Award decides a whole match by a verdict, whose scores are totals. The games that have been played
// keep their results, unless the match is annulled or lost by all. The others take the verdict.
func Award(t *Table, v Verdict, why say.Value) {
	legs := t.Legs()
	first, again := legs[0], t.Match().Awarded
	void := v.Ending == games.Annulled || v.Ending == DoubleDefault
	for seat := range first.seats() {
		s := &first.Seats[seat]
		s.Award = nil
		if void {
			continue
		}
		s.Award = &store.Award{Won: slices.Contains(v.Winners, seat)}
		if total, given := v.Scores[seat]; given {
			s.Award.Total = &total
		}
	}
	each, told := Verdict{Ending: v.Ending, Winners: v.Winners}, false
	for _, game := range legs {
		switch {
		case !game.Begun():
			scoreUnplayed(game, each, len(first.Seats))
		case void || !game.resultStands(again):
			Rule(game, each.On(game.Rules, game.State().Status()), why)
			told = true
		}
	}
	if !told {
		// No game has changed, so the news goes with the last that was played.
		last := legs[0]
		for _, game := range legs {
			if game.Begun() {
				last = game
			}
		}
		last.Announce(why)
		t.tables.outcomes = append(t.tables.outcomes, Outcome{Table: last, What: Ended})
	}
}

// resultStands reports whether a begun game's result is its own, and not one that a ruling on the match is to replace.
func (t *Table) resultStands(awardedBefore bool) bool {
	switch own := t.State().Status(); {
	case !t.Over():
		return false
	case own.Over && own.Ending == t.Status.Ending:
		return true
	}
	return !awardedBefore && !slices.Contains([]string{ByDefault, DoubleDefault, games.Annulled}, t.Status.Ending)
}

// applyAward puts a ruling on the whole match, if there is one, in place of what its games add up to.
func (m *Match) applyAward(first *Table) {
	if len(first.Seats) == 0 || first.Seats[0].Award == nil {
		return
	}
	m.Awarded, m.Winners, m.abandoned = true, nil, false
	for seat, s := range first.Seats {
		if s.Award.Won {
			m.Winners = append(m.Winners, games.Seat(seat))
		}
		if s.Award.Total != nil {
			m.Totals[seat] = *s.Award.Total
		}
	}
}
