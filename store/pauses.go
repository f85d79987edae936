package store

import "time"

// PauseReason says why clocks stand still.
type PauseReason string

// The reasons for a pause.
const (
	Outage    PauseReason = "outage"
	Vacation  PauseReason = "vacation"
	Unreached PauseReason = "unreached" // mail to or from the member went astray
	Ordered   PauseReason = "ordered"   // by an organiser
)

// Pause is a stretch of time that does not count: for one member, for one
// game, or with neither for everybody. Deadlines are worked out from these
// when they are needed, so giving time back to every clock is one row.
type Pause struct {
	Member, Game int64
	Reason       PauseReason
	Since, Until time.Time
}

const pauseColumns = "member, game, reason, since, until"

func (p *Pause) fields() []any {
	return []any{&p.Member, &p.Game, &p.Reason, moment{&p.Since}, moment{&p.Until}}
}

// AddPause records a pause.
func (tx *Tx) AddPause(p Pause) { tx.exec(insertion("pauses", pauseColumns), p.fields()...) }

// EndPauses cuts short a member's or a game's pauses for one reason, and reports whether any was running.
func (tx *Tx) EndPauses(member, game int64, reason PauseReason, now time.Time) bool {
	return tx.exec("UPDATE pauses SET until = max(since, ?1), announced = 1 WHERE member = ?2 AND game = ?3 AND reason = ?4 AND until > ?1",
		millis(now), member, game, reason).rows > 0
}

// Pauses lists the pauses that bear on a member's clock in a game after a time.
func (tx *Tx) Pauses(member, game int64, after time.Time) []Pause {
	const scope = "SELECT " + pauseColumns + " FROM pauses WHERE until > ?3 AND "
	return list(tx, (*Pause).fields,
		scope+"member = 0 AND game = 0 UNION ALL "+scope+"member = ?1 AND game = 0 AND ?1 > 0 UNION ALL "+scope+"member = 0 AND game = ?2 AND ?2 > 0",
		member, game, millis(after))
}

const vacationOver = "reason = 'vacation' AND NOT announced AND until <= ?1"

// Returning lists the members whose vacation has run out, and who are yet to be told.
func (tx *Tx) Returning(now time.Time) []int64 {
	return tx.numbers("SELECT DISTINCT member FROM pauses INDEXED BY pauses_unannounced WHERE "+vacationOver, millis(now))
}

// AnnounceReturn takes a member off the list of those Returning, and reports whether they were on it.
func (tx *Tx) AnnounceReturn(member int64, now time.Time) bool {
	return tx.exec("UPDATE pauses SET announced = 1 WHERE member = ?2 AND "+vacationOver, millis(now), member).rows > 0
}
