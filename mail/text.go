package mail

import (
	"regexp"
	"strings"
)

// TextLine is a line of what a sender wrote, for reading as a letter.
type TextLine struct {
	Text string `json:"text,omitempty"` // empty between paragraphs
	// Number is its place in Message.Lines, from 1, or 0 if it is not among them.
	Number int `json:"number,omitempty"`
	// Wrapped is set if the sender's program seems to have broken it off the line above.
	Wrapped bool `json:"wrapped,omitempty"`
}

// bullet opens an item of a list, which is never the end of the line above.
var bullet = regexp.MustCompile(`^(?:[-*•]|\d\d?[.)]) `)

// ownText lists the typed lines with all that stands among them, and the sign-off
// below them. It leaves out quotes, marked signatures and the notices at the end.
func (r *reading) ownText() (text []TextLine) {
	var (
		number  int
		writing bool       // there has been a typed line since the last quote
		pending []TextLine // furniture, which is kept only if more text follows
	)
	for i, v := range r.verdicts {
		l := r.page[i]
		line := TextLine{Text: l.text}
		switch {
		case v == quote, v == buried, v == closing, v == unsure && isSignatureMark(l.text):
			writing, pending = false, []TextLine{{}}
			continue
		case v == typed:
			number++
			line.Number, writing = number, true
		case !writing || len(text)+len(pending) > 2*maxTypedLines && v != spilt:
			continue
		case v == furniture && (l.text == "" || !strings.EqualFold(l.text, r.sender)):
			pending = append(pending, line)
			continue
		}
		line.Wrapped = pending == nil && text != nil && r.page.at(i-1).spillsInto(l) && !bullet.MatchString(l.text)
		if text != nil {
			text = append(text, pending...)
		}
		text, pending = append(text, line), nil
	}
	return text
}
