package mail

import (
	"fmt"
	"strings"
	"testing"
)

func TestTextKeepsParagraphsAndLeavesOutWhatWasNotWritten(t *testing.T) {
	const long = "The spring season starts on Monday, and everybody who entered has a"
	for body, want := range map[string]string{
		"one\n\n\ntwo\nthree\n\nSent from my iPhone":                           "1 one|0 |2 two|3 three",
		long + "\nplace.\n- bring boards\n\nAna Lund\nCaptain\n-- \nSignature": "1 " + long + "|0 +place.|2 - bring boards|0 |0 Ana Lund|0 Captain",
		"one\n\nOn Monday, Turnpost wrote:\n> quoted\n\ntwo":                   "1 one|0 |2 two",
	} {
		var got []string
		for _, line := range mustRead(t, "From: Ana Lund <ana@example.org>\nSubject: x\n\n"+body).Text {
			got = append(got, fmt.Sprint(line.Number, " ", map[bool]string{true: "+"}[line.Wrapped], line.Text))
		}
		if strings.Join(got, "|") != want {
			t.Errorf("%q: got %q", body, got)
		}
	}
}
