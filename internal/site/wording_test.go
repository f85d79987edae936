package site

import (
	"net/http"
	"strconv"
	"strings"
	"testing"
)

func TestPagesSpeakOfButtonsAndMailsOfCommands(t *testing.T) {
	c := newGame(t, counting)
	ana := c.signedIn("ana").open("/my/games/1").refused("press Resign", "Play", "move", "resign")
	ana.open("/my/settings").press("Book it", "from", "2027-02-01", "until", "2027-02-03").reads("You have booked").lacks(`"cancel vacation"`)
	if byMail := c.Do("ana", "vacation from 1 Mar until 3 Mar"); !strings.Contains(byMail, `"cancel`) {
		t.Errorf("the mail names no command:\n%s", byMail)
	}
	sec := c.signedIn("sec").open("/desk/games/1").press("Pause the game").reads("until an organiser starts them again").lacks(`"resume 1"`)
	sec.open("/desk/members/bob").press("Make an organiser").reads("is now an organiser").lacks(`"help event"`)
	sec.press("Make an admin").press("Yes").press("No longer an admin").reads("This is about Bob. They will no longer be an admin.")
	sec.open("/desk?game=99").is(http.StatusForbidden).reads("There is no game 99").lacks(`"games"`)
}

func TestAMessagesFieldHoldsAsMuchAsIsTaken(t *testing.T) {
	c := newGame(t, counting)
	ana := c.signedIn("ana").open("/my/games/1")
	_, rest, _ := strings.Cut(ana.HTML, `maxlength="`)
	figures, _, _ := strings.Cut(rest, `"`)
	most, err := strconv.Atoi(figures)
	c.Check(err)
	ana.press("Send", "text", strings.Repeat("あ", most)).refused("up to "+figures, "Send", "text", strings.Repeat("あ", most+1))
}
