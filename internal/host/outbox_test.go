package host

import (
	"bytes"
	"log/slog"
	"testing"
	"time"

	"turnpost/internal/config"
	"turnpost/mail"
)

// A provider's bounce can be read before the batch that held its mail has been recorded as sent.
func TestABounceThatOutrunsItsBatchIsQueuedAgain(t *testing.T) {
	c := newClub(t, t.TempDir())
	c.check(c.Receive(t.Context(), []mail.Arrival{c.arrival(c.compose(written{from: "ana", text: "help", signed: true}))}, nil))
	parcels, err := c.Outgoing(t.Context(), 1)
	c.check(err)
	token := parcels[0].row.Token
	c.check(c.write(t.Context(), func(p *post) error {
		return p.bounce(&mail.Message{Tokens: []string{token}, Fault: mail.OverQuota, Explanation: "over the limit"})
	}))
	parcels[0].Tried = true
	c.check(c.Sent(t.Context(), parcels))
	for range 3 {
		c.tick(time.Minute)
	}

	again := c.latest("ana")
	if again.ID == mail.MessageID(token, ourAddress) {
		t.Errorf("it went again as %s, which a provider may drop as a repeat", again.ID)
	}
	raw, err := again.Bytes()
	c.check(err)
	if !bytes.Contains(raw, []byte("Message-ID: <"+mail.Code(token)+".")) {
		t.Errorf("its Message-ID %s has lost the token %s", again.ID, token)
	}
}

func TestCopiesOfSentMailAreFew(t *testing.T) {
	c := newClub(t, t.TempDir())
	c.config.Limits.MailsPerSenderPerHour, c.config.Limits.SendsPerDay, c.config.Limits.SendsPerMinute = 0, 0, 0
	for range mostCopies + 1 {
		c.send("ana", "set name Ana")
	}
	kept := func(mail int) (found bool) {
		c.check(c.read(t.Context(), func(p *post) error {
			_, found = p.tx.Copy(c.parcels[c.mailboxes[addressOf("ana")][mail].ID].row.Token)
			return nil
		}))
		return found
	}
	if kept(0) || !kept(1) {
		t.Errorf("the first mail is kept: %t; the second: %t", kept(0), kept(1))
	}
	c.time = c.time.Add(copyLife + time.Second)
	c.check(c.Tidy(t.Context()))
	if kept(mostCopies) {
		t.Error("the last mail is kept for ever")
	}
}

func TestTheSampleIsARealTurn(t *testing.T) {
	cfg := config.Default()
	cfg.Address = ourAddress
	raw, err := SampleTurn(t.Context(), cfg, "Ana@example.org", slog.New(slog.DiscardHandler))
	if err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{"ana@example.org", "X-Turnpost-Event: turn", "image/png", "mailto:", "This is a test", "X-Turnpost-Game: 999999"} {
		if !bytes.Contains(raw, []byte(want)) {
			t.Errorf("it lacks %q", want)
		}
	}
}
