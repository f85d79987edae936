package host

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"log/slog"
	"mime"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"turnpost/games"
	"turnpost/games/catalogue"
	"turnpost/internal/config"
	"turnpost/mail"
	"turnpost/store"
)

const (
	ourAddress = "games@club.example"
	ourMX      = "mx.club.example"
)

// opening is when every test begins: a Monday morning.
var opening = time.Date(2027, 1, 4, 10, 0, 0, 0, time.UTC)

// club is a host with a clock that tests move, and the mailboxes of its players.
type club struct {
	*Host
	tb        testing.TB
	time      time.Time
	mailboxes map[string][]mail.Letter
	parcels   map[string]*Parcel // by Message-ID
	mails     int
	last      []byte // the last mail that a player sent
	// refusal, if set, is how the outgoing server answers mail to an address.
	refusal func(to string) error
	// onMail, if set, is given each mail that is delivered.
	onMail func(queued)
}

func newClub(tb testing.TB, dir string) *club {
	tb.Helper()
	cfg := config.Default()
	cfg.Address, cfg.Admins, cfg.Trust.AuthservID = ourAddress, []string{"sec@example.org"}, ourMX
	db, err := store.Open(filepath.Join(dir, "turnpost.db"), opening)
	if err != nil {
		tb.Fatal(err)
	}
	tb.Cleanup(func() { db.Close() })
	c := &club{tb: tb, time: opening, mailboxes: map[string][]mail.Letter{}, parcels: map[string]*Parcel{}}
	if c.Host, err = New(&cfg, db, slog.New(faultLog{slog.DiscardHandler, tb})); err != nil {
		tb.Fatal(err)
	}
	c.Now = func() time.Time { return c.time }
	c.secret = func(game int64) []byte { return fmt.Appendf(nil, "%032d", game) }
	return c
}

// faultLog shows the host's own faults in the test's log.
type faultLog struct {
	slog.Handler
	tb testing.TB
}

func (faultLog) Enabled(_ context.Context, level slog.Level) bool { return level >= slog.LevelError }

func (l faultLog) Handle(_ context.Context, record slog.Record) error {
	record.Attrs(func(attr slog.Attr) bool {
		l.tb.Log(record.Message, attr)
		return true
	})
	return nil
}

func (c *club) check(err error) {
	c.tb.Helper()
	if err != nil {
		c.tb.Fatal(err)
	}
}

func addressOf(player string) string {
	if strings.Contains(player, "@") {
		return player
	}
	return player + "@example.org"
}

// written is a mail as a player's program would write it.
type written struct {
	from, subject, text string
	to                  string
	answers             *mail.Letter
	signed              bool // our provider vouches for it
	headers             []string
}

func (c *club) compose(w written) []byte {
	c.mails++
	var raw bytes.Buffer
	if w.signed {
		_, domain, _ := strings.Cut(addressOf(w.from), "@")
		fmt.Fprintf(&raw, "Authentication-Results: %s; dmarc=pass header.from=%s\n", ourMX, domain)
	}
	if w.to == "" {
		w.to = ourAddress
	}
	if w.answers != nil {
		fmt.Fprintf(&raw, "In-Reply-To: <%s>\n", w.answers.ID)
		w.subject = "Re: " + w.answers.Subject
		w.text += "\n\nOn Monday, Turnpost wrote:\n> " + strings.ReplaceAll(w.answers.Text, "\n", "\n> ")
	}
	for _, header := range w.headers {
		fmt.Fprintln(&raw, header)
	}
	fmt.Fprintf(&raw, "From: %s\nTo: %s\nSubject: %s\nDate: %s\nMessage-ID: <%d@phone.example>\nContent-Type: text/plain; charset=utf-8\n\n%s\n",
		addressOf(w.from), w.to, mime.QEncoding.Encode("utf-8", w.subject), c.time.Format(time.RFC1123Z), c.mails, w.text)
	return raw.Bytes()
}

func (c *club) arrival(raw []byte) mail.Arrival {
	return mail.Arrival{Received: c.time, Open: func() io.Reader { return bytes.NewReader(raw) }}
}

// deliver hands the host a mail, and lets all that follows from it happen.
func (c *club) deliver(raw []byte) {
	c.tb.Helper()
	c.last, c.time = raw, c.time.Add(time.Second)
	c.check(c.Receive(context.Background(), []mail.Arrival{c.arrival(raw)}, nil))
	c.settle()
}

func (c *club) send(from string, lines ...string) {
	c.tb.Helper()
	c.deliver(c.compose(written{from: from, text: strings.Join(lines, "\n"), signed: true}))
}

func (c *club) reply(from string, to mail.Letter, lines ...string) {
	c.tb.Helper()
	c.deliver(c.compose(written{from: from, text: strings.Join(lines, "\n"), answers: &to}))
}

// settle lets the bots move and empties the outbox into the mailboxes.
func (c *club) settle() {
	c.tb.Helper()
	for moves := 1; moves > 0; {
		var err error
		moves, err = c.Think(context.Background())
		c.check(err)
	}
	for c.post() {
	}
}

// post sends one batch, and reports whether any of it was delivered or refused for good.
func (c *club) post() (progress bool) {
	parcels, err := c.Outgoing(context.Background(), 1000)
	c.check(err)
	for _, parcel := range parcels {
		if parcel.Tried = true; c.refusal != nil {
			parcel.Err = c.refusal(parcel.To())
		}
		failure, _ := parcel.Err.(*mail.SendError) //nolint:errorlint // refusal does not wrap
		if progress = progress || failure == nil || failure.Fault == mail.Rejected; failure == nil {
			var sealed queued
			c.check(json.Unmarshal(parcel.row.Letter, &sealed))
			if c.onMail != nil {
				c.onMail(sealed)
			}
			letter := sealed.Letter
			c.checkLetter(letter)
			c.parcels[letter.ID] = parcel
			c.mailboxes[parcel.To()] = append(c.mailboxes[parcel.To()], letter)
		}
	}
	if len(parcels) > 0 {
		c.check(c.Sent(context.Background(), parcels))
	}
	return progress
}

// checkLetter holds every mail of every test to what all of them must be.
func (c *club) checkLetter(letter mail.Letter) {
	c.tb.Helper()
	p := parser{commands: c.commands, rulesOf: func(int64) *games.Game { return nil }}
	if letter.Game != 0 {
		summary, err := c.Show(context.Background(), letter.Game)
		c.check(err)
		p.games = []*games.Game{catalogue.Find(summary.Game)}
	}
	for line := range strings.Lines(letter.Text) {
		line = strings.TrimSuffix(line, "\n")
		if len([]rune(line)) > 72 || plain(line) != strings.TrimSpace(line) || p.line(line) != nil {
			c.tb.Errorf("a line to %s is too long, holds a stand-in or is a command: %q", letter.To, line)
		}
	}
	c.checkHTML(letter, p)
}

// tick moves the clock on, with the daemon reading the mailbox as usual.
func (c *club) tick(by time.Duration) {
	c.tb.Helper()
	c.time = c.time.Add(by)
	c.check(c.Polled(context.Background(), c.time))
	c.check(c.Tick(context.Background()))
	c.settle()
}

// outage moves the clock on with the daemon stopped, and then starts it.
func (c *club) outage(length time.Duration) {
	c.tb.Helper()
	c.check(c.Polled(context.Background(), c.time))
	c.time = c.time.Add(length)
	c.check(c.Tick(context.Background()))
	c.check(c.GiveBack(context.Background()))
	c.tick(0)
}

func (c *club) latest(player string) mail.Letter {
	c.tb.Helper()
	box := c.mailboxes[addressOf(player)]
	if len(box) == 0 {
		c.tb.Fatalf("%s has no mail", player)
	}
	return box[len(box)-1]
}
