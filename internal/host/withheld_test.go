package host

import (
	"errors"
	"strings"
	"testing"
	"time"

	"turnpost/internal/when"
	"turnpost/mail"
)

// withholding starts a game in which it is Ana's turn, and returns a failed try for a mail that comes a minute later.
func withholding(t *testing.T, from string) (*club, mail.Withheld) {
	c := newClub(t, t.TempDir())
	c.send("ana", "new wachawamah bob@example.org deadline=1d first=me")
	c.reply("bob", c.latest("bob"), "accept")
	c.tick(time.Minute)
	try := mail.Withheld{Cursor: mail.Cursor{Folder: "INBOX", Validity: 1, UID: 7}, From: from, Why: errors.New("NO System Error")}
	c.check(c.Withhold(t.Context(), try))
	return c, try
}

func (c *club) overAfterAWeek() bool {
	for range 7 {
		c.tick(when.Day)
	}
	game, err := c.Show(c.tb.Context(), 1)
	c.check(err)
	return game.Over
}

func TestNobodyLosesOnTimeThroughAWithheldMail(t *testing.T) {
	for from, lost := range map[string]bool{"": false, "ana@example.org": false, "bob@example.org": true, "spam@example.net": true} {
		c, try := withholding(t, from)
		if over := c.overAfterAWeek(); over != lost {
			t.Errorf("with a mail from %q withheld, lost on time = %t", from, over)
		}
		c.check(c.Settle(t.Context(), try.Cursor))
		if !c.overAfterAWeek() {
			t.Errorf("the mail from %q has come, and the clock is still held", from)
		}
	}
}

func TestAWithheldMailIsReportedAfterAnHour(t *testing.T) {
	c, try := withholding(t, "ana@example.org")
	tryAfter := func(wait time.Duration) (withheld, alerts int) {
		c.tick(wait)
		c.check(c.Withhold(t.Context(), try))
		c.settle()
		status, err := c.Status(t.Context())
		c.check(err)
		return len(status.Withheld), len(c.mailboxes["sec@example.org"])
	}
	try.Gone = true
	if withheld, alerts := tryAfter(59 * time.Minute); withheld != 1 || alerts != 0 {
		t.Errorf("within the hour: %d withheld, %d alerts", withheld, alerts)
	}
	if withheld, alerts := tryAfter(time.Minute); withheld != 1 || alerts != 1 {
		t.Errorf("after the hour: %d withheld, %d alerts", withheld, alerts)
	}
	for player, want := range map[string]string{"sec": "NO System Error", "ana": "send that again"} {
		if text := strings.Join(strings.Fields(c.latest(player).Text), " "); !strings.Contains(text, want) {
			t.Errorf("%s was told %q", player, text)
		}
	}
	if withheld, alerts := tryAfter(time.Minute); withheld != 0 || alerts != 1 {
		t.Errorf("reported and deleted: %d withheld, %d alerts", withheld, alerts)
	}
}

func TestAWithheldMailCanBeGivenUp(t *testing.T) {
	c, _ := withholding(t, "")
	status, err := c.Status(t.Context())
	c.check(err)
	c.check(c.Discard(t.Context(), status.Withheld[0].Number))
	if !c.overAfterAWeek() {
		t.Error("the clock is still held")
	}
}
