package lessons

import (
	"flag"
	"slices"
	"strings"
	"testing"

	"turnpost/games"
	"turnpost/games/catalogue"
)

var show = flag.Bool("show", false, "print each step's position, and what is said to every move")

// moreAnswers are tried beside the moves that a game lists, where it cannot list them all.
var moreAnswers = map[string][]string{
	"chyahtz": {"reroll g1", "reroll g1 g2", "reroll red", "reroll green", "reroll r1", "reroll all"},
	"kaiju":   {"move west spend 1", "move west spend 1 push b6"},
	"netch": {
		"netch", "netch creature=frog", "netch creature=cat colour=red", "netch colour=red creature=cat", "netch colour=green creature=Toads",
		"answer creature=dog colour=black", "answer colour=black creature= hound / dog", "answer creature=cat colour=red", "bihn I bite",
	},
}

// play makes a move in a step, and returns it in canonical form with what is told of it.
func play(t *testing.T, game *games.Game, step Step, at games.Position, typed string) (move string, told []string, legal bool) {
	seat := at.Status.Waiting[0]
	move, err := game.Canonical(at.State, games.Move{Seat: seat, Text: typed, Names: at.Names})
	if err != nil {
		return "", nil, false
	}
	record := step.Record
	record.Entries = append(slices.Clip(record.Entries), games.Entry{Player: at.Names[seat], Move: at.Names.Fill(move)})
	after, err := game.Replay(record, nil)
	if err != nil {
		t.Fatalf("%s: %v", typed, err)
	}
	for _, note := range after.Notes[len(at.Notes):] {
		if note.Reaches(seat) {
			told = append(told, at.Names.Fill(note.Text))
		}
	}
	return move, told, true
}

func TestEveryStepReplaysAndEachOfItsRemarksMeetsAMove(t *testing.T) {
	for _, name := range []string{"chyahtz", "klinzha", "charge", "kaiju", "netch"} {
		game := catalogue.Find(name)
		steps := For(game)
		if len(steps) < 5 || len(steps) > 8 {
			t.Errorf("%s has %d steps", name, len(steps))
		}
		for _, step := range steps {
			t.Run(name+"/"+step.Title, func(t *testing.T) { checkStep(t, game, step) })
		}
	}
}

func checkStep(t *testing.T, game *games.Game, step Step) {
	at, err := game.Replay(step.Record, nil)
	if err != nil || at.Status.Over || slices.Contains([]string{step.Title, step.Idea, step.Ask, step.Hint}, "") {
		t.Fatalf("the step is %+v: %v", step, err)
	}
	seat := at.Status.Waiting[0]
	if *show {
		view := at.State.View(seat)
		t.Log(at.Names.Fill("\n"+view.Board+"\n"+strings.Join(view.Lines, "\n")), view.Table)
	}
	move, told, legal := play(t, game, step, at, step.Answer)
	if right, why := step.Mark(move, told); !legal || !right {
		t.Errorf("its own answer is illegal, or wrong: %s %s %s", move, told, why)
	}
	if !tapsReach(t, game, step, at) {
		t.Error("no taps make a right move")
	}
	met := make([]int, len(step.marks))
	for _, typed := range slices.Concat(at.State.Choices(seat).Moves, moreAnswers[game.Name], []string{step.Answer}) {
		move, told, legal := play(t, game, step, at, at.Names.Fill(typed))
		if !legal {
			continue
		}
		i := step.markOf(move, told)
		if met[i]++; *show && (met[i] <= 3 || step.marks[i].right && met[i] <= 8) {
			t.Logf("%v %.30s <- %s %s", step.marks[i].right, step.marks[i].text, move, told)
		}
	}
	for i, count := range met {
		if count == 0 {
			t.Errorf("no move is told %q", step.marks[i].text)
		}
	}
}

// tapsReach looks for a right move among those that the fewest taps make.
func tapsReach(t *testing.T, game *games.Game, step Step, at games.Position) bool {
	for queue := [][]string{nil}; len(queue) > 0; queue = queue[1:] {
		taps, made := games.Tapped(at.State, at.Status.Waiting[0], queue[0])
		// Taps may make a whole turn, of which a step wants the first move.
		typed, _, _ := strings.Cut(at.Names.Fill(taps.Move), ";")
		endings := []string{""}
		if taps.Write != "" {
			endings = []string{" frog", " dog/hound"}
		}
		for _, ending := range endings {
			if move, told, legal := play(t, game, step, at, typed+ending); legal && step.marks[step.markOf(move, told)].right {
				return true
			}
		}
		for _, tap := range taps.Next {
			if len(made) < 6 {
				queue = append(queue, append(slices.Clip(made), tap.Key))
			}
		}
	}
	return false
}

func TestAFaultyLessonIsRefused(t *testing.T) {
	const record = "game chyahtz\nplayers A B\n"
	for text, want := range map[string]string{
		"# wrong ^e4 => No.\n" + record:                       "its last mark",
		"# tip Look.\n# wrong . => No.\n" + record:            `"# tip Look." is no part`,
		"# wrong . => No.\n" + record + "\n# right ( => Yes.": "step 2: error parsing regexp",
	} {
		if _, err := parse(catalogue.Find("chyahtz"), text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %v, want %s", text, err, want)
		}
	}
}
