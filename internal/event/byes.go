package event

import (
	"slices"

	"turnpost/internal/club"
	"turnpost/internal/pairing"
	"turnpost/internal/say"
	"turnpost/store"
)

// byeFor finds the place of an actor who asks about a bye.
func (e *Event) byeFor(a *club.Actor) (int, error) {
	switch {
	case !e.Has(a.Member):
		return 0, say.Refuse("event.not-in", a.Member, e)
	case e.customs().lone != restsWithAPoint:
		return 0, say.Refuse("bye.not-swiss", e)
	}
	if err := e.inPhase(store.Planned, store.Running); err != nil {
		return 0, err
	}
	place := e.entrant(a.Member)
	if round := e.Entrants[place].Bye; round > 0 && round <= e.Round {
		return 0, say.Refuse("bye.had", say.Number(round), e)
	}
	return place, a.Prove(club.Powers)
}

// RequestBye has the actor sit a round out for half a point. With 0 that is the next round.
func RequestBye(a *club.Actor, e *Event, round int) error {
	place, err := e.byeFor(a)
	if err != nil {
		return err
	}
	if round == 0 {
		round = e.Round + 1
	}
	last := e.Rounds
	if last == 0 {
		last = pairing.Rounds(len(e.Entrants))
	}
	switch {
	case round <= e.Round:
		return say.Refuse("bye.paired", say.Number(round), e)
	case round >= last:
		return say.Refuse("bye.last", e, say.Number(last))
	}
	e.Entrants[place].Bye = round
	e.saveEntrant(place)
	e.log(a, say.It("act.asked-bye", say.Number(round)))
	a.Tell(say.It("bye.booked", say.Number(round), e))
	return nil
}

// CancelBye undoes RequestBye, until the round has been paired.
func CancelBye(a *club.Actor, e *Event) error {
	place, err := e.byeFor(a)
	if err != nil {
		return err
	}
	e.Entrants[place].Bye = 0
	e.saveEntrant(place)
	a.Tell(say.It("bye.none", e))
	return nil
}

// resting lists those who have asked to sit the next round out.
func (e *Event) resting() []int {
	return e.where(func(entrant store.Entrant) bool { return !entrant.Left && entrant.Bye == e.Round+1 })
}

// denyByes is for a round that cannot do without those who asked to rest. They may ask for another.
func (e *Event) denyByes() {
	for _, player := range e.resting() {
		e.inform(e.Player(player), say.It("bye.denied", say.Number(e.Round+1), e))
		e.Entrants[player].Bye = 0
		e.saveEntrant(player)
	}
}

// requested reports whether a bye is one that its player asked for.
func (e *Event) requested(bye store.Pairing) bool {
	return slices.ContainsFunc(bye.Players, func(player int) bool { return e.IsBye(bye) && e.Entrants[player].Bye == bye.Round })
}
