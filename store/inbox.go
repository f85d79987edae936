package store

import "time"

// Cursor is how far a folder of the mailbox has been read.
type Cursor struct {
	Folder        string
	Validity, UID uint32
}

func (c *Cursor) fields() []any { return []any{&c.Folder, &c.Validity, &c.UID} }

// Cursor returns a folder's cursor, which is at 0 if the folder was never read.
func (tx *Tx) Cursor(folder string) Cursor {
	cursor, _ := first(tx, (*Cursor).fields, "SELECT folder, validity, uid FROM cursors WHERE folder = ?", folder)
	cursor.Folder = folder
	return cursor
}

// SaveCursor writes a folder's cursor.
func (tx *Tx) SaveCursor(c Cursor) { tx.exec("REPLACE INTO cursors VALUES (?, ?, ?)", c.fields()...) }

// HasCursors reports whether a cursor has ever been saved.
func (tx *Tx) HasCursors() bool { return tx.count("SELECT count(*) FROM cursors") > 0 }

// HoldReason says why a mail has not been acted on.
type HoldReason string

// The reasons for holding a mail.
const (
	Unproven    HoldReason = "unproven"    // nothing shows that it came from its sender
	Unconfirmed HoldReason = "unconfirmed" // its sender is asked whether they mean it
	Moving      HoldReason = "moving"      // a new address is asked whether it agrees
	OverLimit   HoldReason = "over limit"  // it waits for its sender's next hour
	SetAside    HoldReason = "set aside"   // it made the code fail
	Missed      HoldReason = "missed"      // it came between a backup and its restoring
	Withheld    HoldReason = "withheld"    // the mailbox lists it, but will not hand it over
)

// Held is a mail that is kept to be acted on later.
type Held struct {
	ID      int64
	Address string
	Reason  HoldReason
	At      time.Time
	Summary string // for an admin
	Body    []byte
}

const (
	heldColumns = "address, reason, at, summary, body"
	selectHeld  = "SELECT " + heldColumns + ", id FROM held "
)

func (h *Held) values() []any {
	return []any{&h.Address, &h.Reason, moment{&h.At}, &h.Summary, &h.Body}
}

func (h *Held) fields() []any { return append(h.values(), &h.ID) }

// Hold keeps a mail, and returns a number that no other has had.
func (tx *Tx) Hold(h Held) int64 { return tx.exec(insertion("held", heldColumns), h.values()...).id }

// SaveHeld writes a held mail that has changed.
func (tx *Tx) SaveHeld(h Held) {
	tx.exec("UPDATE held SET "+assignments(heldColumns)+" WHERE id = ?", h.fields()...)
}

// Held finds a held mail by number.
func (tx *Tx) Held(id int64) (Held, bool) {
	return first(tx, (*Held).fields, selectHeld+"WHERE id = ?", id)
}

// LastHeld returns the number of the latest mail that an address could confirm, or 0.
func (tx *Tx) LastHeld(address string) int64 {
	return int64(tx.count("SELECT id FROM held WHERE address = ? AND reason IN ('unproven', 'unconfirmed', 'moving') ORDER BY id DESC LIMIT 1", address))
}

// HeldFor lists the mails held for a reason, the oldest first.
func (tx *Tx) HeldFor(reason HoldReason) []Held {
	return list(tx, (*Held).fields, selectHeld+"WHERE reason = ? ORDER BY id", reason)
}

// HeldSummaries is HeldFor without the bodies.
func (tx *Tx) HeldSummaries(reason HoldReason) []Held {
	return list(tx, (*Held).fields, "SELECT address, reason, at, summary, NULL, id FROM held WHERE reason = ? ORDER BY id", reason)
}

// CountHeld counts the mails held for a reason since a time.
func (tx *Tx) CountHeld(reason HoldReason, since time.Time) int {
	return tx.count("SELECT count(*) FROM held WHERE reason = ? AND at >= ?", reason, millis(since))
}

// CountHeldFrom is CountHeld for one sender.
func (tx *Tx) CountHeldFrom(address string, reason HoldReason, since time.Time) int {
	return tx.count("SELECT count(*) FROM held WHERE address = ? AND reason = ? AND at >= ?", address, reason, millis(since))
}

// Release forgets a held mail.
func (tx *Tx) Release(id int64) { tx.exec("DELETE FROM held WHERE id = ?", id) }

// PruneHeld forgets the mails held for a reason from before a time.
func (tx *Tx) PruneHeld(reason HoldReason, before time.Time) {
	tx.exec("DELETE FROM held WHERE reason = ? AND at < ?", reason, millis(before))
}
