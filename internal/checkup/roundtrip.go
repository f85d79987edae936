package checkup

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	netmail "net/mail"
	"slices"
	"strings"
	"time"

	"turnpost/mail"
)

// A probe is a test mail, and what became of it.
type probe struct {
	token   string
	sent    time.Time
	refusal string // how it was turned away, if it was

	back, junk     bool
	took           time.Duration
	id, authservID string
}

func (p *probe) settled() bool { return p.back || p.refusal != "" }

func (p *probe) fate() string { return cmp.Or(p.refusal, "did not come back") }

// A roundTrip sends two probes and handles the inbox until both are settled.
type roundTrip struct {
	Settings
	plain, tagged probe

	cursors map[string]mail.Cursor
	finish  context.CancelFunc
	trouble error // the inbox's last failure
}

func (t *roundTrip) run(ctx context.Context, sender *mail.Sender) error {
	if err := t.send(ctx, sender, &t.plain, t.Address); err != nil {
		return err
	}
	if err := t.send(ctx, sender, &t.tagged, mail.SubAddress(t.Address, t.tagged.token)); err != nil {
		if failure, ok := errors.AsType[*mail.SendError](err); !ok || failure.Fault != mail.Rejected {
			return err
		}
		t.tagged.refusal = "was refused"
	}
	watch, cancel := context.WithTimeout(ctx, t.Wait)
	defer cancel()
	t.finish, t.cursors = cancel, map[string]mail.Cursor{}
	inbox := mail.Inbox{
		Server: t.IMAP, Poll: time.Second, ReadOnly: true,
		Since: t.plain.sent.Add(-time.Hour), // the server's clock may be behind ours
	}
	if err := cmp.Or(inbox.Watch(watch, t), ctx.Err()); err != nil {
		return err
	}
	switch {
	case t.plain.back:
		return nil
	case t.plain.refusal != "":
		return fmt.Errorf("a test mail to %s %s; check the address", t.Address, t.plain.refusal)
	case t.trouble != nil:
		return t.trouble
	}
	return fmt.Errorf("a test mail to %s did not reach the mailbox of %s within %s; check that both are one account", t.Address, t.IMAP.Username, t.Wait)
}

func (t *roundTrip) send(ctx context.Context, sender *mail.Sender, p *probe, to string) error {
	p.sent = time.Now()
	raw, err := mail.Letter{
		From: t.Address, To: to, ID: mail.MessageID(p.token, t.Address), Date: p.sent, Event: "info",
		Subject: "Turnpost check " + mail.Code(p.token),
		Text:    "`turnpost check` sent this mail to test the account. You can delete it.\n\n" + mail.Code(p.token),
	}.Bytes()
	if err == nil && t.Signer != nil {
		raw, err = t.Signer.Sign(raw)
	}
	if err != nil {
		return err
	}
	return sender.Send(ctx, t.Address, to, raw)
}

func (t *roundTrip) Cursor(folder string) (mail.Cursor, error) { return t.cursors[folder], nil }

func (t *roundTrip) Polled(time.Time) { t.trouble = nil }

func (t *roundTrip) Failed(err error) { t.trouble = err }

func (t *roundTrip) Handle(_ context.Context, batch []mail.Arrival, next mail.Cursor) error {
	for _, arrival := range batch {
		if m, err := mail.Read(arrival.Open()); err == nil {
			t.plain.recognise(m, arrival)
			t.tagged.recognise(m, arrival)
		}
	}
	if t.cursors[next.Folder] = next; t.plain.settled() && t.tagged.settled() {
		t.finish()
	}
	return nil
}

func (p *probe) recognise(m *mail.Message, arrival mail.Arrival) {
	switch {
	case !slices.Contains(m.Tokens, p.token):
	case m.Kind == mail.Bounce:
		p.refusal = "bounced"
	case m.Kind == mail.AutoReply && !m.Reply: // ours, and not a holiday responder's answer to it
		p.back, p.junk, p.took, p.id = true, arrival.Junk, time.Since(p.sent), m.ID
		if message, err := netmail.ReadMessage(arrival.Open()); err == nil {
			p.authservID = authservID(message.Header.Get("Authentication-Results"))
		}
	}
}

// authservID names the author of an Authentication-Results field as mail.Verifier expects it.
func authservID(field string) string {
	words := strings.FieldsFunc(strings.ToLower(field), func(r rune) bool { return strings.ContainsRune(`; "(`+"\t", r) })
	switch {
	case len(words) == 0:
		return ""
	case strings.Contains(words[0], "="):
		return "unnamed"
	}
	return words[0]
}
