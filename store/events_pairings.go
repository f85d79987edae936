package store

import "time"

// Pairing is one meeting in an event: a game, a match or a bye.
type Pairing struct {
	ID       int64
	Event    int64
	Division int
	Round    int
	Slot     int   // its place in the round, which a replay shares
	Game     int64 // its first game, or 0 if none has begun
	Ended    time.Time
	Players  []int // indexes of entrants, by seat
	Outcome
}

// Outcome sums up a pairing's games, so that standings need not load them. It
// is empty if they count for nothing.
type Outcome struct {
	Places []int `json:"places,omitempty"` // from 1; all are 0 in a double default
	Scores []int `json:"scores,omitempty"`
	Half   bool  `json:"half,omitempty"` // it is a bye that was asked for, and is worth half a point
}

const (
	pairingColumns = "event, division, round, slot, game, ended, players, outcome"
	selectPairing  = "SELECT " + pairingColumns + ", id FROM pairings "
)

var (
	insertPairing = insertion("pairings", pairingColumns)
	updatePairing = "UPDATE pairings SET game = ?, ended = ?, outcome = ? WHERE id = ?"
)

func (p *Pairing) values() []any {
	return []any{&p.Event, &p.Division, &p.Round, &p.Slot, &p.Game, moment{&p.Ended}, pack(&p.Players), pack(&p.Outcome)}
}

func (p *Pairing) fields() []any { return append(p.values(), &p.ID) }

// SavePairing writes a pairing, and numbers a new one. Its players and its place in the event are fixed.
func (tx *Tx) SavePairing(p *Pairing) {
	if p.ID == 0 {
		p.ID = tx.exec(insertPairing, p.values()...).id
		return
	}
	tx.exec(updatePairing, p.Game, millis(p.Ended), pack(&p.Outcome), p.ID)
}

// DropPairing forgets a pairing that has been called off.
func (tx *Tx) DropPairing(id int64) { tx.exec("DELETE FROM pairings WHERE id = ?", id) }

// FreeSlot returns the slot after the last of a round.
func (tx *Tx) FreeSlot(event int64, round int) int {
	return tx.count("SELECT coalesce(max(slot) + 1, 0) FROM pairings WHERE event = ? AND round = ?", event, round)
}

// Pairings lists all of an event's pairings, by round and then in the order made.
func (tx *Tx) Pairings(event int64) []Pairing {
	return list(tx, (*Pairing).fields, selectPairing+"WHERE event = ? ORDER BY round, id", event)
}

// PairingsIn lists the pairings of one round, in the order made.
func (tx *Tx) PairingsIn(event int64, round int) []Pairing {
	return list(tx, (*Pairing).fields, selectPairing+"WHERE event = ? AND round = ? ORDER BY id", event, round)
}

// PairingOf finds the pairing whose first game has a number.
func (tx *Tx) PairingOf(game int64) (Pairing, bool) {
	return first(tx, (*Pairing).fields, selectPairing+"WHERE game > 0 AND game = ?", game)
}

// Undecided reports whether any pairing up to a round has yet to end.
func (tx *Tx) Undecided(event int64, round int) bool {
	return tx.count("SELECT 1 FROM pairings INDEXED BY pairings_open WHERE ended = 0 AND event = ? AND round <= ? LIMIT 1", event, round) > 0
}

// EventGames lists an event's games in a phase, the oldest first.
func (tx *Tx) EventGames(event int64, phase Phase) []int64 {
	return tx.numbers("SELECT number FROM games INDEXED BY games_event WHERE event > 0 AND event = ? AND phase = ? ORDER BY number", event, phase)
}

// EventGamesOf lists a member's games in an event that are in a phase, the oldest first.
func (tx *Tx) EventGamesOf(member, event int64, phase Phase) []int64 {
	return tx.numbers("SELECT game FROM seats CROSS JOIN games ON number = game WHERE member = ? AND event = ? AND phase = ? ORDER BY game", member, event, phase)
}
