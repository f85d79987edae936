package store

// Alias is another address from which a member's mail may come.
type Alias struct {
	Address string // in lower case
	Member  int64
	// Proven is set once the address itself has been shown to be the member's.
	// Until then we have only the member's word.
	Proven bool
}

func (a *Alias) fields() []any { return []any{&a.Address, &a.Member, &a.Proven} }

// SaveAlias writes an alias. One that is proven stays so.
func (tx *Tx) SaveAlias(a Alias) {
	tx.exec("INSERT INTO aliases VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET proven = max(proven, excluded.proven)", a.fields()...)
}

// DropAlias forgets a member's alias, and reports whether there was one.
func (tx *Tx) DropAlias(address string, member int64) bool {
	return tx.exec("DELETE FROM aliases WHERE address = ? AND member = ?", address, member).rows > 0
}

// AliasesOf lists a member's other addresses.
func (tx *Tx) AliasesOf(member int64) []string {
	return list(tx, only[string], "SELECT address FROM aliases WHERE member = ? ORDER BY address", member)
}

// AliasOwners lists the members to whom an address is proven to belong.
func (tx *Tx) AliasOwners(address string) []int64 {
	return tx.numbers("SELECT member FROM aliases WHERE address = ? AND proven", address)
}
