// Package drafts looks after the hidden files in which a backup or a restore is
// prepared, and which a process that is killed leaves behind.
package drafts

import (
	"os"
	"path/filepath"

	"github.com/gofrs/flock"
)

// The names of drafts, as patterns for os.CreateTemp and filepath.Match.
const (
	Backup  = ".turnpost-backup-*"
	Restore = ".turnpost-restore-*"
)

// Work keeps a directory's drafts from being swept away. It is a lock on the
// directory, so it ends with its process. Windows has no such lock, but removes no file that is open.
type Work struct{ lock *flock.Flock }

// Begin sweeps a directory, and makes it safe for new drafts until End.
func Begin(dir string) Work {
	Sweep(dir)
	lock := lockOn(dir)
	_ = lock.RLock() // at worst a draft is swept away, and its work fails aloud
	return Work{lock}
}

// End lets the directory be swept again.
func (w Work) End() { w.lock.Close() }

// Sweep removes a directory's drafts, unless somebody is at work there. What it cannot remove it leaves.
func Sweep(dir string) {
	lock := lockOn(dir)
	defer lock.Close()
	if alone, err := lock.TryLock(); err == nil && !alone {
		return
	}
	files, _ := os.ReadDir(dir)
	for _, file := range files {
		for _, pattern := range []string{Backup, Restore} {
			if isDraft, _ := filepath.Match(pattern, file.Name()); isDraft {
				_ = os.RemoveAll(filepath.Join(dir, file.Name()))
			}
		}
	}
}

func lockOn(dir string) *flock.Flock { return flock.New(dir, flock.SetFlag(os.O_RDONLY)) }

// Publish gives a finished draft its name, so that it outlasts a power cut.
func Publish(draft, path string) error {
	if err := os.Rename(draft, path); err != nil {
		return err
	}
	if dir, err := os.Open(filepath.Dir(path)); err == nil {
		_ = dir.Sync() // Windows and some network file systems cannot
		dir.Close()
	}
	return nil
}
