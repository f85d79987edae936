package host

import (
	"context"
	"fmt"
	"slices"
	"time"

	"turnpost/internal/when"
	"turnpost/store"
)

// gamesAtOnce keeps a tick's transaction from holding up the mail for long.
const gamesAtOnce = 2000

// Polled records that a reading of the whole mailbox began at a time. Clocks
// act only on what fell due before then, since a move may be waiting unread.
func (h *Host) Polled(ctx context.Context, began time.Time) error {
	return h.write(ctx, func(p *post) error {
		server := p.tx.Server()
		if server.Polled.Before(server.Restored) && !began.Before(server.Restored) {
			p.listMissed()
		}
		server.Polled = began
		p.tx.SaveServer(server)
		return nil
	})
}

// GiveBack stops every clock from the last reading of the mailbox until now. It
// is for after a restart, a failure to read, or a jump of the system clock.
func (h *Host) GiveBack(ctx context.Context) error {
	return h.write(ctx, func(p *post) error {
		server := p.tx.Server()
		if server.Polled.After(p.now) {
			p.tx.Rewind(p.now)
			server.Polled = p.now
			p.tx.SaveServer(server)
			return nil
		}
		since := server.Polled
		if since.IsZero() {
			since = server.Created
		}
		p.tx.AddPause(store.Pause{Reason: store.Outage, Since: since, Until: p.now})
		return nil
	})
}

// Tick does whatever has fallen due. Running it again does nothing twice.
func (h *Host) Tick(ctx context.Context) error {
	var due, digests, returning, resends []int64
	var waiting int
	err := h.read(ctx, func(p *post) error {
		polled := when.Earlier(p.tx.Server().Polled, p.now)
		due, digests = append(p.tx.Waking(polled), p.tx.Expired(polled)...), p.tx.DigestsDue(p.now)
		returning, resends = p.tx.Returning(p.now), p.tx.ResendsDue(p.now)
		waiting = p.tx.CountHeld(store.OverLimit, time.Time{})
		return nil
	})
	if err == nil && waiting > 0 {
		err = h.admitWaiting(ctx)
	}
	if err == nil {
		err = h.forEach(ctx, returning, "vacation", (*post).endVacation)
	}
	if err == nil {
		err = h.forEach(ctx, due, "game", (*post).attend)
	}
	if err == nil {
		err = h.forEach(ctx, digests, "digest", (*post).digest)
	}
	if err == nil {
		err = h.forEach(ctx, resends, "member", (*post).resendTurns)
	}
	return err
}

// forEach does some work for many numbers in one post, so that a person gets
// one mail. If that fails, each has a post of its own, and one cannot stop the rest.
func (h *Host) forEach(ctx context.Context, numbers []int64, what string, work func(*post, int64) error) error {
	for batch := range slices.Chunk(numbers, gamesAtOnce) {
		err := h.write(ctx, func(p *post) error {
			for _, number := range batch {
				if err := work(p, number); err != nil {
					return err
				}
			}
			return nil
		})
		for i := 0; err != nil && i < len(batch); i++ {
			failure := h.write(ctx, func(p *post) error { return work(p, batch[i]) })
			if err := h.report(ctx, fmt.Sprint(what, " ", batch[i]), failure); err != nil {
				return err
			}
		}
	}
	return nil
}

// report tells the admins of a fault in our own code. A fault of the database it returns.
func (h *Host) report(ctx context.Context, subject string, fault error) error {
	if fault == nil || store.Unavailable(fault) {
		return fault
	}
	h.log.Error("work failed", "subject", subject, "error", fault)
	return h.alert(ctx, subject, h.say("alert.fault", subject))
}

// alert is alertAdmins in a transaction of its own.
func (h *Host) alert(ctx context.Context, topic, text string) error {
	return h.write(ctx, func(p *post) error {
		p.alertAdmins(topic, text)
		return nil
	})
}

// attend does what is due in one game.
func (p *post) attend(number int64) error {
	t, server := p.table(number), p.tx.Server()
	if t.inviting() {
		return p.expire(t)
	}
	for seat, m := range p.people(t) {
		if s := &t.Seats[seat]; !s.Wake.IsZero() && !s.Wake.After(p.now) {
			if err := p.attendSeat(t, seat, m, server); err != nil {
				return err
			}
		}
	}
	return nil
}

// expire ends an invitation whose time is up. Those who accepted play, if they are enough.
func (p *post) expire(t *table) error {
	present := keepIf(t.Seats, func(s store.Seat) bool { return !s.Invited })
	if !p.enough(t, len(present)) {
		p.callOff(t, p.say("expired", figure(t.Number), p.length(invitationLife)))
		return nil
	}
	return p.beginWith(t, present)
}

// digest gathers a member's day into one mail.
func (p *post) digest(id int64) error {
	m := p.member(id)
	m.DigestDue = when.Next(m.DigestAt, p.now, m.zone())
	tables := append(keepIf(p.runningTables(m), func(t *table) bool { return t.owes(m) }), p.tablesOf(p.tx.UntoldGamesOf(id))...)
	for _, t := range tables {
		d := p.draft(m)
		d.digest = true
		d.show(t)
	}
	return nil
}

// Tidy forgets what is no longer needed.
func (h *Host) Tidy(ctx context.Context) error {
	return h.write(ctx, func(p *post) error {
		p.tx.PruneTokens(p.now.Add(-tokenLife))
		for _, reason := range confirmable {
			p.tx.PruneHeld(reason, p.now.Add(-holdLife))
		}
		p.tx.PruneHeld(store.SetAside, p.now.Add(-tokenLife))
		p.tx.PruneHeld(store.Missed, p.now.Add(-tokenLife))
		p.tx.PruneSends(p.now.Add(-2 * when.Day))
		p.tidyOutbox()
		p.tx.PruneAlerts(p.now.Add(-2 * when.Day))
		return nil
	})
}
