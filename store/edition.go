package store

import "context"

// editions counts the changes that one connection, which makes none itself, has noticed.
type editions struct {
	watcher chan *session
	last    int // SQLite's data_version, of which only a change means anything
	count   int64
}

// Edition returns a number above 0 that has risen if anything, in any process, was committed since it was last asked for.
func (s *Store) Edition(ctx context.Context) (edition int64, err error) {
	e := s.editions
	err = s.transact(ctx, e.watcher, "BEGIN", func(tx *Tx) error {
		if version := tx.count("PRAGMA data_version"); version != e.last {
			e.last = version
			e.count++
		}
		edition = e.count
		return nil
	})
	return edition, err
}
