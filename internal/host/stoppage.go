package host

import (
	"context"
	"time"

	"turnpost/internal/when"
	"turnpost/mail"
	"turnpost/store"
)

// A stoppage is trouble with the outgoing server, or with our account there.
// The outbox holds, nobody loses on time, and one mail at a time is tried until
// one gets through. The time is then given back to everybody, since players'
// mail may not have been reaching our provider either.

const (
	// The wait between tries is half of the stoppage so far, within these bounds.
	shortestWait = 3 * time.Second
	longestWait  = 30 * time.Minute
	// bounceWait is how long our own provider may take to bounce a mail.
	bounceWait = 15 * time.Second
)

// stop begins or prolongs a stoppage, which lasts until a proof.
func (p *post) stop(f failure, since time.Time, proof store.Proof) {
	server := p.tx.Server()
	if server.Unsendable.IsZero() {
		server.Unsendable = since
	}
	length, stoppage := p.now.Sub(server.Unsendable), &server.Stoppage
	stoppage.Fault, stoppage.Words = string(f.fault), f.words
	if stoppage.Proof != store.Acceptance || proof != store.Acceptance {
		stoppage.Proof = store.NoBounce
	}
	// Calling on a server that is down annoys nobody, and the daemon sets that pace.
	if f.fault != mail.ServerDown {
		stoppage.Until = p.now.Add(min(max(length/2, shortestWait), longestWait))
	}
	p.tx.SaveServer(server)
	if f.fault != mail.ServerDown || f.needsOperator || length > staleAfter {
		p.alertAdmins("stoppage "+string(f.fault), p.say("alert.stoppage", plain(f.words), p.advice(f.fault)))
	}
}

func (p *post) advice(fault mail.Fault) string {
	switch fault {
	case mail.ServerDown:
		return p.say("advice.server")
	case mail.OverQuota:
		return p.say("advice.quota")
	default:
		return p.say("advice.account")
	}
}

// accepted notes that the provider has taken a mail, and reports whether that shows mail to be flowing.
func (p *post) accepted() (flowing bool) {
	server := p.tx.Server()
	if server.Stoppage.Proof == store.Acceptance {
		p.resumeSending()
		return true
	}
	server.Stoppage.Proof, server.Stoppage.Until = store.AwaitedBounce, p.now.Add(bounceWait)
	p.tx.SaveServer(server)
	return false
}

func (p *post) resumeSending() {
	p.tx.SettleBlame(p.now)
	if server := p.tx.Server(); !server.Unsendable.IsZero() {
		p.tx.AddPause(store.Pause{Reason: store.Outage, Since: when.Earlier(server.Unsendable, p.now), Until: p.now})
		server.Unsendable, server.Stoppage = time.Time{}, store.Stoppage{}
		p.tx.SaveServer(server)
	}
}

// reviewStoppage ends a stoppage once the mail tried has not bounced, or no mail is left to hold.
func (h *Host) reviewStoppage(ctx context.Context) error {
	over := false
	err := h.read(ctx, func(p *post) error {
		over = p.stoppageIsOver()
		return nil
	})
	if err != nil || !over {
		return err
	}
	return h.write(ctx, func(p *post) error {
		if p.stoppageIsOver() {
			p.resumeSending()
		}
		return nil
	})
}

func (p *post) stoppageIsOver() bool {
	server := p.tx.Server()
	return !server.Unsendable.IsZero() && !server.Stoppage.Until.After(p.now) &&
		(server.Stoppage.Proof == store.AwaitedBounce || p.tx.Queued() == 0)
}
