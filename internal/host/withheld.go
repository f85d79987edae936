package host

import (
	"cmp"
	"context"
	"encoding/json"
	"slices"
	"time"

	"turnpost/internal/when"
	"turnpost/mail"
	"turnpost/store"
	"turnpost/templates"
)

// withheldPatience is how long the mailbox may withhold a mail before people are told.
const withheldPatience = time.Hour

// withheld is what is known of a mail that the mailbox lists, but will not hand
// over. Its address is empty unless the mailbox tells who sent it.
type withheld struct {
	store.Held `json:"-"`

	Place mail.Cursor `json:"place"`
	// It arrived between these times, which are the same if the mailbox tells.
	Earliest time.Time `json:"earliest"`
	Latest   time.Time `json:"latest"`
	Reported bool      `json:"reported"`
}

func (p *post) withheldMails() (all []withheld) {
	for _, held := range p.tx.HeldFor(store.Withheld) {
		w := withheld{Held: held}
		p.tx.Fail(json.Unmarshal(held.Body, &w))
		all = append(all, w)
	}
	return all
}

func (p *post) withheldAt(place mail.Cursor) (withheld, bool) {
	all := p.withheldMails()
	if i := slices.IndexFunc(all, func(w withheld) bool { return w.Place == place }); i >= 0 {
		return all[i], true
	}
	return withheld{}, false
}

// Awaited lists the mails that the mailbox has yet to hand over.
func (h *Host) Awaited(ctx context.Context) (places []mail.Cursor, err error) {
	err = h.read(ctx, func(p *post) error {
		for _, w := range p.withheldMails() {
			places = append(places, w.Place)
		}
		return nil
	})
	return places, err
}

// Withhold notes a failed try for a mail. One that has left the mailbox is
// forgotten, but not before it has been reported.
func (h *Host) Withhold(ctx context.Context, try mail.Withheld) error {
	return h.write(ctx, func(p *post) (err error) {
		w, known := p.withheldAt(try.Cursor)
		switch {
		case !known:
			w = withheld{Held: store.Held{Reason: store.Withheld, At: p.now}, Place: try.Cursor, Earliest: p.tx.Server().Polled, Latest: p.now}
			w.ID = p.tx.Hold(w.Held)
		case try.Gone && w.Reported:
			p.tx.Release(w.ID)
			return nil
		}
		w.Address, w.Summary = cmp.Or(try.From, w.Address), try.Why.Error()
		if !try.Received.IsZero() {
			w.Earliest, w.Latest = when.Earlier(try.Received, w.At), try.Received
		}
		if p.now.Sub(w.At) >= withheldPatience {
			p.reportWithheld(w)
			w.Reported = true
		}
		w.Body, err = json.Marshal(w)
		p.tx.SaveHeld(w.Held)
		return err
	})
}

// reportWithheld tells the sender once, and the admins daily.
func (p *post) reportWithheld(w withheld) {
	if m := p.memberAt(w.Address); m != nil && !w.Reported {
		p.draft(m).page.Add(templates.Paragraph, p.say("withheld", p.timeFor(m, w.Latest)))
	}
	sender := cmp.Or(w.Address, p.say("withheld.sender"))
	p.alertAdmins("withheld from "+w.Address, p.say("alert.withheld", sender, w.Place.Folder, p.length(p.now.Sub(w.At)), w.Summary, figure(w.ID)))
}

// Settle forgets a mail that is withheld no longer.
func (h *Host) Settle(ctx context.Context, place mail.Cursor) error {
	return h.write(ctx, func(p *post) error {
		if w, known := p.withheldAt(place); known {
			p.tx.Release(w.ID)
		}
		return nil
	})
}

// mayBeWithheld reports whether a withheld mail could hold a member's move for a turn that ran between two times.
func (p *post) mayBeWithheld(member int64, opened, due time.Time) bool {
	return slices.ContainsFunc(p.withheldMails(), func(w withheld) bool {
		sender := p.memberAt(w.Address)
		theirs := w.Address == "" || sender != nil && sender.ID == member
		return theirs && !opened.After(w.Latest.Add(clockSkew)) && !w.Earliest.After(due.Add(clockSkew))
	})
}
