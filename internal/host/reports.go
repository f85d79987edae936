package host

import (
	"context"
	"fmt"

	"turnpost/games"
	"turnpost/store"
)

// Summary is a game as programs read it. Its fields are fixed by the protocol.
type Summary struct {
	Game    string              `json:"game"`
	Number  int64               `json:"number,omitempty"`
	Phase   store.Phase         `json:"phase,omitempty"`
	Players []string            `json:"players"`
	Over    bool                `json:"over"`
	Ending  string              `json:"ending"`
	Waiting []string            `json:"waiting"`
	Winners []string            `json:"winners"`
	Scores  map[string]int      `json:"scores"`
	Legal   map[string][]string `json:"legal"`

	// Text is the same for a person.
	Text string `json:"-"`
}

// Summarise describes a position, with the players called by one set of names and moves written with another.
func Summarise(rules *games.Game, state games.State, status games.Status, players, handles games.Names) Summary {
	name := func(seat games.Seat) string { return players[seat] }
	summary := Summary{
		Game: rules.Name, Players: players, Over: status.Over, Ending: status.Ending,
		Waiting: each(status.Waiting, name), Winners: each(status.Winners, name),
		Scores: map[string]int{}, Legal: map[string][]string{},
	}
	for seat, score := range status.Scores {
		summary.Scores[players[seat]] = score
	}
	for _, seat := range status.Waiting {
		summary.Legal[players[seat]] = each(state.Choices(seat).Moves, handles.Fill)
	}
	if state != nil {
		summary.Text = viewPage(state.View(games.Spectator), handles).Text(func(string) bool { return false })
	}
	return summary
}

func (h *Host) withGame(ctx context.Context, number int64, look func(*post, *table) error) error {
	return h.read(ctx, func(p *post) error {
		t := p.table(number)
		if t == nil {
			return fmt.Errorf("there is no game %d", number)
		}
		return look(p, t)
	})
}

// Show describes a stored game for the operator, with the players as addresses.
func (h *Host) Show(ctx context.Context, number int64) (summary Summary, err error) {
	err = h.withGame(ctx, number, func(p *post, t *table) error {
		var state games.State
		if t.begun() {
			state = p.state(t)
		}
		summary = Summarise(t.rules, state, t.Status, p.nameSeats(t, "bot", func(m *member) string { return m.Address }), p.handles(t))
		if summary.Number, summary.Phase = number, t.Phase; t.Phase == store.Cancelled {
			summary.Over, summary.Ending = true, string(store.Cancelled)
		}
		return nil
	})
	return summary, err
}

// Record writes a game down for the operator: all of it but, until the end, the dice's secret.
func (h *Host) Record(ctx context.Context, number int64) (record games.Record, err error) {
	err = h.withGame(ctx, number, func(p *post, t *table) error {
		if !t.begun() {
			return fmt.Errorf("game %d has not begun", number)
		}
		record = p.recordOf(t, operator)
		return nil
	})
	return record, err
}
