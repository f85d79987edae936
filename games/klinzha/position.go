package klinzha

import (
	"errors"
	"strings"
)

// side is the colour of an army. Green places first and moves first.
type side uint8

const (
	green side = iota
	gold
)

func (s side) other() side    { return s ^ 1 }
func (s side) String() string { return [...]string{"Green", "Gold"}[s] }

type kind uint8

const (
	none kind = iota
	fencer
	lancer
	swift
	flier
	vanguard
	blockader
)

var traits = [...]struct {
	name        string
	number      int
	least, most int // steps
	straight    bool
	gait        string
}{
	fencer:    {"Fencer", 1, 1, 3, false, "1 to 3 steps by any path"},
	lancer:    {"Lancer", 1, 1, 3, true, "1 to 3 steps in a straight line"},
	swift:     {"Swift", 1, 2, 4, false, "2 to 4 steps by any path, and never ends next to its start"},
	flier:     {"Flier", 2, 3, 6, true, "3 to 6 steps in a straight line"},
	vanguard:  {"Vanguard", 3, 1, 1, false, "1 step, across an edge"},
	blockader: {"Blockader", 1, 1, 2, false, "1 or 2 steps"},
}

func (k kind) String() string { return traits[k].name }
func (k kind) carries() bool  { return k == fencer || k == lancer || k == vanguard }

// letters is how the board shows a piece: Green's in capitals, and Gold's in small letters.
func (k kind) letters(of side) string {
	if of == green {
		return strings.ToUpper(k.String()[:2])
	}
	return strings.ToLower(k.String()[:2])
}

// plural is the word for all of a side's pieces of this kind.
func (k kind) plural() string {
	if traits[k].number > 1 {
		return k.String() + "s"
	}
	return k.String()
}

// board is where the pieces stand. It is saved as one letter for each cell.
type board struct {
	kinds      [cellCount]kind
	armies     [2]cells
	blockaders [2]cell
}

var emptyBoard = board{blockaders: [2]cell{nowhere, nowhere}}

// savedLetters has Green's kinds and then Gold's. A Flier is Y.
const savedLetters = "FLSYVBflsyvb"

func (b *board) occupied() cells { return b.armies[green].or(b.armies[gold]) }

func (b *board) owner(c cell) side {
	if b.armies[gold].has(c) {
		return gold
	}
	return green
}

// piece names what stands on a cell: "Lancer on B18".
func (b *board) piece(c cell) string { return b.kinds[c].String() + " on " + c.String() }

func (b *board) put(c cell, s side, k kind) {
	b.kinds[c], b.armies[s] = k, b.armies[s].or(c.set())
	if k == blockader {
		b.blockaders[s] = c
	}
}

func (b *board) clear(c cell) {
	b.kinds[c], b.armies = none, [2]cells{b.armies[green].without(c.set()), b.armies[gold].without(c.set())}
}

func (b *board) carriers(s side) (found cells) {
	for c := range b.armies[s].all {
		if b.kinds[c].carries() {
			found = found.or(c.set())
		}
	}
	return found
}

// MarshalText writes a letter or a dot for each cell.
func (b *board) MarshalText() ([]byte, error) {
	text := []byte(strings.Repeat(".", cellCount))
	for c := range b.occupied().all {
		text[c] = savedLetters[int(b.owner(c))*int(blockader)+int(b.kinds[c])-1]
	}
	return text, nil
}

// UnmarshalText reads what MarshalText wrote.
func (b *board) UnmarshalText(text []byte) error {
	if len(text) != cellCount {
		return errors.New("a board has 81 cells")
	}
	*b = emptyBoard
	for c, letter := range text {
		if i := strings.IndexByte(savedLetters, letter); i >= 0 {
			b.put(cell(c), side(i/int(blockader)), kind(i%int(blockader)+1))
		}
	}
	return nil
}

// position is what must come round again for a repetition.
type position struct {
	Board board   `json:"board"`
	Goals [2]cell `json:"goals"`
	Mover side    `json:"mover"`
}

type move struct {
	from, to cell
	carries  bool // whether the mover's goal goes along
}

// play makes a legal move, and any capture succeeds.
func (p *position) play(m move) {
	k := p.Board.kinds[m.from]
	p.Board.clear(m.from)
	p.Board.clear(m.to)
	p.Board.put(m.to, p.Mover, k)
	if m.carries {
		p.Goals[p.Mover] = m.to
	}
	p.Mover = p.Mover.other()
}

// holdsGoal reports whether a carrier of the mover's stands on its own goal on a cell.
func (p *position) holdsGoal(c cell) bool { return p.Goals[p.Mover] == c && p.Board.kinds[c].carries() }

// spell writes a move in canonical form.
func (p *position) spell(m move) string {
	if p.holdsGoal(m.from) && !m.carries {
		return m.from.String() + "-" + m.to.String() + " leave"
	}
	return m.from.String() + "-" + m.to.String()
}

// burden words what a move does with the mover's goal, to end a sentence.
func (p *position) burden(m move) string {
	switch {
	case m.carries:
		return " with the goal"
	case p.holdsGoal(m.from):
		return ", leaving the goal behind"
	}
	return ""
}
