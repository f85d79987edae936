package gametest

import (
	"encoding/json"

	"turnpost/games"
)

// drawing is all of a seat's picture, or nothing if the game has none.
func drawing(state games.State, seat games.Seat) string {
	illustrator, ok := state.(games.Illustrator)
	if !ok {
		return ""
	}
	picture := illustrator.Picture(seat)
	data, _ := json.Marshal(picture) // it is all strings and whole numbers
	return picture.Key + string(data)
}
