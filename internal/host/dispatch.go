package host

import (
	"crypto/sha256"
	"fmt"
	"net/url"
	"strings"

	"turnpost/mail"
	"turnpost/store"
	"turnpost/templates"
)

// dispatch words a draft and puts it in the outbox.
func (p *post) dispatch(d *draft) error {
	atConsole := p.console != nil && p.console.address == d.to.Address
	if atConsole && d.answers == nil {
		d.answers = &incoming{Proof: bySender}
	}
	if !d.trim() {
		return nil
	}
	kind := d.event()
	receipt := d.isReceipt()
	if receipt && d.to.NoReceipts && !atConsole {
		return nil
	}
	row, subject, thread := p.envelope(d, kind), p.subject(d, kind), d.thread()
	c := p.compose(d, kind)
	if atConsole {
		p.print(d, c)
		return nil
	}

	token, ours := mail.NewToken(), p.config.Address
	if receipt {
		c.page.Add(templates.Small, p.say("receipt-hint"))
	}
	if !d.farewell {
		c.page.Add(templates.Small, p.say("footer", mail.Code(token)))
	}
	letter := mail.Letter{
		From: ours, FromName: p.config.Name, To: d.to.Address, ToName: d.to.Name,
		Subject: subject, ID: mail.MessageID(token, ours), Date: p.now.In(d.to.zone()), Event: string(kind),
		Text: c.page.Text(p.obeyed(c.rules)), Attachments: d.attachments,
	}
	if p.config.SubAddress {
		letter.ReplyTo = mail.SubAddress(ours, token)
	}
	if thread != nil {
		letter.Game, letter.InReplyTo = thread.Number, p.threadRoot(thread, d.to)
		letter.References = []string{letter.InReplyTo}
	}
	if letter.Answer = d.answers != nil; letter.Answer && d.answers.ID != "" {
		letter.InReplyTo, letter.References = d.answers.ID, append(letter.References, d.answers.ID)
	}
	if !letter.Answer || d.answers.Proof == unproven {
		letter.Unsubscribe = "mailto:" + ours + "?subject=" + url.PathEscape("stop "+mail.Code(token))
	}
	if !d.to.TextOnly {
		var err error
		if letter.HTML, err = p.book.HTML(c.page, p.answering(letter, token, c)); err != nil {
			return err
		}
	}
	if !d.farewell {
		row.Token = token
		p.tx.AddToken(store.Token{Token: token, Address: d.to.Address, Issued: p.now, Held: max(d.asks, d.recalls), Shown: c.shown, Echo: letter.Fingerprint()})
	}
	row.Starts = c.starts
	for _, s := range d.games {
		p.tx.DropReceipts(row.Address, s.Number) // this mail overtakes them
	}
	return p.enqueue(row, queued{letter, c.pictures})
}

// threadRoot is a Message-ID that no mail has, to which all of a reader's mails about a game refer.
func (p *post) threadRoot(t *table, reader *member) string {
	_, domain, _ := strings.Cut(p.config.Address, "@")
	sum := sha256.Sum256([]byte(t.Proof.Secrets[0].Commitment + figure(reader.ID)))
	return fmt.Sprintf("game.%d.%x@%s", t.Number, sum[:6], domain)
}
