package mail

import (
	"context"
	"errors"
	"fmt"
	"net"
	"sync/atomic"
	"time"
)

var errSilent = errors.New("the server did not answer")

// A wire is a connection that cannot hang. Neither mail library gives up on a
// reply that never begins, so the wire closes itself, which fails whatever waits.
type wire struct {
	net.Conn
	opened time.Time
	active atomic.Int64 // when bytes last moved, as a time since opened
}

func newWire(conn net.Conn) *wire { return &wire{Conn: conn, opened: time.Now()} }

func (w *wire) Read(p []byte) (int, error) {
	defer w.touch()
	return w.Conn.Read(p)
}

func (w *wire) Write(p []byte) (int, error) {
	defer w.touch()
	return w.Conn.Write(p)
}

func (w *wire) touch() { w.active.Store(int64(time.Since(w.opened))) }

func (w *wire) silence() time.Duration { return time.Since(w.opened) - time.Duration(w.active.Load()) }

// within runs an exchange, and cuts it off when ctx ends or nothing has moved
// for the length of patience. A long download that makes progress goes on.
func (w *wire) within(ctx context.Context, patience time.Duration, exchange func() error) error {
	w.touch()
	done, cut := make(chan struct{}), make(chan error, 1)
	go func() { cut <- w.guard(ctx, patience, done) }()
	err := exchange()
	close(done)
	if cause := <-cut; cause != nil && err != nil {
		return cause
	}
	return err
}

func (w *wire) guard(ctx context.Context, patience time.Duration, done <-chan struct{}) error {
	// A server that drips a byte now and then is never silent, yet never finishes.
	limit := time.After(20 * patience)
	for w.silence() < patience {
		select {
		case <-done:
			return nil
		case <-ctx.Done():
			w.Close()
			return ctx.Err()
		case <-limit:
			w.Close()
			return fmt.Errorf("%w in full within %s", errSilent, 20*patience)
		case <-time.After(patience - w.silence()):
		}
	}
	w.Close()
	return fmt.Errorf("%w for %s", errSilent, patience)
}
