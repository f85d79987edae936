package daemon

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"
	"regexp"
	"time"

	"turnpost/internal/config"
	"turnpost/store"
)

const stampLayout = "20060102-150405"

var scheduledName = regexp.MustCompile(`^turnpost-\d{8}-\d{6}\.db$`)

func (d *daemon) scheduledBackup(ctx context.Context) error {
	if d.Config.Backups.Keep == 0 {
		return nil
	}
	if err := d.rotate(time.Now()); err != nil {
		return errors.Join(err, d.BackupFailed(ctx, err))
	}
	return nil
}

// rotate makes a backup, and only then removes the oldest of those that it made before.
func (c *Club) rotate(now time.Time) error {
	dir := c.Config.Backups.Directory
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return err
	}
	if err := c.Store.Backup(filepath.Join(dir, "turnpost-"+now.UTC().Format(stampLayout)+".db")); err != nil {
		return err
	}
	files, err := os.ReadDir(dir)
	kept := 0
	for i := len(files) - 1; i >= 0 && err == nil; i-- {
		if name := files[i].Name(); scheduledName.MatchString(name) {
			if kept++; kept > c.Config.Backups.Keep {
				err = os.Remove(filepath.Join(dir, name))
			}
		}
	}
	return err
}

// Restored is what Restore did.
type Restored struct {
	Running int    // games whose players are sent their boards
	Former  string // where the replaced database is kept, if there was one
}

// Restore goes back to a backup. All the work is done on a copy, which replaces the database only when it is whole.
func Restore(ctx context.Context, cfg *config.Config, backup string, log *slog.Logger) (done Restored, err error) {
	held, err := lock(cfg.Database)
	if errors.Is(err, ErrRunning) {
		return done, fmt.Errorf("%w; stop it before restoring", err)
	} else if err != nil {
		return done, err
	}
	defer held.Close()
	if err := store.Check(backup); err != nil {
		return done, fmt.Errorf("%s cannot be restored: %w", backup, err)
	}
	scratch, err := os.MkdirTemp(filepath.Dir(cfg.Database), ".turnpost-restore-*")
	if err != nil {
		return done, err
	}
	defer os.RemoveAll(scratch)
	draft := *cfg
	draft.Database = filepath.Join(scratch, "turnpost.db")
	if err := copyFile(backup, draft.Database); err != nil {
		return done, err
	}
	club, err := Open(&draft, log)
	if err != nil {
		return done, err
	}
	done.Running, err = club.Resume(ctx, lastGame(ctx, cfg.Database))
	if err := errors.Join(err, club.Close()); err != nil {
		return done, err
	}
	if done.Former, err = putAside(cfg.Database); err != nil {
		return done, err
	}
	return done, os.Rename(draft.Database, cfg.Database)
}

// lastGame returns 0 for a database that is gone or broken, which is the usual reason to restore.
func lastGame(ctx context.Context, path string) (number int64) {
	if store.Check(path) != nil {
		return 0
	}
	if db, err := store.Open(path, time.Now()); err == nil {
		defer db.Close()
		_ = db.Read(ctx, func(tx *store.Tx) error {
			number = tx.Server().LastGame
			return nil
		})
	}
	return number
}

// putAside renames a database with its journal, which would corrupt the one that takes its place.
func putAside(path string) (aside string, err error) {
	name := path + ".before-" + time.Now().UTC().Format(stampLayout+".000")
	for _, suffix := range []string{"-wal", "-shm", ""} {
		switch err := os.Rename(path+suffix, name+suffix); {
		case err == nil:
			aside = name
		case !errors.Is(err, fs.ErrNotExist):
			return "", err
		}
	}
	return aside, nil
}

func copyFile(from, to string) error {
	source, err := os.Open(from)
	if err != nil {
		return err
	}
	defer source.Close()
	target, err := os.OpenFile(to, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	_, err = io.Copy(target, source)
	return errors.Join(err, target.Sync(), target.Close())
}
