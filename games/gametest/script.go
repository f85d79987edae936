package gametest

import (
	"errors"
	"strings"
	"testing"

	"turnpost/games"
)

// Settings reads options written as in a mail: "variant=kinta goal=any".
func Settings(options string) []games.Setting {
	var settings []games.Setting
	for word := range strings.FieldsSeq(options) {
		name, value, _ := strings.Cut(word, "=")
		settings = append(settings, games.Setting{Name: name, Value: value})
	}
	return settings
}

// Replay plays a record, less its "game" line, and fails the test if it cannot.
func Replay(tb testing.TB, game *games.Game, record string) games.Position {
	tb.Helper()
	parsed, err := games.ParseRecord(strings.NewReader("game " + game.Name + "\n" + record))
	if err != nil {
		tb.Fatal(err)
	}
	position, err := game.Replay(parsed, nil)
	if err != nil {
		tb.Fatal(err)
	}
	return position
}

// Refused checks that a player's move is refused in words that include want.
func Refused(tb testing.TB, at games.Position, player, move, want string) {
	tb.Helper()
	seat, ok := at.Names.Find(player)
	if !ok {
		tb.Fatalf("%s is not playing", player)
	}
	_, err := at.State.Play(games.Move{Seat: seat, Text: move, Names: at.Names}, games.Seeded(0))
	var refusal games.Refusal
	if !errors.As(err, &refusal) || !strings.Contains(at.Names.Fill(string(refusal)), want) {
		tb.Errorf("%s: %s\n got %v\nwant a refusal with %q", player, move, err, want)
	}
}

// Told returns all that a seat has been told, with the names filled in.
func Told(at games.Position, seat games.Seat) string {
	var told []string
	for _, note := range at.Notes {
		if note.Reaches(seat) {
			told = append(told, at.Names.Fill(note.Text))
		}
	}
	return strings.Join(told, "\n")
}

// Tap follows some keys, with spaces between them, for the first seat that is waited for. Each must be on offer.
func Tap(tb testing.TB, state games.State, keys string) games.Taps {
	tb.Helper()
	made := strings.Fields(keys)
	taps, followed := games.Tapped(state, state.Status().Waiting[0], made)
	if len(followed) < len(made) {
		tb.Fatalf("after %q, %q is not on offer: %+v", followed, made[len(followed)], taps.Next)
	}
	return taps
}
