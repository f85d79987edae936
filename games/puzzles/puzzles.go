// Package puzzles holds positions from games between bots, each proved by
// search to have one best move. The command in ./mine finds them.
package puzzles

import (
	"cmp"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"strconv"
	"strings"
	"sync"

	"turnpost/games"
)

// Puzzle is a position and what is asked of it.
type Puzzle struct {
	// Record leads to the position, in which Seat is to move.
	Record games.Record
	Seat   games.Seat
	Ask    string // "Win in two moves."
	Answer string // in canonical form
	Why    string // what the answer does
	Grade  int    // from 1 to games.HardestGrade
}

//go:embed *.txt
var files embed.FS

var collections sync.Map // of func() []Puzzle, by the game's name

// For returns a game's puzzles from the easiest up, or none. The caller must not change them.
func For(game *games.Game) []Puzzle {
	collection, _ := collections.LoadOrStore(game.Name, sync.OnceValue(func() []Puzzle {
		text, err := files.ReadFile(game.Name + ".txt")
		if errors.Is(err, fs.ErrNotExist) {
			return nil
		}
		puzzles, err := parse(string(text))
		if err != nil {
			panic(fmt.Sprintf("the puzzles of %s: %v", game.Name, err)) // they are embedded, and tested
		}
		return puzzles
	}))
	return collection.(func() []Puzzle)()
}

// Try marks an answer as it was typed. The sentence is the puzzle's Why if the answer is
// right, and otherwise what it loses to. An illegal move gets the game's Refusal.
func (p Puzzle) Try(game *games.Game, typed string) (right bool, sentence string, err error) {
	at, err := game.Replay(p.Record, nil)
	if err != nil {
		return false, "", err
	}
	move := games.Move{Seat: p.Seat, Text: typed, Names: at.Names}
	switch canonical, err := game.Canonical(at.State, move); {
	case err != nil:
		return false, "", err
	case canonical == p.Answer:
		return true, p.Why, nil
	}
	verdict, err := game.Criticise(at.State, move, games.Master)
	return false, cmp.Or(verdict.Fault, "There is a better move."), err
}

// String writes a puzzle as its file holds it: a record, with the rest in comments above it.
func (p Puzzle) String() string {
	return fmt.Sprintf("# grade %d\n# seat %d\n# ask %s\n# answer %s\n# why %s\n%s", p.Grade, p.Seat, p.Ask, p.Answer, p.Why, p.Record)
}

// parse reads puzzles that have an empty line between them.
func parse(text string) (puzzles []Puzzle, err error) {
	for block := range strings.SplitSeq(text, "\n\n") {
		comment := func(word string) string {
			_, rest, _ := strings.Cut(block, "# "+word+" ")
			line, _, _ := strings.Cut(rest, "\n")
			return line
		}
		record, badRecord := games.ParseRecord(strings.NewReader(block))
		grade, badGrade := strconv.Atoi(comment("grade"))
		seat, badSeat := strconv.Atoi(comment("seat"))
		if err := errors.Join(badRecord, badGrade, badSeat); err != nil {
			return nil, fmt.Errorf("puzzle %d: %w", len(puzzles)+1, err)
		}
		puzzles = append(puzzles, Puzzle{record, games.Seat(seat), comment("ask"), comment("answer"), comment("why"), grade})
	}
	return puzzles, nil
}
