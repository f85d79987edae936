package kaiju

import (
	"fmt"
	"slices"

	"turnpost/games"
)

// gait is a way to get to a tile, spelt as its verb.
type gait string

const (
	entering  gait = "enter"
	walking   gait = "move"
	flying    gait = "fly"
	sprinting gait = "sprint"
)

// step is a legal move to a tile.
type step struct {
	gait     gait
	from, to tile
	spend    int
	push     string
}

func (st step) way() string {
	for _, d := range directions {
		if (st.gait == walking || st.gait == sprinting) && st.from.towards(d) == st.to {
			return d.name
		}
	}
	return st.to.String()
}

func (st step) String() string {
	text := string(st.gait) + " " + st.way()
	if st.spend > 0 {
		text += fmt.Sprintf(" spend %d", st.spend)
	}
	if st.push != "" {
		text += " push " + st.push
	}
	return text
}

// steps lists where the mover can go in one gait, without spending.
func (s *state) steps(g gait) []step {
	m := s.mover()
	var reached []tile
	switch {
	case s.Moved && g != sprinting:
	case g == entering && m.At == nowhere:
		reached = s.entrances()
	case g == flying && s.Fly && slices.Contains(m.Hand, joker):
		reached = tilesWhere(func(t tile) bool { return t != m.At && s.City.onLand(t) })
	case m.At != nowhere && (g == walking || g == sprinting && len(m.Sprints) > 0):
		for _, d := range directions {
			if to := m.At.towards(d); s.City.onLand(to) {
				reached = append(reached, to)
			}
		}
	}
	steps := make([]step, len(reached))
	for i, to := range reached {
		steps[i] = step{gait: g, from: m.At, to: to}
	}
	return steps
}

func (s *state) allSteps() []step {
	return slices.Concat(s.steps(entering), s.steps(walking), s.steps(sprinting), s.steps(flying))
}

func (s *state) contested(t tile) bool {
	return s.occupant(t) != games.Nobody || s.City.defenders(t) > 0
}

// purse is the most that the mover could spend after a step.
func (s *state) purse(st step) int {
	m := *s.mover()
	if st.gait == flying {
		m.Hand = m.Hand.without(joker)
	}
	return s.spendable(m)
}

// readStep checks all of a move, before any of it is played.
func (s *state) readStep(o order) (step, error) {
	m := s.mover()
	st := step{gait: gait(o.verb), from: m.At}
	if st.gait == walking && m.At == nowhere {
		st.gait = entering
	}
	var err error
	if st.to, err = s.readWay(o.words[0], m.At); err != nil {
		return step{}, err
	}
	if !slices.Contains(s.steps(st.gait), st) {
		return step{}, s.whyNot(st)
	}
	if !s.contested(st.to) {
		return st, nil
	}
	if st.spend, err = afford(o.spend, s.purse(st)); err != nil {
		return step{}, err
	}
	if s.occupant(st.to) != games.Nobody && o.push != "" {
		st.push = o.push
		_, err = s.readPush(o.push, st.to, st.from)
	}
	return st, err
}

func (s *state) whyNot(st step) error {
	switch m := s.mover(); {
	case s.City[st.to] == sea:
		return games.Refusef("The sea has taken %s.", st.to)
	case st.gait == sprinting && len(m.Sprints) == 0:
		return games.Refusal(`You have no sprint. With powers=cards, lay three of a rank first, as in "sprint 7h 7d 7c".`)
	case st.gait == sprinting && m.At == nowhere:
		return games.Refusal("Enter the city before you sprint.")
	case st.gait != sprinting && s.Moved:
		return games.Refusal(`You have moved. End your turn with "discard any", or name the card.`)
	case st.gait == flying && !s.Fly:
		return games.Refusal("Nobody flies in this game; it needs jokers=fly.")
	case st.gait == flying && st.to == m.At:
		return games.Refusef("You are on %s already, and must move.", st.to)
	case st.gait == flying:
		return games.Refusal("Flying costs a joker, and you hold none.")
	case st.gait == entering && m.At != nowhere:
		return games.Refusef("You are in the city already. Move %s.", s.ways(m.At))
	case st.gait == entering:
		return games.Refusef("A monster enters on an edge tile without a monster or defenders, and %s is not one. Choose %s.",
			st.to, games.List(names(s.entrances()), "or"))
	}
	return games.Refusef("A monster moves one tile, and not diagonally. From %s you can go %s.", st.from, s.ways(st.from))
}

func (p *play) advance(o order) (string, error) {
	st, err := p.readStep(o)
	if err != nil {
		return "", err
	}
	m := p.mover()
	switch st.gait {
	case sprinting:
		p.useUp(&m.Sprints)
	case flying:
		m.Hand, p.Discards = m.Hand.without(joker), append(p.Discards, joker)
	}
	p.Moved, p.Last = p.Moved || st.gait != sprinting, [2]tile{st.from, st.to}
	going := p.title(p.Mover) + " " + map[gait]string{
		entering: "wades in at", walking: "stomps " + st.way() + " to", flying: "flies to", sprinting: "sprints " + st.way() + " to",
	}[st.gait] + " " + st.to.String()
	switch {
	case st.gait == entering || !p.contested(st.to):
		p.arrive(p.Mover, st.to, true, going)
	case p.dice == nil:
		p.Tell("%s, where it would fight with a %s chance.", going, percent(p.chance(st)))
	case p.occupant(st.to) == games.Nobody:
		p.stormDefenders(st, going)
	default:
		p.attack(st, going)
	}
	return st.String(), nil
}

// arrive puts a monster on a tile, and finishes the sentence that tells of it.
// Only its own moves count towards its score.
func (p *play) arrive(seat games.Seat, t tile, ownMove bool, told string) {
	m, b := &p.Monsters[seat], &p.Buried
	if p.City[t] == standing {
		told += ", and flattens it"
		if ownMove {
			m.Flattened++
		}
	}
	m.At, p.City[t] = t, rubble
	p.Tell("%s.", told)
	if p.dice == nil || !b.Hunt && len(b.Gifts) == 0 {
		return
	}
	b.Searched |= 1 << t
	if at := slices.Index(b.Gifts, t); at >= 0 {
		b.Gifts, m.Buffs = slices.Delete(b.Gifts, at, at+1), append(m.Buffs, cards{})
		p.Tell("Something glows in the ruins, and %s gains a buff.", p.title(seat))
	}
	if b.lying(t) {
		b.Held, b.Holder = true, seat
		p.Tell("%s seizes the treasure! It wins by ending its turn on the edge.", p.title(seat))
	}
}
