package store

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"sync"
	"sync/atomic"
	"time"

	"modernc.org/sqlite"
	codes "modernc.org/sqlite/lib"
)

var (
	errDamaged = errors.New("it is damaged")
	errEmpty   = errors.New("it is empty")
)

// damaged tells a database that needs restoring from one that is only busy or out of room.
func damaged(err error) bool {
	if failure, ok := errors.AsType[*sqlite.Error](err); ok {
		code := failure.Code() & 0xff
		return code == codes.SQLITE_CORRUPT || code == codes.SQLITE_NOTADB
	}
	return errors.Is(err, errDamaged) || errors.Is(err, errEmpty) || errors.Is(err, fs.ErrNotExist)
}

func needsRestoring(path string, cause error) error {
	return fmt.Errorf(`the database %s cannot be used: %w; stop the server, and go back to a backup with "turnpost restore FILE"`, path, cause)
}

// health is what is known of damage to an open database. Damage does not heal.
type health struct {
	damage atomic.Pointer[error]

	checking  sync.Mutex
	nextCheck time.Time
}

// checkShare keeps the checks of a big database to a hundredth of the time, however often it is asked about.
const checkShare = 100

// Damage says what is wrong with the database and what to do, or returns nil.
// It knows what any transaction has run into, and reads the whole file for the rest.
func (s *Store) Damage(ctx context.Context) error {
	s.health.checking.Lock()
	defer s.health.checking.Unlock()
	if began := time.Now(); s.health.damage.Load() == nil && began.After(s.health.nextCheck) {
		if err := check(ctx, s.path); damaged(err) {
			s.health.damage.Store(&err)
		}
		s.health.nextCheck = began.Add(checkShare * time.Since(began))
	}
	if cause := s.health.damage.Load(); cause != nil {
		return needsRestoring(s.path, *cause)
	}
	return nil
}

// noteDamage remembers a transaction's failure, if it shows damage.
func (s *Store) noteDamage(err error) {
	if failure, ok := errors.AsType[*sqlite.Error](err); ok && damaged(failure) {
		s.health.damage.CompareAndSwap(nil, new(error(failure)))
	}
}
