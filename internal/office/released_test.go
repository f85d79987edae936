package office_test

import (
	"bytes"
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"turnpost/games"
	"turnpost/games/catalogue"
	"turnpost/internal/clubtest"
	"turnpost/internal/lists"
	"turnpost/internal/report"
	"turnpost/internal/when"
	"turnpost/mail"
)

var release = flag.String("release", "", "write testdata/released/NAME, for a release that changes a stored format")

// kept is what a released database held, beside the database itself.
type kept struct {
	Games []report.Summary
	// Outbox is the Message-ID of each mail that was yet to leave.
	Outbox []string
	// Mailboxes holds the latest mails of the players, whose tokens must still work.
	Mailboxes map[string][]mail.Letter
}

// Nothing under testdata/released may ever change: later releases must open it as it is.
func TestEveryReleasedDatabaseOpensAndPlaysOn(t *testing.T) {
	if *release != "" {
		writeRelease(t, filepath.Join("testdata/released", *release))
	}
	databases, err := filepath.Glob("testdata/released/*/turnpost.db")
	if err != nil || len(databases) == 0 {
		t.Fatalf("no released database: %v", err)
	}
	for _, database := range databases {
		t.Run(filepath.Base(filepath.Dir(database)), func(t *testing.T) {
			t.Parallel()
			dir := t.TempDir()
			if err := os.CopyFS(dir, os.DirFS(filepath.Dir(database))); err != nil {
				t.Fatal(err)
			}
			playOnFrom(t, dir)
		})
	}
}

func playOnFrom(t *testing.T, dir string) {
	c := clubtest.Open(t, dir)
	var was kept
	data, err := os.ReadFile(filepath.Join(dir, "kept.json"))
	c.Check(err)
	c.Check(json.Unmarshal(data, &was))
	c.Time, c.Mails, c.Mailboxes = clubtest.Opening.Add(when.Day), 100000, was.Mailboxes

	for _, want := range was.Games {
		got, err := c.Show(t.Context(), want.Number)
		c.Check(err)
		// The legal moves are the rules' business, and a correction may change them.
		if got.Text, got.Legal = "", nil; !reflect.DeepEqual(got, want) {
			t.Errorf("got  %+v\nwant %+v", got, want)
		}
	}
	c.Flush()
	var sent []string
	for _, box := range c.Mailboxes {
		sent = append(sent, lists.Map(box, func(l mail.Letter) string { return l.ID })...)
	}
	if lost := lists.Keep(was.Outbox, func(id string) bool { return !slices.Contains(sent, id) }); len(lost) > 0 || len(was.Outbox) == 0 {
		t.Errorf("of %d mails in the outbox, these were lost: %q", len(was.Outbox), lost)
	}

	for _, game := range was.Games {
		if game.Phase == "running" && !playMoves(c, game.Number, 3) {
			t.Errorf("game %d of %s does not go on", game.Number, game.Game)
		}
	}
	c.Send("ana", "standings winter")
	c.Expect("ana", "info", "Cy")
	c.Reply("held", c.Latest("held"), "confirm")
	c.Expect("held", "info", "These games can be played")

	records, err := filepath.Glob(filepath.Join(dir, "*.txt"))
	c.Check(err)
	for _, path := range records {
		text, err := os.ReadFile(path)
		c.Check(err)
		record, err := games.ParseRecord(bytes.NewReader(text))
		if err == nil {
			_, err = catalogue.Find(record.Game).Verify(record, nil)
		}
		if err != nil {
			t.Errorf("%s: %v", filepath.Base(path), err)
		}
	}
}

// playMoves makes up to so many moves, and reports whether it made any.
func playMoves(c *clubtest.Club, number int64, most int) bool {
	left := most
	c.PlayWhile(number, func(string) bool { left--; return left >= 0 })
	return left < most
}

// writeRelease makes a club with a finished and a running game of each kind, an event and a full outbox.
func writeRelease(t *testing.T, dir string) {
	c := clubtest.New(t)
	c.Check(os.MkdirAll(filepath.Dir(dir), 0o755))
	c.Check(os.Mkdir(dir, 0o755))
	c.Config.Limits.MailsPerSenderPerHour = 0
	players := []string{"ana", "bob", "cy"}
	c.Send("ana", "set timezone Auckland", "set quiet 22:00-07:00", "block eve@example.org")
	c.Send("bob", "set format text", "vacation for 3 days")
	c.Send("cy", "set name Cy")
	number := int64(0)
	begin := func(game *games.Game, options string) {
		others := players[1:max(game.MinPlayers, 2)]
		c.Send("ana", "new "+game.Name+" "+strings.Join(others, " ")+options)
		number++
		for _, other := range others {
			c.Send(other, fmt.Sprint("accept ", number))
		}
	}
	for _, game := range catalogue.All() {
		begin(game, "")
		if playMoves(c, number, 40); !c.Summary(number).Over {
			c.Send("sec", fmt.Sprint("result ", number, " draw"))
		}
		record, err := c.Record(t.Context(), number)
		c.Check(err)
		c.Check(os.WriteFile(filepath.Join(dir, game.Name+".txt"), []byte(record.String()), 0o644))

		// The games without decisions would be over at once.
		options := " bank=20d increment=1d"
		if _, err := game.Option("pace"); err == nil {
			options += " pace=manual"
		}
		begin(game, options)
		if playMoves(c, number, 1); c.Summary(number).Over {
			t.Fatalf("%s is not in mid-play", game.Name)
		}
	}
	c.Send("sec", "event new winter chyahtz match=5 turns=2", "event add winter ana bob cy", "event start winter")
	c.PlayOut(number + 1)
	c.Send("cy", "seek shields")
	c.Deliver(c.Compose(clubtest.Written{From: "held", Text: "list"}))

	was := kept{Mailboxes: map[string][]mail.Letter{}}
	for address, box := range c.Mailboxes {
		// Only what a reply needs is kept, of the latest mail about each game.
		seen := map[int64]bool{}
		for _, l := range slices.Backward(box) {
			if !seen[l.Game] || l.Game == 0 && l.Event == "turn" {
				l.HTML, l.Inline, l.Attachments, seen[l.Game] = "", nil, nil, true
				was.Mailboxes[address] = append([]mail.Letter{l}, was.Mailboxes[address]...)
			}
		}
	}
	c.Refusal = func(string) error { return &mail.SendError{Fault: mail.TryLater, Err: os.ErrDeadlineExceeded} }
	for n := int64(2); n <= number; n += 2 {
		c.Send("bob", fmt.Sprint("game ", n), "say Are you there?")
	}
	c.Time = c.Time.Add(when.Day / 2)
	parcels, err := c.Outgoing(t.Context(), 1000)
	c.Check(err)
	for _, parcel := range parcels {
		sealed, err := parcel.Letter()
		c.Check(err)
		was.Outbox = append(was.Outbox, sealed.ID)
	}
	for n := int64(1); ; n++ {
		summary, err := c.Show(t.Context(), n)
		if err != nil {
			break
		}
		summary.Legal = nil
		was.Games = append(was.Games, summary)
	}
	data, err := json.MarshalIndent(was, "", " ")
	c.Check(err)
	c.Check(os.WriteFile(filepath.Join(dir, "kept.json"), data, 0o644))
	c.Check(c.Store.Backup(filepath.Join(dir, "turnpost.db")))
}
