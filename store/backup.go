package store

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
)

// Backup writes a consistent copy of the database, while it is in use. An
// earlier file of that name is replaced only by a whole copy.
func (s *Store) Backup(path string) error {
	if live, err := os.Stat(s.path); err == nil {
		if target, err := os.Stat(path); err == nil && os.SameFile(live, target) {
			return fmt.Errorf("%s is the database itself", path)
		}
	}
	draft, err := os.CreateTemp(filepath.Dir(path), ".turnpost-backup-*")
	if err != nil {
		return err
	}
	defer os.Remove(draft.Name())
	_, err = s.db.Exec("VACUUM INTO ?", draft.Name())
	if err := errors.Join(err, draft.Sync(), draft.Close()); err != nil {
		return err
	}
	return os.Rename(draft.Name(), path)
}
