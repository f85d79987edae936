package netch

import (
	_ "embed" // for the riddles
	"fmt"
	"slices"
	"strings"
	"sync"

	"turnpost/games"
	"turnpost/games/internal/field"
)

//go:embed riddles.txt
var riddles string

// entry is something that a bot can pose and guess.
type entry struct {
	answer, clue string
	cues         []string // words of a riddle that point to it
}

// lore holds the entries under "creature", "object", "place" and "colour".
var lore = sync.OnceValue(func() map[string][]entry {
	all := map[string][]entry{}
	for line := range strings.Lines(riddles) {
		if fields := strings.Split(strings.TrimSpace(line), " | "); len(fields) == 4 {
			all[fields[0]] = append(all[fields[0]], entry{fields[1], fields[2], strings.Fields(fields[3])})
		}
	}
	return all
})

// recall returns the entry that most words of a riddle point to, and how many do.
func recall(entries []entry, riddle string, dice *games.Dice) (entry, int) {
	words := wordsOf(riddle)
	best, most := field.Pick(entries, dice), 0
	for _, e := range entries {
		pointing := 0
		for _, cue := range e.cues {
			if slices.ContainsFunc(words, func(word string) bool { return word == cue || plural(word, cue) }) {
				pointing++
			}
		}
		if pointing > most {
			best, most = e, pointing
		}
	}
	return best, most
}

// ponder guesses at the riddle, and says how sure it is of each part. The
// strong bot forgets one part in four, or it would solve every bot's riddle.
func (s *state) ponder(level games.Level, dice *games.Dice) (guess parts, sureness [2]int) {
	for _, p := range []part{thing, colour} {
		riddle := s.Riddle
		if level == games.Random || level == games.Strong && dice.Roll(4) == 1 {
			riddle = ""
		}
		var e entry
		e, sureness[p] = recall(lore()[s.key(p)], riddle, dice)
		guess[p], _, _ = strings.Cut(e.answer, "/")
	}
	return guess, sureness
}

func (s *state) Advise(seat games.Seat, level games.Level, dice *games.Dice) games.Advice {
	switch {
	case s.Stage == posing:
		subject, shade := field.Pick(lore()[s.Subject], dice), field.Pick(lore()["colour"], dice)
		return games.Advice{
			Move:   fmt.Sprintf("bihn %s Picture me %s.; answer %s", subject.clue, shade.clue, s.write(parts{subject.answer, shade.answer}, thing)),
			Reason: "It is one of the riddles that the bots know.",
		}
	case s.Stage == reviewing:
		return games.Advice{Move: "pass", Reason: "A bot cannot tell a fair riddle from an unfair one."}
	case seat == s.Poser:
		return games.Advice{Move: "bivi", Reason: "The answers are not among those that were sealed."}
	}
	guess, sureness := s.ponder(level, dice)
	c := call{Kind: netch, Guess: guess}
	if sureness[colour] > sureness[thing] {
		c.First = colour
	}
	switch known := min(sureness[thing], 1) + min(sureness[colour], 1); {
	case s.Stage == answering:
	case level == games.Random:
		if c.Kind = field.Pick([]kind{netch, kwama, pass}, dice); c.Kind != netch {
			c.Guess = parts{}
		}
	case known == 0:
		return games.Advice{Move: "kwama", Reason: "Nothing in the riddle rings a bell, so it may beat the others too."}
	case known == 1 && s.Squares[seat] > 1 && dice.Roll(2) == 1:
		return games.Advice{Move: "pass", Reason: "Only one part is clear, and a wrong answer costs a square."}
	}
	return games.Advice{Move: s.writeCall(c), Reason: "It is the best fit for the words of the riddle."}
}
