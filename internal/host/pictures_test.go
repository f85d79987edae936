package host

import (
	"bytes"
	"context"
	"encoding/base64"
	"encoding/json"
	"flag"
	"fmt"
	"html"
	"log/slog"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"turnpost/games/catalogue"
	"turnpost/mail"
)

var gallery = flag.String("gallery", "", "a directory in which to leave each game's mail as a web page, to be looked at")

var (
	buttonPattern = regexp.MustCompile(`<a href="(mailto:[^"]*)"`)
	// apart matches the ends of what a program that quotes HTML as text may put on a line of its own.
	apart = regexp.MustCompile(`</?(?:a|td|th)\b[^>]*>`)
)

// checkHTML has our own reader take a letter's HTML for what a player typed.
func (c *club) checkHTML(letter mail.Letter, p parser) {
	c.tb.Helper()
	for _, page := range []string{letter.HTML, apart.ReplaceAllString(letter.HTML, "<br>")} {
		message, err := mail.Read(strings.NewReader("From: ana@example.org\nContent-Type: text/html; charset=utf-8\n\n" + page))
		c.check(err)
		for _, line := range append(message.Lines, message.Unsure...) {
			if plain(line) != strings.TrimSpace(line) || p.line(line) != nil {
				c.tb.Errorf("a line of HTML to %s holds a stand-in or is a command: %q", letter.To, line)
			}
		}
	}
}

// buttons returns the mails that a letter's links write.
func (c *club) buttons(letter mail.Letter) (mails []written) {
	for _, found := range buttonPattern.FindAllStringSubmatch(letter.HTML, -1) {
		link, err := url.Parse(html.UnescapeString(found[1]))
		c.check(err)
		fields, err := url.ParseQuery(strings.ReplaceAll(link.RawQuery, "+", "%2B"))
		c.check(err)
		mails = append(mails, written{from: letter.To, to: link.Opaque, subject: fields.Get("subject"), text: fields.Get("body")})
	}
	return mails
}

// tap sends, unsigned and in reply to nothing, what the first button that ends in some text writes.
func (c *club) tap(letter mail.Letter, ending string) {
	c.tb.Helper()
	for _, w := range c.buttons(letter) {
		if strings.HasSuffix(w.text, ending) {
			w.text += "\r\n\r\nSent from my iPhone"
			c.deliver(c.compose(w))
			return
		}
	}
	c.tb.Fatalf("no button writes %q in\n%s", ending, letter.HTML)
}

func TestButtonsPlayTheirMoves(t *testing.T) {
	for _, subAddress := range []bool{false, true} {
		c := newClub(t, t.TempDir())
		c.config.SubAddress = subAddress
		c.send("ana", "new chyahtz bob@example.org first=ana")
		c.tap(c.latest("bob"), "accept")
		turn := c.latest("ana")
		first := c.buttons(turn)[0]
		if code, _, _ := strings.Cut(turn.ID, "@"); first.subject != turn.Subject+" "+code || first.to != turn.From {
			t.Errorf("a button writes to %s about %q", first.to, first.subject)
		}
		c.tap(turn, first.text)
		if got := c.latest("bob"); got.Event != "turn" || !strings.Contains(got.Text, "played "+first.text) {
			t.Fatalf("after %q Bob reads\n%s", first.text, got.Text)
		}
		if c.tap(turn, first.text); c.latest("ana").Event != "refusal" {
			t.Errorf("a second tap got\n%s", c.latest("ana").Text)
		}
	}
}

func TestAMailOfManyGamesHasAPictureForEachAndButtonsThatNameTheirGame(t *testing.T) {
	c := newClub(t, t.TempDir())
	c.send("ana", strings.Repeat("new wachawamah bot first=ana\n", 5))
	letter := c.latest("ana")
	raw, err := c.parcels[letter.ID].Bytes()
	c.check(err)
	if files, shown := bytes.Count(raw, []byte("Content-ID: <game-")), strings.Count(letter.HTML, `src="cid:game-`); files != 5 || shown != files {
		t.Errorf("%d pictures are attached and %d shown", files, shown)
	}
	if boards := strings.Count(letter.Text, "[0] 1"); boards != 5 {
		t.Errorf("%d of the 5 boards are there as text", boards)
	}
	c.tap(letter, "game 4\r\ncha'")
	if got := c.latest("ana"); got.Game != 4 || !strings.Contains(got.Text, "makes cha' (2)") {
		t.Errorf("the answer is about game %d:\n%s", got.Game, got.Text)
	}
}

func TestFormatTextTurnsItAllOff(t *testing.T) {
	c := newClub(t, t.TempDir())
	c.send("ana", "set format text", "new chyahtz bot first=ana")
	parcel := c.parcels[c.latest("ana").ID]
	raw, err := parcel.Bytes()
	c.check(err)
	if bytes.Contains(raw, []byte("multipart")) || bytes.Contains(parcel.row.Letter, []byte(".png")) || !bytes.Contains(raw, []byte("a  b  c")) {
		t.Errorf("the mail is\n%s", raw)
	}
}

func TestAMailGoesWithoutAPictureThatFails(t *testing.T) {
	var log strings.Builder
	letter := queued{mail.Letter{Text: "The board"}, []illustration{{File: "empty.png"}}}.drawn(slog.New(slog.NewTextHandler(&log, nil)))
	if letter.Text != "The board" || len(letter.Inline) > 0 || !strings.Contains(log.String(), "empty.png") {
		t.Errorf("the letter is %+v, and the log %q", letter, log.String())
	}
}

// tables has each game with the fewest players, and then the forms that make the longest mails.
func tables() (lines []string) {
	for _, game := range catalogue.All() {
		lines = append(lines, game.Name+" bot")
	}
	bots := func(n int) string { return strings.Repeat(" bot", n) }
	return append(lines, "charge"+bots(2), "charge"+bots(3), "kaiju"+bots(5)+" eternal=on", "netch"+bots(25)+" squares=15",
		"values"+bots(19)+" pace=manual", "trefoils"+bots(19), "arena"+bots(19)+" pace=manual", "hunting"+bots(7)+" scenario=targ")
}

func TestEveryGameIsPlayedByButtonsInMailsUnder60KB(t *testing.T) {
	const limit, turns = 60_000, 3
	c := newClub(t, t.TempDir())
	for i, table := range tables() {
		player := fmt.Sprint("ana", i)
		c.send(player, "set name Ana", "new "+table+" level=random")
		for turn := 0; turn < turns && c.latest(player).Event == "turn"; turn++ {
			if c.tap(c.latest(player), ""); c.latest(player).Event == "refusal" {
				t.Errorf("%s: a button was refused:\n%s", table, c.latest(player).Text)
			}
		}
		largest := 0
		for n, letter := range c.mailboxes[addressOf(player)] {
			parcel := c.parcels[letter.ID]
			raw, err := parcel.Bytes()
			c.check(err)
			if largest = max(largest, len(raw)); letter.Event == "turn" && !bytes.Contains(raw, []byte("image/png")) {
				t.Errorf("%s: a turn has no picture", table)
			}
			c.exhibit(parcel, fmt.Sprintf("%02d-%s-%d.html", i, strings.Fields(table)[0], n))
		}
		if t.Logf("%s: %d bytes", table, largest); largest >= limit {
			t.Errorf("%s: a mail takes %d bytes", table, largest)
		}
	}
}

// exhibit leaves a mail in the gallery, if one was asked for.
func (c *club) exhibit(parcel *Parcel, name string) {
	if *gallery == "" {
		return
	}
	var stored queued
	c.check(json.Unmarshal(parcel.row.Letter, &stored))
	page := stored.HTML
	for _, file := range stored.drawn(c.log).Inline {
		page = strings.Replace(page, "cid:"+file.Name, "data:image/png;base64,"+base64.StdEncoding.EncodeToString(file.Data), 1)
	}
	c.check(os.WriteFile(filepath.Join(*gallery, name), []byte(page), 0o600))
}

func BenchmarkHTML(b *testing.B) {
	for _, boards := range []int{1, mostBoards} {
		b.Run(fmt.Sprint(boards, " boards"), func(b *testing.B) {
			c := newClub(b, b.TempDir())
			c.send("ana", strings.Repeat("new chyahtz bot first=ana\n", boards))
			c.check(c.read(context.Background(), func(p *post) error {
				d := p.answerTo(p.addressee(addressOf("ana")), &incoming{Proof: bySender})
				for _, t := range p.openTables(d.to) {
					d.show(t)
				}
				worded := p.compose(d, turnEvent)
				answer := p.answering(c.latest("ana"), mail.NewToken(), worded)
				for b.Loop() {
					page, err := p.book.HTML(worded.page, answer)
					c.check(err)
					b.SetBytes(int64(len(page)))
				}
				return nil
			}))
		})
	}
}
