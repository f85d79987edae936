package wachawamah

import (
	"slices"
	"strings"
	"testing"

	"turnpost/games"
	"turnpost/games/gametest"
)

func TestHarness(t *testing.T) {
	gametest.Run(t, Game, gametest.Trial{Players: 2, Games: 6, Narration: ` adds (\S+),`}, gametest.Trial{Players: 2, Options: "form=avoid", Level: games.Strong})
}

const toNine = "players Ana Bob\noption first=Ana\nAna: wa’\nBob: CHA\nAna: 1\nBob: wa\nAna: cha'\nBob: 2\n"

func TestTheFormDecidesWhoWinsAtTen(t *testing.T) {
	for heading, want := range map[string]games.Seat{
		"": 0, "option form=avoid": 1, "round 2": 1, "round 3": 0, "round 2\noption form=plain": 0,
	} {
		at := gametest.Replay(t, Game, heading+"\n"+toNine+"Ana: wa'")
		if !slices.Equal(at.Status.Winners, []games.Seat{want}) || !strings.Contains(gametest.Told(at, 0), "wa'maH (10).\nQapla'!") {
			t.Errorf("with %q the winners are %v after:\n%s", heading, at.Status.Winners, gametest.Told(at, 0))
		}
	}
}

func TestRefusals(t *testing.T) {
	at := gametest.Replay(t, Game, toNine)
	gametest.Refused(t, at, "Ana", "cha'", "may not pass 10")
	gametest.Refused(t, at, "Ana", "10", "not the new total")
	gametest.Refused(t, at, "Bob", "wa'", "Ana's turn")
}

// Every line of play is tried against the bot in the seat that should win.
func TestTheBotIsPerfect(t *testing.T) {
	var explore func(s state, bot games.Seat)
	explore = func(s state, bot games.Seat) {
		if s.Over() {
			if s.Winners[0] != bot {
				t.Errorf("the bot lost in %+v", s)
			}
			return
		}
		moves := s.Choices(s.Mover).Moves
		if s.Mover == bot {
			moves = []string{s.Advise(bot, games.Strong, nil).Move}
		}
		for _, move := range moves {
			next := s
			if _, err := next.Play(games.Move{Seat: s.Mover, Text: move}, nil); err != nil {
				t.Fatal(err)
			}
			explore(next, bot)
		}
	}
	for bot, form := range []string{"plain", "avoid"} {
		explore(*gametest.Replay(t, Game, "players Ana Bob\noption first=Ana\noption form="+form).State.(*state), games.Seat(bot))
	}
}

func FuzzMove(f *testing.F) { gametest.Fuzz(f, Game, toNine) }
