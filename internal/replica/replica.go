// Package replica keeps a copy of the database in a folder, on S3 or over SFTP. Litestream does
// the copying, and since its API is not stable, no other package imports it.
//
// Each run of a server makes a copy of its own, named by the run's number, and lists it once it is whole.
// So a server that has been replaced, and does not know it yet, cannot write into its successor's.
package replica

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net/url"
	"path"
	"slices"
	"strconv"
	"sync"
	"time"

	"github.com/benbjohnson/litestream"
	"github.com/superfly/ltx"
)

// listName is where the whole copies are listed, each as an empty transaction file with its number.
// Those are all that Litestream's clients can list.
const listName = "copies"

// ErrEmpty says that a replica holds no copy of the club.
var ErrEmpty = errors.New("it holds no copy of this club")

// quiet is Litestream's log. What fails is returned to us, and told once.
var quiet = slog.New(slog.DiscardHandler)

// A Replica is one club's part of a store of files. It is safe for concurrent use.
type Replica struct {
	name string
	club string
	kind kind

	mu      sync.Mutex
	clients map[string]litestream.ReplicaClient // kept, since they cannot be told to hang up
}

// A kind is a way to reach files.
type kind interface {
	// client returns the client for a path below the replica's.
	client(ctx context.Context, below string) (litestream.ReplicaClient, error)
}

// At returns the replica of the club with an address. It connects to nothing yet.
func At(location *url.URL, address string) (*Replica, error) {
	r := &Replica{club: url.PathEscape(address), clients: map[string]litestream.ReplicaClient{}}
	r.name = location.Scheme + "://" + location.Host + location.Path
	var err error
	switch location.Scheme {
	case "s3":
		r.kind, err = newBucket(location)
	case "sftp":
		r.kind, err = newSFTP(location)
	default:
		r.name, r.kind = location.Path, folder(location.Path)
	}
	if err != nil {
		return nil, fmt.Errorf("replica.url: %w", err)
	}
	return r, nil
}

// String names the replica without its secrets.
func (r *Replica) String() string { return r.name }

func (r *Replica) part(ctx context.Context, name string) (litestream.ReplicaClient, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.clients[name] == nil {
		client, err := r.kind.client(ctx, path.Join(r.club, name))
		if err != nil {
			return nil, err
		}
		client.SetLogger(quiet)
		r.clients[name] = client
	}
	return r.clients[name], nil
}

func (r *Replica) copy(ctx context.Context, number int64) (litestream.ReplicaClient, error) {
	return r.part(ctx, strconv.FormatInt(number, 10))
}

// Copies returns the numbers of the whole copies, the latest first.
func (r *Replica) Copies(ctx context.Context) (numbers []int64, err error) {
	list, err := r.part(ctx, listName)
	if err != nil {
		return nil, err
	}
	entries, err := litestream.FindLTXFiles(ctx, list, 0, false, func(*ltx.FileInfo) (bool, error) { return true, nil })
	for _, entry := range entries {
		numbers = append(numbers, int64(entry.MaxTXID))
	}
	slices.Sort(numbers)
	slices.Reverse(numbers)
	return numbers, err
}

// enlist has a restore consider a copy.
func (r *Replica) enlist(ctx context.Context, number int64) error {
	if listed, err := r.Copies(ctx); err != nil || slices.Contains(listed, number) {
		return err
	}
	list, err := r.part(ctx, listName)
	if err == nil {
		_, err = list.WriteLTXFile(ctx, 0, ltx.TXID(number), ltx.TXID(number), bytes.NewReader(entry(number)))
	}
	return err
}

func entry(number int64) []byte {
	header := ltx.Header{Version: ltx.Version, Flags: ltx.HeaderFlagNoChecksum, PageSize: 4096, MinTXID: ltx.TXID(number), MaxTXID: ltx.TXID(number), Timestamp: time.Now().UnixMilli()}
	data, _ := header.MarshalBinary() // it never fails
	return data
}

// remove deletes a copy, and then its entry, so that a removal which is cut short is taken up again.
func (r *Replica) remove(ctx context.Context, number int64) error {
	files, err := r.copy(ctx, number)
	if err != nil {
		return err
	}
	list, err := r.part(ctx, listName)
	if err != nil {
		return err
	}
	if err := files.DeleteAll(ctx); err != nil {
		return err
	}
	return list.DeleteLTXFiles(ctx, []*ltx.FileInfo{{MinTXID: ltx.TXID(number), MaxTXID: ltx.TXID(number)}})
}

// Fetch restores a copy as a new file, and returns the last transaction in it.
func (r *Replica) Fetch(ctx context.Context, number int64, file string) (position int64, err error) {
	client, err := r.copy(ctx, number)
	if err != nil {
		return 0, err
	}
	plan, err := litestream.CalcRestorePlan(ctx, client, 0, time.Time{}, quiet)
	if err != nil {
		return 0, err
	}
	options := litestream.NewRestoreOptions()
	options.OutputPath, options.TXID = file, plan[len(plan)-1].MaxTXID
	return int64(options.TXID), litestream.NewReplicaWithClient(nil, client).Restore(ctx, options)
}

// Try writes a small file, reads it back and removes it.
func (r *Replica) Try(ctx context.Context) error {
	if err := r.prepare(); err != nil {
		return err
	}
	client, err := r.part(ctx, "check")
	if err != nil {
		return err
	}
	number := time.Now().UnixNano()
	id, written := ltx.TXID(number), entry(number)
	if _, err := client.WriteLTXFile(ctx, 0, id, id, bytes.NewReader(written)); err != nil {
		return err
	}
	file, err := client.OpenLTXFile(ctx, 0, id, id, 0, 0)
	if err != nil {
		return err
	}
	read, err := io.ReadAll(file)
	if err == nil && !bytes.Equal(read, written) {
		err = errors.New("a file came back other than it was written")
	}
	return errors.Join(err, file.Close(), client.DeleteAll(ctx))
}

func (r *Replica) prepare() error {
	if dir, ok := r.kind.(folder); ok {
		return dir.prepare(r.club)
	}
	return nil
}
