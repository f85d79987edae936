package klinzha

import "slices"

// quietMoves is how many each side may make without a capture.
const quietMoves = 100

// trail holds the moves since the last capture, two bytes each. All of them can
// be taken back, so it stands for every position that could come round again.
type trail []byte

const carriedBit = 0x80

func (t trail) length() int { return len(t) / 2 }

func (t trail) with(m move) trail {
	from := byte(m.from)
	if m.carries {
		from |= carriedBit
	}
	return append(slices.Clip(t), from, byte(m.to))
}

// recurrences counts how often the position at the trail's end arose before.
func (t trail) recurrences(now position) (times int) {
	earlier := now
	for i := len(t) - 2; i >= 0; i -= 2 {
		mover := earlier.Mover.other()
		earlier.Mover = mover
		earlier.play(move{from: cell(t[i+1]), to: cell(t[i] &^ carriedBit), carries: t[i]&carriedBit != 0})
		earlier.Mover = mover
		if earlier == now {
			times++
		}
	}
	return times
}
