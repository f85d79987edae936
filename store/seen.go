package store

import "time"

// See notes a mail's key, and reports whether it is new. A key noted so is kept for good.
func (tx *Tx) See(key []byte) bool {
	return tx.exec("INSERT OR IGNORE INTO seen VALUES (?, 0)", key).rows > 0
}

// SeeAt is See for a mail that the mailbox received at some time, whose key may be pruned. A mailbox
// may renumber years of mail and offer it all again, so none is new that is as old as one that has been.
func (tx *Tx) SeeAt(key []byte, received time.Time) bool {
	return tx.exec("INSERT OR IGNORE INTO seen SELECT ?1, ?2 FROM seen_horizon WHERE at = 0 OR ?2 <= 0 OR ?2 > at", key, millis(received)).rows > 0
}

// PruneSeen forgets the keys of mails that are older than some age, both by a time and by the
// newest mail. So no one clock, ours or the mailbox's, can make new mail pass for old.
func (tx *Tx) PruneSeen(now time.Time, age time.Duration) {
	newest, _ := first(tx, only[int64], "SELECT coalesce(max(at), 0) FROM seen")
	before := min(millis(now), newest) - age.Milliseconds()
	tx.exec("UPDATE seen_horizon SET at = max(at, (SELECT coalesce(max(at), 0) FROM seen WHERE at < ?))", before)
	tx.exec("DELETE FROM seen WHERE at > 0 AND at < ?", before)
}
