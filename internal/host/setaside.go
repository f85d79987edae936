package host

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"io"
	"strings"

	"turnpost/mail"
	"turnpost/store"
	"turnpost/templates"
)

// mostKept is how much of a mail that is set aside goes into the database. What
// was typed comes first, and the whole is still in the mailbox.
const mostKept = 4 << 20

// shelved is a mail that is set aside, as it is stored: Raw if it failed on
// arrival, or else in the form in which it had been held.
type shelved struct {
	incoming
	Raw     []byte `json:"raw,omitempty"`
	Vouched bool   `json:"vouched,omitempty"`
}

func head(arrival mail.Arrival) []byte {
	data, _ := io.ReadAll(io.LimitReader(arrival.Open(), mostKept)) // whatever can be read is kept
	return data
}

// readHeader reads as little of a dangerous mail as tells who sent it.
func readHeader(arrival mail.Arrival, fault error) (a *arrived) {
	raw := head(arrival)
	a = &arrived{Arrival: arrival, fault: fault, message: &mail.Message{Digest: fmt.Sprintf("%x", sha256.Sum256(raw))}}
	defer func() { _ = recover() }() // then the sender stays unknown
	header, _, _ := bytes.Cut(bytes.ReplaceAll(raw, []byte("\r\n"), []byte("\n")), []byte("\n\n"))
	if message, err := mail.Read(bytes.NewReader(append(header, "\n\n"...))); err == nil {
		message.Digest, a.message = a.message.Digest, message
	}
	return a
}

// SetAside keeps a mail unread, for an admin to have tried again, and saves the cursor after it.
func (h *Host) SetAside(ctx context.Context, arrival mail.Arrival, why error) error {
	a := readHeader(arrival, why)
	return h.store.Write(ctx, func(tx *store.Tx) error {
		h.handleOnce(tx, a)
		tx.SaveCursor(store.Cursor(arrival.Cursor))
		return nil
	})
}

func (h *Host) setAside(tx *store.Tx, a *arrived, fault error) {
	proven := a.vouched
	for _, text := range a.message.Tokens {
		token, ours := tx.Token(text)
		proven = proven || ours && token.Address == a.message.From
	}
	body, err := json.Marshal(shelved{incoming: incoming{Received: a.Received}, Raw: head(a.Arrival), Vouched: a.vouched})
	tx.Fail(err)
	h.shelve(tx, a.message.From, proven && a.message.Kind == mail.Person, body, fault)
}

// shelve stores a mail that made the code fail, and tells the admins. A proven
// sender is told too, and their clocks stop, since it may have held a move.
func (h *Host) shelve(tx *store.Tx, from string, proven bool, body []byte, fault error) {
	summary, _, _ := strings.Cut(fault.Error(), "\n")
	id := tx.Hold(store.Held{Address: from, Reason: store.SetAside, At: h.Now(), Summary: summary, Body: body})
	h.log.Error("set a mail aside", "number", id, "from", from, "error", fault)
	err := tx.Try(func(tx *store.Tx) error {
		return h.newPost(tx).do(func(p *post) error {
			p.alertAdmins("set aside from "+from, p.say("alert.set-aside", from, figure(id)))
			if m := p.memberAt(from); proven && m != nil {
				p.loseTouch(m)
				p.draft(m).page.Add(templates.Paragraph, p.say("set-aside"))
			}
			return nil
		})
	})
	if err != nil {
		h.log.Error("could not tell of a mail set aside", "number", id, "error", err)
	}
}

// Retry handles a mail that was set aside. If that fails again, it stays set aside.
func (h *Host) Retry(ctx context.Context, number int64) error {
	return h.write(ctx, func(p *post) error { return p.retryShelved(number) })
}

func (r *request) retry(o order) error {
	if err := r.asAdmin(); err != nil {
		return err
	}
	number := gameNumber(o.args[0])
	err := r.tx.Try(func(tx *store.Tx) error {
		return r.newPost(tx).do(func(p *post) error { return p.retryShelved(number) })
	})
	switch {
	case err == nil:
		r.tell(r.say("retried", figure(number)))
	case !isRefusal(err) && !store.Unavailable(err):
		r.log.Error("a mail set aside failed again", "number", number, "error", err)
		return r.refuse("retry-failed", figure(number))
	}
	return err
}

func (p *post) retryShelved(number int64) error {
	kept, err := p.shelved(number)
	if err != nil {
		return err
	}
	if p.tx.Release(number); kept.Raw == nil {
		return p.receive(&kept.incoming)
	}
	message, err := mail.Read(bytes.NewReader(kept.Raw))
	if err != nil {
		return err
	}
	return (&arrived{Arrival: mail.Arrival{Received: kept.Received}, message: message, vouched: kept.Vouched}).handle(p)
}
