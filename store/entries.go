package store

import (
	"time"

	"turnpost/games"
)

// EntryKind says what an entry tells of.
type EntryKind string

// The kinds of entry.
const (
	Opening EntryKind = "opening"
	Move    EntryKind = "move"
	Chat    EntryKind = "chat"
	Notice  EntryKind = "notice" // the server's own: an offer, a pause, a substitute
	Ruling  EntryKind = "ruling" // a result from outside the rules
)

// Entry is one thing that happened in a game. An opening or a move holds the
// state after it, so that reading a game never runs its rules again.
type Entry struct {
	Game    int64
	Number  int // from 1 within the game
	Kind    EntryKind
	At      time.Time
	Seat    games.Seat
	Typed   string
	Move    string // in canonical form
	Secret  bool   // the move is kept from other seats until the end
	Undone  bool   // taken back
	Dice    []int
	Notes   []games.Note
	Version int
	State   []byte
}

const entryColumns = "game, number, kind, at, seat, typed, move, secret, undone, dice, notes, version"

var insertEntry = insertion("entries", entryColumns+", state")

func (e *Entry) fields() []any {
	return []any{&e.Game, &e.Number, &e.Kind, moment{&e.At}, &e.Seat, &e.Typed, &e.Move, &e.Secret, &e.Undone, pack(&e.Dice), pack(&e.Notes), &e.Version}
}

// AddEntry appends an entry to its game.
func (tx *Tx) AddEntry(e *Entry) {
	tx.exec(insertEntry, append(e.fields(), squeezed{&e.State})...)
}

// Entries lists a game's entries after the one given, without their states.
func (tx *Tx) Entries(game int64, after int) []Entry {
	return list(tx, (*Entry).fields, "SELECT "+entryColumns+" FROM entries WHERE game = ? AND number > ? ORDER BY number", game, after)
}

// State returns the state that an entry holds, and the version of its form.
func (tx *Tx) State(game int64, entry int) (version int, state []byte) {
	e, _ := first(tx, func(e *Entry) []any { return []any{&e.Version, squeezed{&e.State}} },
		"SELECT version, state FROM entries WHERE game = ? AND number = ?", game, entry)
	return e.Version, e.State
}

// Undo marks the moves after an entry as taken back.
func (tx *Tx) Undo(game int64, after int) {
	tx.exec("UPDATE entries SET undone = 1 WHERE game = ? AND number > ? AND kind = 'move'", game, after)
}
