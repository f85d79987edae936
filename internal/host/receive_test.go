package host

import (
	"encoding/json"
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
	"time"

	"turnpost/games/catalogue"
	"turnpost/internal/when"
	"turnpost/mail"
	"turnpost/store"
)

// newGame returns a club in which Ana owes the first move of a game with Bob.
func newGame(tb testing.TB, game string) *club {
	c := newClub(tb, tb.TempDir())
	c.send("ana", "new "+game+" bob@example.org first=me")
	c.reply("bob", c.latest("bob"), "accept")
	return c
}

func (c *club) expect(player, event, text string) {
	c.tb.Helper()
	if letter := c.latest(player); letter.Event != event || !strings.Contains(strings.Join(strings.Fields(letter.Text), " "), text) {
		c.tb.Fatalf("want a mail of kind %s with %q for %s, but the latest is of kind %s:\n%s", event, text, player, letter.Event, letter.Text)
	}
}

// The sample mails carry no proof, so the host lists what it would do: all that was typed, and nothing quoted.
func TestSampleMailsThroughTheHost(t *testing.T) {
	const dir = "../../mail/testdata/cases"
	var cases map[string]struct {
		Kind, From   string
		Lines, Never []string
	}
	c := newClub(t, t.TempDir())
	c.config.Limits.UnprovenPerSenderPerDay = 0
	data, err := os.ReadFile(filepath.Join(dir, "expected.json"))
	c.check(errors.Join(err, json.Unmarshal(data, &cases)))
	for name, want := range cases {
		raw, err := os.ReadFile(filepath.Join(dir, name))
		c.check(err)
		if want.Kind == "person" && len(c.mailboxes[want.From]) == 0 {
			c.send(want.From, "new chyahtz bot first=me")
		}
		before := len(c.mailboxes[want.From])
		c.deliver(raw)
		answers := c.mailboxes[want.From][before:]
		if want.Kind != "person" {
			if len(answers) > 0 {
				t.Errorf("%s was answered", name)
			}
			continue
		}
		var held incoming
		c.check(c.write(t.Context(), func(p *post) error {
			row, _ := p.tx.Held(p.tx.LastHeld(want.From))
			p.tx.Release(row.ID)
			return json.Unmarshal(row.Body, &held)
		}))
		for _, line := range want.Lines {
			for _, o := range parserFor(catalogue.Find("chyahtz")).line(line) {
				if !slices.Contains(held.Lines, o.text) && len(held.Lines) < mostListed {
					t.Errorf("%s: %q is not among %q", name, o.text, held.Lines)
				}
			}
		}
		if i := slices.IndexFunc(held.Lines, func(line string) bool { return slices.Contains(want.Never, line) }); i >= 0 || len(answers) != 1 {
			t.Errorf("%s: %d answers, and would obey %q", name, len(answers), held.Lines)
		}
	}
}

func TestAMailThatFailsIsSetAsideAndTheNextIsHandled(t *testing.T) {
	c := newGame(t, "wachawamah")
	turn := c.latest("ana")
	secret := c.secret
	c.secret = func(int64) []byte { panic("a fault of ours") }
	bad := c.compose(written{from: "ana", text: "2\nnew shields bob", answers: &turn})
	good := c.compose(written{from: "bob", text: "list", signed: true})
	c.check(c.Receive(t.Context(), []mail.Arrival{c.arrival(bad), c.arrival(good)}, &mail.Cursor{Folder: "INBOX", Validity: 1, UID: 2}))
	c.settle()
	c.expect("ana", "info", "through a fault of ours")
	c.expect("sec", "info", `write "retry 1"`)
	c.expect("bob", "info", "These games can be played")

	// None of it was played, and its sender does not lose on time for that.
	c.tick(30 * when.Day)
	if summary, _ := c.Show(t.Context(), 1); summary.Over || !slices.Equal(summary.Waiting, []string{addressOf("ana")}) {
		t.Fatalf("the game stands at %+v", summary)
	}
	c.send("sec", "retry 1")
	c.expect("sec", "refusal", "failed again")
	c.secret = secret
	c.send("sec", "retry 1")
	c.expect("bob", "turn", "The total is 2")
	if status, _ := c.Status(t.Context()); len(status.Problems) > 0 {
		t.Errorf("problems remain: %q", status.Problems)
	}
}

func TestAMailThatCannotBeFetchedIsOfferedAgain(t *testing.T) {
	c := newClub(t, t.TempDir())
	broken := mail.Arrival{Open: func() io.Reader { return iotest.ErrReader(io.ErrUnexpectedEOF) }}
	if err := c.Receive(t.Context(), []mail.Arrival{broken}, &mail.Cursor{Folder: "INBOX", UID: 7}); err == nil {
		t.Error("no error")
	}
	if cursor, _ := c.Cursor(t.Context(), "INBOX"); cursor.UID != 0 {
		t.Errorf("the cursor moved to %d", cursor.UID)
	}
}

func TestAFreshMailMovesOnTheTurnOpenAtItsArrival(t *testing.T) {
	c := newClub(t, t.TempDir())
	c.send("ana", "new wachawamah bot first=me")
	// Sent twice while the daemon was down, and handled with the bot's move between.
	first, second := c.arrival(c.compose(written{from: "ana", text: "1", signed: true})), c.arrival(c.compose(written{from: "ana", text: "1", signed: true}))
	c.time = c.time.Add(time.Hour)
	for _, arrival := range []mail.Arrival{first, second} {
		c.check(c.Receive(t.Context(), []mail.Arrival{arrival}, nil))
		c.settle()
	}
	c.expect("ana", "refusal", "written for a turn that is over")
}

func TestABankIsChargedUntilTheMailboxHadTheMove(t *testing.T) {
	c := newGame(t, "wachawamah bank=10d")
	turn := c.latest("ana")
	c.time = c.time.Add(when.Day)
	arrival := c.arrival(c.compose(written{from: "ana", text: "1", answers: &turn}))
	c.time = c.time.Add(3 * when.Day)
	c.check(c.Receive(t.Context(), []mail.Arrival{arrival}, nil))
	c.settle()
	c.reply("bob", c.latest("bob"), "1")
	c.expect("ana", "turn", "You have 9 days in the bank")
}

func TestPastALimitNothingIsCarriedOut(t *testing.T) {
	c := newGame(t, "wachawamah")
	c.reply("ana", c.latest("ana"), "2", strings.Repeat("board; board\n", mostCommands/2))
	c.expect("ana", "refusal", "more than 500 commands")
	c.reply("ana", c.latest("ana"), "2", "say "+strings.Repeat("long ", longestLine/4))
	c.expect("ana", "refusal", "longer than 4000 characters")
	c.reply("ana", c.latest("ana"), strings.Repeat("history; ", mostCostly+1))
	c.expect("ana", "refusal", "up to 30 long answers")
	c.reply("ana", c.latest("ana"), strings.Repeat("prose ", longestLine/4), "2")
	c.expect("bob", "turn", "The total is 2")
}

func TestAGamesMailsMakeOneThread(t *testing.T) {
	c := newGame(t, "wachawamah")
	c.playOut(1)
	box := c.mailboxes[addressOf("bob")]
	for _, letter := range box {
		marked := letter.Event == "invitation" || letter.Event == "result"
		if start, _, found := strings.Cut(letter.Subject, ": "); start != box[1].Subject || found != marked || letter.References[0] != box[0].References[0] || letter.Game != 1 {
			t.Errorf("%q with %q is not in the thread of %q with %q", letter.Subject, letter.References, box[0].Subject, box[0].References)
		}
	}
}

func TestTidyPrunesWhatHasExpired(t *testing.T) {
	c := newGame(t, "wachawamah")
	c.deliver(c.compose(written{from: "cy", text: "help"}))
	code := strings.TrimPrefix(tokenCode.FindString(c.latest("ana").Text), mail.Code(""))
	for _, want := range []bool{true, false} {
		c.check(c.Tidy(t.Context()))
		c.check(c.read(t.Context(), func(p *post) error {
			if _, kept := p.tx.Token(code); kept != want || (p.tx.CountHeld(store.Unproven, time.Time{}) > 0) != want {
				t.Errorf("at %v, want the token and the held mail kept: %t", c.time, want)
			}
			return nil
		}))
		c.time = c.time.Add(tokenLife + time.Hour)
	}
}

func TestARestoredDatabase(t *testing.T) {
	c := newGame(t, "chyahtz turns=3")
	turn, dir := c.latest("ana"), t.TempDir()
	c.tick(0)
	c.check(c.store.Backup(filepath.Join(dir, "turnpost.db")))
	c.reply("ana", turn, "reroll all")
	lost, seen := c.arrival(c.last), c.latest("ana")

	back := newClub(t, dir)
	back.time, back.mails = c.time.Add(10*when.Day), c.mails
	_, err := back.Resume(t.Context(), 5)
	back.check(err)
	back.check(back.Receive(t.Context(), []mail.Arrival{lost}, nil))
	back.tick(time.Minute)
	back.expect("sec", "info", "From ana@example.org")
	back.expect("bob", "update", "go back to a backup")
	back.expect("ana", "turn", "Your move, by Sun 17 Jan 10:00")

	// A reply to a mail from the lost time is held to no turn of the restored game.
	back.deliver(back.compose(written{from: "ana", text: "reroll all", answers: &seen, signed: true}))
	back.expect("ana", "refusal", "written for a turn that is over")
	back.playOut(1)
	record, err := back.Record(t.Context(), 1)
	back.check(err)
	if _, err := catalogue.Find("chyahtz").Verify(record, nil); err != nil || len(record.Proof.Secrets) != 2 {
		t.Errorf("%d secrets, and verifying gives %v", len(record.Proof.Secrets), err)
	}
	back.send("ana", "new shields bob")
	back.expect("ana", "update", "Game 1006")
}

func TestASetUpThatAProgramWrappedIsPlayed(t *testing.T) {
	c := newGame(t, "klinzha")
	c.reply("ana", c.latest("ana"), "setup fencer A19 lancer B18 swift B29 fliers C17 C39 vanguards D16 D27", "D49 blockader E37")
	c.expect("bob", "turn", "Your move")
}
