package chyahtz

import "slices"

// triple numbers the 84 ways for three dice of a colour to lie, counting those
// in which some are still to be thrown. Triple 0 has all three in the hand.
type triple uint8

const tripleCount = 84

type tripleFacts struct {
	faces []int     // rising; fewer than three while dice are still to be thrown
	sum   float32   // of the faces, and the bonus that they earn if red
	offer offer     // if red
	then  [6]triple // after one more die is thrown
	keeps []triple  // what a second throw may leave lying, starting with everything
}

// triples is ordered by the number of dice lying, so a throw leads to a later entry.
var triples = listTriples()

func listTriples() []tripleFacts {
	list := []tripleFacts{{}}
	find := func(faces []int) triple {
		i := slices.IndexFunc(list, func(t tripleFacts) bool { return slices.Equal(t.faces, faces) })
		if i < 0 {
			i, list = len(list), append(list, tripleFacts{faces: faces})
		}
		return triple(i)
	}
	for t := range tripleCount {
		lying := list[t].faces
		if len(lying) < firstGreen {
			for face := 1; face <= 6; face++ {
				next := find(slices.Sorted(slices.Values(append(slices.Clone(lying), face))))
				list[t].then[face-1] = next
			}
			continue
		}
		h := hand{lying[0], lying[1], lying[2]}
		list[t].sum, list[t].offer = float32(h.score(move{})), h.offer()
		for thrown := range 1 << firstGreen {
			var kept []int
			for place, face := range lying {
				if thrown>>place&1 == 0 {
					kept = append(kept, face)
				}
			}
			if keep := find(kept); !slices.Contains(list[t].keeps, keep) {
				list[t].keeps = append(list[t].keeps, keep)
			}
		}
	}
	return list
}

// firstWhole is the first triple with all three dice lying.
const firstWhole = 28

func tripleOf(faces []int) (t triple) {
	for _, face := range faces {
		t = triples[t].then[face-1]
	}
	return t
}

// prospect holds a value for each triple.
type prospect [tripleCount]float32

// average works out the triples with dice still to be thrown from the whole ones.
func (p *prospect) average() {
	for t := firstWhole - 1; t >= 0; t-- {
		var sum float32
		for _, next := range triples[t].then {
			sum += p[next]
		}
		p[t] = sum / 6
	}
}

// withSecondThrow returns the expected value of throwing three dice and then
// making the best second throw, given the value of each whole triple.
func (p *prospect) withSecondThrow() float32 {
	p.average()
	for t := firstWhole; t < tripleCount; t++ {
		for _, keep := range triples[t].keeps[1:] {
			if p[keep] > p[t] {
				p[t] = p[keep]
			}
		}
	}
	p.average()
	return p[0]
}

// bestThrow returns the places of the dice to throw again, none if the hand
// should stand, weighing all six dice together.
func (h hand) bestThrow(value func(hand) float32) []int {
	var byRed [tripleCount]prospect
	for red := firstWhole; red < tripleCount; red++ {
		var thrown hand
		copy(thrown[:], triples[red].faces)
		for green := firstWhole; green < tripleCount; green++ {
			copy(thrown[firstGreen:], triples[green].faces)
			byRed[red][green] = value(thrown)
		}
		byRed[red].average()
	}
	// A throw must promise more than rounding errors do.
	const margin = 0.01
	best, kept := value(h), [2][]int{h[:firstGreen], h[firstGreen:]}
	for _, green := range triples[tripleOf(h[firstGreen:])].keeps {
		var reds prospect
		for red := range reds {
			reds[red] = byRed[red][green]
		}
		reds.average()
		for _, red := range triples[tripleOf(h[:firstGreen])].keeps {
			if reds[red] > best+margin {
				best, kept = reds[red], [2][]int{triples[red].faces, triples[green].faces}
			}
		}
	}
	var places []int
	for place, face := range h {
		if rest := &kept[place/firstGreen]; len(*rest) > 0 && (*rest)[0] == face {
			*rest = (*rest)[1:]
		} else {
			places = append(places, place)
		}
	}
	return places
}
