package host

import (
	"time"

	"turnpost/internal/when"
	"turnpost/store"
)

// mostResends is how often a turn that bounces is sent again, a day apart.
const mostResends = 4

// writeOff stops mail to an address that does not exist, and its owner's clocks.
func (p *post) writeOff(address, words string) {
	p.log.Warn("an address does not exist", "to", address, "why", words)
	m := p.memberAt(address)
	if m == nil || m.Standing == store.Dead || m.Standing == store.Stopped {
		return
	}
	stranger := m.Standing == store.Stranger
	m.Standing = store.Dead
	for _, t := range p.tellInviters(m) {
		p.tx.Fail(p.leaveInvitation(t, m))
	}
	if stranger {
		return // a slip of the inviter's, which is no matter for the admins
	}
	p.tx.SaveBounce(store.Bounce{Member: m.ID, Words: words})
	p.loseTouch(m)
	p.tellOfBounce(m)
	p.alertAdmins("dead "+m.Address, p.say("alert.dead", m.Name, m.Address, m.Handle)+" "+p.say("alert.words", plain(words)))
}

// undelivered deals with a mail that did not reach an address which, for all we know, exists.
// If it was a turn, its reader's clocks stop until it is sent again.
func (p *post) undelivered(address, words string, turn bool) {
	p.log.Warn("a mail was not delivered", "to", address, "why", words)
	m := p.memberAt(address)
	if m != nil && m.Standing == store.Stranger {
		p.tellInviters(m)
	}
	if m == nil || m.Standing != store.Active || !turn || m.Unreached {
		return
	}
	p.loseTouch(m)
	bounce := p.tx.Bounce(m.ID)
	bounce.Words, bounce.Due = words, p.now.Add(when.Day)
	switch said := p.say("alert.words", plain(words)); {
	case bounce.Resends == 0:
		p.tellOfBounce(m)
		p.alertAdmins("bounce "+m.Address, p.say("alert.bounce", m.Name, m.Address)+" "+said)
	case bounce.Resends >= mostResends:
		bounce.Due = time.Time{}
		p.alertAdmins("gave up on "+m.Address, p.say("alert.gave-up", m.Name, m.Address, m.Handle)+" "+said)
	}
	p.tx.SaveBounce(bounce)
}

// tellInviters says that a member's invitations did not arrive, and returns their games.
func (p *post) tellInviters(m *member) []*table {
	tables := keepIf(p.openTables(m), (*table).inviting)
	for _, t := range tables {
		p.draft(p.member(t.Seats[0].Member)).tell(t, p.say("bounce.invitation", m.Name))
	}
	return tables
}

func (p *post) tellOfBounce(m *member) {
	p.tellOpponents(m, func(t *table, _ *member) string { return p.say("bounce.opponent", m.Name, figure(t.Number)) })
}

// resendTurns tries a member again, a day after their turn bounced. If nothing comes back, it has arrived.
func (p *post) resendTurns(id int64) error {
	bounce := p.tx.Bounce(id)
	bounce.Resends, bounce.Due = bounce.Resends+1, time.Time{}
	if m := p.member(id); m.Standing == store.Active {
		p.reached(m)
	}
	p.tx.SaveBounce(bounce)
	return nil
}

// tryAllAgain is tryAgain for everybody whose mail bounced, and returns how many they are.
func (p *post) tryAllAgain() int {
	bounced := p.tx.Bounced()
	for _, id := range bounced {
		p.tryAgain(p.member(id))
	}
	return len(bounced)
}

// tryAgain undoes a bounce on an admin's word.
func (p *post) tryAgain(m *member) {
	// Only somebody who had never answered is written off without a stop to their clocks. They may be invited again.
	if m.Standing == store.Dead && !m.Unreached {
		m.Standing, m.Approached = store.Stranger, false
	}
	p.reached(m)
}

// loseTouch stops a member's clocks.
func (p *post) loseTouch(m *member) {
	if !m.Unreached {
		m.Unreached = true
		p.tx.AddPause(store.Pause{Member: m.ID, Reason: store.Unreached, Since: p.now, Until: when.Never})
	}
}

// regainTouch lets them run on.
func (p *post) regainTouch(m *member) {
	m.Unreached = false
	p.tx.EndPauses(m.ID, 0, store.Unreached, p.now)
	p.rouseAll(m)
}

// reached undoes a bounce. Each turn that waits is sent again, with its whole time.
func (p *post) reached(m *member) {
	p.tx.ForgetBounce(m.ID)
	if m.Standing == store.Dead {
		m.Standing = store.Active
	}
	if !m.Unreached {
		return
	}
	p.regainTouch(m)
	for _, t := range p.runningTables(m) {
		if t.owes(m) {
			t.Seats[t.seatOf(m)].RestartClock()
			p.draft(m).show(t)
		}
	}
}
