package charge

import (
	"slices"
	"strings"

	"turnpost/games"
)

// order writes the command that gives a line-up: "setup m 3 m 2 1 m".
func (l lineUp) order() string {
	return setupWord + " " + strings.Join(strings.Split(string(l), ""), " ")
}

func (l lineUp) sorted() string { return string(slices.Sorted(slices.Values([]byte(l)))) }

func (l lineUp) shuffled(dice *games.Dice) lineUp {
	marks := []byte(l)
	dice.Shuffle(len(marks), func(i, j int) { marks[i], marks[j] = marks[j], marks[i] })
	return lineUp(marks)
}

// linedUp returns the position with every piece on its first cell.
func (r *rules) linedUp() (start position) {
	for s := range r.sides {
		for i := range len(r.lineUps[s]) {
			start.Pieces[s][i] = r.firstCell(piece{s, i})
		}
	}
	return start
}

func (c *course) howToArrange() string {
	if c.triangles {
		return `Write the middle seven cells from your left: "m" for each of four movers, and "1" for each of three blockers.`
	}
	return `Write it from your left: "m" for each of three movers, and "3", "2" and "1" for the groups of blockers.`
}

func (t *table) arrange(seat games.Seat, l lineUp) error {
	if usual := t.course().lineUp; l.sorted() != usual.sorted() {
		return games.Refusef("A line-up holds each of your pieces once. %s The usual one is %q.", t.course().howToArrange(), usual.order())
	}
	t.LineUps[t.side(seat)] = l
	t.Tell("%s's line-up is sealed.", seat.Name())
	return nil
}

// reveal ends the arranging.
func (t *table) reveal() {
	t.Arranging, t.position = false, t.race().linedUp()
	t.Turn++
	t.Tell("All line-ups are in, and the race begins.")
	if !t.In(t.seat(t.Mover)) {
		t.Mover = t.side(t.After(t.seat(t.Mover)))
	}
}
