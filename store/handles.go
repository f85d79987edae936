package store

// SaveFormerHandle has a handle that a member has given up go on naming them.
func (tx *Tx) SaveFormerHandle(handle string, member int64) {
	tx.exec("REPLACE INTO former_handles VALUES (?, ?)", handle, member)
}

// FormerHandles lists the handles that a member has given up.
func (tx *Tx) FormerHandles(member int64) []string {
	return list(tx, only[string], "SELECT handle FROM former_handles WHERE member = ? ORDER BY handle", member)
}
