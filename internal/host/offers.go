package host

import (
	"slices"

	"turnpost/games"
	"turnpost/store"
)

// offer is something that one player proposes and all the others must agree to.
type offer string

const (
	noOffer       offer = ""
	invitation    offer = "invitation"
	drawOffer     offer = "draw"
	takebackOffer offer = "takeback"
)

// mostOffers of one kind may a player make in a game, unless one is granted.
const mostOffers = 3

// offered points to a seat's count of its offers of a draw or a takeback.
func (t *table) offered(seat games.Seat, kind offer) *store.Offers {
	if kind == drawOffer {
		return &t.Seats[seat].DrawOffers
	}
	return &t.Seats[seat].TakebackOffers
}

// agreed points to the entry in which a seat offered or agreed to a draw or a takeback.
func (t *table) agreed(seat games.Seat, kind offer) *int {
	if kind == drawOffer {
		return &t.Seats[seat].Draw
	}
	return &t.Seats[seat].Takeback
}

// offerer returns who made a standing offer, and in which entry.
func (t *table) offerer(kind offer) (by games.Seat, entry int) {
	by = games.Nobody
	for seat := range t.seats() {
		if agreed := *t.agreed(seat, kind); agreed > 0 && (entry == 0 || agreed < entry) {
			by, entry = seat, agreed
		}
	}
	return by, entry
}

// pending lists the offers that wait for a seat's answer.
func (t *table) pending(seat games.Seat) (offers []offer) {
	switch {
	case seat == games.Spectator:
	case t.Phase == store.Inviting && t.Seats[seat].Invited:
		offers = append(offers, invitation)
	case t.Phase == store.Running && t.plays(seat):
		for _, kind := range []offer{drawOffer, takebackOffer} {
			if by, _ := t.offerer(kind); by != games.Nobody && *t.agreed(seat, kind) == 0 {
				offers = append(offers, kind)
			}
		}
	}
	return offers
}

func (t *table) withdraw(kind offer) {
	for seat := range t.seats() {
		*t.agreed(seat, kind) = 0
	}
}

// lapseOffers applies a move's effect on offers: it turns down a draw that its
// mover has not agreed to, unless they had no say in it, and overtakes any takeback.
func (t *table) lapseOffers(move attempt) {
	if t.Seats[move.seat].Draw == 0 && !move.forced {
		t.withdraw(drawOffer)
	}
	t.withdraw(takebackOffer)
}

func (r *request) accept(o order) error  { return r.answerOffer(o, noOffer, true) }
func (r *request) decline(o order) error { return r.answerOffer(o, noOffer, false) }

func answering(kind offer, yes bool) func(*request, order) error {
	return func(r *request, o order) error { return r.answerOffer(o, kind, yes) }
}

// answerOffer answers an offer of one kind, or with noOffer the only one pending.
func (r *request) answerOffer(o order, kind offer, yes bool) error {
	meant := func(t *table) []offer {
		return keepIf(t.pending(t.seatOf(r.from)), func(pending offer) bool { return kind == noOffer || pending == kind })
	}
	t, seat, err := r.act(func(t *table) bool { return len(meant(t)) > 0 })
	if err != nil {
		return err
	}
	offers := meant(t)
	switch {
	case len(offers) == 0 && !t.open():
		return r.notRunning(t)
	case len(offers) == 0:
		return r.refuse("no-offer", figure(t.Number))
	case len(offers) > 1:
		return r.refuse("which-offer", o.command.name)
	case offers[0] == invitation && yes:
		return r.acceptInvitation(t, seat, o)
	case offers[0] == invitation:
		return r.leaveInvitation(t, r.from)
	}
	// A second "accept" of the invitation must not agree to a draw offered since.
	if _, entry := t.offerer(offers[0]); !r.hasSeen(t, entry) {
		return r.refuse("offer-unseen", quoted(o.text))
	}
	if !yes {
		t.withdraw(offers[0])
		r.announceOffer(t, r.say("declines."+string(offers[0]), seat.Name()))
		return r.playConditions(t) // one may have been held back for this answer
	}
	return r.agree(t, seat, offers[0])
}

func (r *request) offerDraw(order) error { return r.makeOffer(drawOffer) }

func (r *request) offerTakeback(order) error { return r.makeOffer(takebackOffer) }

func (r *request) makeOffer(kind offer) error {
	t, seat, err := r.actInPlay(func(t *table) bool { return t.Phase == store.Running })
	if err != nil {
		return err
	}
	switch _, entry := t.offerer(kind); {
	case *t.agreed(seat, kind) > 0:
		return r.refuse("offer-stands")
	case entry > 0 && kind == takebackOffer:
		return r.refuse("takeback-pending")
	case kind == drawOffer && t.hasBot():
		return r.refuse("bots-play-on")
	case entry > 0:
		return r.agree(t, seat, kind)
	case kind == takebackOffer:
		if _, err := r.beforeLastTurn(t, seat); err != nil {
			return err
		}
	}
	offered, turns := t.offered(seat, kind), t.Seats[seat].Turns
	switch {
	case offered.Count >= mostOffers:
		return r.refuse("too-many-offers", figure(mostOffers))
	case offered.Count > 0 && offered.Turns == turns:
		return r.refuse("offer-repeated")
	}
	*offered = store.Offers{Count: offered.Count + 1, Turns: turns}
	return r.agree(t, seat, kind)
}

// announceOffer is announce, but with no mail to one who has blocked the sender. They read of it with their next turn.
func (r *request) announceOffer(t *table, text string) {
	r.note(t, text)
	for seat, m := range r.people(t) {
		if t.plays(seat) && !m.blocks(r.from) {
			r.draft(m).show(t)
		}
	}
}

// agree adds a seat to those who want a draw or a takeback, and grants it once all people do.
func (r *request) agree(t *table, seat games.Seat, kind offer) error {
	verb := "agrees."
	if by, _ := t.offerer(kind); by == games.Nobody {
		verb = "offers."
	}
	r.announceOffer(t, r.say(verb+string(kind), seat.Name()))
	*t.agreed(seat, kind) = t.Entries
	for other := range r.people(t) {
		if slices.Contains(t.pending(other), kind) {
			return nil
		}
	}
	by, _ := t.offerer(kind)
	t.withdraw(kind)
	*t.offered(by, kind) = store.Offers{}
	if kind == drawOffer {
		return r.rule(t, t.Status.Ruled(games.Drawn, nil), r.say("draw-agreed"))
	}
	return r.takeBack(t, by)
}

// beforeLastTurn finds the entry that holds the position before a seat's last
// turn. It refuses if going back there would undo something that has been seen.
func (p *post) beforeLastTurn(t *table, seat games.Seat) (int, error) {
	entries := keepIf(p.entriesAfter(t, 0), func(e store.Entry) bool {
		return e.Kind == store.Opening || e.Kind == store.Move && !e.Undone
	})
	for i := len(entries) - 1; i > 0; i-- {
		switch e := entries[i]; {
		case len(e.Dice) > 0 || e.Secret || t.rules.Hidden || reserved(e.Move):
			return 0, p.refuse("takeback-revealed")
		case e.Seat == seat:
			return entries[i-1].Number, nil
		}
	}
	return 0, p.refuse("takeback-nothing")
}

func (p *post) takeBack(t *table, seat games.Seat) error {
	entry, err := p.beforeLastTurn(t, seat)
	if err != nil {
		return err
	}
	p.tx.Undo(t.Number, entry)
	t.fresh = nil // they would not show as undone
	t.Head, t.state = entry, nil
	for i := range t.Seats {
		t.Seats[i].Conditions = nil
	}
	p.note(t, p.say("taken-back", seat.Name()))
	return p.settle(t, p.state(t).Status(), true, p.now)
}
