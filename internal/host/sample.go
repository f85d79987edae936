package host

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"time"

	"turnpost/internal/config"
	"turnpost/store"
)

const (
	sampleOpponent = "sample@example.invalid"
	// sampleGame is a number that no club has reached, so that a reply to the sample names no real game.
	sampleGame = 999_999
)

// SampleTurn returns a turn's mail to an address, as the club would word and draw it.
// Its game is played in a database of its own, which is thrown away.
func SampleTurn(ctx context.Context, club config.Config, to string, log *slog.Logger) ([]byte, error) {
	dir, err := os.MkdirTemp("", "turnpost-sample-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	db, err := store.Open(filepath.Join(dir, "sample.db"), time.Now())
	if err != nil {
		return nil, err
	}
	defer db.Close()
	club.Membership, club.Admins, club.Limits = config.Open, nil, config.Default().Limits
	h, err := New(&club, db, log)
	if err != nil {
		return nil, err
	}
	if err := h.startSample(ctx, to); err != nil {
		return nil, err
	}
	parcels, err := h.Outgoing(ctx, mostListed)
	if err != nil {
		return nil, err
	}
	for _, parcel := range parcels {
		if parcel.row.Priority == store.Urgent {
			return parcel.Bytes()
		}
	}
	return nil, errors.New("the sample game sent no turn")
}

func (h *Host) startSample(ctx context.Context, player string) error {
	err := h.write(ctx, func(p *post) error {
		server := p.tx.Server()
		server.LastGame = sampleGame - 1
		p.tx.SaveServer(server)
		return nil
	})
	if err != nil {
		return err
	}
	run := func(as string, lines ...string) error {
		answer, err := h.Run(ctx, as, lines)
		if err == nil && answer.Refused {
			return fmt.Errorf("start the sample game: %s", answer.Text)
		}
		return err
	}
	if err := run(player, "new chyahtz "+sampleOpponent+" first=me"); err != nil {
		return err
	}
	return run(sampleOpponent, "accept", "say "+h.say("sample"))
}
