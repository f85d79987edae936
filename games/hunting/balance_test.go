package hunting

import (
	"flag"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"turnpost/games"
	"turnpost/games/gametest"
)

var hunts = flag.Int("hunts", 0, "measure each scenario with every size of party, over so many hunts")

// measure returns the percentage of hunts that a party of bots wins, and the median number of their moves.
func measure(t *testing.T, scenario string, hunters int, level games.Level, hunts int) (percent float64, moves int) {
	lengths := make([]int, hunts)
	for i := range lengths {
		dice := games.Seeded(uint64(i))
		started, _, err := Game.Start(games.Setup{Players: hunters, Settings: Game.Current(gametest.Settings("scenario=" + scenario))}, dice)
		s, _ := started.(*state)
		for ; err == nil && !s.Over(); lengths[i]++ {
			seat := s.waiting()[0]
			_, err = s.Play(games.Move{Seat: seat, Text: s.Advise(seat, level, dice).Move}, dice)
		}
		if err != nil {
			t.Fatal(err)
		}
		if len(s.Winners) > 0 {
			percent += 100 / float64(hunts)
		}
	}
	slices.Sort(lengths)
	return percent, lengths[hunts/2]
}

func TestAHuntIsWonByChoosingWell(t *testing.T) {
	for i, name := range slices.Sorted(maps.Keys(shipped())) {
		sizes, count := []int{1 + i%3}, 120
		if *hunts > 0 {
			sizes, count = []int{1, 2, 3, 4, 5, 6, 7, 8}, *hunts
		}
		var row []string
		for _, hunters := range sizes {
			random, _ := measure(t, name, hunters, games.Random, count)
			good, moves := measure(t, name, hunters, games.Strong, count)
			if random >= 30 || good < 60 || good > 85 {
				t.Errorf("%s for %d: random play wins %.0f%%, and good play %.0f%%", name, hunters, random, good)
			}
			row = append(row, fmt.Sprintf("%2.0f%% %2.0f%% %2d", random, good, moves))
		}
		t.Logf("%-6s %s", name, strings.Join(row, " | "))
	}
}
