package host

import (
	"encoding/json"
	"slices"
	"time"

	"turnpost/internal/when"
	"turnpost/store"
	"turnpost/templates"
)

// holdLife is how long commands wait to be confirmed.
const holdLife = 7 * when.Day

var confirmable = []store.HoldReason{store.Unproven, store.Unconfirmed, store.Moving}

func (p *post) hold(in *incoming, reason store.HoldReason) (int64, error) {
	at := p.now
	if reason == store.OverLimit {
		at = in.Received // which is when a move counts from
	}
	body, err := json.Marshal(in)
	return p.tx.Hold(store.Held{Address: in.From, Reason: reason, At: at, Body: body}), err
}

// overLimit reports whether a count has reached a limit, of which 0 is none.
func overLimit(count, limit int) bool { return limit > 0 && count >= limit }

func (r *request) overUnprovenLimit() bool {
	limits := r.config.Limits
	over := overLimit(r.tx.CountHeldFrom(r.mail.From, store.Unproven, r.now.Add(-when.Day)), limits.UnprovenPerSenderPerDay) ||
		overLimit(r.tx.CountHeld(store.Unproven, r.now.Add(-time.Hour)), limits.UnprovenPerHour)
	if over {
		r.log.Warn("unproven mail is over its limit, and is not answered", "from", r.mail.From)
	}
	return over
}

// question answers a mail that nothing proves. It has limits of its own, so
// that a forger can neither flood the address nor use up its owner's allowance.
func (r *request) question() error {
	if r.overUnprovenLimit() {
		return nil
	}
	found := r.read()
	orders := keepIf(found.orders, func(o order) bool { return o.command == nil || o.command.name != "confirm" })
	misses := keepIf(orders, func(o order) bool { return o.meant != "" })
	idle := len(orders) == 0 || len(misses) > 0 || r.mail.Unreadable != "" || !r.admitted(r.from)
	if idle && (r.from.Standing == store.Stopped || r.tx.CountHeldFrom(r.mail.From, store.Unproven, r.now.Add(-holdLife)) >= mostIdle) {
		return nil
	}
	r.answer = r.answerTo(r.from, r.mail)
	if r.admitted(r.from) {
		r.nameAttempts(found)
		r.answer.ignored = append(r.answer.ignored, found.unsure...)
	}
	if !idle {
		r.toConfirm = r.namingGame(orders)
		if !r.from.known() && len(orders) > mostListed {
			r.toConfirm, r.answer.ignored = orders[:mostListed], each(orders[mostListed:], func(o order) string { return o.text })
		}
		return r.askToConfirm()
	}
	switch r.answer.idle = true; {
	case !r.admitted(r.from):
		r.answer.refuse(r.say("members-only", r.config.Name))
	case r.mail.Unreadable != "":
		r.answer.refuse(r.say("unreadable", r.mail.Unreadable))
	case len(misses) > 0:
		r.answer.refuse(r.say("unreadable", r.wordNearMiss(misses[0])))
	case r.answer.flagged == 0:
		r.tell(r.say("no-command"))
		r.answer.page = append(r.answer.page, r.introduction()...)
	}
	if r.mail.Stray {
		r.tell(r.say("stray"))
	}
	_, err := r.hold(&incoming{From: r.mail.From}, store.Unproven) // only to be counted
	return err
}

// switchTo is the order "game N".
func (r *request) switchTo(t *table) order {
	return (&parser{commands: r.commands}).command("game " + figure(t.Number))[0]
}

// namingGame names the game that some orders are about, so that whoever confirms them knows.
func (r *request) namingGame(orders []order) []order {
	first := orders[0]
	if tables := r.candidates(); len(tables) == 1 && !first.switches() && first.inGame() {
		return append([]order{r.switchTo(tables[0])}, orders...)
	}
	return orders
}

// holdBack keeps a command for confirming, with the game that it was about.
func (r *request) holdBack(o order) {
	if r.about != nil {
		if earlier := keepIf(r.toConfirm, order.switches); len(earlier) == 0 || gameNumber(earlier[len(earlier)-1].args[0]) != r.about.Number {
			r.toConfirm = append(r.toConfirm, r.switchTo(r.about))
		}
	}
	r.toConfirm = append(r.toConfirm, o)
}

// askToConfirm holds the commands that need it, and lists them in the answer.
func (r *request) askToConfirm() (err error) {
	if len(r.toConfirm) == 0 {
		return nil
	}
	held, reason, why := *r.mail, store.Unconfirmed, r.say("confirm.grave")
	held.Lines, held.Unsure, held.Confirms = each(r.toConfirm, func(o order) string { return o.text }), nil, 0
	held.Among, held.Ends, held.Under, held.Original = nil, nil, nil, nil
	for _, t := range r.candidates() {
		held.Among = append(held.Among, t.Number)
	}
	if r.mail.Proof == unproven {
		reason, why = store.Unproven, r.say("confirm.unproven", r.config.Name)
	}
	if r.answer.asks, err = r.hold(&held, reason); err != nil {
		return err
	}
	page := &r.answer.page
	page.Add(templates.Lead, why)
	page.AddItems(templates.List, r.listOrders(r.toConfirm, r.from.known()))
	for _, doubt := range slices.Compact(r.doubts) {
		page.Add(templates.Paragraph, doubt)
	}
	var warned []string
	for _, o := range r.toConfirm {
		if o.command != nil && o.command.warning != "" && !slices.Contains(warned, o.command.warning) {
			warned = append(warned, o.command.warning)
			page.Add(templates.Paragraph, r.say(o.command.warning))
		}
	}
	if r.mail.Stray {
		page.Add(templates.Paragraph, r.say("stray"))
	}
	*page = append(*page, r.confirmReply()...)
	return nil
}

// listOrders shows a member every command whole, since they vouch for all that
// they confirm. Others see less of each, lest a forger's words reach them through us.
func (p *post) listOrders(orders []order, whole bool) (items []templates.Item) {
	room := 80
	if whole {
		room = longestLine
	}
	for _, o := range orders {
		items = append(items, templates.Item{Text: clipped(o.text, room)})
	}
	return items
}

func (p *post) confirmReply() (page templates.Page) {
	page.AddItems(templates.Replies, []templates.Item{{Label: p.say("to-confirm"), Text: "confirm"}})
	page.Add(templates.Paragraph, p.say("confirm.otherwise", p.length(holdLife)))
	return page
}

// confirmed returns the held mail that this one answers, if it can still be confirmed.
func (r *request) confirmed() (store.Held, bool) {
	held, ok := r.tx.Held(r.mail.Confirms)
	return held, ok && held.Address == r.from.Address && r.mail.Received.Sub(held.At) <= holdLife
}

func (r *request) confirm(order) error {
	held, ok := r.confirmed()
	if !ok {
		return r.refuse("nothing-to-confirm", r.length(holdLife))
	}
	if r.tx.Release(held.ID); held.Reason == store.Moving {
		return r.finishMove(held)
	}
	var in incoming
	if err := json.Unmarshal(held.Body, &in); err != nil {
		return err
	}
	in.Proof, in.Confirmed, in.ID = bySender, true, r.mail.ID
	released := r.newRequest(&in, r.from)
	err := released.carryOut()
	// What follows "confirm" goes on where the held commands left off.
	r.current, r.lost, r.stopped, r.entered, r.turns = released.current, released.lost, released.stopped, released.entered, released.turns
	return err
}

// asAdmin refuses anyone else, and has an admin confirm what only a game's token proves.
func (r *request) asAdmin() error {
	if !r.config.IsAdmin(r.from.Address) {
		return r.refuse("admins-only")
	}
	return r.inEarnest()
}

// inEarnest has a privileged act confirmed if the mail that it answers showed a game, and so may have been passed
// around. So it does with one that cannot be undone, if a line above it may have been meant to come first.
func (r *request) inEarnest() error {
	if o := r.inHand; o.command.final && len(o.below) > 0 {
		r.doubts = append(r.doubts, r.say("confirm.line-lost", r.and(each(o.below[:min(len(o.below), mostListed)], quoted))))
		return errUnconfirmed
	}
	if r.mail.Proof == byToken && len(r.mail.Shown) > 0 {
		return errUnconfirmed
	}
	return nil
}
