package charge

import (
	"slices"
	"strings"
	"testing"

	"turnpost/games"
	"turnpost/games/gametest"
)

func TestBotGoesRoundABlocker(t *testing.T) {
	s := scene(t, "", "a1=a18 i1=i18 e1=b14 b1=b2 h18=c15 a18=a12")
	if advice := s.hold(1).Advise(0, games.Strong, games.Seeded(1)); advice.Move != "right b14" {
		t.Errorf("got %+v", advice)
	}
}

func TestBotTakesAWinningCard(t *testing.T) {
	s := scene(t, "", "a1=a18 i1=i18 e1=e15 e18=a9")
	s.Piles[right] = []card{s.cardOf("3 forward/right")}
	if advice := s.Advise(0, games.Strong, games.Seeded(1)); advice.Move != "take right" {
		t.Errorf("got %+v", advice)
	}
}

func BenchmarkEasyAgainstRandom(b *testing.B) {
	gametest.Duel(b, Game, gametest.Trial{Players: 2}, games.Easy, games.Random)
}

func BenchmarkEasyAgainstStrong(b *testing.B) {
	gametest.Duel(b, Game, gametest.Trial{Players: 2}, games.Easy, games.Strong)
}

func BenchmarkStrongAgainstRandom(b *testing.B) {
	gametest.Duel(b, Game, gametest.Trial{Players: 2}, games.Strong, games.Random)
}

func BenchmarkMasterAgainstStrong(b *testing.B) {
	gametest.Duel(b, Game, gametest.Trial{Players: 2}, games.Master, games.Strong)
}

// BenchmarkChoices times the worst turn: every piece in the open, and the card
// with most ways in hand or on every pile.
func BenchmarkChoices(b *testing.B) {
	const onTheCross = "j1=k12 n1=n14 r1=q16 k1=l3 o1=n5 q1=n8"
	for _, c := range [][2]string{
		{basic, "a1=b12 e1=e13 i1=g14 b1=d3 f1=d5 h1=e8"}, {melee, onTheCross}, {teams, onTheCross}, {theY, "g1=h5 i1=l5 k1=j4 m1=j6 h1=g2 j1=j2 l1=m2"},
	} {
		holding, taking := scene(b, "variant="+c[0], c[1]).hold(3), scene(b, "variant="+c[0], c[1])
		taking.Piles = slices.Repeat([][]card{{holding.Hand.Card}}, len(taking.Piles))
		for name, s := range map[string]*state{"holding": holding, "taking": taking} {
			b.Run(c[0]+"/"+name, func(b *testing.B) {
				for b.Loop() {
					s.Choices(0)
				}
			})
		}
	}
}

// BenchmarkMails counts the mails for each turn of strong bots that write as
// people do: with the standing order, or with the offered reply that draws unseen.
func BenchmarkMails(b *testing.B) {
	for _, habit := range []string{"always", "unseen"} {
		b.Run(habit, func(b *testing.B) {
			var mails, turns int
			for dice := games.Seeded(1); b.Loop(); {
				s := scene(b, "", "")
				if shuffle(s.Deck, dice); habit == "always" {
					s.Drawers = []games.Seat{0, 1}
				}
				for ; !s.Over(); mails++ {
					sendOneMail(b, s, dice)
				}
				turns += s.Turn
			}
			b.ReportMetric(float64(mails)/float64(turns), "mails/turn")
		})
	}
}

func sendOneMail(b *testing.B, s *state, dice *games.Dice) {
	seat, turn := s.seat(s.Mover), s.Turn
	move := s.Advise(seat, games.Strong, dice).Move
	blind := s.race().blindPlays(s.Mover)
	say(b, s, move)
	switch {
	case strings.HasPrefix(move, takeWord):
		say(b, s, s.Advise(seat, games.Strong, dice).Move)
	case move == drawWord && s.Turn == turn:
		// A refusal leaves the card drawn, for a second mail to play.
		_, _ = Game.PlayFirst(s, games.Move{Seat: seat}, blind, dice)
	}
}
