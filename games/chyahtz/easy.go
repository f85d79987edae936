package chyahtz

import (
	"cmp"
	"slices"

	"turnpost/games"
)

// easyMove is a beginner's. It takes whatever is worth most and never asks what can be taken
// in return. It throws again only what is plainly bad, and heeds its own King one time in two.
func (s *state) easyMove(dice *games.Dice) games.Advice {
	legal := slices.DeleteFunc(s.legal(), func(m move) bool { return m.manner == special })
	if !s.Rerolled {
		places := slices.DeleteFunc(slices.Clone(allDice), func(place int) bool {
			return place < firstGreen && len(legal) > 0 || place >= firstGreen && s.Dice[place] > 1
		})
		if len(places) > 0 {
			return games.Advice{Move: "reroll " + s.Dice.name(places), Reason: "Those dice are of no use."}
		}
	}
	if len(legal) == 0 {
		return games.Advice{Move: pass, Reason: "The dice allow no ordinary move."}
	}
	heedful := dice.Roll(2) == 1
	appeals := make([]weighed, len(legal))
	for i, m := range legal {
		appeal := worth[m.taken] + worth[m.promotion] + centrality(m.to) + dice.Roll(8)
		after := s.Board
		after.play(m)
		switch {
		case m.taken == king:
			appeal += victory * cmp.Compare(s.lead()+s.Dice.score(m), 0)
		case heedful && after.exposed(s.Board.mover):
			appeal -= worth[king]
		}
		appeals[i] = weighed{m, float32(appeal)}
	}
	m := slices.MaxFunc(appeals, func(a, b weighed) int { return cmp.Compare(a.value, b.value) }).move
	return games.Advice{Move: spell(m, s.legal()), Reason: s.merit(m)}
}
