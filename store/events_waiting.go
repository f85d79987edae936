package store

// Waiting lists those who wait for a place in an event, the first to come first.
func (tx *Tx) Waiting(event int64) []Entrant {
	return list(tx, (*Entrant).fields, "SELECT member, details FROM waiting WHERE event = ? ORDER BY id", event)
}

// AddWaiting puts somebody at the end of an event's waiting list. One who is on it keeps their turn.
func (tx *Tx) AddWaiting(event int64, e Entrant) {
	tx.exec("INSERT INTO waiting (member, details, event) VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET details = excluded.details", append(e.fields(), event)...)
}

// DropWaiting takes a member off an event's waiting list, and reports whether they were on it.
func (tx *Tx) DropWaiting(event, member int64) bool {
	return tx.exec("DELETE FROM waiting WHERE event = ? AND member = ?", event, member).rows > 0
}
