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
	example := games.Reply{Text: pass, Meaning: "To score the dice and pass"}
	if mayPass(legal) {
		choices.Moves = append(choices.Moves, pass)
		choices.Ask = "Your red dice allow no ordinary move, so you may pass."
	} else {
		example = games.Reply{Text: spell(s.example(legal), legal), Meaning: "To move"}
	}
	choices.Replies = []games.Reply{example}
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

// example picks an ordinary move to show. People copy examples, so it is a
// central one that does not end the game if that can be helped.
func (s *state) example(legal []move) move {
	appeal := func(m move) int {
		switch {
		case m.manner == special:
			return -200
		case m.taken == king:
			return -100
		}
		return centrality(m.to)
	}
	return slices.MaxFunc(legal, func(a, b move) int { return appeal(a) - appeal(b) })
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
	keepsMoves := len(weak) > 0 && !mayPass(legal)
	switch {
	case mayPass(legal):
		weak = slices.Concat(allDice[:firstGreen], weak)
	case len(weak) == 0:
		weak = allDice[:1]
	}
	reroll := "reroll " + s.Dice.name(weak)
	choices.Moves, choices.Partial = append(choices.Moves, reroll), true
	choices.Replies = append(choices.Replies, games.Reply{Text: reroll, Meaning: "To throw again and look"})
	if keepsMoves {
		choices.Replies = append(choices.Replies, games.Reply{Text: reroll + "; " + choices.Replies[0].Text, Meaning: "To do both at once"})
	}
}
