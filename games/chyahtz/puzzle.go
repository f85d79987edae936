package chyahtz

import (
	"cmp"
	"slices"

	"turnpost/games"
)

const (
	// proofDepth is how many turns beyond its own a puzzle's answer is searched, over all throws of the red dice.
	proofDepth = 3
	// clearMargin is how many points the answer must be ahead of every other move, at that depth and the one before.
	clearMargin = 25
	fewestMoves = 6
)

// Pose looks for a move that stands out once the second throw is made, and for
// a reason that can be told. It is graded by how far one must look to find it.
func (s *state) Pose(grades []int) (games.Problem, bool) {
	legal := s.legal()
	if s.Over() || !s.Rerolled || len(legal) < fewestMoves || mayPass(legal) {
		return games.Problem{}, false
	}
	// A shallow search turns most positions down cheaply.
	if _, margin := s.standOut(1); margin < clearMargin/2 {
		return games.Problem{}, false
	}
	answer, margin := s.standOut(proofDepth - 1)
	if margin < clearMargin || len(s.deeds(answer)) == 0 || !slices.Contains(grades, s.grade(answer)) {
		return games.Problem{}, false
	}
	if deeper, margin := s.standOut(proofDepth); deeper != answer || margin < clearMargin {
		return games.Problem{}, false
	}
	return games.Problem{Ask: "The dice stand. Find the best move.", Answer: answer.String(), Why: s.merit(answer), Grade: s.grade(answer)}, true
}

// standOut returns the best legal move at some depth, and how far it is ahead of the next.
func (s *state) standOut(depth int) (best move, margin float32) {
	root := s.root()
	var all []weighed
	for _, m := range s.legal() {
		all = append(all, root.plan([]move{m}, depth, nil).best(s.Dice))
	}
	slices.SortStableFunc(all, func(a, b weighed) int { return cmp.Compare(b.value, a.value) })
	return all[0].move, all[0].value - all[1].value
}

// grade is 1 for the richest capture, 2 for another capture or a rescue, 3 for
// any other move that shows at a glance, and 4 for one that takes a search.
func (s *state) grade(answer move) int {
	richer := slices.ContainsFunc(s.legal(), func(m move) bool { return m != answer && worth[m.taken] >= worth[answer.taken] })
	switch glance, _ := s.standOut(0); {
	case !richer:
		return 1
	case glance != answer:
		return 4
	case answer.taken != none || s.sequel(answer).danger.gain < s.sequel(move{}).danger.gain:
		return 2
	}
	return 3
}
