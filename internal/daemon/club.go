package daemon

import (
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"

	"turnpost/internal/config"
	"turnpost/internal/host"
	"turnpost/store"
)

// Club is a configuration with its database open.
type Club struct {
	*host.Host
	Config *config.Config
	Store  *store.Store
	log    *slog.Logger
}

// Open opens a club's database, and creates it if there is none.
func Open(cfg *config.Config, log *slog.Logger) (*Club, error) {
	if err := os.MkdirAll(filepath.Dir(cfg.Database), 0o700); err != nil {
		return nil, fmt.Errorf("database: %w", err)
	}
	if _, err := os.Stat(cfg.Templates); cfg.Templates != "" && err != nil {
		return nil, fmt.Errorf("templates: %w", err)
	}
	db, err := store.Open(cfg.Database, time.Now())
	if err != nil {
		return nil, err
	}
	h, err := host.New(cfg, db, log)
	if err != nil {
		return nil, errors.Join(err, db.Close())
	}
	return &Club{Host: h, Config: cfg, Store: db, log: log}, nil
}

// Close closes the database.
func (c *Club) Close() error { return c.Store.Close() }

// ErrRunning says that a daemon has the database.
var ErrRunning = errors.New("a daemon is already running")

// lock keeps every other daemon from a database, until this process ends or closes the lock.
func lock(database string) (*flock.Flock, error) {
	if err := os.MkdirAll(filepath.Dir(database), 0o700); err != nil {
		return nil, fmt.Errorf("database: %w", err)
	}
	if target, err := filepath.EvalSymlinks(database); err == nil {
		database = target
	}
	held := flock.New(database + ".lock")
	switch locked, err := held.TryLock(); {
	case err != nil:
		return nil, fmt.Errorf("lock the database: %w", err)
	case !locked:
		return nil, fmt.Errorf("%w on %s", ErrRunning, database)
	}
	return held, nil
}
