package store

import "time"

// LateList is what is kept of an event's list of late players.
type LateList struct {
	Event  int64
	Due    time.Time // when to see whether it has changed, if ever
	Sent   time.Time
	Digest string // of the list that was sent
}

const lateListColumns = "event, due, sent, digest"

func (l *LateList) fields() []any { return []any{&l.Event, moment{&l.Due}, moment{&l.Sent}, &l.Digest} }

// LateList returns an event's row, which is blank if nobody has been late.
func (tx *Tx) LateList(event int64) LateList {
	late, _ := first(tx, (*LateList).fields, "SELECT "+lateListColumns+" FROM late_lists WHERE event = ?", event)
	late.Event = event
	return late
}

// SaveLateList writes an event's row.
func (tx *Tx) SaveLateList(l LateList) {
	tx.exec("REPLACE INTO late_lists ("+lateListColumns+") VALUES (?, ?, ?, ?)", l.fields()...)
}

// LateListsDue lists the events whose late players are due to be looked at.
func (tx *Tx) LateListsDue(now time.Time) []int64 {
	return tx.numbers("SELECT event FROM late_lists WHERE due > 0 AND due <= ?", millis(now))
}

// TimedOutGames lists an event's finished games at whose end somebody had run out of time.
func (tx *Tx) TimedOutGames(event int64) []int64 {
	return tx.numbers(`SELECT DISTINCT number FROM games INDEXED BY games_event CROSS JOIN seats ON game = number
		WHERE event > 0 AND event = ? AND phase = 'over' AND nullif(details, '') ->> 'timeouts' ORDER BY number`, event)
}

// HasMoved reports whether a member has chosen a move in a game. To resign is not to move.
func (tx *Tx) HasMoved(game, member int64) bool {
	return tx.count("SELECT 1 FROM entries WHERE game = ? AND member = ? AND kind = 'move' AND typed != '' AND move != 'resign' LIMIT 1", game, member) > 0
}

// HasResigned reports whether a member has resigned a game, or been made to.
func (tx *Tx) HasResigned(game, member int64) bool {
	return tx.count("SELECT 1 FROM entries WHERE game = ? AND member = ? AND kind = 'move' AND move = 'resign' LIMIT 1", game, member) > 0
}

// Contested reports whether a player has moved or resigned in any of an event's games,
// or one has run its course without a decision, or an organiser has given one a result such as only play can have.
func (tx *Tx) Contested(event int64) bool {
	return tx.count(`SELECT 1 FROM games g INDEXED BY games_event CROSS JOIN entries e ON e.game = g.number WHERE g.event > 0 AND g.event = ?
		AND (e.kind = 'move' AND e.typed != ''
			OR e.kind = 'opening' AND g.phase = 'over' AND g.head = e.number
			AND NOT EXISTS (SELECT 1 FROM entries WHERE game = g.number AND kind = 'ruling')
			OR e.kind = 'ruling' AND e.move IN ('played', 'adjudicated', 'draw')
			AND EXISTS (SELECT 1 FROM acts WHERE acts.game IN (g.number, nullif(g.series, 0)) AND acts.at = e.at))
		LIMIT 1`, event) > 0
}

// EventsIn lists the events in a phase, private ones too, the oldest first.
func (tx *Tx) EventsIn(phase Phase) []Event {
	return list(tx, (*Event).fields, selectEvent+"WHERE phase = ? ORDER BY id", phase)
}
