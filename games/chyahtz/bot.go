package chyahtz

import (
	"cmp"
	"fmt"
	"slices"

	"turnpost/games"
)

// Advise weighs every move that any dice would allow, and from that both the
// second throw and the move.
func (s *state) Advise(seat games.Seat, level games.Level, dice *games.Dice) games.Advice {
	switch level {
	case games.Random:
		return games.AnyMove(s.Choices(seat), dice)
	case games.Easy:
		return s.easyMove(dice)
	}
	root := node{s.Board, float32(s.lead()), s.turnsLeft()}
	moves := s.legal()
	if !s.Rerolled {
		moves = s.Board.conceivable()
	}
	p := root.plan(append(moves, move{}), depthFor(level, &root), dice)
	if !s.Rerolled {
		places := s.Dice.bestThrow(func(h hand) float32 { return p.best(h).value })
		if len(places) > 0 {
			return games.Advice{Move: "reroll " + s.Dice.name(places), Reason: s.whyThrow(places, p.shortlist[0].move)}
		}
	}
	m := p.best(s.Dice).move
	if m.piece == none {
		return games.Advice{Move: pass, Reason: "The dice allow nothing better, and a pass still scores them."}
	}
	return games.Advice{Move: spell(m, s.legal()), Reason: s.whyMove(m)}
}

// depthFor returns how many turns a bot looks beyond its own. A master looks
// as far as a budget of positions allows.
func depthFor(level games.Level, root *node) int {
	if level != games.Master {
		return 0
	}
	const budget, deepest = 150_000, 5
	reply := root.after(move{})
	breadth := [2]int{len(root.moves(nil, offer{kinds: everyKind})) + 2, len(reply.moves(nil, offer{kinds: everyKind})) + 2}
	depth := 0
	for work := breadth[0] * breadth[1]; work <= budget && depth < deepest; depth++ {
		work *= breadth[depth%2]
	}
	return max(depth, 1)
}

type weighed struct {
	move
	value float32
}

// plan holds the moves that some hand would make the best, best first.
type plan struct {
	root      *node
	shortlist []weighed
}

func (n *node) plan(moves []move, depth int, dice *games.Dice) plan {
	all := make([]weighed, len(moves))
	for i, m := range moves {
		// Less than a point, to vary the play and lead it towards the centre.
		whim := float32(dice.Roll(4)+centrality(m.to)-centrality(m.from)) / 16
		all[i] = weighed{m, n.weigh(m, depth) + whim}
	}
	slices.SortStableFunc(all, func(a, b weighed) int { return cmp.Compare(b.value, a.value) })
	p := plan{root: n}
	for _, w := range all {
		if !slices.ContainsFunc(p.shortlist, func(better weighed) bool {
			return better.piece == w.piece && better.manner == w.manner && n.ends(better.move) == n.ends(w.move)
		}) {
			p.shortlist = append(p.shortlist, w)
		}
	}
	return p
}

// best returns the move to make with a hand, and its value with the hand's own score.
func (p plan) best(h hand) weighed {
	o, best, canPass := h.offer(), weighed{value: impossible}, true
	dice, pass := h.score(move{}), best
	for _, w := range p.shortlist {
		if w.piece != none && !o.allows(w.move) {
			continue
		}
		points := dice
		if w.manner == special {
			points -= handBonus
		}
		if p.root.ends(w.move) {
			lead := p.root.lead + float32(points+worth[w.taken])
			w.value = lead + victory*float32(cmp.Compare(lead, 0))
		} else {
			w.value += float32(points - usualTurn)
		}
		if w.piece == none {
			pass = w
			continue
		}
		canPass = canPass && w.manner == special
		if w.value > best.value {
			best = w
		}
	}
	if canPass && pass.value > best.value {
		return pass
	}
	return best
}

func (s *state) whyThrow(places []int, wanted move) string {
	if places[0] < firstGreen && wanted.piece != none && wanted.manner != special && !s.Dice.offer().kinds.has(wanted.piece) {
		return fmt.Sprintf("A red %d would allow %s.", wanted.piece, spell(wanted, s.Board.conceivable()))
	}
	return "Throwing those dice again should bring a better hand."
}

func (s *state) whyMove(m move) string {
	after := s.Board
	after.play(m)
	ours := s.Board.mover
	switch lead := s.lead() + s.Dice.score(m); {
	case m.taken == king && lead > 0:
		return fmt.Sprintf("It takes the King and wins by %d.", lead)
	case m.taken == king:
		return "It takes the King, as the dice allow nothing better."
	case m.taken != none:
		return fmt.Sprintf("It takes the %s for %d.", m.taken, worth[m.taken])
	case m.promotion != none:
		return fmt.Sprintf("It makes a %s.", m.promotion)
	case s.Board.exposed(ours) && !after.exposed(ours):
		return "It ends the attack on your King."
	case after.reach(ours)[m.piece]&^s.Board.reach(ours)[m.piece]&after.bySide[ours.other()] != 0:
		return "It threatens a capture next turn."
	}
	return "It gives away the least of the moves that the dice allow."
}
