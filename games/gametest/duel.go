package gametest

import (
	"math"
	"testing"

	"turnpost/games"
)

// Duel is a benchmark in which one bot plays another, one game an iteration,
// with the seats changing. It reports the first bot's score in percent, with
// the 95% margin of error. In a game of more than two the weaker fills the table.
func Duel(b *testing.B, game *games.Game, trial Trial, stronger, weaker games.Level) {
	var points, squares, played float64
	for b.Loop() {
		seat := games.Seat(int(played) % trial.Players)
		point := duel(b, game, trial, uint64(played), func(s games.Seat) games.Level {
			if s == seat {
				return stronger
			}
			return weaker
		})[seat]
		points, squares, played = points+point, squares+point*point, played+1
	}
	mean := points / played
	b.ReportMetric(100*mean, "%score")
	b.ReportMetric(196*math.Sqrt((squares/played-mean*mean)/played), "±%")
}

// duel plays one game and returns each seat's share of the point.
func duel(b *testing.B, game *games.Game, trial Trial, seed uint64, level func(games.Seat) games.Level) []float64 {
	dice, thought := games.Seeded(seed), games.Seeded(^seed)
	state, _, err := game.Start(games.Setup{Players: trial.Players, First: games.Nobody, Settings: Settings(trial.Options)}, dice)
	for err == nil && !state.Status().Over {
		seat := state.Status().Waiting[0]
		var advice games.Advice
		if advice, err = game.Advise(state, seat, level(seat), thought); err == nil {
			_, err = state.Play(games.Move{Seat: seat, Text: advice.Move}, dice)
		}
	}
	if err != nil {
		b.Fatal(err)
	}
	shares := make([]float64, trial.Players)
	winners := state.Status().Winners
	for _, seat := range winners {
		shares[seat] = 1 / float64(len(winners))
	}
	if len(winners) == 0 {
		for seat := range shares {
			shares[seat] = 1 / float64(trial.Players)
		}
	}
	return shares
}
