package values

import (
	"slices"
	"strings"
	"testing"

	"turnpost/games"
	"turnpost/games/gametest"
)

func TestHarness(t *testing.T) {
	for _, options := range []string{"", "pace=manual dice=numbered"} {
		gametest.Run(t, Game, gametest.Trial{Players: 2, Options: options}, gametest.Trial{Players: 20, Options: options, Games: 4, Every: 10})
	}
}

func TestAColourCountsOnlyInItsTurn(t *testing.T) {
	at := gametest.Replay(t, Game, "players Ana Bob Cy\ndice 1 2 2 4  3 2 2 2  4 1 1 1\ndice 1 3 2 2  1 3 3 4\ndice 1 3 2 4")
	if !slices.Equal(at.Status.Scores, []int{3, 2, 1}) || !slices.Equal(at.Status.Places, []int{3, 2, 1}) {
		t.Errorf("got %+v", at.Status)
	}
	if told := gametest.Told(at, 0); strings.Count(told, " throws yellow") != 4 || !strings.Contains(told, "red, and gains Duty and Loyalty.") {
		t.Error(told)
	}
}

func TestTheTiedPlayAgain(t *testing.T) {
	at := gametest.Replay(t, Game, "players Ana Bob\ndice 1 2 3 4  4 3 2 1\ndice 2 2 2 2  1 2 3 4  1 2 3 4")
	if !slices.Equal(at.Status.Winners, []games.Seat{1}) || at.Draws != 20 {
		t.Errorf("got %+v after %d dice", at.Status, at.Draws)
	}
}

func TestASilentPlayerMakesAllTheirThrows(t *testing.T) {
	at := gametest.Replay(t, Game, "players Ana Bob Cy\noption pace=manual\ndice 1 1 1 1  2 2 2 2  3 4 4 4\nAna: roll\nAna: timeout")
	if at.Status.Scores[0] != 3 || !at.Status.Waits(1) {
		t.Errorf("got %+v", at.Status)
	}
}

func FuzzMove(f *testing.F) { gametest.Fuzz(f, Game, "players Ana Bob\noption pace=manual") }
