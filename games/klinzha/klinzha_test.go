package klinzha

import (
	"testing"

	"turnpost/games"
	"turnpost/games/gametest"
)

func TestRandomPlay(t *testing.T) {
	gametest.Run(t, Game,
		gametest.Trial{Players: 2, Games: 4, Every: 4, Narration: ` moved a (.*)\.$`},
		gametest.Trial{Players: 2, Options: "goal=any", Level: games.Easy, Every: 7},
		gametest.Trial{Players: 2, Options: "variant=kinta", Every: 7},
		gametest.Trial{Players: 2, Options: "variant=kinta goal=any", Level: games.Strong, Every: 7},
	)
}

func FuzzSetup(f *testing.F) { gametest.Fuzz(f, Game, seated) }

func FuzzMove(f *testing.F) {
	gametest.Fuzz(f, Game, seated+"Ana: setup top goal A19\nBob: setup left goal I11")
}
