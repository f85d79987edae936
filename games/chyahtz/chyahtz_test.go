package chyahtz

import (
	"testing"

	"turnpost/games"
	"turnpost/games/gametest"
)

func TestRandomPlay(t *testing.T) {
	gametest.Run(t, Game,
		gametest.Trial{Players: 2, Games: 6, Every: 3, Narration: `played (\S+?)[.,]? `},
		gametest.Trial{Players: 2, Options: "turns=3"},
		gametest.Trial{Players: 2, Options: "position=4k3/PPP5/8/8/8/8/5ppp/4K3"},
		gametest.Trial{Players: 2, Level: games.Easy, Every: 15},
		gametest.Trial{Players: 2, Level: games.Strong, Every: 5},
	)
}

func FuzzMove(f *testing.F) {
	gametest.Fuzz(f, Game, "players Ana Bob\noption first=Ana\noption position="+referenceCounts[1].fen+"\ndice 1 3 5 2 4 6")
}
