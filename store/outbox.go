package store

import "time"

// Priority orders mail when the day's quota runs short.
type Priority int

// The priorities, the most urgent first.
const (
	Needed   Priority = iota // turns, results, refusals and answers to questions
	Helpful                  // reminders
	Courtesy                 // acknowledgements, and answers to unproven mail
)

// Outgoing is a mail that is yet to leave.
type Outgoing struct {
	ID       int64
	Address  string
	Priority Priority
	Queued   time.Time
	Due      time.Time // of the next attempt
	Attempts int
	Failure  string // of the last attempt
	Starts   []Start
	Letter   []byte
}

const (
	outboxColumns  = "address, priority, queued, due, attempts, failure, starts, letter"
	selectOutgoing = "SELECT " + outboxColumns + ", id FROM outbox "
)

var insertOutgoing = insertion("outbox", outboxColumns)

func (o *Outgoing) values() []any {
	return []any{&o.Address, &o.Priority, moment{&o.Queued}, moment{&o.Due}, &o.Attempts, &o.Failure, pack(&o.Starts), &o.Letter}
}

func (o *Outgoing) fields() []any { return append(o.values(), &o.ID) }

// Queue puts a mail in the outbox.
func (tx *Tx) Queue(o Outgoing) { tx.exec(insertOutgoing, o.values()...) }

// Due lists the first mails that may be tried now, in the order queued.
func (tx *Tx) Due(now time.Time, limit int) []Outgoing {
	return list(tx, (*Outgoing).fields, selectOutgoing+"WHERE due <= ? ORDER BY id LIMIT ?", millis(now), limit)
}

// DueAt is Due for the mails of one priority.
func (tx *Tx) DueAt(priority Priority, now time.Time, limit int) []Outgoing {
	return list(tx, (*Outgoing).fields, selectOutgoing+"WHERE priority = ? AND due <= ? ORDER BY id LIMIT ?", priority, millis(now), limit)
}

// Queued counts the mails in the outbox.
func (tx *Tx) Queued() int { return tx.count("SELECT count(*) FROM outbox") }

// Awaits reports whether a mail on which a clock depends has yet to leave for an address.
func (tx *Tx) Awaits(address string) bool {
	return tx.count("SELECT count(*) FROM outbox WHERE address = ? AND starts != ''", address) > 0
}

// Stuck lists, without their letters, the first mails that have failed or were queued before a time.
func (tx *Tx) Stuck(before time.Time, limit int) []Outgoing {
	return list(tx, (*Outgoing).fields, `SELECT address, priority, queued, due, attempts, failure, '', NULL, id FROM outbox
		WHERE failure != '' OR queued < ? ORDER BY id LIMIT ?`, millis(before), limit)
}

// Hasten makes every mail in the outbox due, and returns how many were not.
func (tx *Tx) Hasten(now time.Time) int {
	return int(tx.exec("UPDATE outbox SET due = ?1 WHERE due > ?1", millis(now)).rows)
}

// Postpone records a failed attempt.
func (tx *Tx) Postpone(o Outgoing) {
	tx.exec("UPDATE outbox SET due = ?, attempts = ?, failure = ? WHERE id = ?", millis(o.Due), o.Attempts, o.Failure, o.ID)
}

// Dequeue takes a mail out of the outbox.
func (tx *Tx) Dequeue(id int64) { tx.exec("DELETE FROM outbox WHERE id = ?", id) }

// CountSends adds to the mails sent in this minute.
func (tx *Tx) CountSends(now time.Time, mails int) {
	tx.exec("INSERT INTO sends VALUES (?, ?) ON CONFLICT DO UPDATE SET mails = mails + excluded.mails", now.Unix()/60, mails)
}

// Sends counts the mails sent since the start of the minute in which a time falls.
func (tx *Tx) Sends(since time.Time) int {
	return tx.count("SELECT coalesce(sum(mails), 0) FROM sends WHERE minute >= ?", since.Unix()/60)
}

// PruneSends forgets the counts from before a time.
func (tx *Tx) PruneSends(before time.Time) {
	tx.exec("DELETE FROM sends WHERE minute < ?", before.Unix()/60)
}
