package charge

import (
	"cmp"
	"fmt"
	"slices"

	"turnpost/games"
	"turnpost/games/internal/field"
)

// Values are in steps.
const (
	victory    = 1000.0
	unplayable = -2 * victory
	// shortlist is how many plays a master tests against the next player's cards.
	shortlist = 12
)

// Advise takes a pile's card if it beats the mean of the deck, and plays a card
// for the best position. A master also weighs the next player's replies.
func (s *state) Advise(seat games.Seat, level games.Level, dice *games.Dice) games.Advice {
	r := s.race()
	j := &judge{rules: r.rules, maps: map[journey][]int8{}}
	switch {
	case s.Arranging:
		return games.Advice{Move: r.lineUp.shuffled(dice).order(), Reason: "A line-up that cannot be guessed cannot be prepared for."}
	case level == games.Random:
		return games.AnyMove(s.Choices(seat), dice)
	case level == games.Easy:
		return s.easyMove(r, dice)
	case s.Hand.Card == noCard:
		if _, pile := s.prospects(j, r, s.Mover); pile >= 0 {
			return games.Advice{Move: takeWord + " " + r.ways[pile], Reason: "That card does more than most in the deck."}
		}
		return games.Advice{Move: drawWord, Reason: "The deck promises more than any pile."}
	}
	type weighed struct {
		play
		value float64
	}
	var plays []weighed
	for pl := range r.plays(s.Mover, s.Hand.playable()) {
		plays = append(plays, weighed{pl, j.weigh(s.Mover, pl)})
	}
	slices.SortStableFunc(plays, func(a, b weighed) int { return cmp.Compare(b.value, a.value) })
	if level == games.Master && !plays[0].wins {
		plays = plays[:min(len(plays), shortlist)]
		for i := range plays {
			plays[i].value += s.foresee(j, plays[i].play)
		}
	}
	best := slices.MaxFunc(plays, func(a, b weighed) int { return cmp.Compare(a.value, b.value) }).value
	pl := field.Pick(slices.DeleteFunc(plays, func(w weighed) bool { return w.value < best }), dice).play
	return games.Advice{Move: r.abbreviate(pl), Reason: s.why(r, pl)}
}

// foresee returns what the next player can be expected to gain after a play.
// Half of it counts as a loss.
func (s *state) foresee(j *judge, pl play) float64 {
	next, after := s.side(s.After(s.seat(s.Mover))), &race{j.rules, pl.after}
	cards := *s
	cards.Piles = slices.Clone(s.Piles)
	cards.Piles[pl.way] = []card{s.Hand.Card}
	value, _ := cards.prospects(j, after, next)
	return (j.value(after, next) - value) / 2
}

// prospects returns what a side can expect of its turn, and the pile to take
// from, or -1 to draw. It uses which cards are in the deck, never their order.
func (s *state) prospects(j *judge, r *race, of side) (value float64, pile way) {
	var best [mostSteps + 1][mostWays]float64
	for number := 1; number <= mostSteps; number++ {
		best[number] = [mostWays]float64{unplayable, unplayable, unplayable, unplayable}
		for pl := range r.plays(of, newCard(1<<mostWays-1, number)) {
			best[number][pl.way] = max(best[number][pl.way], j.weigh(of, pl))
		}
	}
	worth := func(c card) float64 {
		worth := unplayable
		for w := range mostWays {
			if c.allows(w) {
				worth = max(worth, best[c.number()][w])
			}
		}
		return worth
	}
	deck := s.Deck
	if len(deck) == 0 {
		deck = r.newDeck()
	}
	for _, c := range deck {
		if worth(c) == unplayable {
			value += j.value(r, of)
		} else {
			value += worth(c)
		}
	}
	value, pile = value/float64(len(deck)), -1
	for w := range way(len(s.Piles)) {
		if offered := worth(s.top(w).without(w)); offered > value {
			value, pile = offered, w
		}
	}
	return value, pile
}

func (s *state) why(r *race, pl play) string {
	after := &race{r.rules, pl.after}
	if pl.wins {
		return "It wins the game."
	}
	for _, seat := range s.Remaining() {
		if rival := s.side(seat); !r.allied(s.Mover, rival) && after.stepsLeft(rival) > r.stepsLeft(rival) {
			return fmt.Sprintf("It sets %s back from %d steps left to %d.", seat.Name(), r.stepsLeft(rival), after.stepsLeft(rival))
		}
	}
	if before, now := r.stepsLeft(s.Mover), after.stepsLeft(s.Mover); now < before {
		return fmt.Sprintf("It cuts your steps left from %d to %d.", before, now)
	}
	return "It spends the card at the least cost to your movers."
}
