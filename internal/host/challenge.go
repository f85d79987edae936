package host

import (
	"reflect"
	"slices"

	"turnpost/games"
	"turnpost/internal/config"
	"turnpost/internal/when"
	"turnpost/store"
)

// mostOpenGames is how many games a member may be in and still propose another.
const mostOpenGames = 1000

func (r *request) newGame(o order) error { return r.challenge(o, 0, false) }

func (r *request) newMatch(o order) error { return r.challenge(o, defaultMatch, false) }

func (r *request) seek(o order) error { return r.challenge(o, 0, true) }

// challenge invites the players named, and with open leaves seats for anyone.
func (r *request) challenge(o order, matchGames int, open bool) error {
	r.lost = true // until there is a game, so that "resign" on the next line cannot reach another
	prop, err := r.propose(o.args)
	if err != nil {
		return err
	}
	if prop.terms.Games == 0 {
		prop.terms.Games = matchGames
	}
	party, err := r.party(prop, open)
	if err != nil {
		return err
	}
	first, err := r.starter(prop, party)
	if err != nil {
		return err
	}
	if waiting := r.matchingSeek(prop); waiting != nil && len(party) == 1 && first == games.Nobody {
		return r.takeOpenSeat(waiting)
	}
	return r.invite(prop, party, first, 1)
}

// party finds who is to play, with the sender first and nil for each bot, and settles the number of seats.
func (r *request) party(prop *proposal, open bool) (party []*member, err error) {
	party = []*member{r.from}
	for _, word := range prop.players {
		var m *member
		if games.Fold(word) != "bot" {
			if m, err = r.person(word); err != nil {
				return nil, err
			}
		}
		if m == nil || !slices.ContainsFunc(party, func(other *member) bool { return other != nil && other.Address == m.Address }) {
			party = append(party, m)
		}
	}
	bots, players := slices.Contains(party, nil), &prop.terms.Players
	switch {
	case *players > 0 && *players < len(party):
		return nil, r.refuse("too-many-named", figure(len(party)), figure(*players))
	case *players > 0:
		err = r.rehearse(prop.rules, prop.terms, *players)
	case open:
		*players, err = r.fewestPlayers(prop, len(party)+1)
	case bots:
		*players, err = r.fewestPlayers(prop, len(party))
	case len(party) == 1 && prop.rules.MinPlayers > 1:
		return nil, r.refuse("nobody-named", prop.rules.Name)
	default:
		*players, err = len(party), r.rehearse(prop.rules, prop.terms, len(party))
	}
	for bots && !open && len(party) < *players {
		party = append(party, nil)
	}
	if err == nil && prop.private && len(party) < *players {
		err = r.refuse("private-seek")
	}
	return party, err
}

// person is whoIs, with "me" for the sender.
func (r *request) person(word string) (*member, error) {
	if games.Fold(word) == "me" {
		return r.from, nil
	}
	return r.whoIs(word)
}

// starter finds the seat that the option "first" names.
func (r *request) starter(prop *proposal, party []*member) (games.Seat, error) {
	word := games.Fold(prop.first)
	if slices.Contains([]string{"", "lot", "random"}, word) {
		return games.Nobody, nil
	}
	named, _ := r.person(prop.first) // the word may yet be a name
	for seat, m := range party {
		if m == nil && word == "bot" || m != nil && (named != nil && m.Address == named.Address || games.Fold(m.Name) == word) {
			return games.Seat(seat), nil
		}
	}
	for seat, m := range party {
		if m != nil && m.ID == 0 && r.freeHandle(m.Address) == word {
			return games.Seat(seat), nil
		}
	}
	return games.Nobody, r.refuse("first-not-playing", quoted(prop.first))
}

// matchingSeek finds somebody else's open seat in just such a game.
func (r *request) matchingSeek(prop *proposal) *table {
	for _, t := range r.seeks() {
		if t.rules == prop.rules && !t.seated(r.from) && t.first() == games.Nobody && reflect.DeepEqual(t.Terms, prop.terms) && r.welcomeAt(t) {
			return t
		}
	}
	return nil
}

// mayInvite refuses a guest whom the sender must not write to. It gives one
// answer for all reasons, so that nobody learns who has blocked them.
func (r *request) mayInvite(guest *member, allowance *store.Tally) error {
	name := guest.Handle
	if guest.ID == 0 {
		name = guest.Address
	}
	switch {
	case guest.ID == 0 && r.config.Membership == config.Closed && !r.config.IsAdmin(r.from.Address):
		return r.refuse("guest-not-member", name)
	case guest.Standing != store.Active && guest.Standing != store.Stranger, guest.blocks(r.from):
		return r.refuse("guest-unavailable", name)
	case guest.ID == 0 && !r.config.IsAdmin(r.from.Address) && !allowance.Take(r.now, when.Day, r.config.Limits.InvitationsPerDay):
		return r.refuse("too-many-invitations", figure(r.config.Limits.InvitationsPerDay))
	}
	return nil
}

// invite opens a game for a party, which starts as soon as all its people have accepted.
func (r *request) invite(prop *proposal, party []*member, first games.Seat, round int) error {
	if len(r.tx.OpenGamesOf(r.from.ID)) >= mostOpenGames {
		return r.refuse("too-many-games", figure(mostOpenGames))
	}
	allowance := r.from.Invitations
	for _, m := range party {
		if m == nil || m == r.from {
			continue
		}
		if err := r.mayInvite(m, &allowance); err != nil {
			return err
		}
	}
	r.from.Invitations = allowance
	seats := make([]store.Seat, len(party))
	for i, m := range party {
		if seats[i].First = games.Seat(i) == first; m == nil {
			seats[i].Bot = prop.level
			continue
		}
		if m.Standing == store.Stranger && m.Approached {
			r.tell(r.say("guest-silent", m.Name))
		}
		r.enrol(m, store.Stranger)
		seats[i].Member, seats[i].Invited = m.ID, m != r.from
	}
	t := r.plan(prop, seats, round)
	for _, m := range r.people(t) {
		r.draft(m).show(t)
	}
	err := r.beginIfReady(t)
	r.enter(t)
	return err
}

func (r *request) rematch(order) error {
	old, seat, err := r.act(func(t *table) bool { return t.Phase == store.Over })
	if err != nil {
		return err
	}
	if old.Phase != store.Over || !r.matchScore(old).over {
		return r.refuse("rematch-early", figure(old.Number))
	}
	// When both ask for a rematch, the second asking accepts the first.
	for _, t := range r.openTables(r.from) {
		if t.Number < old.Number || t.Kind != old.Kind || t.Event != 0 || !slices.Equal(r.sortedHandles(t), r.sortedHandles(old)) {
			continue
		}
		if own := t.seatOf(r.from); slices.Contains(t.pending(own), invitation) {
			return r.acceptInvitation(t, own, order{})
		}
		return r.refuse("rematch-exists", figure(t.Number))
	}
	prop := &proposal{rules: old.rules, terms: old.Terms, private: old.Private}
	prop.terms.Players = len(old.Seats)
	var party []*member
	for i := range old.seats() {
		s := old.Seats[(seat+i)%old.seats()]
		party, prop.level = append(party, r.member(s.Member)), max(prop.level, s.Bot)
	}
	first, round := r.nextFirst(old), old.Round+1
	if first != games.Nobody {
		first = (first - seat + old.seats()) % old.seats()
	}
	if old.Series != 0 {
		round = 1
	}
	return r.invite(prop, party, first, round)
}

func (p *post) sortedHandles(t *table) []string { return slices.Sorted(slices.Values(p.handles(t))) }
