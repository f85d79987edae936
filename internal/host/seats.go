package host

import (
	"slices"

	"turnpost/games"
	"turnpost/store"
)

const mostWatchers = 100

// seeks lists the games that wait for anyone to join.
func (p *post) seeks() []*table {
	return keepIf(p.tablesOf(p.tx.GamesIn(store.Inviting)), (*table).hasOpenSeat)
}

// welcomeAt reports whether nobody at a table has blocked the sender, or is blocked by them.
func (r *request) welcomeAt(t *table) bool {
	for _, m := range r.people(t) {
		if m.blocks(r.from) || r.from.blocks(m) {
			return false
		}
	}
	return true
}

func (t *table) vacancy() games.Seat {
	return games.Seat(slices.IndexFunc(t.Seats, func(s store.Seat) bool { return s.Vacant }))
}

func (r *request) join(o order) error {
	t, err := r.look(nil)
	switch {
	case err != nil:
		return err
	case slices.Contains(t.pending(t.seatOf(r.from)), invitation):
		return r.accept(o)
	case t.seated(r.from):
		return r.refuse("already-seated", figure(t.Number))
	case !r.welcomeAt(t):
	case t.hasOpenSeat():
		return r.takeOpenSeat(t)
	case t.Phase == store.Running && t.vacancy() != games.Nobody:
		r.substitute(t, t.vacancy(), r.from)
		r.enter(t)
		return nil
	case t.Phase == store.Running && t.rules.Joinable && !t.tournament() && !t.Private:
		return r.joinLate(t)
	}
	return r.refuse("no-open-seat", figure(t.Number))
}

func (r *request) takeOpenSeat(t *table) error {
	t.Seats = append(t.Seats, store.Seat{Member: r.from.ID})
	return r.acceptInvitation(t, t.seats()-1, order{})
}

func (r *request) joinLate(t *table) error {
	seat := t.seats()
	// The newcomer's first mail starts with their own arrival.
	t.Seats = append(t.Seats, store.Seat{Member: r.from.ID, Told: t.Entries, SeatDetails: store.SeatDetails{Late: true, Bank: t.Terms.Bank}})
	if err := r.playFor(t, seat, games.Join, ""); err != nil {
		t.Seats = t.Seats[:seat]
		return err
	}
	t.dropWatcher(r.from)
	r.saveTable(t)
	r.enter(t)
	return nil
}

// substitute gives a seat in a running game to another member, with a fresh clock.
func (p *post) substitute(t *table, seat games.Seat, m *member) {
	old := t.Seats[seat]
	if leaver := p.member(old.Member); leaver != nil {
		p.draft(leaver).tell(t, p.say("replaced", m.Name, figure(t.Number)))
	}
	t.Seats[seat] = store.Seat{Member: m.ID, Told: t.Entries, SeatDetails: store.SeatDetails{
		First: old.First, Late: old.Late, Carried: old.Carried, Bank: t.Terms.Bank,
	}}
	t.dropWatcher(m)
	p.announce(t, p.say("substitute", seat.Name()))
	p.saveTable(t)
}

func (t *table) watcher(m *member) *store.Watcher {
	if i := slices.IndexFunc(t.Watchers, func(w store.Watcher) bool { return w.Member == m.ID }); i >= 0 {
		return &t.Watchers[i]
	}
	return nil
}

func (t *table) dropWatcher(m *member) {
	t.Watchers = slices.DeleteFunc(t.Watchers, func(w store.Watcher) bool { return w.Member == m.ID })
}

func (r *request) watch(order) error {
	t, err := r.lookAtBegun()
	switch {
	case err != nil:
		return err
	case t.seated(r.from):
		return r.refuse("already-seated", figure(t.Number))
	case t.Phase != store.Running || t.watcher(r.from) != nil:
	case len(t.Watchers) >= mostWatchers:
		return r.refuse("too-many-watchers", figure(mostWatchers))
	default:
		t.Watchers = append(t.Watchers, store.Watcher{Member: r.from.ID, Told: t.Entries})
		r.tell(r.say("watching", figure(t.Number)))
	}
	r.answer.show(t)
	return nil
}

func (r *request) unwatch(order) error {
	t, err := r.look(nil)
	if err != nil {
		return err
	}
	t.dropWatcher(r.from)
	r.answer.tell(t, r.say("not-watching", figure(t.Number)))
	return nil
}
