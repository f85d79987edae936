package lease

import (
	"context"
	"errors"
	"sync"
	"time"

	"golang.org/x/sync/semaphore"

	"turnpost/mail"
	"turnpost/store"
)

const (
	renewEvery = 2 * time.Minute
	// patience is how long anything that is to be shown waits for the mailbox.
	patience = 5 * time.Second
)

// Options say for whom a lease is held.
type Options struct {
	Server mail.Server
	Store  *store.Store
	Place  Place
	// Replicated is set if the club has a replica. Otherwise no earlier run's word on one is kept.
	Replicated bool
	// Vet may object before the lease is first taken.
	Vet func(context.Context) error
	// Lost is called with an ErrElsewhere when the mailbox is found to be another server's.
	Lost func(error)
}

// A Holder takes the lease for one run of a server, at its first visit to the mailbox, and keeps it.
// It is safe for concurrent use.
type Holder struct {
	Options
	turn *semaphore.Weighted // for the post, and the tenure
	post *mail.Signpost
	// tenure is the database's, and restart says that it was last served at this place.
	tenure  store.Tenure
	restart bool

	mu sync.Mutex
	standing
}

// standing is what the latest visits have shown.
type standing struct {
	run      int64 // 0 until this run has a number
	taken    bool
	lease    Lease
	position int64     // how far this run's copy has got
	looked   time.Time // when the last visit that succeeded began
	written  time.Time // when it was last renewed, or that was tried
	failure  error     // of the last visit
}

// New begins a run. One that only restarts has its number at once, whether or not the mailbox can be reached.
func New(ctx context.Context, options Options) (*Holder, error) {
	h := &Holder{Options: options, turn: semaphore.NewWeighted(1), post: &mail.Signpost{Server: options.Server, Title: title}}
	err := h.Store.Read(ctx, func(tx *store.Tx) error { h.tenure = tx.Tenure(); return nil })
	if h.restart = h.tenure.Place == h.Place.key() && !h.tenure.Told; err == nil && h.restart {
		h.run = h.tenure.Run + 1
		err = h.save(ctx, store.Tenure{Run: h.run, Place: h.tenure.Place})
	}
	return h, err
}

func (h *Holder) save(ctx context.Context, tenure store.Tenure) error {
	return h.Store.Write(ctx, func(tx *store.Tx) error { tx.SaveTenure(tenure); return nil })
}

func (h *Holder) now() standing {
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.standing
}

func (h *Holder) update(change func(*standing)) {
	h.mu.Lock()
	defer h.mu.Unlock()
	change(&h.standing)
}

// Run returns the number of this run, or 0 while it has none.
func (h *Holder) Run() int64 { return h.now().run }

// Held returns nil if the mailbox may be read. It asks the mailbox only if that failed last time, or the lease may have run out.
func (h *Holder) Held(ctx context.Context) error {
	if s := h.now(); s.taken && s.failure == nil && time.Since(s.looked) < Length {
		return nil
	}
	return h.visit(ctx, nil)
}

// Confirm asks the mailbox whether another server has taken over. If the mailbox
// does not answer it returns nil, since the admins must still hear of that.
func (h *Holder) Confirm(ctx context.Context) error {
	err := h.now().failure
	if err == nil {
		brief, cancel := context.WithTimeout(ctx, patience)
		defer cancel()
		err = h.visit(brief, nil)
	}
	if errors.Is(err, ErrElsewhere) {
		return err
	}
	return ctx.Err()
}

// Keep looks at the lease if that was not done lately or failed, and renews it when that is due.
func (h *Holder) Keep(ctx context.Context, lately time.Duration) error {
	s := h.now()
	left := time.Until(s.lease.Until) // a lease that is missing has none, and a jump of the clock gives any
	if s.taken && (left < Length-renewEvery || left > Length) && time.Since(s.written) >= lately {
		return h.visit(ctx, func(*Lease) {})
	}
	if s.failure != nil || time.Since(s.looked) >= lately {
		return h.visit(ctx, nil)
	}
	return nil
}

// Written reports whether the mailbox shows this run's lease. Some allow no folder to be made.
func (h *Holder) Written() bool { s := h.now(); return s.taken && s.lease.Run == s.run }

// Advance notes how far this run's copy has got, for the next renewal to say.
func (h *Holder) Advance(position int64) { h.update(func(s *standing) { s.position = position }) }

// Vouch leaves word that this run's copy holds all that has been shown.
func (h *Holder) Vouch(ctx context.Context) error {
	return h.visit(ctx, func(l *Lease) { l.Mark.Copy = l.Run })
}

// Disavow leaves word that the replica is behind.
func (h *Holder) Disavow(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	return h.visit(ctx, func(l *Lease) { l.Mark = Mark{} })
}

// Release ends the run, so that a server elsewhere need not wait.
func (h *Holder) Release(ctx context.Context) (err error) {
	defer h.post.Close()
	if s := h.now(); s.taken && s.failure == nil {
		err = errors.Join(
			h.save(ctx, store.Tenure{Run: s.run, Place: h.Place.key(), Stopped: true}),
			h.visit(ctx, func(l *Lease) { l.Stopped = true }))
	}
	return err
}
