// Package host runs the club. It turns mail into commands, plays them against
// the rules in one transaction of the store, and words the answers into the outbox.
package host

import (
	"context"
	"fmt"
	"log/slog"
	"time"

	"turnpost/internal/config"
	"turnpost/mail"
	"turnpost/store"
	"turnpost/templates"
)

// Host is one club's server, less the network. It is safe for concurrent use.
type Host struct {
	// Now tells the time. Tests replace it.
	Now func() time.Time
	// Verifier decides whether a mail came from the address that it claims.
	Verifier mail.Verifier

	config   *config.Config
	store    *store.Store
	book     *templates.Book
	log      *slog.Logger
	commands *commandTable
	guard    guard
	// secret makes a secret for a game's dice. Tests replace it.
	secret func(game int64) []byte
}

// New returns the host of the club that a configuration and a database describe.
func New(cfg *config.Config, db *store.Store, log *slog.Logger) (*Host, error) {
	book, err := templates.Open(cfg.Files())
	if err != nil {
		return nil, fmt.Errorf("templates in %s: %w", cfg.Templates, err)
	}
	return &Host{
		Now: time.Now, Verifier: mail.Verifier{AuthservID: cfg.Trust.AuthservID},
		config: cfg, store: db, book: book, log: log, commands: newCommandTable(), secret: randomSecret,
	}, nil
}

// write does one piece of work in a transaction of its own.
func (h *Host) write(ctx context.Context, work func(*post) error) error {
	return h.store.Write(ctx, func(tx *store.Tx) error { return h.newPost(tx).do(work) })
}

// read is write for work that changes nothing and mails nobody.
func (h *Host) read(ctx context.Context, work func(*post) error) error {
	return h.store.Read(ctx, func(tx *store.Tx) error { return work(h.newPost(tx)) })
}

// say words one of the phrases in templates/phrases.
func (h *Host) say(key string, blanks ...string) string { return h.book.Say(key, blanks...) }
