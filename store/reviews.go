package store

import "turnpost/games"

// Review returns the review of a game's moves up to an entry, if it has been worked out.
func (tx *Tx) Review(game int64, head int) (games.Review, bool) {
	return first(tx, func(r *games.Review) []any { return []any{pack(r)} }, "SELECT review FROM reviews WHERE game = ? AND head = ?", game, head)
}

// SaveReview keeps a review in place of any earlier one of the game.
func (tx *Tx) SaveReview(game int64, head int, review games.Review) {
	tx.exec("REPLACE INTO reviews VALUES (?, ?, ?)", game, head, pack(&review))
}

// RequestReview notes that a member waits for a game's review.
func (tx *Tx) RequestReview(game, member int64) {
	tx.exec("INSERT INTO review_requests (game, member) VALUES (?, ?) ON CONFLICT DO NOTHING", game, member)
}

// RequestedReviews lists the games whose reviews somebody waits for, the longest wait first.
func (tx *Tx) RequestedReviews() []int64 {
	return tx.numbers("SELECT game FROM review_requests GROUP BY game ORDER BY min(id)")
}

// ReviewRequesters lists the members who wait for a game's review.
func (tx *Tx) ReviewRequesters(game int64) []int64 {
	return tx.numbers("SELECT member FROM review_requests WHERE game = ? ORDER BY id", game)
}

// DropReviewRequests notes that nobody waits for a game's review any longer.
func (tx *Tx) DropReviewRequests(game int64) {
	tx.exec("DELETE FROM review_requests WHERE game = ?", game)
}
