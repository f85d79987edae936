package host

import (
	"bytes"
	"testing"
)

func TestACopyUnderAnotherMessageIDIsNotBelieved(t *testing.T) {
	c := newClub(t, t.TempDir())
	asYahoo := "DKIM-Signature: d=example.org; s=s; h=From:To:Subject:Date"
	raw := c.compose(written{from: "ana", text: "new wachawamah bob@example.org", signed: true, headers: []string{asYahoo}})
	c.deliver(raw)
	if event := c.latest("ana").Event; event == "confirm" {
		t.Error("the mail itself was not believed")
	}
	c.deliver(bytes.Replace(raw, []byte("@phone.example"), []byte("@bad.example"), 1))
	if event := c.latest("ana").Event; event != "confirm" {
		t.Errorf("the copy got a mail of kind %s", event)
	}
}
