package host

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"turnpost/mail"
)

// inline answers a letter with text of the player's own making, and no quote added.
func (c *club) inline(from string, to mail.Letter, text string) {
	c.tb.Helper()
	c.deliver(c.compose(written{from: from, subject: "Re: " + to.Subject, text: text, headers: []string{"In-Reply-To: <" + to.ID + ">"}}))
}

func TestAMoveBelowAQuotedHeadingBelongsToThatGame(t *testing.T) {
	for _, mark := range []string{"> ", ">", ""} {
		c := newClub(t, t.TempDir())
		c.send("ana", strings.Repeat("new wachawamah bob@example.org first=me\n", 3))
		c.send("bob", "accept 1", "accept 2", "accept 3")
		digest, text := c.latest("ana"), ""
		moves := map[string]string{"2": "1", "3": "2"}
		for line := range strings.Lines(digest.Text) {
			text += mark + line
			if heading := regexp.MustCompile(`^Game (\d): `).FindStringSubmatch(line); heading != nil && moves[heading[1]] != "" {
				text += "\n" + moves[heading[1]] + "\n\n"
			}
		}
		c.inline("ana", digest, text)
		for number, total := range []string{"", "wa' (1)", "cha' (2)"} {
			if story := c.do("bob", fmt.Sprint("history ", number+1)); strings.Contains(story, "makes") != (total != "") || !strings.Contains(story, total) {
				t.Errorf("quoted with %q, game %d went\n%s\nand the answer was\n%s", mark, number+1, story, c.latest("ana").Text)
			}
		}
	}
}

func TestAMoveBelowTheWholeQuoteOfSeveralGamesIsNotGuessedAt(t *testing.T) {
	c := newClub(t, t.TempDir())
	c.send("ana", strings.Repeat("new wachawamah bot first=me\n", 2))
	digest := c.latest("ana")
	c.inline("ana", digest, "> "+strings.ReplaceAll(digest.Text, "\n", "\n> ")+"\n\n1")
	c.expect("ana", "refusal", "could be meant for game 1 or 2")
}

func TestAGraveCommandInADoubtfulPlaceIsAskedAbout(t *testing.T) {
	const sentence = "What a position this is, and I really do think that I might as well just\n"
	for _, word := range []string{"resign", "stop", "accept draw", "withdraw winter"} {
		c := newGame(t, "wachawamah")
		c.reply("bob", c.latest("bob"), "offer draw")
		c.reply("ana", c.latest("ana"), sentence+word)
		c.expect("ana", "confirm", `"`+word+`" stood where it may be`)
		if c.summaryOf(1).Over {
			t.Fatalf("%q was obeyed", word)
		}
		c.reply("ana", c.latest("ana"), "confirm")
		if over := c.summaryOf(1).Over; over == (word == "withdraw winter") {
			t.Errorf("once %q is confirmed, the game is over: %t", word, over)
		}
	}
}

func TestAMoveInADoubtfulPlaceIsNamedAtTheTop(t *testing.T) {
	c := newGame(t, "wachawamah")
	c.reply("ana", c.latest("ana"), "say hello", "-----", "2")
	if text := c.latest("ana").Text; !strings.HasPrefix(text, `"2" was not carried out`) {
		t.Errorf("the answer is\n%s", text)
	}
}

func TestAWrappedListGoesOnWithItsOwnCommand(t *testing.T) {
	c := newClub(t, t.TempDir())
	c.send("dee", "help")
	c.send("sec", "event new cup chyahtz",
		"event add cup ana.andersson@example.org bob.bergmann@example.org",
		"event add cup cy.carmichael@example.org eve.eriksson@example.org",
		"fay.fitzgerald@example.org dee division=2",
		"event start cup")
	report, err := c.Event(t.Context(), "cup")
	c.check(err)
	if len(report.Divisions) != 2 || len(report.Divisions[0].Standings) != 2 || len(report.Divisions[1].Standings) != 4 || len(report.Fixtures) != 7 {
		t.Errorf("the event is %+v\n%s", report, c.latest("sec").Text)
	}
}

func TestAMailOfManyGamesIsNotClipped(t *testing.T) {
	const gmailClipsAt = 100_000
	for _, table := range []struct {
		game         string
		games, drawn int
	}{{"chyahtz", 6, 6}, {"charge", 6, 6}, {"klinzha", 6, 6}, {"kaiju", 6, 6}, {"chyahtz", 250, 6}} {
		c := newClub(t, t.TempDir())
		c.send("ana", strings.Repeat("new "+table.game+" bot first=me level=random\n", table.games))
		for _, letter := range c.mailboxes[addressOf("ana")] {
			if len(letter.HTML) > gmailClipsAt*9/10 { // the rest is for the encoding
				t.Errorf("%d games of %s take %d bytes", table.games, table.game, len(letter.HTML))
			}
		}
		c.send("ana", "games")
		letter := c.latest("ana")
		all := letter.Text
		for _, file := range letter.Attachments {
			all += string(file.Data)
		}
		if drawn := strings.Count(letter.HTML, "<img"); drawn < table.drawn || len(letter.HTML) > gmailClipsAt*9/10 || !strings.Contains(all, fmt.Sprintf("#%d:", table.games)) {
			t.Errorf("%d games of %s have %d pictures in %d bytes", table.games, table.game, drawn, len(letter.HTML))
		}
	}
}
