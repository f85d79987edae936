package games

import (
	"slices"
	"strconv"
)

// Tapper is a State whose moves can be put together on a page, a tap at a time.
// A game that is not one gets a button for each move that it lists.
type Tapper interface {
	// Taps says what a waiting seat may do after some taps, each of which an earlier call
	// offered. It changes nothing, and shows no more than the seat's View may.
	Taps(seat Seat, made []string) Taps
}

// Taps is a move in the making.
type Taps struct {
	// Ask says what to tap next: "Choose where the Knight goes."
	Ask  string
	Next []Tap
	// Move is what the taps so far amount to, if that can be played. Further taps may still add to it.
	Move string
	// Meaning words the Move for the button that plays it: "Knight to f3".
	Meaning string
	// Write, if set, names free text that must follow the Move after a space: "Your riddle".
	Write string
	// Marked is what has been chosen so far, in the picture.
	Marked []Spot
	// Picture, if set, stands in for the seat's own, as when a set-up is half made.
	Picture *Picture
}

// Tap is one thing that can be tapped.
type Tap struct {
	// Key tells it from the others on offer: a few ASCII letters, digits and dashes.
	Key string
	// Label is its name on a button, and for those who cannot see the picture: "Knight on g1".
	Label string
	// Spot is where it lies in the picture that is shown. With none, it is a button beside that.
	Spot Spot
}

// Spot is a part of a Picture: an outline round the origin, as in a Shape, at a place.
type Spot struct {
	Path string
	At   Point
}

// Notator is a State whose players write moves otherwise than its records do.
type Notator interface {
	// Written returns a canonical move that is legal now as a player would write it: "Rd3" for "b3d3".
	Written(move string) string
}

// Tapped follows a seat's taps for as long as each is on offer. It returns where they lead, and those that it followed.
func Tapped(state State, seat Seat, keys []string) (taps Taps, followed []string) {
	if !state.Status().Waits(seat) {
		return Taps{}, nil
	}
	tapper, ok := state.(Tapper)
	if !ok {
		tapper = listed(state.Choices(seat))
	}
	taps = tapper.Taps(seat, nil)
	for i, key := range keys {
		if !slices.ContainsFunc(taps.Next, func(t Tap) bool { return t.Key == key }) {
			break
		}
		followed = keys[: i+1 : i+1]
		taps = tapper.Taps(seat, followed)
	}
	return taps, followed
}

// listed offers a button for each listed move.
type listed Choices

func (l listed) Taps(_ Seat, made []string) Taps {
	taps := Taps{Ask: l.Ask}
	for i, move := range l.Moves {
		key := strconv.Itoa(i + 1)
		if len(made) == 0 {
			taps.Next = append(taps.Next, Tap{Key: key, Label: move})
		} else if made[0] == key {
			taps.Move, taps.Meaning = move, move
		}
	}
	return taps
}
