package kaiju

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"turnpost/games"
)

// What things are worth to a bot, in flattened tiles.
const (
	lifeWorth     = 25.0
	buffWorth     = 0.7
	jokerWorth    = 1.5
	treasureWorth = 10.0
)

// The master plays its few best steps on. Looking far ahead, to see where the
// standing tiles run out, pays better than looking often.
const (
	candidates = 4
	rehearsals = 12
	horizon    = 24 // turns
)

func (s *state) Advise(seat games.Seat, level games.Level, dice *games.Dice) games.Advice {
	switch {
	case level == games.Random:
		return games.AnyMove(s.Choices(seat), dice)
	case level == games.Master && s.Fight == nil && !s.Moved && len(s.lays()) == 0:
		return s.deliberate(dice)
	}
	return s.instinct(dice)
}

// instinct decides for the waiting seat. It reads nothing that the seat cannot
// see, so it may be given the true state.
func (s *state) instinct(dice *games.Dice) games.Advice {
	switch lays := s.lays(); {
	case s.Fight != nil && s.Fight.Thrown:
		return games.Advice{Move: "push any", Reason: "The nearer the edge, the nearer the end."}
	case s.Fight != nil:
		return games.Advice{Move: "spend all push any", Reason: "Each buff is one more die to hold the tile."}
	case len(lays) > 0:
		return games.Advice{Move: lays[0], Reason: "A buff costs nothing to lay, and brings three new cards."}
	}
	if plans := s.plans(dice); len(plans) > 0 && (!s.Moved || plans[0].worth > s.footing(s.mover().At, len(s.mover().Buffs), games.Nobody)+0.5) {
		return s.advice(plans[0].step)
	}
	return games.Advice{Move: "discard " + s.leastUseful(s.mover().Hand).String(), Reason: "It is the card least likely to make a buff."}
}

func (s *state) advice(st step) games.Advice {
	reason := "It is the safest way to more standing tiles."
	switch seat := s.occupant(st.to); {
	case seat != games.Nobody:
		reason = fmt.Sprintf("It beats %s with a chance of %s.", s.title(seat), percent(s.chance(st)))
	case s.Buried.holds(s.Mover):
		reason = "It carries the treasure towards the edge."
	case len(s.mover().Breaths) > 0 && slices.Contains(s.inReach(), st.to):
		return games.Advice{Move: "breath " + st.to.String(), Reason: "It clears your way."}
	case s.City[st.to] == standing:
		reason = fmt.Sprintf("It flattens %s, at the least risk.", st.to)
	}
	return games.Advice{Move: st.String(), Reason: reason}
}

type plan struct {
	step
	worth float64
}

// plans lists the mover's steps, the best first. A sprint is kept until after the move.
func (s *state) plans(dice *games.Dice) []plan {
	var plans []plan
	for _, st := range s.allSteps() {
		if st.gait == sprinting && !s.Moved {
			continue
		}
		var best plan
		for i, st := range s.spendings(st) {
			if worth := s.worth(st); i == 0 || worth > best.worth {
				best = plan{st, worth}
			}
		}
		if s.occupant(best.to) != games.Nobody {
			best.push = "any"
		}
		best.worth += float64(dice.Roll(100)) / 2000 // so that equal steps come up equally
		plans = append(plans, best)
	}
	slices.SortStableFunc(plans, func(a, b plan) int { return cmp.Compare(b.worth, a.worth) })
	return plans
}

// stakes returns what the mover loses by being pushed off, and gains by pushing
// another off. A monster that is behind near the end has less to lose.
func (s *state) stakes() (loss, gain float64) {
	if s.Eternal {
		return knockOutWorth + 1, knockOutWorth + 1
	}
	// A knock-out removes one of the rivals, and the others share in the gain.
	winning, rivals := s.prospects(s.Mover), float64(len(s.Remaining())-1)
	return 2 * lifeWorth * winning, 2 * lifeWorth * (1 - winning) / (rivals * rivals)
}

// prospects guesses a seat's chance to win from the scores and the time left.
func (s *state) prospects(seat games.Seat) float64 {
	merit := func(seat games.Seat) float64 {
		points := float64(s.score(seat)) + buffWorth*float64(len(s.Monsters[seat].Buffs))
		if s.Buried.holds(seat) {
			points += treasureWorth
		}
		return points
	}
	doubt, odds := 1+math.Sqrt(float64(s.Rounds-s.Round)), 0.0
	for other := range s.Seats() {
		if s.In(other) {
			odds += math.Exp((merit(other) - merit(seat)) / doubt)
		}
	}
	return 1 / odds
}

func (s *state) worth(st step) float64 {
	chance, rival := s.chance(st), s.occupant(st.to)
	buffs := max(len(s.mover().Buffs)-st.spend, 0)
	won, lost := s.footing(st.to, buffs, rival), 0.0
	switch {
	case rival != games.Nobody && st.to.depth() == 0:
		loss, gain := s.stakes()
		won, lost = won+gain, -loss
	case rival != games.Nobody:
		won += buffWorth * float64(len(s.Monsters[rival].Buffs))
		lost = buffWorth*float64(len(s.Monsters[rival].Buffs)) - 1
	case st.from != nowhere && chance < 1:
		lost = s.footing(st.from, buffs, games.Nobody) - 0.3
	case s.City[st.to] == standing:
		won++
	}
	if s.Buried.lying(st.to) {
		won += treasureWorth
	} else if s.Buried.hiding() && !s.Buried.searched(st.to) && st.to.depth() > 0 {
		won += 0.5
	}
	worth := chance*won + (1-chance)*lost - buffWorth*float64(st.spend)
	if st.gait == flying {
		worth -= jokerWorth
	}
	return worth
}

// footing is the worth of ending a turn on a tile with so many buffs. A beaten
// rival is no threat.
func (s *state) footing(t tile, buffs int, beaten games.Seat) float64 {
	if s.Buried.holds(s.Mover) {
		return 2 * lifeWorth / float64(1+t.depth())
	}
	worth := 0.05 * float64(min(t.depth(), 1))
	for other := range tiles {
		if steps := t.steps(other); steps > 0 && s.City[other] == standing {
			worth += 0.12 / float64(steps*steps)
		} else if s.Buried.lying(other) {
			worth -= 0.5 * float64(steps)
		}
	}
	for seat, m := range s.Monsters {
		if t.depth() == 0 && games.Seat(seat) != s.Mover && games.Seat(seat) != beaten && m.At != nowhere && m.At.steps(t) == 1 {
			loss, _ := s.stakes()
			worth -= loss * duelChance(baseDice+len(m.Buffs), baseDice+buffs)
		}
	}
	return worth
}

// deliberate rehearses the most promising steps. Each meets the same cards and
// dice, so that luck cancels out of the comparison.
func (s *state) deliberate(dice *games.Dice) games.Advice {
	plans := s.plans(dice)
	plans = plans[:min(len(plans), candidates)]
	seed := uint64(dice.Roll(math.MaxInt32))
	for i := range plans {
		// Instinct keeps a say, since a few rehearsals are noisy.
		plans[i].worth /= lifeWorth / 4
		for n := range uint64(rehearsals) {
			plans[i].worth += s.clone().rehearse(plans[i].step, games.Seeded(seed+n)) / rehearsals
		}
	}
	return s.advice(slices.MaxFunc(plans, func(a, b plan) int { return cmp.Compare(a.worth, b.worth) }).step)
}

// rehearse plays on from a step, and returns the mover's share of the point.
func (s *state) rehearse(st step, dice *games.Dice) float64 {
	seat, until := s.Mover, s.Turn+horizon
	s.Redeal(seat, dice)
	for move := st.String(); ; move = s.instinct(dice).Move {
		if _, err := s.Play(games.Move{Seat: s.decider(), Text: move}, dice); err != nil || s.Over() || !s.In(seat) || s.Turn >= until {
			break
		}
	}
	switch {
	case slices.Contains(s.Winners, seat):
		return 1 / float64(len(s.Winners))
	case s.Over() || !s.In(seat):
		return 0
	}
	return s.prospects(seat)
}

// clone copies a state between fights, without the cost of JSON.
func (s *state) clone() *state {
	c := *s
	c.Exits, c.Deck, c.Discards = slices.Clone(s.Exits), slices.Clone(s.Deck), slices.Clone(s.Discards)
	c.Buried.Gifts, c.Monsters = slices.Clone(s.Buried.Gifts), slices.Clone(s.Monsters)
	for i := range c.Monsters {
		m := &c.Monsters[i]
		m.Hand, m.Buffs, m.Breaths, m.Sprints = slices.Clone(m.Hand), slices.Clone(m.Buffs), slices.Clone(m.Breaths), slices.Clone(m.Sprints)
	}
	return &c
}
