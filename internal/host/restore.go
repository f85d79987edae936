package host

import (
	"context"
	"encoding/json"
	"time"

	"turnpost/games"
	"turnpost/store"
	"turnpost/templates"
)

// skippedNumbers is the gap left in the game numbers at a restore, since games
// that the backup never knew have been in players' mailboxes.
const skippedNumbers = 1000

// Resume makes a backup fit to take over. lastGame is the highest number that
// the database being replaced gave out, or 0 if that cannot be read.
func (h *Host) Resume(ctx context.Context, lastGame int64) (running int, err error) {
	var numbers []int64
	err = h.write(ctx, func(p *post) error {
		server := p.tx.Server()
		server.LastGame, server.Restored = max(server.LastGame, lastGame)+skippedNumbers, p.now.Truncate(time.Second)
		if !server.Polled.Before(server.Restored) {
			server.Polled = server.Restored.Add(-time.Second) // so that the next poll is known for the first
		}
		p.tx.SaveServer(server)
		running = p.tx.CountGames(store.Running)
		for _, phase := range []store.Phase{store.Planned, store.Inviting, store.Running} {
			numbers = append(numbers, p.tx.GamesIn(phase)...)
		}
		return nil
	})
	if err == nil {
		err = h.GiveBack(ctx)
	}
	if err == nil {
		err = h.forEach(ctx, numbers, "game", (*post).resume)
	}
	return running, err
}

// resume gives a game new dice, as its next throws have been seen, and sends its players their boards.
func (p *post) resume(number int64) error {
	t := p.table(number)
	secret := games.NewSecret(randomSecret(number), t.Draws)
	if !t.begun() {
		t.Proof.Secrets = []games.Secret{secret}
		if t.inviting() {
			t.Expires = p.now.Add(invitationLife)
		}
		for _, m := range p.people(t) {
			p.draft(m).show(t)
		}
		return nil
	}
	t.Proof.Secrets = append(t.Proof.Secrets, secret)
	t.Turn, t.Opened = t.Turn+1, p.now
	for i := range t.Seats {
		t.Seats[i].RestartClock()
	}
	p.announce(t, p.say("restored", secret.Commitment))
	return nil
}

// miss keeps a mail that came after the backup was made. It was written for a
// position that may be gone, so only an admin can have it carried out.
func (p *post) miss(in *incoming) error {
	body, err := json.Marshal(in)
	// An admin may be a player too, so the list gives the subject and not what was typed.
	summary := quoted(bareSubject(in.Subject))
	p.tx.Hold(store.Held{Address: in.From, Reason: store.Missed, At: in.Received, Summary: summary, Body: body})
	return err
}

func (p *post) listMissed() {
	missed := p.tx.HeldSummaries(store.Missed)
	p.log.Info("listed the mail that came after the backup", "mails", len(missed))
	for _, address := range p.config.Admins {
		d := p.draft(p.addressee(address))
		d.subject = p.say("subject.alert")
		d.page.Add(templates.Paragraph, p.say("alert.restored", figure(len(missed))))
		var items []templates.Item
		for _, held := range missed {
			items = append(items, templates.Item{Label: figure(held.ID) + ".", Text: p.say("missed-mail", held.Address, p.timeFor(d.to, held.At), held.Summary)})
		}
		d.page.AddItems(templates.List, items)
	}
}
