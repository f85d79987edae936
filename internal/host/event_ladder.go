package host

import (
	"slices"

	"turnpost/store"
)

// climb starts a challenge on a ladder. Being on it is agreeing to be challenged.
func (r *request) climb(o order) error {
	r.lost = true // until there is a game, as for any challenge
	e, err := r.namedEvent(o.args[2])
	switch {
	case err != nil:
		return err
	case e.Format != store.Ladder:
		return r.refuse("ladder.not-one", e.Name)
	case e.Phase != store.Running:
		return r.wrongPhase(e)
	case !e.has(r.from):
		return r.refuse("event.not-in", r.from.Name, e.Name)
	}
	rival, err := r.entrantCalled(e, o.args[0])
	if err != nil {
		return err
	}
	pairings := r.tx.Pairings(e.ID)
	if err := r.mayChallenge(e, rival, pairings); err != nil {
		return err
	}
	if err := r.inEarnest(); err != nil {
		return err
	}
	e.Round = 1
	r.tx.SaveEvent(&e.Event)
	r.inform(e, rival, r.say("ladder.challenged", r.from.Name, e.Name))
	challenge := store.Pairing{Event: e.ID, Division: 1, Round: e.Round, Slot: len(pairings), Players: []int{e.entrant(r.from), e.entrant(rival)}}
	if err := r.beginPairing(e, challenge); err != nil {
		return err
	}
	for _, t := range r.tablesOf(r.tx.EventGamesOf(r.from.ID, e.ID, store.Running)) {
		r.enter(t)
	}
	return nil
}

func (r *request) mayChallenge(e *competition, rival *member, pairings []store.Pairing) error {
	var above []*member
	for _, row := range e.rank(pairings)[0].rows {
		if row.Player == e.entrant(r.from) {
			break
		}
		above = append(above, r.member(e.entrants[row.Player].Member))
	}
	if above = above[max(len(above)-e.Reach, 0):]; len(above) == 0 {
		return r.refuse("ladder.top", e.Name)
	} else if !slices.Contains(above, rival) {
		return r.refuse("ladder.out-of-reach", r.listed(each(above, func(m *member) string { return m.Handle })))
	}
	for _, m := range []*member{r.from, rival} {
		if busy := r.tx.EventGamesOf(m.ID, e.ID, store.Running); busy != nil {
			return r.refuse("ladder.busy", m.Name, figure(busy[0]))
		}
	}
	return r.mayInvite(rival, &r.from.Invitations)
}

func (r *request) finishLadder(e *competition, _ []string) error {
	if e.Format != store.Ladder {
		return r.refuse("ladder.ends-itself", e.Name)
	}
	if running := r.tx.EventGames(e.ID, store.Running); running != nil {
		return r.refuse("ladder.unfinished", e.Name, r.listed(each(running, figure[int64])))
	}
	r.tell(r.logAct(e, r.say("act.finished", e.Name)))
	r.finish(e)
	return nil
}
