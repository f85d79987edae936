package store

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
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

// Check reads a whole database without changing it, and says what is wrong with it.
func Check(path string) error {
	if _, err := os.Stat(path); err != nil {
		return err
	}
	db, err := connect(path, "mode=ro")
	if err != nil {
		return err
	}
	defer db.Close()
	var verdict string
	if err := db.QueryRow("PRAGMA quick_check(1)").Scan(&verdict); err != nil {
		return err
	}
	if verdict != "ok" {
		return fmt.Errorf("it is damaged (%s)", strings.Join(strings.Fields(verdict), " "))
	}
	version, err := (&Store{db: db}).version()
	switch {
	case err != nil:
		return err
	case version == 0:
		return errors.New("it is empty")
	}
	return tooNew(version, migrations())
}
