package gametest

import (
	"encoding/json"

	"turnpost/games"
)

// drawing is a seat's picture as the outbox keeps it, or nothing if the game has none.
func drawing(state games.State, seat games.Seat) []byte {
	illustrator, ok := state.(games.Illustrator)
	if !ok {
		return nil
	}
	data, _ := json.Marshal(illustrator.Picture(seat)) // it is all strings and whole numbers
	return data
}
