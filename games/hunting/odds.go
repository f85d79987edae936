package hunting

import (
	"fmt"

	"turnpost/games/internal/colour"
)

// passing is the chance that a die and a bonus reach a difficulty.
func passing(bonus, difficulty int) float64 {
	const faces = int(colour.Count)
	return float64(min(max(bonus+faces+1-difficulty, 0), faces)) / float64(faces)
}

func percent(chance float64) string { return fmt.Sprintf("%.0f%%", 100*chance) }
