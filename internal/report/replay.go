package report

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"turnpost/games"
	"turnpost/internal/club"
	"turnpost/internal/event"
	"turnpost/internal/lists"
	"turnpost/internal/play"
	"turnpost/internal/say"
	"turnpost/mail"
	"turnpost/store"
)

// Step is a game's opening, numbered 0, or one of its moves.
type Step struct {
	Number int       `json:"number"`
	At     time.Time `json:"at"`
	Player string    `json:"player,omitempty"`
	Move   string    `json:"move,omitempty"`
	Sealed bool      `json:"sealed,omitempty"` // the move is kept back until the end
	Notes  []string  `json:"notes,omitempty"`  // all that was told before the next move

	cast play.Cast
}

// Replay is one position of a game, with the run of steps that it lies in.
type Replay struct {
	PublicGame
	Terms string
	Match string  // how the match stands, if there is one
	Peers []int64 // the games of the match that have begun
	Moves int     // in the whole game
	Steps []Step
	Shown Step
	View  games.View
	// Ruled is set if the scores in Then are not those of the board, since a ruling gave others.
	Ruled bool
	Then  []Player // as they stood after the step shown
	// Picture has no shapes if the game cannot be drawn.
	Picture games.Picture
}

// Latest asks Replay for the present position.
const Latest = -1

// Replay shows a game after one of its moves, from the stored state. The steps are cut into runs of some length.
func (s Site) Replay(ctx context.Context, number int64, move, run int) (replay Replay, err error) {
	err = s.read(ctx, func(c *club.Club, events *event.Events) error {
		t, positions := events.Tables.Table(number), []int(nil)
		if t != nil && t.Begun() && !t.Private {
			positions = c.Tx.Positions(number)
		}
		last := len(positions) - 1
		if move == Latest {
			move = last
		}
		if move < 0 || move > last {
			return fmt.Errorf("move %d of game %d %w", move, number, ErrUnknown)
		}
		state := t.StateAt(positions[move])
		if state == nil {
			return nil // the transaction has failed, and says why
		}
		first, voice := move-move%run, c.Voice()
		replay = Replay{PublicGame: publicGame(c, t), Terms: voice.Word(publicTerms(t)), Moves: last, Steps: steps(voice, t, positions, first, run)}
		// Only the game's own status knows of a result from outside the rules.
		replay.Shown, replay.Then = replay.Steps[move-first], replay.Players
		cast := t.Cast()
		if move < last {
			cast = replay.Shown.cast
			replay.Then = players(t, cast, state.Status())
		}
		replay.Ruled = move == last && t.Over() && !slices.Equal(state.Status().Scores, t.Status.Scores)
		replay.View = publishedView(state.View(games.Spectator), cast.Names())
		if illustrator, draws := state.(games.Illustrator); draws {
			replay.Picture = illustrator.Picture(games.Spectator)
			replay.Picture.Key = cast.Names().Fill(replay.Picture.Key)
		}
		if t.Series != 0 {
			replay.Match = t.Names().Fill(voice.Word(t.Match()))
			replay.Peers = lists.Map(lists.Keep(t.Legs(), (*play.Table).Begun), func(peer *play.Table) int64 { return peer.Number })
		}
		return nil
	})
	return replay, err
}

func steps(voice say.Voice, t *play.Table, positions []int, first, count int) (steps []Step) {
	end := t.Entries
	if first+count < len(positions) {
		end = positions[first+count] - 1
	}
	for _, e := range t.Excerpt(positions[first], end) {
		step, names := Step{Number: first + len(steps), At: e.At, cast: e.Cast}, e.Cast.Names()
		switch e.Kind {
		case store.Opening:
			steps = append(steps, step)
		case store.Move:
			step.Player, step.Sealed = names[e.Seat], e.SealedFrom(games.Spectator)
			if !step.Sealed {
				step.Move = published(e.Move, e.Cast.Handles())
			}
			steps = append(steps, step)
		}
		for _, text := range e.Tale(nil) {
			notes := &steps[len(steps)-1].Notes
			*notes = append(*notes, published(voice.Word(text), names))
		}
	}
	return steps
}

// publicTerms leaves out the options that are free text.
func publicTerms(t *play.Table) play.Agreement {
	shown := t.Agreement()
	shown.Settings = lists.Keep(shown.Settings, func(s games.Setting) bool {
		option, err := t.Rules.Option(s.Name)
		return err == nil && (option.Values != nil || option.Max > 0)
	})
	return shown
}

func publishedView(view games.View, names games.Names) games.View {
	publish := func(text string) string { return published(text, names) }
	view.Lines, view.Table = lists.Map(view.Lines, publish), slices.Clone(view.Table)
	for i, row := range view.Table {
		view.Table[i] = lists.Map(row, publish)
	}
	return view
}

var (
	addressLike = regexp.MustCompile(`[^\s@"(<]+@[^\s@]*[\pL\pN]`)
	// TokenCode matches the code that each of our mails ends in.
	TokenCode = regexp.MustCompile(`(?i)\b` + regexp.QuoteMeta(mail.Code("")) + `[a-z0-9]+`)
)

// published is a game's text for the public. Riddles and a referee's story are
// in players' own words, where an address or a quoted token may have slipped in.
func published(text string, names games.Names) string {
	if strings.Contains(text, "@") {
		text = addressLike.ReplaceAllString(text, "…")
	}
	if strings.Contains(text, "-") {
		text = TokenCode.ReplaceAllString(text, "…")
	}
	return names.Fill(text)
}
