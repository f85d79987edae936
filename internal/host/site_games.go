package host

import (
	"context"
	"fmt"
	"slices"
	"time"

	"turnpost/games"
	"turnpost/store"
)

// Player is a seat as a spectator sees it.
type Player struct {
	Name    string      `json:"name"`
	Handle  string      `json:"handle,omitempty"` // none for a bot or a forgotten member
	Bot     games.Level `json:"bot,omitempty"`
	Score   int         `json:"score"`
	Waiting bool        `json:"waiting"`
	Winner  bool        `json:"winner"`
}

// PublicGame is how a running or finished game stands.
type PublicGame struct {
	Number   int64     `json:"number"`
	Game     string    `json:"game"`
	Title    string    `json:"title"`
	Event    string    `json:"event,omitempty"`
	Players  []Player  `json:"players"`
	Over     bool      `json:"over"`
	Ending   string    `json:"ending"`
	Standing string    `json:"standing"` // in a sentence
	Started  time.Time `json:"started"`
	Ended    time.Time `json:"ended,omitzero"`
}

// GameList is a page of games, the highest number first.
type GameList struct {
	Games []PublicGame
	Next  int64 // what the next page lies below, or 0
}

// Games lists the running or the finished games below a number.
func (s Site) Games(ctx context.Context, over bool, below int64, limit int) (list GameList, err error) {
	phase := store.Running
	if over {
		phase = store.Over
	}
	err = s.read(ctx, func(p *post) error {
		list = p.gameList(p.tx.PublicGames(phase, below, limit+1), limit)
		return nil
	})
	return list, err
}

func (p *post) gameList(numbers []int64, limit int) GameList {
	list := GameList{Games: []PublicGame{}}
	if len(numbers) > limit {
		numbers, list.Next = numbers[:limit], numbers[limit-1]
	}
	for _, t := range p.tablesOf(numbers) {
		list.Games = append(list.Games, p.publicGame(t))
	}
	return list
}

func (p *post) publicGame(t *table) PublicGame {
	game := PublicGame{
		Number: t.Number, Game: t.Kind, Title: t.rules.Title, Players: p.players(t, t.Status),
		Over: t.Phase == store.Over, Ending: t.Status.Ending, Started: t.Started, Ended: t.Ended,
	}
	switch {
	case game.Over:
		game.Standing = p.wordResult(t, games.Spectator)
	case t.Status.Disputed:
		game.Standing = p.say("disputed")
	default:
		game.Standing = p.say("waiting-for", p.mention(t.Status.Waiting))
	}
	game.Standing = p.names(t).Fill(game.Standing)
	if t.Event != 0 {
		if e, ok := p.tx.Event(t.Event); ok && onSite(e) {
			game.Event = e.Name
		}
	}
	return game
}

// players lists the seats that a status knows, which in an early position leaves out those who joined later.
func (p *post) players(t *table, status games.Status) (players []Player) {
	names := p.names(t)
	for seat := range min(t.seats(), games.Seat(len(status.Scores))) {
		player := Player{
			Name: names[seat], Bot: t.Seats[seat].Bot, Score: status.Scores[seat],
			Waiting: status.Waits(seat), Winner: slices.Contains(status.Winners, seat),
		}
		if m := p.member(t.Seats[seat].Member); m != nil && m.listed() {
			player.Handle = m.Handle
		}
		players = append(players, player)
	}
	return players
}

// Step is a game's opening, numbered 0, or one of its moves.
type Step struct {
	Number int       `json:"number"`
	At     time.Time `json:"at"`
	Player string    `json:"player,omitempty"`
	Move   string    `json:"move,omitempty"`
	Sealed bool      `json:"sealed,omitempty"` // the move is kept back until the end
	Notes  []string  `json:"notes,omitempty"`  // all that was told before the next move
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
	Then  []Player // as they stood after the step shown
	// Picture has no shapes if the game cannot be drawn.
	Picture games.Picture
}

// Latest asks Replay for the present position.
const Latest = -1

// Replay shows a game after one of its moves, from the stored state. The steps are cut into runs of some length.
func (s Site) Replay(ctx context.Context, number int64, move, run int) (replay Replay, err error) {
	err = s.read(ctx, func(p *post) error {
		t, positions := p.table(number), []int(nil)
		if t != nil && t.begun() && !t.Private {
			positions = p.tx.Positions(number)
		}
		last := len(positions) - 1
		if move == Latest {
			move = last
		}
		if move < 0 || move > last {
			return fmt.Errorf("move %d of game %d %w", move, number, ErrUnknown)
		}
		state := p.stateAt(t, positions[move])
		if state == nil {
			return nil // the transaction has failed, and says why
		}
		first, names := move-move%run, p.names(t)
		replay = Replay{
			PublicGame: p.publicGame(t), Terms: p.publicTerms(t), Moves: last,
			Steps: p.steps(t, positions, first, run), View: publishedView(state.View(games.Spectator), names),
		}
		if illustrator, draws := state.(games.Illustrator); draws {
			replay.Picture = illustrator.Picture(games.Spectator)
			replay.Picture.Key = names.Fill(replay.Picture.Key)
		}
		// Only the game's own status knows of a result from outside the rules.
		if replay.Shown, replay.Then = replay.Steps[move-first], replay.Players; move < last {
			replay.Then = p.players(t, state.Status())
		}
		if t.Series != 0 {
			replay.Match = names.Fill(p.wordMatch(t))
			for _, peer := range keepIf(p.series(t), (*table).begun) {
				replay.Peers = append(replay.Peers, peer.Number)
			}
		}
		return nil
	})
	return replay, err
}

func (p *post) steps(t *table, positions []int, first, count int) (steps []Step) {
	end, names, handles := t.Entries, p.names(t), p.handles(t)
	if first+count < len(positions) {
		end = positions[first+count] - 1
	}
	for _, entry := range p.tx.Story(t.Number, positions[first], end) {
		step := Step{Number: first + len(steps), At: entry.At}
		switch entry.Kind {
		case store.Opening:
			steps = append(steps, step)
		case store.Move:
			if step.Player, step.Sealed = names[entry.Seat], entry.Secret && t.Phase != store.Over; !step.Sealed {
				step.Move = published(entry.Move, handles)
			}
			steps = append(steps, step)
		}
		for _, text := range p.tale(t, entry, nil) {
			notes := &steps[len(steps)-1].Notes
			*notes = append(*notes, published(text, names))
		}
	}
	return steps
}

// publicTerms leaves out the options that are free text.
func (p *post) publicTerms(t *table) string {
	shown := *t
	shown.Terms.Settings = keepIf(t.Terms.Settings, func(s games.Setting) bool {
		option, err := t.rules.Option(s.Name)
		return err == nil && (option.Values != nil || option.Max > 0)
	})
	return p.wordTerms(&shown)
}

func publishedView(view games.View, names games.Names) games.View {
	publish := func(text string) string { return published(text, names) }
	view.Lines, view.Table = each(view.Lines, publish), slices.Clone(view.Table)
	for i, row := range view.Table {
		view.Table[i] = each(row, publish)
	}
	return view
}
