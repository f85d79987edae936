package klinzha

import (
	"slices"
	"strings"

	"turnpost/games"
)

const armySize = 9

// formation is a ready-made set-up, given for the top point.
type formation struct {
	name string
	// cells are for the Fencer, Lancer, Swift, Fliers, Vanguards and Blockader.
	cells string
}

// These were chosen so that a search five moves deep finds no forced loss of a
// piece when one meets another.
var formations = []formation{
	{"guard", "A19 B18 E38 C18 C29 B29 D27 D39 D17"},
	{"spear", "C28 D28 B18 B29 C17 A19 D38 E37 D27"},
	{"wall", "B19 C18 D27 B29 D16 C29 E26 E48 D49"},
}

func formationNames() (names []string) {
	for _, f := range formations {
		names = append(names, f.name)
	}
	return names
}

// in returns the formation turned to face the centre from a point.
func (f formation) in(p point) (army []placement) {
	names := strings.Fields(f.cells)
	for k := fencer; k <= blockader; k++ {
		for range traits[k].number {
			c, _ := findCell(names[len(army)])
			army = append(army, placement{k, c.turned(p)})
		}
	}
	return army
}

// order is the command that sets the formation up in a point.
func (f formation) order(p point) string { return setupWord + " " + p.String() + " " + f.name }

// spellSetup writes a set-up in canonical form.
func spellSetup(army []placement) string {
	words := []string{setupWord}
	for k := fencer; k <= blockader; k++ {
		words = append(words, strings.ToLower(k.plural()))
		for _, piece := range army {
			if piece.kind == k {
				words = append(words, piece.cell.String())
			}
		}
	}
	return strings.Join(words, " ")
}

// home returns the point in which a side has set up, while it is still there.
func (b *board) home(s side) point {
	if b.blockaders[s] == nowhere {
		return noPoint
	}
	return b.blockaders[s].point()
}

// deploy puts the mover's army on the board. After a refusal the position is spoilt.
func (p *position) deploy(army []placement) error {
	var counts [blockader + 1]int
	for _, piece := range army {
		counts[piece.kind]++
	}
	for k := fencer; k <= blockader; k++ {
		if counts[k] != traits[k].number {
			return games.Refusef("A set-up has %d %s, and yours has %d. %s", traits[k].number, k.plural(), counts[k], howToSetUp)
		}
	}
	them, first := p.Mover.other(), army[0].cell
	for _, piece := range army {
		switch c := piece.cell; {
		case c.point() == noPoint:
			return games.Refusef("%s lies between two points and belongs to neither, so no piece starts there.", c)
		case c.point() == p.Board.home(them):
			return games.Refusef("%s has the %s point. Set up in one of the other two.", them, c.point())
		case c.point() != first.point():
			return games.Refusef("All nine pieces start in one point, but %s is in the %s and %s in the %s.", first, first.point(), c, c.point())
		case p.Board.kinds[c] != none:
			return games.Refusef("You have put two pieces on %s.", c)
		case piece.kind == blockader && tooClose[p.Board.blockaders[them]].has(c):
			return games.Refusef("The Blockader on %s must be at least three steps from the other, on %s.", c, p.Board.blockaders[them])
		}
		p.Board.put(piece.cell, p.Mover, piece.kind)
	}
	if p.bearers().empty() {
		return games.Refusef("No carrier could hold your goal: all five are in your Blockader's zone, or in the corner that it cuts off.")
	}
	return nil
}

// bearers returns the mover's carriers that may be given the goal.
func (p *position) bearers() cells {
	return p.Board.carriers(p.Mover).without(shelter[p.Board.blockaders[p.Mover]])
}

// entrust gives the mover's goal to a carrier.
func (p *position) entrust(to bearer) error {
	named := slices.DeleteFunc(slices.Collect(p.Board.armies[p.Mover].all), func(c cell) bool {
		return to.cell != nowhere && to.cell != c || to.kind != none && to.kind != p.Board.kinds[c]
	})
	var fault string
	switch {
	case len(named) == 0:
		fault = "You have no such piece on " + to.cell.String() + "."
	case !p.Board.kinds[named[0]].carries():
		fault = "A " + p.Board.kinds[named[0]].String() + " cannot carry the goal."
	case len(named) > 1:
		fault = "Name the Vanguard by its cell."
	case !p.bearers().has(named[0]):
		fault = "The goal may not start in your own Blockader's zone, or in a corner that it cuts off."
	default:
		p.Goals[p.Mover] = named[0]
		return nil
	}
	return games.Refusef("%s You can give the goal to the carrier on %s.", fault, games.List(p.bearers().names(), "or"))
}

// throwSpindles decides who chooses the order of placing.
func throwSpindles(dice *games.Dice) (winner games.Seat, notes []games.Note) {
	for {
		first, second := dice.Roll(6)+dice.Roll(6), dice.Roll(6)+dice.Roll(6)
		notes = append(notes, games.Tell("The spindles show %d for %s and %d for %s.", first, games.Seat(0).Name(), second, games.Seat(1).Name()))
		switch {
		case first > second:
			return 0, notes
		case second > first:
			return 1, notes
		}
	}
}

func (s *state) chooseOrder(o order) games.Outcome {
	chooser, word := s.mover(), "first"
	if o.second {
		s.Green, word = 1-chooser, "second"
	}
	s.Choosing = false
	return games.Outcome{Move: placeWord + " " + word, Notes: []games.Note{
		games.Tell("%s chose to place %s, so %s is Green and %s is Gold.", chooser.Name(), word, s.seat(green).Name(), s.seat(gold).Name()),
	}}
}

// prepare plays a set-up, the giving of the goal, or both.
func (s *state) prepare(o order) (games.Outcome, error) {
	next, name := s.position, s.mover().Name()
	var steps []string
	var notes []games.Note
	if o.verb == setupWord {
		if o.army == nil {
			o.army = formations[o.formation].in(o.point)
		}
		if err := next.deploy(o.army); err != nil {
			return games.Outcome{}, err
		}
		steps, notes = append(steps, spellSetup(o.army)), append(notes, games.Tell("%s set up in the %s point.", name, next.Board.home(s.Mover)))
	}
	if o.goal != nil {
		if err := next.entrust(*o.goal); err != nil {
			return games.Outcome{}, err
		}
		c := next.Goals[s.Mover]
		steps, notes = append(steps, goalWord+" "+c.String()), append(notes, games.Tell("%s gave the goal to the %s on %s.", name, next.Board.kinds[c], c))
	}
	s.position = next
	s.Mover = green
	if s.Board.armies[gold].empty() || s.Goals[green] != nowhere && s.Goals[gold] == nowhere {
		s.Mover = gold
	}
	return games.Outcome{Move: strings.Join(steps, " "), Notes: notes}, nil
}
