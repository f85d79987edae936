package klinzha

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// layout writes the position as the option "position" takes it, with the mover as Green.
func (p *position) layout() string {
	var words []string
	for colour, of := range []side{p.Mover, p.Mover.other()} {
		for c := range p.Board.armies[of].all {
			words = append(words, p.Board.kinds[c].letters(side(colour))+c.String())
		}
		words = append(words, goalMarks[colour]+p.Goals[of].String())
	}
	return strings.Join(words, ",")
}

// layOut reads the position from which a game is to start: each piece or goal
// as the board shows it, with its cell, as in "FEE37,*E37,vaI99,$I99".
func layOut(text string) (position, error) {
	p := position{Board: emptyBoard, Goals: [2]cell{nowhere, nowhere}}
	for word := range strings.FieldsSeq(strings.ReplaceAll(text, ",", " ")) {
		if err := p.lay(word); err != nil {
			return p, err
		}
	}
	for _, of := range []side{green, gold} {
		if err := p.checkArmy(of); err != nil {
			return p, err
		}
	}
	if !p.canMove() {
		return p, errors.New("there is no move for Green")
	}
	return p, nil
}

func (p *position) lay(word string) error {
	cut := max(len(word)-len("A19"), 0)
	what := word[:cut]
	c, isCell := findCell(word[cut:])
	k, goal := pieceWords[strings.ToLower(what)], slices.Index(goalMarks[:], what)
	switch {
	case !isCell || c == nowhere || k == none && goal < 0:
		return fmt.Errorf(`%.20q is not a piece or a goal with its cell, such as "FEE37", "vaI99" or "*E37"`, word)
	case goal >= 0 && p.Goals[goal] != nowhere:
		return fmt.Errorf("%s has two goals", side(goal))
	case goal >= 0:
		p.Goals[goal] = c
	case p.Board.kinds[c] != none:
		return fmt.Errorf("two pieces stand on %s", c)
	case what == strings.ToUpper(what):
		p.Board.put(c, green, k)
	default:
		p.Board.put(c, gold, k)
	}
	return nil
}

// checkArmy turns down what no game could come to.
func (p *position) checkArmy(of side) error {
	var counts [blockader + 1]int
	for c := range p.Board.armies[of].all {
		k := p.Board.kinds[c]
		if counts[k]++; counts[k] > traits[k].number {
			return fmt.Errorf("%s has too many %ss", of, k)
		}
	}
	switch own := p.Board.blockaders[of]; {
	case p.Board.carriers(of).empty():
		return fmt.Errorf("%s needs a carrier", of)
	case p.Goals[of] == nowhere:
		return fmt.Errorf("%s needs a goal, marked %s", of, goalMarks[of])
	case p.Board.carriers(of.other()).has(p.Goals[of]):
		return fmt.Errorf("%s's goal is taken already", of)
	case own != nowhere && p.blockadeFault(of, own) != "":
		return fmt.Errorf("%s's Blockader cannot stand on %s: %s", of, own, p.blockadeFault(of, own))
	}
	return nil
}
