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

func (tb *table) checkPicture(seat games.Seat) {
	illustrator, ok := tb.state.(games.Illustrator)
	if !ok {
		return
	}
	picture := illustrator.Picture(seat)
	if picture.Title == "" || tb.names.Fill(picture.Title) != picture.Title {
		tb.failf("a picture needs a title without names, not %q", picture.Title)
	}
	for _, shape := range picture.Shapes {
		if tb.names.Fill(shape.Text) != shape.Text {
			tb.failf("a picture names a player: %q", shape.Text)
		}
		for _, at := range shape.At {
			if min(at[0], at[1]) < 0 || at[0] > picture.Width || at[1] > picture.Height {
				tb.failf("%+v lies outside its picture", shape)
			}
		}
	}
}
