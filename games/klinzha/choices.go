package klinzha

import (
	"fmt"
	"slices"
	"strings"

	"turnpost/games"
)

func (s *state) Choices(seat games.Seat) games.Choices {
	if s.Over() || seat != s.mover() {
		return games.Choices{}
	}
	switch s.wanted() {
	case placeWord:
		return games.Choices{
			Ask: "You won the spindles. Choose whether to place your pieces first, and then move first, " +
				"or second, when you have seen your opponent's.",
			Moves: []string{"place first", "place second"},
			Replies: []games.Reply{
				{Text: "place first; setup top goal A19", Meaning: "To place first, ready-made"},
				{Text: "place second", Meaning: "To place second"},
			},
		}
	case setupWord:
		return s.setupChoices()
	case goalWord:
		return s.goalChoices()
	}
	return s.moveChoices()
}

func (s *state) setupChoices() games.Choices {
	choices := games.Choices{
		Ask: "Set up your nine pieces in one free point of the board, ready-made or cell by cell. " +
			"Name the carrier of your goal now to save a mail, or leave that until you have seen both armies.",
		Partial: true,
	}
	var own games.Reply
	for p := range point(len(pointNames)) {
		group := games.Group{Label: "Formations for the " + p.String()}
		for _, f := range formations {
			army, trial := f.in(p), s.position
			if trial.deploy(army) != nil {
				continue
			}
			choices.Moves, group.Items = append(choices.Moves, spellSetup(army)), append(group.Items, f.name)
			if len(group.Items) == 1 {
				choices.Replies = append(choices.Replies, games.Reply{
					Text: fmt.Sprintf("setup %s %s goal %s", p, f.name, trial.safestBearer()), Meaning: "At " + p.String(),
				})
				own = games.Reply{Text: shortNames.Replace(spellSetup(army)), Meaning: "For example"}
			}
		}
		if len(group.Items) > 0 {
			choices.Menu = append(choices.Menu, group)
		}
	}
	choices.Replies = append(choices.Replies, own)
	return choices
}

var shortNames = strings.NewReplacer("fencer", "Fe", "lancer", "La", "swift", "Sw", "fliers", "Fl", "vanguards", "Va", "blockader", "Bl")

func (s *state) goalChoices() games.Choices {
	choices := games.Choices{Ask: "Give your goal to a carrier. You lose if an enemy carrier reaches it."}
	if s.Goals[gold] != nowhere {
		choices.Ask += " Your first move may follow in the same mail."
	}
	for c := range s.bearers().all {
		choices.Moves = append(choices.Moves, goalWord+" "+c.String())
	}
	choices.Menu = []games.Group{{Label: "Your carriers", Items: s.bearers().names(), Moves: choices.Moves}}
	return choices
}

// safestBearer returns the carrier deepest in its own point.
func (p *position) safestBearer() cell {
	corner := cell(0).turned(p.Board.home(p.Mover))
	return slices.MinFunc(slices.Collect(p.bearers().all), func(a, b cell) int { return distance(corner, a) - distance(corner, b) })
}

func (s *state) moveChoices() games.Choices {
	legal := s.moves(make([]move, 0, 96))
	choices := games.Choices{Ask: "Move one piece: write its cell and the one that it goes to.", Moves: make([]string, len(legal))}
	for i, m := range legal {
		choices.Moves[i] = s.spell(m)
	}
	for from := range s.Board.armies[s.Mover].all {
		label, ends := s.Board.piece(from), s.reach(s.Mover, from, s.holdsGoal(from))
		if !ends.empty() {
			choices.Menu = append(choices.Menu, games.Group{Label: label, Items: s.destinations(ends)})
		}
		if without := s.reach(s.Mover, from, false).without(ends); !without.empty() {
			choices.Menu = append(choices.Menu, games.Group{Label: "Only with leave", Items: s.destinations(without)})
		}
	}
	choices.Replies = []games.Reply{{Text: s.spell(s.example(legal)), Meaning: "For example"}}
	return choices
}

// destinations names cells, with an x before each capture.
func (s *state) destinations(ends cells) []string {
	names := ends.without(s.Board.occupied()).names()
	for c := range ends.and(s.Board.occupied()).all {
		names = append(names, "x"+c.String())
	}
	return names
}
