package host

import (
	"slices"

	"turnpost/games"
	"turnpost/store"
)

func (r *request) withdraw(o order) error {
	e, err := r.namedEvent(o.args[0])
	switch {
	case err != nil:
		return err
	case !e.has(r.from):
		return r.refuse("event.not-in", r.from.Name, e.Name)
	case e.Phase != store.Planned && e.Phase != store.Running:
		return r.wrongPhase(e)
	case e.Phase == store.Running && r.mail.Proof != bySender:
		return errUnconfirmed // it reaches games that no one mail showed
	}
	r.logAct(e, r.say("act.withdrew"))
	r.tell(r.say("event.withdrawn", e.Name))
	return r.leaveEvent(e, r.from)
}

// entrantCalled finds a player who is in an event.
func (r *request) entrantCalled(e *competition, word string) (*member, error) {
	m, err := r.person(word)
	if err == nil && !e.has(m) {
		return nil, r.refuse("event.not-in", word, e.Name)
	}
	return m, err
}

func (r *request) removeFromEvent(e *competition, args []string) error {
	m, err := r.entrantCalled(e, args[0])
	if err != nil {
		return err
	}
	r.tellBoth(m, r.logAct(e, r.say("act.removed", firstNamed, e.Name), m))
	return r.leaveEvent(e, m)
}

// leaveEvents takes a member out of all their events.
func (p *post) leaveEvents(m *member) error {
	for _, stored := range p.tx.EventsOf(m.ID) {
		if stored.Phase != store.Planned && stored.Phase != store.Running {
			continue
		}
		if e := p.keepEvent(stored, true); e.has(m) {
			p.tx.AddAct(store.Act{Event: e.ID, At: p.now, Member: m.ID, Text: p.say("act.withdrew")})
			if err := p.leaveEvent(e, m); err != nil {
				return err
			}
		}
	}
	return nil
}

func (p *post) leaveEvent(e *competition, m *member) error {
	i := e.entrant(m)
	if e.Phase == store.Planned {
		e.entrants = slices.Delete(e.entrants, i, i+1)
		p.tx.SaveEntrants(e.ID, e.entrants)
		return nil
	}
	entrant := &e.entrants[i]
	entrant.Left, entrant.Dropped = true, p.dropsOut(e, m)
	p.tx.SaveEntrant(e.ID, i, *entrant)
	if organiser := p.member(e.Organiser); organiser != m {
		news := p.say("event.left", m.Name, e.Name)
		if entrant.Dropped {
			news = p.say("event.dropped", m.Name, e.Name)
		}
		p.inform(e, organiser, news)
	}
	return p.arrange(e, func() error {
		for _, t := range p.tablesOf(p.tx.EventGamesOf(m.ID, e.ID, store.Running)) {
			if err := p.excuse(e, t, t.seatOf(m)); err != nil {
				return err
			}
		}
		return nil
	})
}

// dropsOut reports whether a leaver goes from the standings, having played under half their games.
func (p *post) dropsOut(e *competition, m *member) bool {
	pairings := e.Rounds
	switch {
	case e.Format == store.Ladder:
		return true
	case e.Format == store.League && !e.teamLeague():
		if pairings = len(e.inDivision(e.entrants[e.entrant(m)].Division)) - 1; e.Double {
			pairings *= 2
		}
	case e.Format != store.Swiss:
		return false
	}
	// The games are those of the place, which may have been somebody else's at first.
	played, place := 0, e.entrant(m)
	for _, meeting := range p.tx.Pairings(e.ID) {
		switch {
		case !slices.Contains(meeting.Players, place):
		case e.struckOut(meeting):
			pairings-- // an earlier leaver left them no chance to play it
		case meeting.Game != 0:
			played += len(keepIf(p.series(p.table(meeting.Game)), func(t *table) bool { return t.Phase == store.Over && t.Status.Ending != games.Annulled }))
		case meeting.Places != nil:
			played += e.gamesEach()
		}
	}
	return 2*played < pairings*e.gamesEach()
}

// excuse takes a leaver out of a running game of an event.
func (p *post) excuse(e *competition, t *table, seat games.Seat) error {
	if t.Phase != store.Running || !t.plays(seat) {
		return nil
	}
	why := p.say("event.leaver", seat.Name(), e.Name)
	if e.Format == store.League && e.entrants[e.entrant(p.member(t.Seats[seat].Member))].Dropped {
		return p.abandon(t, annulment, why+" "+p.say("event.struck-out"))
	}
	return p.forfeit(t, seat, why)
}

func (r *request) replaceInEvent(e *competition, args []string) error {
	old, err := r.entrantCalled(e, args[0])
	if err != nil {
		return err
	}
	heir, err := r.person(args[len(args)-1])
	if err != nil {
		return err
	}
	if e.entrant(heir) >= 0 {
		return r.refuse("event.already-in", heir.Name, e.Name)
	}
	if err := r.recruit(heir); err != nil {
		return err
	}
	i := e.entrant(old)
	e.entrants[i].Member = heir.ID
	r.tx.SaveEntrant(e.ID, i, e.entrants[i])
	told := r.logAct(e, r.say("act.replaced", firstNamed, secondNamed, e.Name), heir, old)
	r.tellBoth(old, told)
	r.introduce(e, heir, r.say("event.added-you", r.from.Name, e.Name)+" "+told)
	for _, t := range r.tablesOf(r.tx.EventGamesOf(old.ID, e.ID, store.Running)) {
		r.substitute(t, t.seatOf(old), heir)
	}
	return nil
}
