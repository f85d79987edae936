package host

import (
	"context"
	"encoding/json"
	"fmt"
	"log/slog"
	"math"
	"time"

	"turnpost/internal/when"
	"turnpost/store"
)

const (
	// Copies of the latest mails are kept, since a provider may bounce what it
	// has just taken. So few cost the same disk however many moves are made.
	mostCopies = 500
	copyLife   = 2 * when.Day
	// shortShare is the share of the day's quota, in percent, below which the admins are told.
	shortShare = 30
)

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
	if err := h.reviewStoppage(ctx); err != nil {
		return nil, err
	}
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

// sendable also reports whether the day's quota is running short.
func (p *post) sendable(most int) (rows []store.Outgoing, short bool) {
	limits, waiting := p.config.Limits, p.tx.Queued()
	if limits.SendsPerMinute > 0 {
		most = min(most, limits.SendsPerMinute-p.tx.Sends(p.now.Add(-time.Minute)))
	}
	left := math.MaxInt
	if limits.SendsPerDay > 0 {
		left = limits.SendsPerDay - p.tx.Sends(p.now.Add(-when.Day))
	}
	share := func(percent int) int { return limits.SendsPerDay * percent / 100 }
	switch stoppage := p.tx.Server().Stoppage; {
	case min(most, left, waiting) <= 0, stoppage.Until.After(p.now):
		return nil, false
	case !stoppage.Until.IsZero():
		return p.tx.Probe(p.now), false
	case waiting <= most && left-waiting >= share(ranks[len(ranks)-1].reserve):
		return p.tx.Due(p.now, most), false
	}
	for _, rank := range ranks {
		if room := min(most, left-share(rank.reserve)) - len(rows); room > 0 {
			rows = append(rows, p.tx.DueAt(rank.priority, p.now, room)...)
		}
	}
	return rows, left-waiting < share(shortShare)
}

// Sent records what became of the parcels that were tried, given in the order of trying. Clocks start here.
func (h *Host) Sent(ctx context.Context, parcels []*Parcel) error {
	tried := keepIf(parcels, func(parcel *Parcel) bool { return parcel.Tried })
	return h.write(ctx, func(p *post) error {
		taken, lastGone := 0, -1
		for i, parcel := range tried {
			if parcel.Err != nil {
				continue
			}
			taken++
			if p.left(parcel.row) {
				lastGone = i
			}
		}
		if taken > 0 {
			p.tx.CountSends(p.now, taken)
			p.tx.PruneCopies(p.now.Add(-copyLife), mostCopies)
		}
		flowing := lastGone >= 0 && p.accepted()
		var failures []failure
		for i, parcel := range tried {
			if parcel.Err != nil {
				failures = append(failures, parcel.failure(flowing && i < lastGone))
			}
		}
		p.notSent(failures)
		return nil
	})
}

// left records that a mail has left, and reports whether that is news. Its bounce may have come first.
func (p *post) left(row store.Outgoing) bool {
	found := p.tx.MoveToCopies(row, p.now)
	if found {
		p.startClocks(row)
	}
	return found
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

// tidyOutbox drops old copies, and sees to it that a club which always uses half its quota still sends welcomes.
func (p *post) tidyOutbox() {
	p.tx.PruneCopies(p.now.Add(-copyLife), mostCopies)
	p.tx.Promote(store.Welcoming, store.Helpful, p.now.Add(-2*when.Day))
}
