package host

import (
	"slices"

	"turnpost/internal/when"
	"turnpost/mail"
	"turnpost/store"
)

// bounce acts on a report that a mail of ours did not arrive. It counts only if it names one.
func (p *post) bounce(report *mail.Message) {
	for _, text := range report.Tokens {
		if token, ours := p.tx.Token(text); ours {
			// The address that failed may be one to which the reader's is forwarded.
			p.undelivered(token.Address, report.Permanent, slices.ContainsFunc(token.Shown, func(s store.Shown) bool { return s.Owed }))
			return
		}
	}
}

// undelivered stops mail to an address that does not exist, and the clocks of
// anyone who may not know that it is their turn.
func (p *post) undelivered(address string, permanent, turn bool) {
	p.log.Warn("a mail was not delivered", "to", address, "permanent", permanent)
	m := p.memberAt(address)
	if m == nil || m.Standing == store.Dead || m.Standing == store.Stopped || !permanent && (!turn || m.Unreached) {
		return
	}
	stranger := m.Standing == store.Stranger
	if permanent {
		m.Standing = store.Dead
		for _, t := range keepIf(p.openTables(m), (*table).inviting) {
			p.draft(p.member(t.Seats[0].Member)).tell(t, p.say("bounce.invitation", m.Name))
			p.tx.Fail(p.leaveInvitation(t, m))
		}
	}
	if stranger {
		return // a slip of the inviter's, which is no matter for the admins
	}
	p.loseTouch(m)
	p.tellOpponents(m, func(t *table, _ *member) string { return p.say("bounce.opponent", m.Name, figure(t.Number)) })
	alert := p.say("alert.bounce", m.Name, m.Address)
	if permanent {
		alert = p.say("alert.dead", m.Name, m.Address, m.Handle)
	}
	p.alertAdmins("bounce "+m.Address, alert)
}

// loseTouch stops a member's clocks until we hear from them.
func (p *post) loseTouch(m *member) {
	if !m.Unreached {
		m.Unreached = true
		p.tx.AddPause(store.Pause{Member: m.ID, Reason: store.Unreached, Since: p.now, Until: when.Never})
	}
}

// reached undoes a bounce. Each turn that waits is sent again, with its whole time.
func (p *post) reached(m *member) {
	if m.Standing == store.Dead {
		m.Standing = store.Active
	}
	if !m.Unreached {
		return
	}
	m.Unreached = false
	p.tx.EndPauses(m.ID, 0, store.Unreached, p.now)
	for _, t := range p.runningTables(m) {
		if t.owes(m) {
			t.Seats[t.seatOf(m)].RestartClock()
			p.draft(m).show(t)
		}
	}
}
