package chyahtz

import (
	"fmt"
	"slices"
	"strings"

	"turnpost/games"
)

const handBonus = 25

// hand is the six dice, red first, each colour in rising order.
type hand [6]int

const firstGreen = 3

var allDice = []int{0, 1, 2, 3, 4, 5}

// throw throws the dice at some places, in the order given.
func (h *hand) throw(places []int, dice *games.Dice) {
	for _, place := range places {
		h[place] = dice.Roll(6)
	}
	slices.Sort(h[:firstGreen])
	slices.Sort(h[firstGreen:])
}

func (h hand) String() string {
	return fmt.Sprintf("red %d %d %d, green %d %d %d", h[0], h[1], h[2], h[3], h[4], h[5])
}

// name is how a second throw names the dice at some places: "r1 g2".
func (h hand) name(places []int) string {
	names := make([]string, len(places))
	for i, place := range places {
		names[i] = string([]byte{"rg"[place/firstGreen], '0' + byte(h[place])})
	}
	return strings.Join(names, " ")
}

// describe names the dice at some places in words, since "g2" is also a square: "red 1 and green 2 2".
func (h hand) describe(places []int) string {
	var colours []string
	for colour, words := range colourNames {
		for place := colour * firstGreen; place < (colour+1)*firstGreen; place++ {
			if slices.Contains(places, place) {
				words += fmt.Sprint(" ", h[place])
			}
		}
		if words != colourNames[colour] {
			colours = append(colours, words)
		}
	}
	return strings.Join(colours, " and ")
}

func faces(dice []int) (shown kindSet) {
	for _, face := range dice {
		shown |= 1 << face
	}
	return shown
}

func (h hand) isStraight() bool { return faces(h[:]) == everyKind }
func (h hand) isDoubled() bool  { return faces(h[:]) == 1<<h[0] }

// redSpecial returns the kind to which the red dice alone give a special move.
func (h hand) redSpecial() kind {
	switch [3]int(h[:firstGreen]) {
	case [3]int{2, 2, 2}:
		return knight
	case [3]int{3, 3, 3}:
		return bishop
	case [3]int{2, 3, 5}:
		return king
	}
	return none
}

func (h hand) offer() offer {
	o := offer{kinds: faces(h[:firstGreen]), special: h.redSpecial()}
	if o.kinds.has(pawn) && o.kinds.has(queen) && h.isStraight() {
		o.special = queen
	}
	return o
}

// offered lists the kinds that the red dice show, each after a prefix.
func (h hand) offered(prefix string) []string {
	var names []string
	for _, face := range slices.Compact(h[:firstGreen]) {
		names = append(names, prefix+kind(face).String())
	}
	return names
}

func (h hand) sum() int {
	sum := h[0] + h[1] + h[2] + h[3] + h[4] + h[5]
	if h.isDoubled() {
		return 2 * sum
	}
	return sum
}

// bonus is what the special hands pay beside a move. The zero move is a pass.
func (h hand) bonus(m move) (points int) {
	if h.redSpecial() != none {
		points += handBonus
	}
	if h.isStraight() {
		points += handBonus
	}
	if m.manner == special {
		points -= handBonus
	}
	return points
}

// score is all that a turn earns.
func (h hand) score(m move) int { return h.sum() + h.bonus(m) + worth[m.taken] }

// account words a turn's score: "51 (dice 21, Bishop 30)".
func (h hand) account(m move) string {
	parts := []string{fmt.Sprint("dice ", h.sum())}
	if h.isDoubled() {
		parts[0] = fmt.Sprintf("dice %d, doubled for six of a kind", h.sum()/2)
	}
	if bonus := h.bonus(m); bonus > 0 {
		parts = append(parts, fmt.Sprint("bonus ", bonus))
	}
	if m.taken != none {
		parts = append(parts, fmt.Sprint(m.taken, " ", worth[m.taken]))
	}
	if len(parts) == 1 && !h.isDoubled() {
		return fmt.Sprint(h.sum())
	}
	return fmt.Sprintf("%d (%s)", h.score(m), strings.Join(parts, ", "))
}

// specialHands words, for each kind that has a special move, its hand and the move.
var specialHands = [queen + 1]struct{ hand, move string }{
	knight: {"red 2 2 2", "a Knight may jump two squares along a rank, file or diagonal"},
	bishop: {"red 3 3 3", "a Bishop may slide one or two squares along a rank or file"},
	king:   {"red 2 3 5", "the King may jump as a Knight"},
	queen:  {"1 to 6 with the 1 and the 6 red", "a Queen may jump three squares by one"},
}
