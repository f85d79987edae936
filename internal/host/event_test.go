package host

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"turnpost/games"
	"turnpost/games/catalogue"
	"turnpost/store"
)

// do runs commands at the console, none of which may be refused. It sends no mail.
func (c *club) do(player string, lines ...string) string {
	c.tb.Helper()
	c.time = c.time.Add(time.Second)
	answer, err := c.Run(context.Background(), addressOf(player), lines)
	if c.check(err); answer.Refused {
		c.tb.Fatalf("%s: %q was refused:\n%s", player, lines, answer.Text)
	}
	return answer.Text
}

// gather makes an event called "big" of the players p1, p2 and so on.
func (c *club) gather(terms string, players int) {
	c.tb.Helper()
	lines := []string{"event new big " + terms}
	for i := range players {
		lines = append(lines, fmt.Sprintf("event add big p%d@example.org", i+1))
	}
	for batch := range slices.Chunk(lines, mostCommands) {
		c.do("sec", batch...)
	}
}

func (c *club) bigEvent() EventReport {
	c.tb.Helper()
	report, err := c.Event(context.Background(), "big")
	c.check(err)
	return report
}

func (c *club) queued() (mails int) {
	c.check(c.read(context.Background(), func(p *post) error { mails = p.tx.Queued(); return nil }))
	return mails
}

func TestNoGameHidesAnEventsOptionOrCommand(t *testing.T) {
	for _, game := range catalogue.All() {
		for _, option := range game.Options {
			if _, ours := findEventOption(option.Name); ours {
				t.Errorf("%s has an option %q, which is an event's", game.Name, option.Name)
			}
		}
		for line, want := range map[string]string{
			"enter winter": "enter", "withdraw from winter": "withdraw", "claim he is slow; look": "claim", "pause 12": "pause",
			"result 12 ana wins on time": "result", "result 12 double default": "result", "challenge bob on steps": "challenge",
			"enter the dragon": "", "pause for thought": "", "result 12 was fair": "", "event start is on Monday": "",
			"standing by": "", "Rating 1850": "", "claims are dull": "", "log in first": "", "extend my thanks": "", "challenge accepted, my friend": "", "remove the rook": "",
		} {
			got := ""
			if orders := parserFor(game).line(line); len(orders) == 1 && orders[0].command != nil {
				got = orders[0].command.name
			} else if orders != nil && want == "" && !orders[0].isMove() {
				got = describe(orders[0])
			}
			if got != want {
				t.Errorf("in %s, %q is read as %q", game.Name, line, got)
			}
		}
	}
}

func TestEveryGameCanBePlayedAsAnEventToItsEnd(t *testing.T) {
	for _, game := range catalogue.All() {
		t.Run(game.Name, func(t *testing.T) {
			t.Parallel()
			c, format := newClub(t, t.TempDir()), "swiss"
			if game.MaxPlayers > 2 {
				format = "tables"
			}
			c.gather(game.Name+" match=2 format="+format, 7)
			c.do("sec", "event start big")
			for report := c.bigEvent(); report.Phase != store.Over; report = c.bigEvent() {
				for _, f := range keepIf(report.Fixtures, func(f Fixture) bool { return !f.Over }) {
					c.do("sec", fmt.Sprint("result ", f.Games[0], " draw"), fmt.Sprint("result ", f.Games[1], " ", f.Players[1].Handle))
				}
			}
			if report := c.bigEvent(); len(report.Winners) == 0 || report.Round < 2 {
				t.Errorf("it ended in round %d, won by %q", report.Round, report.Winners)
			}
		})
	}
}

// Whatever its players and its organiser do, an event has a game running until it is over, and none after.
func TestNoEventGetsStuck(t *testing.T) {
	for _, terms := range []string{
		"chyahtz double=on", "arena round_order=sequence match=2", "chyahtz match=2 match_order=together", "chyahtz format=swiss match=2",
		"chyahtz format=knockout", "arena format=knockout match=2", "arena format=tables players=3 match=2", "netch format=tables advance=1",
		"hunting format=tables players=1 match=2", "hunting format=tables players=2 scenario=targ match=2",
	} {
		t.Run(terms, func(t *testing.T) {
			t.Parallel()
			for seed := range uint64(2) {
				c, chance := newClub(t, t.TempDir()), rand.New(rand.NewPCG(seed, uint64(len(terms))))
				c.gather(terms, 3+chance.IntN(5))
				c.do("sec", "event start big")
				for step := 0; c.meddle(chance, step); step++ {
					if step > 300 {
						t.Fatalf("seed %d does not end", seed)
					}
				}
			}
		})
	}
}

// meddle does something by chance in the big event, and reports whether that was still running.
func (c *club) meddle(chance *rand.Rand, step int) bool {
	var running, over []int64
	c.check(c.read(context.Background(), func(p *post) error {
		running, over = p.tx.EventGames(1, store.Running), p.tx.EventGames(1, store.Over)
		return nil
	}))
	if report := c.bigEvent(); (report.Phase == store.Over) != (running == nil) {
		c.tb.Fatalf("the event is %s, with the games %v running: %+v", report.Phase, running, report.Fixtures)
	} else if running == nil {
		return false
	}
	if over != nil && chance.IntN(4) == 0 {
		running = over
	}
	game, err := c.Show(context.Background(), running[chance.IntN(len(running))])
	c.check(err)
	who, number := "sec@example.org", figure(game.Number)
	player := game.Players[chance.IntN(len(game.Players))]
	results := []string{player, player, player + " default", "draw", "annulled", "double default"}
	line := "result " + number + " " + results[chance.IntN(len(results))]
	switch chance.IntN(12) {
	case 0:
		who, line = player, "withdraw big"
	case 1:
		line = fmt.Sprintf("event replace big %s new%d@example.org", player, step)
	case 2, 3:
		who, line = player, "game "+number+"; resign"
	}
	_, err = c.Run(context.Background(), who, []string{line}) // a refusal is as good as any other answer
	c.check(err)
	return true
}

func TestACorrectionLeavesRatingsAsIfItHadAlwaysBeenSo(t *testing.T) {
	ratingsAfter := func(results ...string) (all []Rating) {
		c := newClub(t, t.TempDir())
		c.gather("chyahtz", 4)
		c.do("sec", append([]string{"event start big"}, results...)...)
		for i := range 4 {
			profile, err := c.Site().Member(t.Context(), fmt.Sprint("p", i+1), 0, 1, 10)
			c.check(err)
			all = append(all, profile.Ratings...)
		}
		return all
	}
	later := []string{"result 2 draw", "result 3 p4", "result 4 p1", "result 5 p2", "result 6 p3"}
	for _, truth := range []string{"result 1 p4", "result 1 annulled"} {
		for _, slip := range []string{"result 1 p1", "result 1 double default"} {
			want := ratingsAfter(slices.Concat([]string{truth}, later)...)
			if got := ratingsAfter(slices.Concat([]string{slip}, later, []string{truth})...); !reflect.DeepEqual(got, want) || len(got[1].History) != 3 {
				t.Errorf("after %q and then %q:\n got %v\nwant %v", slip, truth, got, want)
			}
		}
	}
}

func TestReportsPageAndKeepPrivateThingsApart(t *testing.T) {
	c := newClub(t, t.TempDir())
	c.gather("chyahtz", 3)
	c.do("sec", "event new secret chyahtz private=on", "event add secret p1 p2", "event start secret", "result 1 p2",
		"event new later arena", "event start big", "result 2 p3 p3=5")
	events, more, err := c.Site().Events(t.Context(), 0, 1)
	rest, beyond, _ := c.Site().Events(t.Context(), 1, 5)
	if err != nil || !more || beyond || len(rest) != 1 || events[0].Name != "later" || rest[0].Entrants != 3 {
		t.Errorf("the pages are %+v and %+v (%v)", events, rest, err)
	}
	if answer, _ := c.Run(t.Context(), addressOf("p3"), []string{"standings secret"}); !answer.Refused {
		t.Errorf("an outsider was shown a private event:\n%s", answer.Text)
	}
	if _, err := c.Event(t.Context(), "nothing"); !errors.Is(err, ErrUnknown) {
		t.Errorf("an unknown event gives %v", err)
	}
	report := c.bigEvent()
	if cells := report.Divisions[0].CrossTable(); len(report.Rounds()) != 3 || cells[0][0] != nil || len(cells[0][1]) != 1 ||
		cells[0][2][0].Scores[cells[0][2][0].Seat] != 5 {
		t.Errorf("the cross-table is %+v", cells)
	}
	ratings, more, _ := c.Site().Ratings(t.Context(), report.Game, 1, 1, 0)
	profile, _ := c.Site().Member(t.Context(), "p2", 0, 1, 10)
	history := profile.Ratings
	if !more || ratings[0].Rank != 2 || ratings[0].Handle != "p2" || history[0].History[0].Game != 0 || history[0].History[1].Game != 2 {
		t.Errorf("the ratings are %+v, and the history %+v", ratings, history)
	}
}

func TestNamesakesInARosterAreNumberedInOrder(t *testing.T) {
	c, roster := newClub(t, t.TempDir()), ""
	for i := range 20 {
		roster += fmt.Sprintf("john.%d@example.org\n", i+1)
	}
	_, err := c.Import(t.Context(), []byte(roster))
	c.check(err)
	members, err := c.Members(t.Context())
	c.check(err)
	for _, m := range members[1:] {
		if m.Handle+"@example.org" != strings.Replace(m.Address, ".", "", 1) || len(members) != 20 {
			t.Errorf("of %d members, %s is %s", len(members), m.Address, m.Handle)
		}
	}
}

func TestFinishingAGameLoadsOnlyItsOwnMatch(t *testing.T) {
	c := newClub(t, t.TempDir())
	c.gather("chyahtz", 12)
	c.settle()
	if c.do("sec", "event start big"); c.queued() != 12 {
		t.Errorf("12 players are sent %d mails", c.queued())
	}
	c.check(c.write(t.Context(), func(p *post) error {
		err := p.playFor(p.table(7), 0, games.Resign, "")
		if len(p.tables) != 1 || len(p.members) != 2 {
			t.Errorf("it loaded %d games and %d members", len(p.tables), len(p.members))
		}
		return err
	}))
}

// The guide's blocks are run in order: "csv" is imported, "mail WHO" is sent, and "answer" must be part of the last answer.
func TestTheOrganisersGuideWorks(t *testing.T) {
	guide, err := os.ReadFile("../../docs/organiser.md")
	if err != nil {
		t.Fatal(err)
	}
	c, answer, mails := newClub(t, t.TempDir()), "", 0
	flowing := func(text string) string { return strings.Join(strings.Fields(text), " ") }
	for _, block := range regexp.MustCompile("(?s)```(\\w+) ?(\\w*)\n(.*?)```").FindAllStringSubmatch(string(guide), -1) {
		switch kind, who, text := block[1], block[2], block[3]; kind {
		case "csv":
			_, err := c.Import(t.Context(), []byte(text))
			c.check(err)
		case "mail":
			if answer, mails = c.do(who, strings.Split(text, "\n")...), mails+1; strings.Contains(answer, "Not read as commands") {
				t.Errorf("part of this is no command:\n%s", text)
			}
		case "answer":
			if !strings.Contains(flowing(answer), flowing(text)) {
				t.Errorf("the guide shows\n%s\nbut the answer is\n%s", text, answer)
			}
		}
		c.settle()
	}
	if mails < 10 {
		t.Errorf("only %d of the guide's mails were found", mails)
	}
}

func TestAnEventMadeInOneMailIsExplainedOnce(t *testing.T) {
	c := newClub(t, t.TempDir())
	c.send("sec", "event new open chyahtz format=swiss", "event add open ana@example.org bob@example.org cy@example.org", "event start open")
	for _, reader := range []string{"sec", "ana"} {
		text := strings.Join(strings.Fields(c.latest(reader).Text), " ")
		for _, term := range []string{"has begun, with 3 players", "Swiss", "Places go by", "Rounds: 2"} {
			if times := strings.Count(text, term); times != 1 {
				t.Errorf("%s reads %q %d times in\n%s", reader, term, times, text)
			}
		}
	}
}

func TestTwoEventsInOneMailAreEachExplained(t *testing.T) {
	c := newClub(t, t.TempDir())
	c.send("sec", "event new east chyahtz", "event new west chyahtz", "event add east ana@example.org", "event add west ana@example.org")
	for _, reader := range []string{"sec", "ana"} {
		text := strings.Join(strings.Fields(c.latest(reader).Text), " ")
		if times := strings.Count(text, "It is a league of Chyāhtz"); times != 2 {
			t.Errorf("%s has %d events explained in\n%s", reader, times, text)
		}
	}
}

func BenchmarkStartALeagueOf100(b *testing.B) {
	for b.Loop() {
		b.StopTimer()
		c := newClub(b, b.TempDir())
		c.gather("chyahtz", 100)
		c.settle()
		b.StartTimer()
		if c.do("sec", "event start big"); c.queued() != 100 {
			b.Fatalf("100 players are sent %d mails", c.queued())
		}
	}
}

func BenchmarkInALeagueOf100(b *testing.B) {
	c := newClub(b, b.TempDir())
	c.gather("chyahtz", 100)
	c.do("sec", "event start big")
	b.Run("finish a game", func(b *testing.B) {
		for game := 0; b.Loop(); game++ {
			c.do("sec", fmt.Sprint("result ", game%4950+1, " ", []string{"draw", "annulled"}[game/4950%2]))
		}
	})
	b.Run("report", func(b *testing.B) {
		for b.Loop() {
			c.bigEvent().Divisions[0].CrossTable()
		}
	})
}

// This times the last result of a round: the pairing of the next, its 250 games and all the mail.
func BenchmarkASwissRoundOf500(b *testing.B) {
	for b.Loop() {
		b.StopTimer()
		c := newClub(b, b.TempDir())
		c.gather("chyahtz format=swiss", 500)
		c.do("sec", "event start big")
		results := each(c.bigEvent().Fixtures, func(f Fixture) string { return fmt.Sprint("result ", f.Games[0], " ", f.Players[0].Handle) })
		c.do("sec", results[1:]...)
		b.StartTimer()
		if answer := c.do("sec", results[0]); !strings.Contains(answer, "Round 2") {
			b.Fatal(answer)
		}
	}
}
