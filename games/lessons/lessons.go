// Package lessons teaches a game in a few steps, each a position, one idea and a move to find.
//
// A lesson is a file named after its game, with an empty line between steps. A step is a
// record with the rest in comments, which may go on over lines that begin "#" and three spaces:
//
//	# step The title
//	# idea What is taught.
//	# ask What is wanted.
//	# hint What to look at.
//	# answer A right move
//	# right PATTERN => Why it is right.
//	# wrong PATTERN => Why it is not.
//	# wrong . => What to say to any other move.
//
// A record with no "game" line goes on from the one before. The learner has the first seat that it waits
// for, and dice that it leaves unused are thrown for their move. A pattern is a regular expression
// for that move in canonical form, a semicolon, a space and what the game then tells; the first that matches counts.
package lessons

import (
	"embed"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"turnpost/games"
)

// Step is one position of a lesson.
type Step struct {
	Title, Idea, Ask, Hint string
	Record                 games.Record
	Answer                 string // one of the right moves

	marks []mark
}

// mark is what is said to some moves.
type mark struct {
	right   bool
	pattern *regexp.Regexp
	text    string
}

//go:embed *.txt
var files embed.FS

var lessons sync.Map // of func() []Step, by the game's name

// For returns a game's lesson, or no steps. The caller must not change them.
func For(game *games.Game) []Step {
	lesson, _ := lessons.LoadOrStore(game.Name, sync.OnceValue(func() []Step {
		text, err := files.ReadFile(game.Name + ".txt")
		if err != nil {
			return nil
		}
		steps, err := parse(game, string(text))
		if err != nil {
			panic(fmt.Sprintf("the lesson in %s: %v", game.Name, err)) // it is embedded, and tested
		}
		return steps
	}))
	return lesson.(func() []Step)()
}

// Mark judges a legal move in canonical form, with what the game told of it.
func (s Step) Mark(move string, told []string) (right bool, sentence string) {
	m := s.marks[s.markOf(move, told)]
	return m.right, m.text
}

func (s Step) markOf(move string, told []string) int {
	outcome := move + "; " + strings.Join(told, " ")
	return slices.IndexFunc(s.marks, func(m mark) bool { return m.pattern.MatchString(outcome) })
}

func parse(game *games.Game, text string) (steps []Step, err error) {
	var record string
	for block := range strings.SplitSeq(strings.ReplaceAll(text, "\n#   ", " "), "\n\n") {
		if strings.Contains(block, "\ngame ") {
			record = ""
		}
		record += block + "\n"
		step, badComment := parseComments(block)
		if step.Record, err = games.ParseRecord(strings.NewReader(record)); err != nil || badComment != nil {
			return nil, fmt.Errorf("step %d: %w", len(steps)+1, errors.Join(err, badComment))
		}
		// A lesson teaches the rules by which a new game is played.
		step.Record.Settings = game.Current(step.Record.Settings)
		steps = append(steps, step)
	}
	return steps, nil
}

func parseComments(block string) (step Step, err error) {
	fields := map[string]*string{"step": &step.Title, "idea": &step.Idea, "ask": &step.Ask, "hint": &step.Hint, "answer": &step.Answer}
	for line := range strings.SplitSeq(block, "\n") {
		comment, isComment := strings.CutPrefix(line, "# ")
		word, rest, _ := strings.Cut(comment, " ")
		pattern, text, isMark := strings.Cut(rest, " => ")
		switch {
		case !isComment:
		case fields[word] != nil:
			*fields[word] = rest
		case isMark && (word == "right" || word == "wrong"):
			compiled, err := regexp.Compile(pattern)
			if err != nil {
				return step, err
			}
			step.marks = append(step.marks, mark{word == "right", compiled, text})
		default:
			return step, fmt.Errorf("%q is no part of a step", line)
		}
	}
	if len(step.marks) == 0 || step.marks[len(step.marks)-1].pattern.String() != "." {
		return step, errors.New(`its last mark must be "wrong . => …", for any other move`)
	}
	return step, nil
}
