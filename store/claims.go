package store

import "time"

// Claim is a player's complaint or request about a game, for as long as nobody has answered it.
type Claim struct {
	Game, Member int64
	At           time.Time
	Text         string
}

const claimColumns = "game, member, at, text"

func (c *Claim) fields() []any { return []any{&c.Game, &c.Member, moment{&c.At}, &c.Text} }

// AddClaim opens a claim.
func (tx *Tx) AddClaim(c Claim) { tx.exec(insertion("claims", claimColumns), c.fields()...) }

// Claims lists the open claims, the oldest first.
func (tx *Tx) Claims() []Claim {
	return list(tx, (*Claim).fields, "SELECT "+claimColumns+" FROM claims ORDER BY id")
}

// Claimants lists those with an open claim in a game.
func (tx *Tx) Claimants(game int64) []int64 {
	return tx.numbers("SELECT DISTINCT member FROM claims WHERE game = ? ORDER BY member", game)
}

// CloseClaims closes a member's claims in a game.
func (tx *Tx) CloseClaims(game, member int64) {
	tx.exec("DELETE FROM claims WHERE game = ? AND member = ?", game, member)
}
