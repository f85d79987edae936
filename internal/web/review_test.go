package web

import (
	"strings"
	"testing"
)

func TestAFinishedGameGetsItsReviewWhenTheHostHasTime(t *testing.T) {
	c := newClub(t, nil)
	c.run("ana", "new klinzha bob@"+playersDomain+" first=me position=LAE37,VAI11,VAA19,*I11,flH34,vaI99,vaI88,$I99")
	c.run("bob", "accept")
	c.run("ana", "A19-B19")
	c.run("bob", "H34-E37")
	if page := c.get("/games/1"); strings.Contains(page, "Who stood better") {
		t.Error("a running game is reviewed")
	}
	c.run("ana", "resign")
	c.shows("/games/1", "is being worked out")
	for busy := true; busy; {
		var err error
		busy, err = c.host.Review(t.Context())
		c.must(err)
	}
	c.shows("/games/1", "Ana played A19-B19 at move 1", "It leaves the Lancer on E37 to the Flier on H34.", "Ana 0% and Bob 100%")
	if page := c.get("/games/1"); !strings.Contains(page, `<polyline class="seat-0"`) {
		t.Error("there is no graph")
	}
}
