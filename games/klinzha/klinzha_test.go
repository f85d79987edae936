package klinzha

import (
	"testing"

	"turnpost/games"
	"turnpost/games/gametest"
)

func TestRandomPlay(t *testing.T) {
	gametest.Run(t, Game,
		gametest.Trial{Players: 2, Games: 4, Every: 4},
		gametest.Trial{Players: 2, Options: "goal=any", Every: 7},
		gametest.Trial{Players: 2, Options: "variant=kinta", Every: 7},
		gametest.Trial{Players: 2, Options: "variant=kinta goal=any", Level: games.Strong, Every: 7},
	)
}
