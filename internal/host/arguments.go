package host

import (
	"slices"
	"strconv"
	"strings"

	"turnpost/games"
	"turnpost/games/catalogue"
)

// These tell a command's arguments from the rest of a sentence. They are
// lenient where a slip deserves a refusal rather than silence.

func some(args []string) bool { return len(args) > 0 }

func upTo(n int) func([]string) bool { return func(args []string) bool { return len(args) <= n } }

func exactly(n int) func([]string) bool { return func(args []string) bool { return len(args) == n } }

func oneNumber(args []string) bool { return len(args) == 1 && gameNumber(args[0]) > 0 }

// gameNumber reads "12" or "#12", or returns 0.
func gameNumber(word string) int64 {
	number, err := strconv.ParseUint(strings.TrimPrefix(word, "#"), 10, 62)
	if err != nil {
		return 0
	}
	return int64(number)
}

func helpTopic(args []string) bool {
	return oneGameAtMost(args) || len(args) == 2 && slices.Contains([]string{"set", "offer", "accept", "decline", "cancel", "forget", "event"}, args[0])
}

func oneGameAtMost(args []string) bool {
	game, rest := namedGame(args)
	return len(args) <= 1 || game != nil && len(rest) == 0
}

func challenge(args []string) bool {
	if game, _ := namedGame(args); game != nil {
		return true
	}
	return len(args) > 0 && (nearestGame(args[0]) != nil || len(args) > 1 && (args[1] == "bot" || strings.ContainsAny(args[1], "@=")))
}

func acceptance(args []string) bool { return len(args) == 0 || strings.HasPrefix(args[0], "phrase=") }

func absence(args []string) bool {
	return len(args) == 0 || len(args) <= 6 && (slices.Contains(prepositions, args[0]) || strings.ContainsAny(args[0]+args[len(args)-1], "0123456789"))
}

var prepositions = []string{"until", "till", "to", "for"}

// namedGame finds the game that the first words name, and returns the others.
func namedGame(words []string) (*games.Game, []string) {
	const longestTitle = 4
	for n := min(len(words), longestTitle); n > 0; n-- {
		if game := catalogue.Find(strings.Join(words[:n], " ")); game != nil {
			return game, words[n:]
		}
	}
	return nil, words
}

// nearestGame finds the game whose name a word misspells, or nil.
func nearestGame(word string) *games.Game {
	word = games.Fold(word)
	for _, game := range catalogue.All() {
		if slips(word, game.Name) <= len(game.Name)/3 && word[0] == game.Name[0] {
			return game
		}
	}
	return nil
}

// slips counts the letters added, dropped, changed or swapped between two words.
func slips(a, b string) int {
	if gap := max(len(a)-len(b), len(b)-len(a)); gap > 3 {
		return gap
	}
	var before, above, row []int
	for i := range len(a) + 1 {
		before, above, row = above, row, make([]int, len(b)+1)
		for j := range row {
			switch {
			case i == 0 || j == 0:
				row[j] = i + j
			case a[i-1] == b[j-1]:
				row[j] = above[j-1]
			case i > 1 && j > 1 && a[i-1] == b[j-2] && a[i-2] == b[j-1]:
				row[j] = 1 + min(above[j], row[j-1], before[j-2])
			default:
				row[j] = 1 + min(above[j], row[j-1], above[j-1])
			}
		}
	}
	return row[len(b)]
}
