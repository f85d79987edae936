package games

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// A name is written as one private-use character until it is shown. Stored
// games then hold no names, so a player can change theirs or be forgotten.
const (
	firstMark = '\uE000'
	lastMark  = '\uE0FF'
)

// Name returns a stand-in for the seat's player, for notes, views and moves.
func (s Seat) Name() string { return string(firstMark + rune(s)) }

// Names holds the players' names by seat.
type Names []string

// Fill replaces each stand-in in a text by the player's name.
func (n Names) Fill(text string) string {
	if !strings.ContainsFunc(text, isMark) {
		return text
	}
	var filled strings.Builder
	for _, r := range text {
		if seat := int(r - firstMark); isMark(r) && seat < len(n) {
			filled.WriteString(n[seat])
		} else {
			filled.WriteRune(r)
		}
	}
	return filled.String()
}

// Find returns the seat that a word of a move stands for: a name in any case,
// or a stand-in. The caller checks that a stand-in's seat exists.
func (n Names) Find(word string) (Seat, bool) {
	if r, size := utf8.DecodeRuneInString(word); isMark(r) && size == len(word) {
		return Seat(r - firstMark), true
	}
	for seat, name := range n {
		if Fold(name) == Fold(word) {
			return Seat(seat), true
		}
	}
	return Nobody, false
}

func isMark(r rune) bool { return r >= firstMark && r <= lastMark }

// List joins words as a sentence would: "a, b and c".
func List(words []string, conjunction string) string {
	if len(words) < 2 {
		return strings.Join(words, "")
	}
	last := len(words) - 1
	return strings.Join(words[:last], ", ") + " " + conjunction + " " + words[last]
}

// Mention lists the players of several seats: "Ana, Bob and Cy".
func Mention(seats []Seat) string {
	names := make([]string, len(seats))
	for i, seat := range seats {
		names[i] = seat.Name()
	}
	return List(names, "and")
}

// Fold returns typed text as it is compared: in lower case, without accents,
// with plain apostrophes and dashes.
func Fold(text string) string {
	if !strings.ContainsFunc(text, func(r rune) bool { return r >= utf8.RuneSelf }) {
		return strings.ToLower(text)
	}
	return strings.Map(func(r rune) rune {
		switch {
		case r < utf8.RuneSelf: // spared the tables below
		case unicode.Is(unicode.Mn, r):
			return -1
		case unicode.Is(unicode.Pd, r), r == '−':
			return '-'
		case r == '‘', r == '’', r == 'ʼ':
			return '\''
		}
		return unicode.ToLower(r)
	}, norm.NFKD.String(text))
}
