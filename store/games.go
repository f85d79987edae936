package store

import (
	"errors"
	"fmt"
	"time"

	"turnpost/games"
)

// Phase is how far a game has come.
type Phase string

// The phases of a game.
const (
	Inviting  Phase = "inviting" // an invitation or a seek
	Planned   Phase = "planned"  // a later game of a match
	Running   Phase = "running"
	Over      Phase = "over"
	Cancelled Phase = "cancelled"
)

// Game is one game at the club, from its invitation on.
type Game struct {
	Number int64
	Kind   string // the name in the catalogue
	Phase  Phase
	Series int64 // the number of the first game of its match, or 0
	Round  int
	Event  int64 // or 0
	// Private keeps the game from spectators.
	Private                          bool
	Created, Started, Ended, Expires time.Time
	Terms                            Terms
	Proof                            games.Proof
	Progress
	Seats []Seat

	saved *footprint
	// version is where the game stood when it was read or last saved, and logged how many entries it then had.
	version version
	logged  int
}

// version changes with all that happens in a game.
type version struct {
	phase         Phase
	turn, entries int
}

// ErrStale is the failure of saving a game that has changed since it was read.
var ErrStale = errors.New("the game has changed since it was read")

// Logged is how many entries the game had when it was read. In format 2, Entries could fall behind that.
func (g *Game) Logged() int { return g.logged }

// Progress is the part of a game that every move changes.
type Progress struct {
	// Turn rises with the game's own count and at a takeback, so no number comes twice.
	Turn     int
	Opened   time.Time // when this turn began
	Entries  int       // how many there are
	Head     int       // the entry that holds the present state
	Draws    int       // of the dice
	Status   games.Status
	Watchers []Watcher
}

// Terms is what the players agreed to.
type Terms struct {
	Settings    []games.Setting `json:"settings,omitempty"` // the game's own options
	Deadline    time.Duration   `json:"deadline,omitempty"`
	Bank        time.Duration   `json:"bank,omitempty"`
	Increment   time.Duration   `json:"increment,omitempty"`
	BankMoves   int             `json:"bank_moves,omitempty"` // the bank is granted again after so many
	Grace       time.Duration   `json:"grace,omitempty"`
	WeekendsOff bool            `json:"weekends_off,omitempty"`
	Players     int             `json:"players,omitempty"` // seats to fill before the start
	Games       int             `json:"games,omitempty"`   // in the match
	Together    bool            `json:"together,omitempty"`
	Unrated     bool            `json:"unrated,omitempty"`
	Range       Range           `json:"range,omitzero"` // of those who may take an open seat
	// OpenHands lets the public see what each seat saw, once the game is over. Games of earlier releases lack it.
	OpenHands bool `json:"open_hands,omitempty"`
	// Vacation, if set, is the most for which vacations stop a player's clocks in the whole of an event.
	Vacation *time.Duration `json:"vacation,omitempty"`
}

// Range is of ratings. An end that is 0 is open.
type Range struct {
	Lowest  int `json:"lowest,omitempty"`
	Highest int `json:"highest,omitempty"`
}

// Holds reports whether a rating lies in the range.
func (r Range) Holds(rating int) bool {
	return rating >= r.Lowest && (r.Highest == 0 || rating <= r.Highest)
}

// Watcher is a member who follows a game.
type Watcher struct {
	Member int64 `json:"member"`
	Told   int   `json:"told"`
}

// footprint is what a game's indexed and seldom changed columns held when it
// was read. While they hold the same, a save can leave them alone.
type footprint struct {
	phase   Phase
	ended   time.Time
	expires time.Time
	secrets int
	members string
}

func (g *Game) footprint() footprint {
	return footprint{g.Phase, g.Ended, g.Expires, len(g.Proof.Secrets), occupants(g.Seats)}
}

const (
	progressColumns = "turn, opened, entries, head, draws, status, watchers"
	gameColumns     = "kind, phase, series, round, event, private, created, started, ended, expires, terms, proof, " + progressColumns
	selectGame      = "SELECT " + gameColumns + ", number, (SELECT coalesce(max(e.number), 0) FROM entries e WHERE e.game = games.number) FROM games "
	unchanged       = " WHERE number = ? AND phase = ? AND turn = ? AND entries = ?"
)

var (
	insertGame     = insertion("games", gameColumns+", number")
	updateGame     = "UPDATE games SET " + assignments(gameColumns) + unchanged
	updateProgress = "UPDATE games SET " + assignments(progressColumns) + unchanged
)

func (g *Game) progressFields() []any {
	return []any{&g.Turn, moment{&g.Opened}, &g.Entries, &g.Head, &g.Draws, pack(&g.Status), pack(&g.Watchers), &g.Number}
}

func (g *Game) fields() []any {
	return append([]any{
		&g.Kind, &g.Phase, &g.Series, &g.Round, &g.Event, &g.Private,
		moment{&g.Created}, moment{&g.Started}, moment{&g.Ended}, moment{&g.Expires}, pack(&g.Terms), pack(&g.Proof),
	}, g.progressFields()...)
}

// Game finds a game by number.
func (tx *Tx) Game(number int64) (Game, bool) {
	g, ok := first(tx, func(g *Game) []any { return append(g.fields(), &g.logged) }, selectGame+"WHERE number = ?", number)
	if ok {
		g.Seats = list(tx, (*Seat).fields, selectSeats, number)
		saved := g.footprint()
		g.saved, g.version = &saved, version{g.Phase, g.Turn, g.Entries}
	}
	return g, ok
}

// NextGameNumber gives out a number that no game has had.
func (tx *Tx) NextGameNumber() int64 {
	return int64(tx.count("UPDATE server SET last_game = last_game + 1 RETURNING last_game"))
}

// SaveGame writes a game with its seats. Once it is running, its terms are fixed.
// If another copy has been saved since this one was read, the transaction fails with ErrStale.
func (tx *Tx) SaveGame(g *Game) {
	present := g.footprint()
	switch {
	case g.saved == nil:
		tx.exec(insertGame, g.fields()...)
		tx.insertSeats(g)
	case g.Phase == Running && *g.saved == present:
		tx.update(g, updateProgress, g.progressFields())
		tx.updateSeats(g)
	default:
		tx.update(g, updateGame, g.fields())
		tx.exec("DELETE FROM seats WHERE game = ?", g.Number)
		tx.insertSeats(g)
	}
	g.saved, g.version = &present, version{g.Phase, g.Turn, g.Entries}
}

func (tx *Tx) update(g *Game, query string, values []any) {
	did := tx.exec(query, append(values, g.version.phase, g.version.turn, g.version.entries)...)
	if did.rows == 0 {
		tx.Fail(fmt.Errorf("save game %d: %w", g.Number, ErrStale))
	}
}

func (tx *Tx) numbers(query string, args ...any) []int64 {
	return list(tx, only[int64], query, args...)
}

// GamesOf lists all of a member's games, the oldest first.
func (tx *Tx) GamesOf(member int64) []int64 {
	return tx.numbers("SELECT game FROM seats WHERE member = ? ORDER BY game", member)
}

// OpenGamesOf lists a member's invitations and running games, the oldest first.
func (tx *Tx) OpenGamesOf(member int64) []int64 {
	return tx.numbers(`SELECT game FROM seats CROSS JOIN games ON number = game
		WHERE member = ? AND phase IN ('inviting', 'running') ORDER BY game`, member)
}

// FinishedGamesOf lists the last few games of a member's that are over, the latest first.
func (tx *Tx) FinishedGamesOf(member int64, limit int) []int64 {
	return tx.numbers(`SELECT game FROM seats CROSS JOIN games ON number = game
		WHERE member = ? AND phase = 'over' ORDER BY ended DESC, game DESC LIMIT ?`, member, limit)
}

// UntoldGamesOf lists the games in which something has happened that a member has not been mailed.
func (tx *Tx) UntoldGamesOf(member int64) []int64 {
	return tx.numbers("SELECT game FROM seats CROSS JOIN games ON number = game WHERE member = ? AND told < entries ORDER BY game", member)
}

// GamesIn lists the games in a phase, private ones too, the oldest first.
func (tx *Tx) GamesIn(phase Phase) []int64 {
	return tx.numbers("SELECT number FROM games WHERE phase = ? ORDER BY number", phase)
}

// CountGames counts the games in a phase.
func (tx *Tx) CountGames(phase Phase) int {
	return tx.count("SELECT count(*) FROM games WHERE phase = ?", phase)
}

// Series lists the games of a match in order.
func (tx *Tx) Series(series int64) []int64 {
	return tx.numbers("SELECT number FROM games WHERE series > 0 AND series = ? ORDER BY number", series)
}

// Expired lists the invitations and seeks whose time is up.
func (tx *Tx) Expired(now time.Time) []int64 {
	return tx.numbers("SELECT number FROM games WHERE expires > 0 AND expires <= ?", millis(now))
}
