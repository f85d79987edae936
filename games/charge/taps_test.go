package charge

import (
	"image"
	"slices"
	"testing"

	"turnpost/games/gametest"
)

func TestTaps(t *testing.T) {
	taking := scene(t, "", "")
	taking.Piles[left] = []card{taking.cardOf("2 forward/left")}
	for _, c := range []struct {
		state      *state
		keys, move string
	}{
		{scene(t, "", ""), "draw", "draw"},
		{scene(t, "", ""), "always-draw", "always draw"},
		{taking, "left piece-1 go-0-2", "take left; forward a1 a2"},
		{scene(t, "", "").hold(3), "piece-1 go-0-2 piece-2", "forward a1 a2 b1"},
		{scene(t, "setup=free", ""), "place-1-3 place-2-2 place-3-1", "setup 3 2 1 m m m"},
		{scene(t, "setup=free", ""), "usual", "setup m 3 m 2 1 m"},
	} {
		if taps := gametest.Tap(t, c.state, c.keys); taps.Move != c.move {
			t.Errorf("%s: got %q, want %q", c.keys, taps.Move, c.move)
		}
	}
	if got := taking.Written("take left forward a1 a2"); got != "take left forward a1 x2" {
		t.Errorf("written %q", got)
	}
}

func TestSpotsGrowIntoFreeRoom(t *testing.T) {
	boxes := []image.Rectangle{image.Rect(0, 0, 24, 24), image.Rect(24, 0, 48, 24), image.Rect(300, 0, 324, 24)}
	grow(boxes, fingertip)
	want := []image.Rectangle{image.Rect(-40, -32, 24, 56), image.Rect(24, -32, 88, 56), image.Rect(268, -32, 356, 56)}
	if !slices.Equal(boxes, want) {
		t.Errorf("got %v, want %v", boxes, want)
	}
}
