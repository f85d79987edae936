package host

import (
	"context"
	"encoding/json"
	"fmt"
	"strings"
	"time"

	"turnpost/internal/when"
	"turnpost/mail"
	"turnpost/store"
)

const (
	// staleAfter is how long the mailbox may go unread, or a mail unsent, before that is a problem.
	staleAfter = 10 * time.Minute
	mostStuck  = 20
)

// Status is how the server stands, for its operator.
type Status struct {
	// Problems is empty when all is well.
	Problems  []string  `json:"problems"`
	Polled    time.Time `json:"last_poll,omitzero"`
	Running   int       `json:"running_games"`
	Outbox    int       `json:"outbox"`
	SentToday int       `json:"sent_in_24_hours"`
	Quota     int       `json:"quota"`

	// Stoppage is set while no mail can leave.
	Stoppage *Stoppage `json:"stoppage,omitempty"`

	Stuck    []Trouble `json:"stuck"`
	Bounces  []Trouble `json:"bounces"`
	SetAside []Trouble `json:"set_aside"`
	Missed   []Trouble `json:"missed"`
	Withheld []Trouble `json:"withheld"`

	// Flowing is false while the mailbox goes unread or the outgoing server is down.
	Flowing bool `json:"flowing"`
}

// Stoppage is why no mail can leave, and what to do about it.
type Stoppage struct {
	Since  time.Time `json:"since"`
	Words  string    `json:"words"` // the provider's own
	Advice string    `json:"advice"`
}

// Trouble is one mail or address that needs looking at.
type Trouble struct {
	Number  int64     `json:"number,omitempty"`
	Address string    `json:"address"`
	Since   time.Time `json:"since,omitzero"`
	Why     string    `json:"why"`
}

// Status reports whether all is well.
func (h *Host) Status(ctx context.Context) (status Status, err error) {
	err = h.read(ctx, func(p *post) error {
		status = p.status()
		return nil
	})
	return h.examined(ctx, status, err)
}

func (p *post) status() Status {
	server := p.tx.Server()
	s := Status{
		Problems: []string{}, Polled: server.Polled, Running: p.tx.CountGames(store.Running), Outbox: p.tx.Queued(),
		SentToday: p.tx.Sends(p.now.Add(-when.Day)), Quota: p.config.Limits.SendsPerDay,
		Stuck: []Trouble{}, Bounces: []Trouble{}, SetAside: p.troubles(store.SetAside), Missed: p.troubles(store.Missed),
		Withheld: p.troubles(store.Withheld),
	}
	for _, row := range p.tx.Stuck(p.now.Add(-staleAfter), mostStuck) {
		s.Stuck = append(s.Stuck, Trouble{row.ID, row.Address, row.Queued, row.Failure})
	}
	for _, m := range p.tx.Unreached() {
		why := "mail went astray, so their clocks are stopped"
		if m.Standing == store.Dead {
			why = "the address does not exist"
		}
		bounce := p.tx.Bounce(m.ID)
		if !bounce.Due.IsZero() {
			why += " until their turn is sent again"
		}
		if bounce.Words != "" {
			why += " (" + bounce.Words + ")"
		}
		s.Bounces = append(s.Bounces, Trouble{Address: m.Address, Why: why})
	}
	if stoppage := server.Stoppage; stoppage.Fault != "" {
		s.Stoppage = &Stoppage{Since: server.Unsendable, Words: stoppage.Words, Advice: p.advice(mail.Fault(stoppage.Fault))}
	}
	problem := func(found bool, text string) {
		if found {
			s.Problems = append(s.Problems, text)
		}
	}
	problem(server.Polled.IsZero(), "the mailbox has never been read")
	problem(!server.Polled.IsZero() && p.now.Sub(server.Polled) > staleAfter, "the mailbox has not been read for "+p.length(p.now.Sub(server.Polled)))
	problem(!server.Unsendable.IsZero(), "the outgoing server is not taking mail")
	s.Flowing = len(s.Problems) == 0
	problem(len(s.Stuck) > 0, "mail is waiting in the outbox")
	problem(overLimit(s.SentToday, s.Quota), "the day's quota is used up")
	problem(len(s.Bounces) > 0, "some members are not getting their mail")
	problem(len(s.SetAside) > 0, "mail has been set aside")
	problem(len(s.Withheld) > 0, "the mailbox is withholding mail")
	return s
}

func (p *post) troubles(reason store.HoldReason) []Trouble {
	troubles := []Trouble{}
	for _, held := range p.tx.HeldSummaries(reason) {
		troubles = append(troubles, Trouble{held.ID, held.Address, held.At, held.Summary})
	}
	return troubles
}

// Shelved returns a mail that was set aside or missed: as it came, or else the lines typed in it.
func (h *Host) Shelved(ctx context.Context, number int64) (text string, err error) {
	err = h.read(ctx, func(p *post) error {
		kept, err := p.shelved(number)
		if text = string(kept.Raw); kept.Raw == nil {
			text = strings.Join(kept.Lines, "\n") + "\n"
		}
		return err
	})
	return text, err
}

func (p *post) shelved(number int64) (kept shelved, err error) {
	held, ok := p.tx.Held(number)
	if !ok || held.Reason != store.SetAside && held.Reason != store.Missed {
		return kept, p.refuse("not-set-aside", figure(number))
	}
	err = json.Unmarshal(held.Body, &kept)
	return kept, err
}

// Discard forgets a mail that was set aside, missed or withheld. It is still in the mailbox.
func (h *Host) Discard(ctx context.Context, number int64) error {
	return h.write(ctx, func(p *post) error {
		_, err := p.shelved(number)
		if held, _ := p.tx.Held(number); held.Reason == store.Withheld {
			err = nil
		}
		p.tx.Release(number)
		return err
	})
}

// RetryOutbox has all postponed mail tried at once, and returns how much that is.
func (h *Host) RetryOutbox(ctx context.Context) (mails int, err error) {
	err = h.write(ctx, func(p *post) error {
		mails = p.tx.Hasten(p.now)
		if server := p.tx.Server(); server.Stoppage.Until.After(p.now) && server.Stoppage.Proof != store.AwaitedBounce {
			mails, server.Stoppage.Until = p.tx.Queued(), p.now
			p.tx.SaveServer(server)
		}
		return nil
	})
	return mails, err
}

// RetryAddress writes again to a member whose mail bounced.
func (h *Host) RetryAddress(ctx context.Context, address string) error {
	return h.write(ctx, func(p *post) error {
		m := p.memberAt(strings.ToLower(address))
		if m == nil || !m.Unreached && m.Standing != store.Dead {
			return fmt.Errorf("no member's mail has bounced at %s", address)
		}
		p.tryAgain(m)
		return nil
	})
}

// RetryAddresses writes again to everybody whose mail bounced, and returns how many they are.
func (h *Host) RetryAddresses(ctx context.Context) (addresses int, err error) {
	err = h.write(ctx, func(p *post) error {
		addresses = p.tryAllAgain()
		return nil
	})
	return addresses, err
}

func (r *request) retryAddresses(order) error {
	if err := r.asAdmin(); err != nil {
		return err
	}
	r.tell(r.say("retried-addresses", figure(r.tryAllAgain())))
	return nil
}

// MailboxUnread tells the admins that the mailbox has long been failing.
func (h *Host) MailboxUnread(ctx context.Context, since time.Time, why error) error {
	if length := h.Now().Sub(since); length > staleAfter {
		return h.alert(ctx, "mailbox", h.say("alert.unread", h.length(length), why.Error()))
	}
	return nil
}

// BackupFailed tells the admins that a scheduled backup was not made.
func (h *Host) BackupFailed(ctx context.Context, why error) error {
	return h.alert(ctx, "backup", h.say("alert.backup", why.Error()))
}
