package host

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"time"

	"turnpost/internal/when"
	"turnpost/mail"
	"turnpost/store"
)

// retries is how long a mail waits after each temporary refusal. The last wait repeats.
var retries = []time.Duration{10 * time.Second, time.Minute, 5 * time.Minute, 15 * time.Minute, time.Hour, 4 * time.Hour}

// patience is how long a mail is retried before it counts as bounced (RFC 5321, section 4.5.4.1).
const patience = 5 * when.Day

// ranks is the order in which mail leaves when not all of it can. A reserve is
// the share of the day's quota, in percent, that is left to more urgent mail.
var ranks = []struct {
	priority store.Priority
	reserve  int
}{
	{store.Urgent, 0}, {store.Alerting, 0}, {store.Needed, 0}, {store.Helpful, 15}, {store.Courtesy, 30}, {store.Welcoming, 50},
}

// enqueue puts a letter in the outbox.
func (p *post) enqueue(row store.Outgoing, letter queued) (err error) {
	if row.Letter, err = json.Marshal(letter); err != nil {
		return err
	}
	p.tx.Queue(row)
	return nil
}

// Parcel is a mail on its way out.
type Parcel struct {
	row store.Outgoing
	log *slog.Logger
	// Tried is set, with Err if it failed, by whoever tries to send it.
	Tried bool
	Err   error
}

// To returns the recipient.
func (p *Parcel) To() string { return p.row.Address }

// Bytes writes the mail out, the same each time.
func (p *Parcel) Bytes() ([]byte, error) {
	var letter queued
	if err := json.Unmarshal(p.row.Letter, &letter); err != nil {
		return nil, fmt.Errorf("read mail %d in the outbox: %w", p.row.ID, err)
	}
	return letter.drawn(p.log).Bytes()
}

// Outgoing returns up to so many mails that may be sent now, within the provider's limits.
func (h *Host) Outgoing(ctx context.Context, most int) (parcels []*Parcel, err error) {
	short := false
	err = h.read(ctx, func(p *post) error {
		var rows []store.Outgoing
		rows, short = p.sendable(most)
		for _, row := range rows {
			parcels = append(parcels, &Parcel{row: row, log: h.log})
		}
		return nil
	})
	if err == nil && short && len(parcels) > 0 {
		err = h.alert(ctx, "quota", h.say("alert.quota", figure(h.config.Limits.SendsPerDay)))
	}
	return parcels, err
}

// sendable also reports whether the day's quota is holding mail back.
func (p *post) sendable(most int) (rows []store.Outgoing, short bool) {
	limits := p.config.Limits
	if limits.SendsPerMinute > 0 {
		most = min(most, limits.SendsPerMinute-p.tx.Sends(p.now.Add(-time.Minute)))
	}
	if most <= 0 {
		return nil, false
	}
	left := limits.SendsPerDay - p.tx.Sends(p.now.Add(-when.Day))
	if limits.SendsPerDay == 0 || left-p.tx.Queued() >= limits.SendsPerDay*ranks[len(ranks)-1].reserve/100 {
		return p.tx.Due(p.now, most), false
	}
	for _, rank := range ranks {
		if room := min(most, left-limits.SendsPerDay*rank.reserve/100) - len(rows); room > 0 {
			rows = append(rows, p.tx.DueAt(rank.priority, p.now, room)...)
		}
	}
	return rows, left-p.tx.Queued() < limits.SendsPerDay*30/100
}

// Sent records what became of the parcels that were tried. Clocks start here.
func (h *Host) Sent(ctx context.Context, parcels []*Parcel) error {
	return h.write(ctx, func(p *post) error {
		sent, down := 0, false
		for _, parcel := range parcels {
			var failure *mail.SendError
			switch row := parcel.row; {
			case !parcel.Tried:
			case parcel.Err == nil:
				sent++
				p.tx.Dequeue(row.ID)
				p.startClocks(row)
			case errors.As(parcel.Err, &failure) && (failure.Fault == mail.ServerDown || failure.Fault == mail.OverQuota):
				down = true
				row.Failure = failure.Error()
				p.tx.Postpone(row)
			default:
				p.notSent(row, parcel.Err, failure != nil && failure.Fault == mail.Rejected)
			}
		}
		if sent > 0 {
			p.tx.CountSends(p.now, sent)
		}
		p.noteSending(down, sent > 0)
		return nil
	})
}

// startClocks starts the clocks that waited for a mail. An answer that was held
// up, with new dice perhaps, gives its reader the time back instead.
func (p *post) startClocks(row store.Outgoing) {
	const prompt = 5 * time.Second
	late := false
	for _, start := range row.Starts {
		if late = late || start.Running && p.now.Sub(row.Queued) > prompt; !start.Running {
			p.tx.StartClock(start, p.now)
		}
	}
	if !late {
		return
	}
	if m := p.memberAt(row.Address); m != nil {
		p.tx.AddPause(store.Pause{Member: m.ID, Reason: store.Outage, Since: row.Queued, Until: p.now})
	}
}

func (p *post) notSent(row store.Outgoing, err error, final bool) {
	if final || row.Attempts >= len(retries) && p.now.Sub(row.Queued) > patience {
		p.tx.Dequeue(row.ID)
		p.undelivered(row.Address, final, len(row.Starts) > 0)
		return
	}
	row.Due, row.Failure = p.now.Add(retries[min(row.Attempts, len(retries)-1)]), err.Error()
	row.Attempts++
	p.tx.Postpone(row)
}

// noteSending keeps track of the outgoing server. While it is down, players'
// mail may not be reaching our provider either, so that time is given back.
func (p *post) noteSending(down, up bool) {
	switch server := p.tx.Server(); {
	case down && server.Unsendable.IsZero():
		server.Unsendable = p.now
		p.tx.SaveServer(server)
	case !down && !server.Unsendable.IsZero() && (up || p.tx.Queued() == 0):
		p.tx.AddPause(store.Pause{Reason: store.Outage, Since: server.Unsendable, Until: p.now})
		server.Unsendable = time.Time{}
		p.tx.SaveServer(server)
	}
}
