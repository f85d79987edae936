package puzzles

import (
	"errors"
	"flag"
	"slices"
	"strings"
	"testing"

	"turnpost/games"
	"turnpost/games/charge"
	"turnpost/games/chyahtz"
	"turnpost/games/klinzha"
)

var prove = flag.Bool("prove", false, "search every puzzle again, and try every wrong answer")

var posers = []*games.Game{chyahtz.Game, klinzha.Game}

func TestEveryPuzzleReplaysToItsAnswer(t *testing.T) {
	for _, game := range posers {
		all, seen := For(game), map[string]bool{}
		if len(all) < 100 || !slices.IsSortedFunc(all, func(a, b Puzzle) int { return a.Grade - b.Grade }) {
			t.Fatalf("%s has %d puzzles, or they do not rise in difficulty", game.Name, len(all))
		}
		for i, p := range all {
			at, err := game.Replay(p.Record, nil)
			if err != nil {
				t.Fatalf("%s %d: %v", game.Name, i+1, err)
			}
			board := at.State.View(p.Seat).Board
			if p.Ask == "" || p.Why == "" || seen[board] || !slices.Contains(at.State.Choices(p.Seat).Moves, p.Answer) {
				t.Errorf("%s %d is incomplete, comes twice or has no legal answer:\n%s", game.Name, i+1, p)
			}
			seen[board] = true
			if *prove || i%60 == 0 {
				checkProof(t, game, p, at.State)
			}
		}
	}
}

func checkProof(t *testing.T, game *games.Game, p Puzzle, state games.State) {
	t.Helper()
	if problem, ok := state.(games.Poser).Pose([]int{p.Grade}); !ok || problem.Answer != p.Answer || problem.Ask != p.Ask || problem.Why != p.Why {
		t.Errorf("the search gives %+v, %v for\n%s", problem, ok, p)
	}
	moves := state.Choices(p.Seat).Moves
	if !*prove {
		moves = []string{p.Answer, moves[0], moves[len(moves)-1]}
	}
	for _, move := range moves {
		right, sentence, err := p.Try(game, move)
		if err != nil || right != (move == p.Answer) || !strings.HasPrefix(sentence, "It ") || !right && strings.Contains(sentence, p.Answer) {
			t.Errorf("%s gives %v, %q, %v in\n%s", move, right, sentence, err, p)
		}
	}
}

func TestAnIllegalAnswerIsRefused(t *testing.T) {
	var refusal games.Refusal
	if _, _, err := For(chyahtz.Game)[0].Try(chyahtz.Game, "a1a1"); !errors.As(err, &refusal) {
		t.Errorf("got %v", err)
	}
}

func TestAGameWithoutPuzzles(t *testing.T) {
	if all := For(charge.Game); all != nil {
		t.Errorf("got %d", len(all))
	}
}
