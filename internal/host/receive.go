package host

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"runtime/debug"
	"slices"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"turnpost/internal/config"
	"turnpost/internal/when"
	"turnpost/mail"
	"turnpost/store"
)

// tokenLife is how long a reply to one of our mails is believed.
const tokenLife = 60 * when.Day

// arrived is a mail that has been read, and is yet to be handled.
type arrived struct {
	mail.Arrival
	message *mail.Message
	vouched bool
	seal    string // if set, the sender is vouched for only the first time that it is seen
	missed  bool   // it came before the database was restored from a backup
	fault   error  // of our own, in reading it
}

// Receive handles mails and saves the cursor after them, all in one commit. A
// mail that was handled before changes nothing. The cursor may be nil.
func (h *Host) Receive(ctx context.Context, batch []mail.Arrival, next *mail.Cursor) error {
	all, err := h.readBatch(ctx, batch, next != nil)
	if err != nil {
		return err
	}
	return h.store.Write(ctx, func(tx *store.Tx) error {
		restored := tx.Server().Restored
		for _, a := range all {
			a.missed = a.Received.Before(restored)
			h.handleOnce(tx, a)
		}
		if next != nil {
			tx.SaveCursor(store.Cursor(*next))
		}
		return nil
	})
}

// Cursor returns how far a folder has been handled.
func (h *Host) Cursor(ctx context.Context, folder string) (cursor mail.Cursor, err error) {
	err = h.store.Read(ctx, func(tx *store.Tx) error {
		cursor = mail.Cursor(tx.Cursor(folder))
		return nil
	})
	return cursor, err
}

// readBatch reads several mails at once, so that a slow answer from DNS for one
// delays the others less. It keeps their order. In a mailbox, what is no mail is passed over.
func (h *Host) readBatch(ctx context.Context, batch []mail.Arrival, inMailbox bool) ([]*arrived, error) {
	const atOnce = 4
	var readers errgroup.Group
	readers.SetLimit(atOnce)
	all := make([]*arrived, len(batch))
	for i, arrival := range batch {
		readers.Go(func() (err error) {
			if all[i], err = h.readMail(ctx, arrival); errors.Is(err, mail.ErrNotMail) && inMailbox {
				h.log.Warn("skipped something that is no mail", "folder", arrival.Folder, "uid", arrival.UID)
				return nil
			}
			return err
		})
	}
	err := readers.Wait()
	return keepIf(all, func(a *arrived) bool { return a != nil }), err
}

// readMail does all that needs no transaction: parsing, and looking up keys.
func (h *Host) readMail(ctx context.Context, arrival mail.Arrival) (a *arrived, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			a, err = readHeader(arrival, fmt.Errorf("panic: %v\n%s", cause, debug.Stack())), nil
		}
	}()
	a = &arrived{Arrival: arrival}
	if a.message, err = mail.Read(arrival.Open()); err != nil {
		return nil, err
	}
	if a.message.Kind == mail.Person && !arrival.Junk {
		// Without an answer from DNS the sender is asked to confirm, which holds up nobody else.
		verdict, err := h.Verifier.Judge(ctx, arrival.Open(), h.config.Address, arrival.Received)
		a.vouched, a.seal = verdict.Vouched, verdict.Seal
		if err != nil {
			h.log.Warn("could not check a signature", "from", a.message.From, "error", err)
		}
	}
	return a, ctx.Err()
}

// key is the same for a mail that is seen again.
func (a *arrived) key() []byte {
	identity := a.message.From + "\n" + a.message.ID
	if a.message.ID == "" {
		identity = a.message.Digest
	}
	sum := sha256.Sum256([]byte(identity))
	return sum[:16]
}

func (h *Host) handleOnce(tx *store.Tx, a *arrived) {
	// Junk without a token is not marked as seen, since somebody may yet move it to the inbox.
	if a.Junk && !slices.ContainsFunc(a.message.Tokens, func(token string) bool { _, ours := tx.Token(token); return ours }) || !tx.See(a.key()) {
		return
	}
	if a.seal != "" && !tx.See([]byte(a.seal)) {
		a.vouched = false
	}
	fault := a.fault
	if fault == nil {
		fault = tx.Try(func(tx *store.Tx) error { return h.newPost(tx).do(a.handle) })
	}
	if fault != nil && !store.Unavailable(fault) {
		h.setAside(tx, a, fault)
	}
}

func (a *arrived) handle(p *post) error {
	m := a.message
	p.log.Debug("handling a mail", "kind", m.Kind, "from", m.From)
	switch {
	case m.Kind == mail.Bounce:
		return p.bounce(m)
	case m.From == "" || p.isOurs(m.From):
		return nil
	case m.Kind == mail.AutoReply && len(m.Tokens) > 0 && m.Subject == "stop "+mail.Code(m.Tokens[0]):
		// Some programs mark the mail that their Unsubscribe button sends as automatic.
		m.Lines = nil
	case m.Kind != mail.Person:
		return nil
	}
	if a.missed {
		return p.miss(p.prove(a))
	}
	return p.receive(p.prove(a))
}

// prove finds what shows that a mail came from its sender, and which mail of ours it answers.
func (p *post) prove(a *arrived) *incoming {
	m := a.message
	in := &incoming{
		From: p.writer(m.From), FromName: m.FromName, ID: m.ID, Subject: m.Subject, Attachments: m.Attachments,
		Unreadable: m.Refusal, Date: m.Date, Received: when.Earlier(a.Received, p.now), Outdated: len(m.Tokens) > 0,
	}
	for _, text := range m.Tokens {
		token, ours := p.tx.Token(text)
		if !ours {
			continue
		}
		m.DropEcho(token.Echo)
		alive := in.Received.Sub(token.Issued) <= tokenLife
		in.Stray = token.Address != in.From && !p.speaksFor(m.From, token, a.vouched)
		if in.Stray {
			if in.Original == nil && alive && p.memberAt(token.Address) != nil {
				in.Original = &original{token.Address, token.Shown}
			}
			continue
		}
		in.From, in.Shown, in.Outdated, in.Original = token.Address, token.Shown, false, nil
		if alive {
			in.Proof, in.Confirms = byToken, token.Held
		}
		break
	}
	p.takeText(in, m)
	// One who only has our question about their address may answer that, and is vouched for in nothing else.
	if a.vouched && p.heldMail(in.Confirms).Via != m.From {
		in.Proof = bySender
	}
	// Of a reply that has lost all its tokens, only the date tells which turn it was for.
	if m.Reply && len(m.Tokens) == 0 && !m.Date.IsZero() {
		in.Written = m.Date.Add(clockSkew)
	}
	return in
}

// clockSkew allows for a sender's clock that is slow.
const clockSkew = 2 * time.Minute

// receive takes a person's mail from the question of who sent it to its commands.
func (p *post) receive(in *incoming) error {
	r := p.newRequest(in, p.addressee(in.From))
	if !r.from.known() {
		if answered, err := r.otherAddress(); answered {
			return err
		}
	}
	if in.Proof == unproven {
		return r.question()
	}
	if held, ok := r.confirmed(); ok && held.Reason == store.Moving && r.from.ID == 0 {
		if orders := r.read().orders; len(orders) == 1 && orders[0].command != nil && orders[0].command.name == "confirm" {
			return r.carryOut()
		}
	}
	if !p.admitted(r.from) {
		in.Proof = unproven // so that the answer is within the same limits
		return r.question()
	}
	p.greet(r.from, in)
	if p.tx.CountHeldFrom(in.From, store.OverLimit, time.Time{}) > 0 || !p.withinLimit(r.from) {
		_, err := p.hold(in, store.OverLimit)
		return err
	}
	return r.carryOut()
}

func (p *post) withinLimit(m *member) bool {
	return m.Mails.Take(p.now, time.Hour, p.config.Limits.MailsPerSenderPerHour)
}

func (p *post) admitted(m *member) bool {
	return m.ID != 0 || p.config.Membership == config.Open || p.config.IsAdmin(m.Address)
}

// greet learns what a proven mail says about its sender, who becomes a member if they are new.
func (p *post) greet(m *member, in *incoming) {
	if name := usableName(in.FromName); name != "" && !m.NameChosen && !m.known() {
		m.Name = name
	}
	if m.Zone == "" && !in.Date.IsZero() {
		m.Zone = when.Guess(in.Date)
	}
	if !m.known() {
		p.enrol(m, store.Active)
		m.Standing = store.Active
		p.answerTo(m, in).welcome = true
		// A stranger was sent only the first of their invitations.
		if open := p.openTables(m); len(open) > 1 {
			p.catchUp(m)
		}
	}
	if in.ID != "" && !strings.ContainsAny(in.ID, "\r\n") {
		m.LastMail = clipped(in.ID, longestPhrase)
	}
	p.tx.ForgetBounce(m.ID)
	if m.Standing == store.Dead || m.Unreached {
		p.answerTo(m, in)
		p.reached(m)
	}
}

// admitWaiting handles the mail that waited for its sender's next hour.
func (h *Host) admitWaiting(ctx context.Context) error {
	return h.store.Write(ctx, func(tx *store.Tx) error {
		for _, held := range tx.HeldFor(store.OverLimit) {
			fault := tx.Try(func(tx *store.Tx) error { return h.newPost(tx).do(func(p *post) error { return p.admit(held) }) })
			if fault != nil && !store.Unavailable(fault) {
				tx.Release(held.ID)
				h.shelve(tx, held.Address, true, held.Body, fault)
			}
		}
		return nil
	})
}

func (p *post) admit(held store.Held) error {
	var in incoming
	if err := json.Unmarshal(held.Body, &in); err != nil {
		return err
	}
	from := p.addressee(in.From)
	if from.ID != 0 && !p.withinLimit(from) {
		return nil
	}
	if p.tx.Release(held.ID); from.ID == 0 {
		return nil // they have moved or been forgotten since
	}
	return p.newRequest(&in, from).carryOut()
}
