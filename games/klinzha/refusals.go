package klinzha

import (
	"fmt"
	"slices"

	"turnpost/games"
)

// resolve returns the legal move that an order means, or says which rule it
// breaks and where the piece can go.
func (p *position) resolve(o order) (move, error) {
	from, to := o.cells[0], o.cells[1]
	if from == nowhere {
		var err error
		if from, err = p.origin(o.piece, to); err != nil {
			return move{}, err
		}
	}
	k := p.Board.kinds[from]
	switch {
	case !p.Board.armies[p.Mover].has(from):
		return move{}, games.Refusef("You play %s and have no piece on %s. Yours stand on %s.",
			p.Mover, from, games.List(p.Board.armies[p.Mover].names(), "and"))
	case o.piece != none && o.piece != k:
		return move{}, games.Refusef("Your piece on %s is a %s, not a %s.", from, k, o.piece)
	case o.leave && !p.holdsGoal(from):
		return move{}, games.Refusef(`The %s on %s does not hold your goal, so write the move without "leave".`, k, from)
	}
	m := move{from, to, p.holdsGoal(from) && !o.leave}
	ends := p.reach(p.Mover, from, m.carries)
	switch {
	case ends.has(to):
		return m, nil
	case p.reach(p.Mover, from, false).has(to):
		return move{}, games.Refusef("Your goal cannot be carried into or through your own Blockader's zone, or a corner that it cuts off. "+
			"To go without the goal, write %q.", p.spell(move{from, to, false}))
	case ends.empty():
		return move{}, games.Refusef("%s It has no move now.", p.fault(m))
	}
	return move{}, games.Refusef("%s From %s it can go to %s.", p.fault(m), from, games.List(ends.names(), "or"))
}

// origin finds the mover's one piece of a kind that can reach a cell.
func (p *position) origin(k kind, to cell) (cell, error) {
	var able []cell
	for from := range p.Board.armies[p.Mover].all {
		if p.Board.kinds[from] == k && p.reach(p.Mover, from, false).has(to) {
			able = append(able, from)
		}
	}
	switch len(able) {
	case 0:
		return nowhere, games.Refusef("No %s of yours can go to %s. %s", k, to, howToMove)
	case 1:
		return able[0], nil
	}
	return nowhere, games.Refusef(`More than one %s can go there. Did you mean "%s-%s" or "%s-%[3]s"?`, k, able[0], to, able[1])
}

// fault says why a piece cannot make a move even without the goal.
func (p *position) fault(m move) string {
	k, steps := p.Board.kinds[m.from], distance(m.from, m.to)
	switch gait := traits[k]; {
	case steps == 0:
		return fmt.Sprintf("The %s must leave its cell.", k)
	case steps < gait.least || steps > gait.most:
		return fmt.Sprintf("The %s moves %s, and %s is %d away.", k, gait.gait, m.to, steps)
	case gait.straight && !inLine(m.from, m.to):
		return fmt.Sprintf("The %s moves straight, keeping its letter, its first digit or its second, and %s shares none with %s.", k, m.to, m.from)
	}
	if why := p.landingFault(k, m.to); why != "" {
		return fmt.Sprintf("The %s cannot end on %s: %s.", k, m.to, why)
	}
	// Of several paths, one that only the zone spoils is the one that the player saw.
	way := path(m.from, m.to, traits[k].most, p.Board.occupied())
	if way == nil || traits[k].straight {
		way = path(m.from, m.to, steps, cells{})
	}
	obstacles := p.barred(p.Mover, false).or(p.Board.occupied())
	c := way[slices.IndexFunc(way, obstacles.has)]
	if p.Board.kinds[c] != none {
		return fmt.Sprintf("The %s cannot pass %s: a %s stands there.", k, c, p.Board.kinds[c])
	}
	return fmt.Sprintf("The %s cannot pass %s: it is in %s's zone.", k, c, p.Mover.other())
}

func (p *position) landingFault(k kind, to cell) string {
	switch there := p.Board.kinds[to]; {
	case p.Board.armies[p.Mover].has(to):
		return fmt.Sprintf("your own %s stands there", there)
	case there == blockader:
		return "a Blockader is never captured"
	case p.barred(p.Mover, false).has(to):
		return fmt.Sprintf("it is in %s's zone", p.Mover.other())
	case k != blockader:
		return ""
	case there != none:
		return "it never captures"
	}
	return p.blockadeFault(p.Mover, to)
}
