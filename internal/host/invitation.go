package host

import (
	"crypto/rand"
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"
	"time"

	"turnpost/games"
	"turnpost/internal/when"
	"turnpost/store"
)

const (
	invitationLife = 14 * when.Day
	longestPhrase  = 200 // characters
)

// plan numbers a game, or all the games of a match, and seals the dice of each.
func (p *post) plan(prop *proposal, seats []store.Seat, round int) *table {
	var first *table
	for i := range max(prop.terms.Games, 1) {
		t := &table{rules: prop.rules, Game: store.Game{
			Number: p.tx.NextGameNumber(), Kind: prop.rules.Name, Phase: store.Planned, Round: round + i,
			Event: prop.event, Private: prop.private, Created: p.now, Terms: prop.terms,
		}}
		t.Proof = games.Proof{Number: t.Number, Secrets: []games.Secret{games.NewSecret(p.secret(t.Number), 0)}}
		if p.tables[t.Number] = t; i == 0 {
			first, t.Phase, t.Seats, t.Expires = t, store.Inviting, seats, p.now.Add(invitationLife)
		}
		if prop.terms.Games > 1 {
			t.Series = first.Number
			p.saveTable(t)
		}
	}
	return first
}

func randomSecret(int64) []byte {
	secret := make([]byte, 32)
	rand.Read(secret)
	return secret
}

func (t *table) hasOpenSeat() bool {
	return t.Phase == store.Inviting && len(t.Seats) < t.Terms.Players
}

func (t *table) invited() (seats []games.Seat) {
	for seat := range t.seats() {
		if t.Seats[seat].Invited {
			seats = append(seats, seat)
		}
	}
	return seats
}

func (p *post) beginIfReady(t *table) error {
	if t.hasOpenSeat() || len(t.invited()) > 0 {
		p.saveTable(t)
		return nil
	}
	return p.beginMatch(t)
}

// begin starts a game whose seats are settled.
func (p *post) begin(t *table) error {
	setup := games.Setup{
		Players: len(t.Seats), First: t.first(), Settings: t.Terms.Settings, Round: t.Round,
		Tournament: t.tournament(), Carried: t.carried(), Files: p.config.Files(),
	}
	for i := range t.Seats {
		s := &t.Seats[i]
		if s.Addition != "" {
			t.Proof.Additions = append(t.Proof.Additions, s.Addition)
		}
		s.Addition, s.Invited, s.Bank = "", false, t.Terms.Bank
	}
	dice := t.Proof.Dice(0)
	state, notes, err := t.rules.Start(setup, dice)
	if isRefusal(err) {
		// It was rehearsed, so a scenario's file or the seating has changed since.
		p.callOff(t, p.say("cannot-start", figure(t.Number), err.Error()))
		return nil
	} else if err != nil {
		return fmt.Errorf("start game %d: %w", t.Number, err)
	}
	t.state, t.Phase, t.Started, t.Expires = state, store.Running, p.now, time.Time{}
	p.addState(t, store.Entry{Kind: store.Opening, Seat: games.Nobody, Dice: dice.Drawn(), Notes: notes})
	for _, m := range p.people(t) {
		p.draft(m).show(t)
	}
	err = p.settle(t, state.Status(), true, p.now)
	for seat, m := range p.people(t) {
		// Somebody who left the club during an earlier game of the match would be waited for in vain.
		if gone := m.Standing == store.Stopped || m.Standing == store.Forgotten; gone && err == nil && t.Phase == store.Running {
			err = p.playFor(t, seat, games.Resign, "")
		}
	}
	p.saveTable(t)
	return err
}

func (t *table) tournament() bool { return t.Series != 0 || t.Event != 0 }

func (t *table) carried() []string {
	carried := each(t.Seats, func(s store.Seat) string { return s.Carried })
	if strings.Join(carried, "") == "" {
		return nil
	}
	return carried
}

// addition turns a mail's Message-ID into a player's addition to the dice. All
// players see it, and a Message-ID tells where its writer's mail is kept, so it is hashed.
func addition(messageID string) string {
	if messageID == "" {
		return ""
	}
	return fmt.Sprintf("%x", sha256.Sum256([]byte(messageID)))
}

func (r *request) acceptInvitation(t *table, seat games.Seat, o order) error {
	added := addition(r.mail.ID)
	if _, phrase, given := strings.Cut(o.rest(), "="); given && strings.TrimSpace(phrase) != "" {
		if added = strings.TrimSpace(phrase); len([]rune(added)) > longestPhrase {
			return r.refuse("phrase-too-long", figure(longestPhrase))
		}
	}
	t.Seats[seat].Invited, t.Seats[seat].Addition = false, added
	err := r.beginIfReady(t)
	r.enter(t)
	return err
}

// leaveInvitation takes a member out of a game that has not begun. It goes on
// without them if it can, but not without the one who proposed it.
func (p *post) leaveInvitation(t *table, m *member) error {
	seat, number := t.seatOf(m), figure(t.Number)
	players := t.Terms.Players
	if t.Seats[seat].Invited {
		players--
	}
	switch {
	case seat == 0:
		p.callOff(t, p.say("withdrawn", m.Name, number))
		return nil
	case !p.enough(t, players):
		p.callOff(t, p.say("declined", m.Name, number))
		return nil
	}
	t.Seats, t.Terms.Players = slices.Delete(t.Seats, int(seat), int(seat)+1), players
	p.draft(m).tell(t, p.say("left-invitation", number))
	proposer := p.draft(p.member(t.Seats[0].Member))
	proposer.tell(t, p.say("declined-one", m.Name, number))
	proposer.show(t)
	return p.beginIfReady(t)
}

// enough reports whether a game can go ahead with fewer players than were asked.
func (p *post) enough(t *table, players int) bool {
	return players >= 2 && p.rehearse(t.rules, t.Terms, players) == nil
}

// callOff cancels a game that has not begun, with the rest of its match.
func (p *post) callOff(t *table, why string) {
	for _, m := range p.people(t) {
		p.draft(m).tell(t, why)
	}
	for _, game := range p.series(t) {
		if !game.begun() {
			game.Phase, game.Expires, game.Ended = store.Cancelled, time.Time{}, p.now
			p.saveTable(game)
		}
	}
}

func (t *table) inviting() bool { return t.Phase == store.Inviting }

func (r *request) cancel(order) error {
	t, _, err := r.act((*table).inviting)
	switch {
	case err != nil:
		return err
	case t.Phase == store.Running:
		return r.refuse("cancel-running", figure(t.Number))
	case !t.inviting():
		return r.notRunning(t)
	}
	return r.leaveInvitation(t, r.from)
}

// startEarly begins a game with those who have accepted.
func (r *request) startEarly(order) error {
	t, seat, err := r.act((*table).inviting)
	if err != nil {
		return err
	}
	if !t.inviting() || seat != 0 {
		return r.refuse("start-not-yours")
	}
	present := keepIf(t.Seats, func(s store.Seat) bool { return !s.Invited })
	if err := r.rehearse(t.rules, t.Terms, len(present)); err != nil {
		return err
	}
	err = r.beginWith(t, present)
	r.enter(t)
	return err
}

func (p *post) beginWith(t *table, present []store.Seat) error {
	for _, absent := range t.invited() {
		p.draft(p.member(t.Seats[absent].Member)).tell(t, p.say("started-without", figure(t.Number)))
	}
	t.Seats, t.Terms.Players = present, len(present)
	return p.beginMatch(t)
}
