package games

import (
	"fmt"
	"slices"
)

// State is a game in progress: a pointer to a plain value that survives JSON.
// It holds seats, never names; text mentions a player through Seat.Name.
type State interface {
	// Play makes a move and then plays on until somebody has a decision. A
	// Refusal is the player's mistake, and leaves the state and the dice
	// untouched. Any other error is ours.
	Play(Move, *Dice) (Outcome, error)
	Status() Status
	// Choices is what a seat may do now. It is empty unless the seat is waited for.
	Choices(Seat) Choices
	// View is what a seat, or a Spectator, is shown.
	View(Seat) View
}

// Concealer is a State with secrets.
type Concealer interface {
	// Redeal replaces at random all that the seat must not know. The result
	// depends only on what the seat does know and on the dice, so a bot that is
	// given it can learn nothing.
	Redeal(Seat, *Dice)
}

// Previewer is a State that can show a move's effect short of the throw or
// the discovery that follows it.
type Previewer interface {
	// Preview is given a copy of the state, and may spoil it.
	Preview(Move) (View, []Note, error)
}

// Compeller is a State in which a waiting seat may have only one move. The
// server then makes it, while a record still holds it as the player's.
type Compeller interface {
	// Forced returns that move, or "" if the seat has a choice.
	Forced(Seat) string
}

// Carrier is a State that hands something on to a player's next game of a
// tournament, as one line of readable text.
type Carrier interface {
	Carry(Seat) string
}

// Seat is a player's place at the table, counted from 0.
type Seat int

const (
	// Spectator is the seat of those who watch.
	Spectator Seat = -1
	// Nobody stands where no seat has been chosen.
	Nobody Seat = -1
)

// Move is something that a player does.
type Move struct {
	Seat Seat
	Text string // as typed, or in canonical form
	// Names lets a move that mentions a player be read. It may be nil.
	Names Names
}

// The moves that all games share.
const (
	// Resign gives up, on any turn. In a larger game the others play on.
	Resign = "resign"
	// Timeout loses a game of two. In a larger one it finishes the seat's turn
	// with the default that the rules give.
	Timeout = "timeout"
	// Join adds the next seat to a Joinable game; the move comes from that seat.
	Join = "join"
)

// Outcome is what a move did.
type Outcome struct {
	Move  string // the canonical form, which replays to the same effect
	Notes []Note
	// Secret keeps the move's text from other seats until the game is over.
	Secret bool
	// Concerns lists seats that should hear of the move now, though the game may not be waiting for them.
	Concerns []Seat
}

// Note is a sentence or a short paragraph about what happened, in the third person.
type Note struct {
	Text string `json:"text"`
	// Only limits the note to these seats. Without it, everyone is told.
	Only []Seat `json:"only,omitempty"`
}

// Tell words a note for everyone.
func Tell(format string, args ...any) Note {
	return Note{Text: fmt.Sprintf(format, args...)}
}

// Whisper words a note for one seat.
func Whisper(seat Seat, format string, args ...any) Note {
	return Note{Text: fmt.Sprintf(format, args...), Only: []Seat{seat}}
}

// Reaches reports whether a seat may read the note.
func (n Note) Reaches(seat Seat) bool {
	return len(n.Only) == 0 || slices.Contains(n.Only, seat)
}

// Refusal is a player's mistake, worded so that they know what to do next.
type Refusal string

func (r Refusal) Error() string { return string(r) }

// Refusef words a Refusal.
func Refusef(format string, args ...any) error {
	return Refusal(fmt.Sprintf(format, args...))
}

// Status is the public standing of a game.
type Status struct {
	// Turn rises whenever deadlines should restart. It stays the same through
	// the steps that one mail may hold, and while sealed orders come in.
	Turn    int    `json:"turn,omitempty"`
	Waiting []Seat `json:"waiting,omitempty"`
	Scores  []int  `json:"scores,omitempty"` // by seat, in the game's own count
	Out     []Seat `json:"out,omitempty"`    // those who have left or been eliminated
	// Disputed is set while only an admin's ruling can settle the game.
	Disputed bool `json:"disputed,omitempty"`

	Over    bool   `json:"over,omitempty"`
	Ending  string `json:"ending,omitempty"`  // a word or two: "king taken", "resignation", "time", "draw"
	Winners []Seat `json:"winners,omitempty"` // none in a draw
	Places  []int  `json:"places,omitempty"`  // by seat, from 1; equals share a place
}

// The endings that all games share.
const (
	ByResignation = "resignation"
	ByTime        = "time"
	Drawn         = "draw"
	Annulled      = "annulled"
)

// Waits reports whether the game is waiting for a seat.
func (s Status) Waits(seat Seat) bool { return slices.Contains(s.Waiting, seat) }

// Ruled returns the status of the game ended from outside its rules, by
// agreement or by an organiser.
func (s Status) Ruled(ending string, winners []Seat) Status {
	s.Over, s.Ending, s.Winners, s.Waiting, s.Disputed = true, ending, winners, nil, false
	s.Places = Places(len(s.Scores), func(seat Seat) int {
		switch {
		case slices.Contains(winners, seat):
			return 2
		case slices.Contains(s.Out, seat):
			return 0
		}
		return 1
	})
	return s
}

// Places ranks seats by merit, the highest first.
func Places(seats int, merit func(Seat) int) []int {
	places := make([]int, seats)
	for seat := range Seat(seats) {
		places[seat] = 1
		for other := range Seat(seats) {
			if merit(other) > merit(seat) {
				places[seat]++
			}
		}
	}
	return places
}

// Choices is what a waiting seat may do.
type Choices struct {
	// Ask says what is wanted, to the player: "Move a Pawn or a Knight."
	Ask string
	// Moves lists the legal moves in canonical form. Where they cannot all be
	// listed it holds at least one, and Partial is set.
	Moves   []string
	Partial bool
	// Menu lists the moves for a person, short enough for every turn's mail.
	Menu []Group
	// Replies are a few whole turns that can be copied. One that merely shows how a move is
	// written says that it is an example. Where the Menu has every move, mail leaves out those that repeat it.
	Replies []Reply
	// Default is the move that the rules make for a silent player in a larger
	// game. Where it is empty a bot moves for them.
	Default string
}

// Group is one labelled row of a menu: "Knight", "Na3 Nc3".
type Group struct {
	Label string
	Items []string
	// Moves, if set, holds the whole move that each item stands for.
	Moves []string
}

// Reply is a ready-made answer. Its commands are split by ";".
type Reply struct {
	Text    string // "reroll r1 g2; Nf3 or e4"
	Meaning string // "To throw again first"
}

// View is a game as one seat sees it.
type View struct {
	// Board is pure ASCII within 72 columns, and mentions no names.
	Board string
	// Table is rows of cells, the first its headings. The server aligns them.
	Table [][]string
	// Lines are paragraphs of prose. The server wraps them.
	Lines []string
}
