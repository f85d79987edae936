package klinzha

import (
	"fmt"
	"strings"

	"turnpost/games"
)

const attackersEdge = 2

// fight throws a spindle for the attacker and then one for the defender until
// one of them wins, and words the throws.
func fight(dice *games.Dice) (attackerWins bool, throws string) {
	var rounds []string
	for {
		attack, defence := dice.Roll(6), dice.Roll(6)
		rounds = append(rounds, fmt.Sprintf("%d+%d against %d", attack, attackersEdge, defence))
		if attack += attackersEdge; attack != defence {
			return attack > defence, strings.Join(rounds, ", then ")
		}
	}
}
