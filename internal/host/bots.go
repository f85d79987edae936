package host

import (
	"context"
	"fmt"
	"sync"
	"time"

	"turnpost/games"
	"turnpost/internal/play"
	"turnpost/store"
)

// Think makes one move for a bot in each game that waits for one, and reports how many it made.
func (h *Host) Think(ctx context.Context) (moves int, err error) {
	var numbers []int64
	err = h.Read(ctx, func(w *Work) error {
		numbers = w.Club.Tx.Thinking()
		return nil
	})
	if err != nil {
		return 0, err
	}
	for _, number := range numbers {
		if h.bots.resting(number, h.Now()) {
			continue
		}
		moved, fault := h.ThinkIn(ctx, number, nil)
		if !store.Unavailable(fault) {
			h.bots.note(number, fault, h.Now())
		}
		if err := h.report(ctx, fmt.Sprint("the bot in game ", number), fault); err != nil {
			return moves, err
		}
		if moved {
			moves++
		}
	}
	return moves, nil
}

// ThinkIn is Think for one game. The thinking is done outside any transaction. The console may be nil.
func (h *Host) ThinkIn(ctx context.Context, number int64, console *Console) (moved bool, err error) {
	var question *play.Question
	err = h.Read(ctx, func(w *Work) error {
		if t := w.Tables.Table(number); t.Thinker() != games.Nobody {
			question = new(t.Question(t.Thinker()))
		}
		return nil
	})
	if err != nil || question == nil {
		return false, err
	}
	moves, err := question.Think(h.Log)
	if err != nil {
		return false, err
	}
	err = h.Write(ctx, func(w *Work) error {
		w.Console = console
		return question.Answer(w.Tables, moves)
	})
	return err == nil, err
}

// A bot that has failed rests before it is asked again, twice as long each time.
const (
	shortestRest = 10 * time.Second
	longestRest  = time.Hour
)

// failures remembers, by game, the bots that have failed in this run.
type failures struct {
	mu    sync.Mutex
	rests map[int64]rest
}

type rest struct {
	since  time.Time
	length time.Duration
}

func (f *failures) resting(game int64, now time.Time) bool {
	f.mu.Lock()
	defer f.mu.Unlock()
	r := f.rests[game]
	return !now.Before(r.since) && now.Before(r.since.Add(r.length))
}

func (f *failures) note(game int64, fault error, now time.Time) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if fault == nil {
		delete(f.rests, game)
		return
	}
	if f.rests == nil {
		f.rests = map[int64]rest{}
	}
	f.rests[game] = rest{now, min(max(2*f.rests[game].length, shortestRest), longestRest)}
}
