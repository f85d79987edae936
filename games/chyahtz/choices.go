package chyahtz

import (
	"slices"
	"strings"

	"turnpost/games"
)

func (s *state) Choices(seat games.Seat) games.Choices {
	if s.Over() || seat != s.mover() {
		return games.Choices{}
	}
	legal := s.legal()
	choices := games.Choices{Menu: menu(legal), Moves: make([]string, 0, len(legal)+2)}
	for _, m := range legal {
		choices.Moves = append(choices.Moves, m.String())
	}
	var movable []string
	for _, group := range choices.Menu {
		if group.Label != specialLabel {
			movable = append(movable, "a "+group.Label)
		}
	}
	choices.Ask = "Move " + strings.Replace(games.List(movable, "or"), "a King", "your King", 1) + "."
	if mayPass(legal) {
		choices.Moves = append(choices.Moves, pass)
		choices.Ask = "Your red dice allow no ordinary move, so you may pass."
		choices.Replies = []games.Reply{{Text: pass, Meaning: "To score the dice and pass"}}
	}
	if !s.Rerolled {
		s.offerReroll(&choices, legal)
	}
	return choices
}

const specialLabel = "Special"

// menu lists moves by the kind of piece, and the special ones apart.
func menu(legal []move) (groups []games.Group) {
	for _, m := range legal {
		label := m.piece.String()
		if m.manner == special {
			label = specialLabel
		}
		i := slices.IndexFunc(groups, func(g games.Group) bool { return g.Label == label })
		if i < 0 {
			i, groups = len(groups), append(groups, games.Group{Label: label})
		}
		groups[i].Items = append(groups[i].Items, spell(m, legal))
		groups[i].Moves = groups[i].Items
	}
	return groups
}

// example picks a quiet move that leaves the King safe, if there is one. People copy
// examples, so it must not lose at once. It is no advice either, and so takes nothing.
func (s *state) example(legal []move) (example move, ok bool) {
	safe := slices.DeleteFunc(slices.Clone(legal), func(m move) bool {
		after := s.Board
		after.play(m)
		return m.manner == special || m.taken != none || after.exposed(s.Board.mover) || s.Board.retaken(m)
	})
	if len(safe) == 0 {
		return move{}, false
	}
	return safe[0], true
}

// centrality runs from 0 in a corner to 6 in the middle.
func centrality(at square) int {
	return min(at.file(), 7-at.file()) + min(at.rank(), 7-at.rank())
}

// offerReroll adds a sensible second throw, and shows how one mail can hold it and the move.
func (s *state) offerReroll(choices *games.Choices, legal []move) {
	choices.Ask += " First you may throw any of the dice again, once."
	var weak []int
	for place := firstGreen; place < len(s.Dice) && s.Dice[place] <= 3 && !s.Dice.isStraight() && !s.Dice.isDoubled(); place++ {
		weak = append(weak, place)
	}
	// Throwing green dice again never costs an ordinary move.
	keepsMoves, meaning := !mayPass(legal), "To throw the weak dice again and look"
	switch {
	case mayPass(legal):
		weak = slices.Concat(allDice[:firstGreen], weak)
	case len(weak) == 0:
		weak, keepsMoves, meaning = allDice[firstGreen:][:1], false, "An example of a second throw"
	}
	reroll := "reroll " + s.Dice.name(weak)
	choices.Moves, choices.Partial = append(choices.Moves, reroll), true
	choices.Replies = slices.Insert(choices.Replies, 0, games.Reply{Text: reroll, Meaning: meaning})
	if example, ok := s.example(legal); ok && keepsMoves {
		choices.Replies = append(choices.Replies, games.Reply{Text: reroll + "; " + spell(example, legal), Meaning: "An example with the move too"})
	}
}
