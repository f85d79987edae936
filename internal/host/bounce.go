package host

import (
	"encoding/json"
	"fmt"
	"slices"

	"turnpost/mail"
	"turnpost/store"
)

// bounce acts on a report that a mail of ours did not arrive. It counts only if it names one.
func (p *post) bounce(report *mail.Message) error {
	for _, text := range report.Tokens {
		if token, ours := p.tx.Token(text); ours {
			return p.bounced(token, failure{fault: report.Fault, words: report.Explanation})
		}
	}
	return nil
}

// bounced goes by the address that we wrote to: the one that failed may be one to which it is forwarded.
func (p *post) bounced(token store.Token, f failure) error {
	if f.fault == mail.Rejected {
		p.writeOff(token.Address, f.words)
		return nil
	}
	if row, unrecorded := p.tx.Outgoing(token.Token); unrecorded {
		p.left(row) // the rest of its batch is still being sent
	}
	kept, isKept := p.tx.Copy(token.Token)
	f.row = kept.Outgoing
	run := []store.Copy{kept}
	if isKept && f.fault == mail.Refused && f.row.Blame != store.ItsOwn {
		run = p.tx.MarkBounced(kept.ID)
	}
	refused := addressesIn(run)
	if p.tx.Server().Stoppage.Proof != store.Acceptance {
		refused = SeveralRefusals // the provider is known to be bouncing our mail
	}
	switch stopsAll := p.stopsAll(f, refused); {
	case stopsAll && !isKept:
		p.stop(f, p.now, store.NoBounce)
		p.rewrite(token)
	case stopsAll:
		p.stop(f, run[0].Sent, store.NoBounce)
		return p.queueAgain(run, f)
	case f.aboutUs() && !f.hopeless(p.now):
		return p.queueAgain(run, f)
	default:
		p.undelivered(token.Address, f.words, slices.ContainsFunc(token.Shown, func(s store.Shown) bool { return s.Owed }))
	}
	return nil
}

func addressesIn(copies []store.Copy) int {
	addresses := each(copies, func(c store.Copy) string { return c.Address })
	slices.Sort(addresses)
	return len(slices.Compact(addresses))
}

// queueAgain puts mails that came back through no fault of their readers in the outbox again.
func (p *post) queueAgain(copies []store.Copy, f failure) error {
	for _, kept := range copies {
		p.tx.DropCopy(kept.ID)
		var letter queued
		if err := json.Unmarshal(kept.Letter, &letter); err != nil {
			return fmt.Errorf("read the copy of a mail to %s: %w", kept.Address, err)
		}
		// A provider may drop, without a word, a Message-ID that it has seen.
		letter.ID = mail.MessageID(fmt.Sprintf("%s.%d", kept.Token, kept.ID), letter.From)
		f.row = kept.Outgoing
		if f.row.Blame == "" {
			f.row.Blame = store.Unsettled
		}
		// Its clocks have started, so its reader gets the time back when it leaves.
		for i := range f.row.Starts {
			f.row.Starts[i].Running = true
		}
		if err := p.enqueue(f.postponed(p.now), letter); err != nil {
			return err
		}
		// The first bounces of a run were taken for their readers' own.
		if m := p.memberAt(kept.Address); m != nil && kept.Priority == store.Urgent && !p.tx.Bounce(m.ID).Due.IsZero() {
			p.regainTouch(m)
			p.tx.ForgetBounce(m.ID)
		}
	}
	return nil
}

// rewrite stands in for a mail of which no copy is left, by showing its games as they now stand.
func (p *post) rewrite(token store.Token) {
	m := p.memberAt(token.Address)
	if m == nil {
		return
	}
	for _, shown := range token.Shown {
		t := p.table(shown.Game)
		if t == nil || !t.seated(m) {
			continue
		}
		if shown.Owed && shown.Turn == t.Turn && t.owes(m) {
			t.Seats[t.seatOf(m)].RestartClock()
		}
		m.Approached = false
		p.draft(m).show(t).asked = true
	}
}
