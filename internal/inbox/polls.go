package inbox

import (
	"context"
	"encoding/json"
	"time"

	"turnpost/internal/club"
	"turnpost/internal/command"
	"turnpost/internal/host"
	"turnpost/internal/letter"
	"turnpost/internal/lists"
	"turnpost/internal/say"
	"turnpost/store"
	"turnpost/templates"
)

// Polled records that a reading of the whole mailbox began at a time. Clocks
// act only on what fell due before then, since a move may be waiting unread.
func (in *Inbox) Polled(ctx context.Context, began time.Time) error {
	return in.host.Write(ctx, func(w *host.Work) error {
		server := w.Club.Tx.Server()
		if server.Polled.Before(server.Restored) && !began.Before(server.Restored) {
			listMissed(w.Club)
		}
		server.Polled = began
		w.Club.Tx.SaveServer(server)
		return nil
	})
}

// MailboxUnread tells the admins that the mailbox has long been failing.
func (in *Inbox) MailboxUnread(ctx context.Context, since time.Time, why error) error {
	if length := in.host.Now().Sub(since); length > host.StaleAfter {
		return in.host.Alert(ctx, "mailbox", say.It("alert.unread", say.Length(length), say.Text(why.Error())))
	}
	return nil
}

// miss keeps a mail that came after the backup was made. It was written for a
// position that may be gone, so only an admin can have it carried out.
func miss(c *club.Club, in *command.Mail) error {
	body, err := json.Marshal(in)
	// An admin may be a player too, so the list gives the subject and not what was typed.
	summary := string(say.Quoted(command.BareSubject(in.Subject)))
	c.Tx.Hold(store.Held{Address: in.From, Reason: store.Missed, At: in.Received, Summary: summary, Body: body})
	return err
}

func listMissed(c *club.Club) {
	missed := c.Tx.HeldSummaries(store.Missed)
	c.Log.Info("listed the mail that came after the backup", "mails", len(missed))
	for _, admin := range c.Admins() {
		var list templates.Page
		list.AddItems(templates.List, lists.Map(missed, func(held store.Held) templates.Item {
			line := c.VoiceFor(admin).It("missed-mail", say.Text(held.Address), say.Time(held.At), say.Text(held.Summary))
			return templates.Item{Label: say.Figure(held.ID) + ".", Text: line}
		}))
		d := c.News.To(admin)
		d.Subject = say.It("subject.alert")
		d.Tell(say.It("alert.restored", say.Number(len(missed))))
		d.Add(letter.Page(list))
	}
}
