package host

import (
	"context"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"slices"

	"turnpost/games"
	"turnpost/store"
)

// botDice are a bot's own, and the same again if it must think again after a
// restart. Through the hash they tell nothing of the game's dice, and no player
// can work out a bot's sealed order.
func botDice(t *table, seat games.Seat) *games.Dice {
	sum := sha256.Sum256(fmt.Appendf(nil, "bot %d %d %x", seat, t.Head, t.Proof.Secrets[0].Value))
	return games.Seeded(binary.BigEndian.Uint64(sum[:]))
}

// Think makes one move for a bot in each game that waits for one, and reports
// how many it made. The thinking is done outside any transaction.
func (h *Host) Think(ctx context.Context) (moves int, err error) {
	var numbers []int64
	if err := h.read(ctx, func(p *post) error { numbers = p.tx.Thinking(); return nil }); err != nil {
		return 0, err
	}
	for _, number := range numbers {
		moved, fault := h.think(ctx, number, nil)
		if err := h.report(ctx, fmt.Sprint("the bot in game ", number), fault); err != nil {
			return moves, err
		}
		if moved {
			moves++
		}
	}
	return moves, nil
}

func (h *Host) think(ctx context.Context, number int64, console *console) (moved bool, err error) {
	var seen *table
	seat := games.Nobody
	err = h.read(ctx, func(p *post) error {
		seen = p.table(number)
		if seat = games.Seat(slices.IndexFunc(seen.Seats, func(s store.Seat) bool { return s.Thinking })); seat != games.Nobody {
			p.state(seen)
		}
		return nil
	})
	if err != nil || seat == games.Nobody {
		return false, err
	}
	moves := append([]string{h.advise(seen, seat)}, seen.state.Choices(seat).Moves...)
	err = h.write(ctx, func(p *post) error {
		t := p.table(number)
		if p.console = console; t.Head != seen.Head || !t.Seats[seat].Thinking {
			return nil // somebody moved meanwhile, and the bot must think again
		}
		err := p.play(t, attempt{seat: seat, alternatives: moves[:min(len(moves), 2)], at: p.now})
		if s := t.Seats[seat]; s.Bot == "" && !s.Thinking {
			p.draft(p.member(s.Member)).show(t) // the silent player learns what was done for them
		}
		return err
	})
	return err == nil, err
}

// advise returns a bot's move, or "" if the bot fails. Any legal move then keeps the game going.
func (h *Host) advise(t *table, seat games.Seat) (move string) {
	defer func() {
		if cause := recover(); cause != nil {
			h.log.Error("a bot failed", "game", t.Number, "error", cause)
		}
	}()
	level := t.Seats[seat].Bot
	if level == "" {
		level = games.Strong
	}
	advice, err := t.rules.Advise(t.state, seat, level, botDice(t, seat))
	if err != nil {
		h.log.Error("a bot failed", "game", t.Number, "error", err)
	}
	return advice.Move
}
