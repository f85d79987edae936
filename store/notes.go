package store

// Notes returns what a member has noted for themselves about a game.
func (tx *Tx) Notes(member, game int64) string {
	text, _ := first(tx, only[string], "SELECT text FROM notes WHERE member = ? AND game = ?", member, game)
	return text
}

// SaveNotes replaces them.
func (tx *Tx) SaveNotes(member, game int64, text string) {
	tx.exec("DELETE FROM notes WHERE member = ? AND game = ?", member, game)
	if text != "" {
		tx.exec("INSERT INTO notes (member, game, text) VALUES (?, ?, ?)", member, game, text)
	}
}
