package catalogue_test

import (
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"turnpost/games"
	"turnpost/games/catalogue"
)

// Each file holds a record and what an earlier release made of it: the state at
// its "end" and the number of "draws", or the line that it "refused". Some also
// hold the state that was "stored" at the record's comment of that name.
func TestReleasedGamesComeToTheSameEnd(t *testing.T) {
	paths, _ := filepath.Glob("testdata/released/*.txtar")
	if len(paths) == 0 {
		t.Fatal("the released games are missing")
	}
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			archive, err := txtar.ParseFile(path)
			if err != nil {
				t.Fatal(err)
			}
			part := func(name string) string {
				if at := slices.IndexFunc(archive.Files, func(f txtar.File) bool { return f.Name == name }); at >= 0 {
					return strings.TrimSpace(string(archive.Files[at].Data))
				}
				return ""
			}
			record := parse(t, part("record"))
			game := catalogue.Find(record.Game)
			at, err := game.Replay(record, nil)
			if line := part("refused"); line != "" {
				if err == nil || !strings.HasPrefix(err.Error(), line+":") {
					t.Errorf("got %v, want a refusal of %s", err, line)
				}
				return
			}
			checkEnd(t, game, at, err, part("end"))
			if strconv.Itoa(at.Draws) != part("draws") {
				t.Errorf("it took %d draws, want %s", at.Draws, part("draws"))
			}
			if _, rest, stored := strings.Cut(part("record"), "# stored\n"); stored {
				resumed := *game
				resumed.New = func(games.Setup, *games.Dice) (games.State, []games.Note, error) {
					state, err := game.Load(1, []byte(part("stored")))
					return state, nil, err
				}
				at, err := resumed.Replay(parse(t, games.Record{Game: game.Name, Players: record.Players}.String()+rest), nil)
				checkEnd(t, game, at, err, part("end"))
			}
		})
	}
}

func parse(t *testing.T, text string) games.Record {
	t.Helper()
	record, err := games.ParseRecord(strings.NewReader(text))
	if err != nil {
		t.Fatal(err)
	}
	return record
}

// checkEnd compares a replay's state with a saved one, both as they would be saved now.
func checkEnd(t *testing.T, game *games.Game, at games.Position, err error, saved string) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
	released, err := game.Load(1, []byte(saved))
	if err != nil {
		t.Fatal(err)
	}
	got, _ := game.Save(at.State)
	if want, err := game.Save(released); err != nil || string(got) != string(want) {
		t.Errorf("it ends in\n%s\nwant\n%s (%v)", got, want, err)
	}
}
