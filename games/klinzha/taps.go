package klinzha

import (
	"fmt"
	"slices"
	"strings"

	"turnpost/games"
)

// The keys of the buttons that say what becomes of the goal when its carrier moves.
const leaveKey, carryKey = "leave", "carry"

// Taps takes a piece and then its cell. The start has taps of its own.
func (s *state) Taps(_ games.Seat, made []string) games.Taps {
	switch s.wanted() {
	case placeWord:
		return placeTaps(made)
	case setupWord:
		return s.setupTaps(made)
	case goalWord:
		return s.goalTaps(made)
	}
	return s.moveTaps(made)
}

func (c cell) spot() games.Spot { return games.Spot{Path: c.tile().outline(), At: c.tile().middle} }

// cellTaps offers some cells, each named by what stands on it.
func (p *position) cellTaps(offered cells) (taps []games.Tap) {
	for c := range offered.all {
		tap := games.Tap{Key: c.String(), Label: c.String(), Spot: c.spot()}
		if p.Board.kinds[c] != none {
			tap.Label = p.Board.piece(c)
		}
		if c == p.Goals[p.Mover.other()] {
			tap.Label += ", the enemy goal"
		}
		taps = append(taps, tap)
	}
	return taps
}

func placeTaps(made []string) games.Taps {
	if len(made) > 0 {
		return games.Taps{Move: placeWord + " " + made[0], Meaning: "Place " + made[0]}
	}
	return games.Taps{
		Ask:  "You won the spindles. Place and move first, or place second, having seen the enemy's pieces.",
		Next: []games.Tap{{Key: "first", Label: "Place first"}, {Key: "second", Label: "Place second"}},
	}
}

func (s *state) goalTaps(made []string) games.Taps {
	if len(made) == 0 {
		return games.Taps{Ask: "Choose the carrier of your goal.", Next: s.cellTaps(s.bearers())}
	}
	c, _ := findCell(made[0])
	return games.Taps{Move: goalWord + " " + c.String(), Meaning: "Give the goal to the " + s.Board.piece(c), Marked: []games.Spot{c.spot()}}
}

func (s *state) moveTaps(made []string) games.Taps {
	if len(made) == 0 {
		var movable cells
		for _, m := range s.moves(nil) {
			movable = movable.or(m.from.set())
		}
		return games.Taps{Ask: "Choose a piece to move.", Next: s.cellTaps(movable)}
	}
	from, _ := findCell(made[0])
	piece, taps := s.Board.kinds[from], games.Taps{Marked: []games.Spot{from.spot()}}
	if len(made) == 1 {
		taps.Ask, taps.Next = fmt.Sprintf("Choose where the %s goes.", piece), s.cellTaps(s.reach(s.Mover, from, false))
		return taps
	}
	to, _ := findCell(made[1])
	mayCarry := s.holdsGoal(from) && s.reach(s.Mover, from, true).has(to)
	m := move{from, to, mayCarry && made[len(made)-1] != leaveKey}
	taps.Marked, taps.Move = append(taps.Marked, to.spot()), s.spell(m)
	switch {
	case s.Board.kinds[to] == none:
		taps.Meaning = fmt.Sprintf("%s to %s", piece, to)
	case s.Kinta:
		taps.Meaning = fmt.Sprintf("%s attacks %s", piece, s.Board.piece(to))
	default:
		taps.Meaning = fmt.Sprintf("%s captures %s", piece, s.Board.piece(to))
	}
	taps.Meaning += s.burden(m)
	switch {
	case m.carries:
		taps.Ask, taps.Next = "The goal goes along, unless you leave it.", []games.Tap{{Key: leaveKey, Label: "Leave the goal behind"}}
	case mayCarry:
		taps.Ask, taps.Next = "The goal stays behind.", []games.Tap{{Key: carryKey, Label: "Take the goal along"}}
	case s.holdsGoal(from):
		taps.Ask = "The goal stays behind, as it cannot enter or cross your Blockader's zone."
	}
	return taps
}

// Written marks a capture with an x, and names a ready-made set-up.
func (s *state) Written(canonical string) string {
	switch o := parse(canonical); {
	case o.verb == moveWord && s.Board.kinds[o.cells[1]] != none:
		return strings.Replace(canonical, "-", "x", 1)
	case o.verb == setupWord && len(o.army) > 0:
		home := o.army[0].cell.point()
		if i := slices.IndexFunc(formations, func(f formation) bool { return slices.Equal(f.in(home), o.army) }); i >= 0 {
			return strings.Replace(canonical, spellSetup(o.army), formations[i].order(home), 1)
		}
		return shortNames.Replace(canonical)
	}
	return canonical
}

func (s *state) write(m move) string { return s.Written(s.spell(m)) }
