package host

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"turnpost/internal/config"
	"turnpost/store"
)

// console collects the mail of a member who is at the command line.
type console struct {
	address string
	shown   map[int64]int // by game, the last entry printed
	Answer
}

// Answer is what Run has to say.
type Answer struct {
	Text    string
	Refused bool // a command was refused, or there was none
}

// Run carries out lines as a mail from an address, on the operator's word. The
// answer is returned, with any that bots' moves then bring; other mail is queued.
func (h *Host) Run(ctx context.Context, as string, lines []string) (Answer, error) {
	address, ok := config.Address(as)
	if !ok || h.isOurs(address) {
		return Answer{}, fmt.Errorf("%q is not a player's mail address", as)
	}
	c := &console{address: address, shown: map[int64]int{}}
	var thinking []int64
	err := h.write(ctx, func(p *post) error {
		address = p.writer(address)
		p.console, c.address = c, address
		in := &incoming{From: address, Lines: lines, Received: p.now, Proof: bySender, Confirms: p.tx.LastHeld(address)}
		r := p.newRequest(in, p.addressee(address))
		if held, ok := r.confirmed(); !ok || held.Reason != store.Moving || strings.Join(lines, "") != "confirm" {
			isNew := r.from.ID == 0
			if p.greet(r.from, in); isNew {
				c.Text = p.say("console.new-member", address, r.from.Handle) + "\n\n"
			}
		}
		err := r.carryOut()
		for _, t := range p.tables {
			if t.Phase == store.Running && t.seated(r.from) && slices.ContainsFunc(t.Seats, func(s store.Seat) bool { return s.Thinking }) {
				thinking = append(thinking, t.Number)
			}
		}
		return err
	})
	slices.Sort(thinking)
	for i := 0; i < len(thinking) && err == nil; i++ {
		err = h.awaitBots(ctx, thinking[i], c)
	}
	c.Text = strings.TrimSuffix(c.Text, "\n")
	return c.Answer, err
}

// awaitBots plays a game's bots until a person is to move. A running daemon
// may make the move first, and then the console is shown where that led.
func (h *Host) awaitBots(ctx context.Context, number int64, c *console) (err error) {
	for moved := true; moved && err == nil; {
		moved, err = h.think(ctx, number, c)
	}
	if err != nil {
		return err
	}
	return h.write(ctx, func(p *post) error {
		t, reader := p.table(number), p.addressee(c.address)
		isNews := func(e store.Entry) bool { return len(p.tale(t, e, reader)) > 0 } // a sealed order is none
		if slices.ContainsFunc(p.entriesAfter(t, c.shown[number]), isNews) {
			p.console = c
			p.draft(reader).show(t).asked = true
		}
		return nil
	})
}

// print shows a mail at the console. It has then been delivered, so its clocks start.
func (p *post) print(d *draft, c composition) {
	p.console.Text += c.page.Text(p.obeyed(c.rules)) + "\n"
	p.console.Refused = p.console.Refused || d.refused || d.idle
	for _, file := range d.attachments {
		if d.printFiles {
			p.console.Text += "==> " + file.Name + " <==\n" + string(file.Data) + "\n"
		}
	}
	for _, shown := range c.shown {
		p.console.shown[shown.Game] = shown.Entries
	}
	for _, start := range keepIf(c.starts, func(s store.Start) bool { return !s.Running }) {
		s := &p.table(start.Game).Seats[start.Seat]
		if s.Wake = start.Wake; start.Notice {
			s.Noticed = p.now
		} else {
			s.Started = p.now
		}
	}
}
