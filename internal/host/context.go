package host

import (
	"regexp"
	"slices"
	"time"

	"turnpost/games"
	"turnpost/store"
)

// gameTag finds the number in the subject of a game's thread.
var gameTag = regexp.MustCompile(`\[#(\d+)\]`)

// candidates lists the games that the mail may be about, before it names one.
func (r *request) candidates() []*table {
	if r.mail.Confirmed {
		return r.tablesOf(r.mail.Among)
	}
	var numbers []int64
	for _, shown := range r.mail.Shown {
		numbers = append(numbers, shown.Game)
	}
	if tag := gameTag.FindStringSubmatch(r.mail.Subject); numbers == nil && tag != nil {
		numbers = []int64{gameNumber(tag[1])}
	}
	tables := keepIf(r.tablesOf(numbers), r.mayLook)
	if open := keepIf(tables, (*table).open); len(open) > 0 {
		return open
	}
	if len(tables) == 0 {
		tables = r.openTables(r.from)
	}
	if len(tables) == 0 && r.from.ID != 0 {
		all := r.tx.GamesOf(r.from.ID)
		tables = r.tablesOf(all[max(len(all)-1, 0):])
	}
	return tables
}

// choose finds the game that a command is about. Of several, it takes the only
// one that fits, and never guesses. With a nil fits, all do.
func (r *request) choose(fits func(*table) bool) (*table, error) {
	switch {
	case r.lost:
		return nil, errSkipped
	case r.current != nil:
		return r.current, nil
	}
	tables := r.candidates()
	if fits != nil && len(tables) > 1 && slices.ContainsFunc(tables, fits) {
		tables = keepIf(tables, fits)
	}
	switch len(tables) {
	case 0:
		return nil, r.refuse("no-game")
	case 1:
		return tables[0], nil
	}
	numbers := each(tables[:min(len(tables), mostListed)], func(t *table) string { return figure(t.Number) })
	return nil, r.refuse("which-game", r.or(numbers), numbers[0])
}

// look returns the game for a command that only reads it.
func (r *request) look(fits func(*table) bool) (*table, error) {
	t, err := r.choose(fits)
	switch {
	case err != nil:
		r.lost = true
		return nil, err
	case slices.Contains(r.stopped, t):
		return nil, errSkipped
	}
	r.current, r.about = t, t
	return t, nil
}

// lookAtBegun is look for a command that needs a board.
func (r *request) lookAtBegun() (*table, error) {
	t, err := r.look((*table).begun)
	if err == nil && !t.begun() {
		return nil, r.notRunning(t)
	}
	return t, err
}

// act returns the game and the sender's seat for a command that changes it.
func (r *request) act(fits func(*table) bool) (*table, games.Seat, error) {
	t, err := r.look(fits)
	switch {
	case err != nil:
		return nil, games.Nobody, err
	case !t.seated(r.from):
		return nil, games.Nobody, r.refuse("not-your-game", figure(t.Number))
	case !r.inScope(t):
		return nil, games.Nobody, errUnconfirmed
	}
	return t, t.seatOf(r.from), nil
}

// actInPlay is act for a command that needs the game running and the sender still in it.
func (r *request) actInPlay(fits func(*table) bool) (*table, games.Seat, error) {
	t, seat, err := r.act(fits)
	switch {
	case err != nil:
	case t.Phase != store.Running:
		err = r.notRunning(t)
	case !t.plays(seat):
		err = r.refuse("out-of-game", figure(t.Number))
	}
	return t, seat, err
}

func (r *request) notRunning(t *table) error {
	switch t.Phase {
	case store.Over:
		return r.refuse("game-over", figure(t.Number))
	case store.Cancelled:
		return r.refuse("game-cancelled", figure(t.Number))
	}
	return r.refuse("game-not-started", figure(t.Number))
}

func (r *request) mayLook(t *table) bool {
	return t.seated(r.from) || r.config.IsAdmin(r.from.Address) || !t.Private && (t.begun() || t.hasOpenSeat())
}

// inScope reports whether the mail's proof reaches a game. Mails get forwarded,
// so a token proves nothing about the games that its mail did not show.
func (r *request) inScope(t *table) bool {
	_, shown := r.shown(t)
	return shown || r.mail.Proof == bySender || slices.Contains(r.entered, t)
}

func (r *request) shown(t *table) (store.Shown, bool) {
	i := slices.IndexFunc(r.mail.Shown, func(s store.Shown) bool { return s.Game == t.Number })
	if i < 0 {
		return store.Shown{}, false
	}
	return r.mail.Shown[i], true
}

// arrivalSlack allows for a mailbox that keeps time in whole seconds.
const arrivalSlack = 2 * time.Second

// onTurn reports whether the mail was written for the turn that is open.
func (r *request) onTurn(t *table) bool {
	turn, known := r.turns[t.Number]
	if !known {
		if turn = t.Turn; !r.writtenAfter(t.Opened) {
			turn = -1
		}
		r.turns[t.Number] = turn
	}
	return turn == t.Turn
}

// hasSeen reports whether the sender could have known of an entry when they wrote.
func (r *request) hasSeen(t *table, entry int) bool {
	if shown, ok := r.shown(t); ok {
		return shown.Entries >= entry
	}
	since := r.entriesAfter(t, entry-1)
	return len(since) > 0 && r.writtenAfter(since[0].At)
}

// writtenAfter is the test for a game that the mail answered did not show.
func (r *request) writtenAfter(moment time.Time) bool {
	in := r.mail
	return !in.Outdated && !moment.After(in.Received.Add(arrivalSlack)) && (in.Written.IsZero() || !moment.After(in.Written))
}

// enter makes a game that the sender has just started or joined the one that the mail goes on in.
func (r *request) enter(t *table) {
	r.current, r.lost, r.entered = t, false, append(r.entered, t)
	r.turns[t.Number] = t.Turn
	r.answer.show(t)
}

func (r *request) rulesOf(number int64) *games.Game {
	if t := r.table(number); t != nil && r.mayLook(t) {
		return t.rules
	}
	return nil
}

func (r *request) switchGame(o order) error {
	number := gameNumber(o.args[0])
	t := r.table(number)
	if r.lost = t == nil || !r.mayLook(t); r.lost {
		return r.refuse("no-such-game", figure(number))
	}
	r.current = t
	r.answer.named = t
	return nil
}
