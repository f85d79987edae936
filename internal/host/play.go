package host

import (
	"errors"
	"slices"
	"time"

	"turnpost/games"
	"turnpost/store"
)

const longestChat = 2000 // characters

// awaiting picks out, among several games, those that a move could be meant for.
func (r *request) awaiting(o order) func(*table) bool {
	return func(t *table) bool {
		owed := t.owes(r.from)
		if shown, ok := r.shown(t); ok {
			owed = shown.Owed
		}
		_, form := readMove(t.rules, o.text)
		return form >= games.Standing || form != games.Prose && owed
	}
}

func (r *request) move(o order) error {
	if r.overtaken(o) {
		r.tell(r.say("not-needed", quoted(o.text)))
		return nil
	}
	t, seat, err := r.actInPlay(r.awaiting(o))
	if err != nil {
		return err
	}
	alternatives, form := readMove(t.rules, o.text)
	switch {
	case games.Fold(o.text) == games.Resign:
		return r.resign(o)
	case slices.ContainsFunc(alternatives, reserved):
		return r.refuse("reserved-move", quoted(o.text))
	case form < games.Standing && !r.onTurn(t):
		if slices.Contains(r.entered, t) {
			return r.refuse("turn-ended", quoted(o.text))
		}
		return r.refuse("other-turn", quoted(o.text))
	case !t.Status.Waits(seat) || form >= games.Standing:
		if r.answeredBefore(t, seat, o.text, form) {
			return r.refuse("answered-before", quoted(o.text))
		}
	}
	return r.playOwn(t, seat, o.text, alternatives)
}

// overtaken reports whether an earlier move of this mail has left no place for
// a move that its writer could not know would have none: the game ended, or a
// throw allowed none of several alternatives and the rules moved on.
func (r *request) overtaken(o order) bool {
	t := r.current
	if t == nil || r.lost || !t.begun() || !slices.Contains(r.entered, t) || slices.Contains(r.stopped, t) {
		return false
	}
	return t.Phase == store.Over || !t.plays(t.seatOf(r.from)) || len(t.rules.Alternatives(o.text)) > 1 && !r.onTurn(t)
}

// answeredBefore guards the moves that no turn's number can: those that a game
// takes from a seat that it is not waiting for. A second reply to one mail
// would queue a second sealed order, or repeat a referee's act.
func (r *request) answeredBefore(t *table, seat games.Seat, typed string, form games.Form) bool {
	shown, ok := r.shown(t)
	return ok && slices.ContainsFunc(r.entriesAfter(t, shown.Entries), func(e store.Entry) bool {
		earlier := e.Kind == store.Move && e.Seat == seat && e.Number <= t.Entries-len(t.fresh)
		return earlier && e.Typed != "" && (form < games.Standing || games.Fold(e.Typed) == games.Fold(typed))
	})
}

// reserved reports whether a move is one that only the server makes, or too grave to be an alternative.
func reserved(move string) bool {
	return slices.Contains([]string{games.Timeout, games.Join, games.Resign}, games.Fold(move))
}

func (r *request) playOwn(t *table, seat games.Seat, typed string, alternatives []string) error {
	owed := t.Status.Waits(seat)
	if err := r.play(t, attempt{seat: seat, typed: typed, alternatives: alternatives, at: r.mail.Received}); err != nil {
		return err
	}
	if s := &t.Seats[seat]; owed {
		s.Timeouts, s.Vacant, s.Thinking = 0, false, false
	}
	r.entered = append(r.entered, t)
	r.answer.show(t).moved = true
	return nil
}

func (r *request) resign(o order) error {
	t, seat, err := r.actInPlay(func(t *table) bool { return t.Phase == store.Running })
	if err != nil {
		return err
	}
	if _, shown := r.shown(t); !shown && !slices.Contains(r.entered, t) && r.console == nil {
		justFollowed := t.Series != 0 && t.Number != t.Series && r.mail.Received.Sub(t.Started) < 10*time.Minute
		switch {
		case !r.writtenAfter(t.Started):
			return r.refuse("other-turn", quoted(o.text))
		case justFollowed && r.answer.named != t:
			// It may be the resignation of the match's last game, sent twice.
			return errUnconfirmed
		}
	}
	return r.playOwn(t, seat, o.text, []string{games.Resign})
}

func (r *request) chat(o order) error {
	t, seat, err := r.act(nil)
	switch {
	case err != nil:
		return err
	case len([]rune(o.rest())) > longestChat:
		return r.refuse("chat-too-long", figure(longestChat))
	case t.Phase == store.Cancelled:
		return r.notRunning(t)
	case t.begun():
		r.add(t, store.Entry{Kind: store.Chat, Seat: seat, Notes: []games.Note{{Text: o.rest()}}})
	}
	for _, m := range r.people(t) {
		if m.blocks(r.from) {
			continue
		}
		d := r.draft(m)
		if d.show(t); !t.begun() {
			d.asides = append(d.asides, r.say("chat", r.from.Name, o.rest()))
		}
	}
	return nil
}

// attempt is a move that may yet be refused.
type attempt struct {
	seat         games.Seat
	typed        string // empty unless a person typed it
	alternatives []string
	at           time.Time // when the mover's clock stops
	preface      string    // a note to go before the game's own
	forced       bool      // it was the only move, and the mover was not asked
}

// playFor makes a move that nobody typed.
func (p *post) playFor(t *table, seat games.Seat, move, preface string) error {
	return p.play(t, attempt{seat: seat, alternatives: []string{move}, at: p.now, preface: preface})
}

// play makes a move, with all that follows from it. A Refusal changes nothing.
func (p *post) play(t *table, a attempt) error {
	state, before, dice := p.state(t), t.Head, t.Proof.Dice(t.Draws)
	outcome, err := t.rules.PlayFirst(state, games.Move{Seat: a.seat, Names: p.handles(t)}, a.alternatives, dice)
	if err != nil {
		return err
	}
	entry := store.Entry{Kind: store.Move, Seat: a.seat, Typed: a.typed, Move: outcome.Move, Secret: outcome.Secret, Dice: dice.Drawn(), Notes: outcome.Notes}
	if a.preface != "" {
		entry.Notes = append([]games.Note{{Text: a.preface}}, entry.Notes...)
	}
	p.addState(t, entry)
	if t.Status.Waits(a.seat) {
		t.lapseOffers(a)
		t.Seats[a.seat].Conditions = keepIf(t.Seats[a.seat].Conditions, func(c store.Condition) bool { return !c.Met })
		p.meetConditions(t, before, entry)
	}
	status := state.Status()
	if err := p.settle(t, status, status.Turn != t.Status.Turn, a.at); err != nil {
		return err
	}
	if err := p.playConditions(t); err != nil {
		return err
	}
	return p.playForced(t)
}

// playForced spares a player the mail that would hold their only move.
func (p *post) playForced(t *table) error {
	compeller, ok := p.state(t).(games.Compeller)
	for _, seat := range t.Status.Waiting {
		if ok && compeller.Forced(seat) != "" {
			return p.play(t, attempt{seat: seat, alternatives: []string{compeller.Forced(seat)}, at: p.now, preface: p.say("forced", seat.Name()), forced: true})
		}
	}
	return nil
}

// settle brings clocks and mail into line with a game's new status.
func (p *post) settle(t *table, status games.Status, newTurn bool, at time.Time) error {
	before := t.Status
	if t.Status = status; newTurn {
		t.Turn, t.Opened = t.Turn+1, p.now
	}
	for seat := range t.seats() {
		s, waited, waits := &t.Seats[seat], before.Waits(seat), status.Waits(seat)
		if waited && (newTurn || !waits) {
			p.stopClock(t, seat, at)
		}
		called := waits && (newTurn || !waited)
		if called {
			s.Thinking = s.Bot != ""
		}
		left := !t.plays(seat) && !slices.Contains(before.Out, seat)
		if s.Vacant = s.Vacant && t.plays(seat) && !status.Over; s.Bot == "" && (called || left || status.Over) {
			p.draft(p.member(s.Member)).show(t)
		}
	}
	if len(status.Out) != len(before.Out) {
		// A draw was offered among other players, and may be offered afresh.
		t.withdraw(drawOffer)
		for seat := range t.seats() {
			*t.offered(seat, drawOffer) = store.Offers{}
		}
	}
	for _, watcher := range t.Watchers {
		if newTurn || status.Over {
			p.draft(p.member(watcher.Member)).show(t)
		}
	}
	if status.Disputed && !before.Disputed {
		p.alertAdmins("dispute "+figure(t.Number), p.say("alert.dispute", figure(t.Number)))
		p.referDispute(t)
	}
	if !status.Over {
		return nil
	}
	t.Phase, t.Ended = store.Over, p.now
	p.saveTable(t)
	return p.afterGame(t)
}

// afterGame does what follows from a result, or from a correction of one.
func (p *post) afterGame(t *table) error {
	p.rate(t)
	if err := p.continueMatch(t); err != nil {
		return err
	}
	return p.afterEventGame(t)
}

// rule ends a game from outside its rules, or corrects how it ended.
func (p *post) rule(t *table, status games.Status, why string) error {
	p.add(t, store.Entry{Kind: store.Ruling, Seat: games.Nobody, Move: status.Ending, Notes: []games.Note{{Text: why}}})
	return p.settle(t, status, false, p.now)
}

func isRefusal(err error) bool {
	var refusal games.Refusal
	return errors.As(err, &refusal)
}
