package mail

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"
)

// The shapes that introduce a quote. They are the same in every language: a
// date, an address and a colon; words between dashes; a block of labelled lines.
var (
	clockTime = regexp.MustCompile(`\p{Nd}[:h]\p{Nd}\p{Nd}|\b\d\d?\.\d\d(?:[^.\d]|$)`)
	someDate  = regexp.MustCompile(`(?:^|\P{Nd})\p{Nd}{4}(?:\P{Nd}|$)|\d[/.-]\d\d?[/.-]\d`)
	fence     = regexp.MustCompile(`^[-_=‐—─]{3,} ?[^-_=‐—─ ].*?[-_=‐—─]{3,}`)
	zoneAtEnd = regexp.MustCompile(`:\d\d [+-]\d{4}( \(\w+\))?$`)
	labelled  = regexp.MustCompile(`^\*?[\p{Lu}\p{Lo}][\pL\pM.' -]{0,24}:(?:[^/]|$)`)
	// wrote is the last resort, for an attribution with neither date nor address.
	wrote = regexp.MustCompile(`(?i)(wrote|writes|schrieb|écrit|escribió|escreveu|scritto|schreef|skrev|kirjoitti|pisze|napisał|napsal|писал|пишет|写道|寫道)\S* ?:$`)
)

const longestIntroduction = 400 // bytes; nothing longer is tried against a pattern

// A page is the lines of a mail. Looking beyond its end finds blanks.
type page []line

func (p page) at(i int) line {
	if i < 0 || i >= len(p) {
		return line{}
	}
	return p[i]
}

// nextText returns the index of the first line from i on that is not blank.
func (p page) nextText(i int) int {
	for i < len(p) && p[i].blank() {
		i++
	}
	return i
}

func (p page) followsQuote(i int) bool {
	before := p.at(i - 1)
	return before.role == quoted || before.blank() && p.at(i-2).role == quoted
}

// introduction returns how many lines from i on introduce a quote, as in "On
// Monday, Turnpost wrote:" or "-----Original Message-----".
func (p page) introduction(i int) (length int) {
	text := p[i].text
	switch {
	case isFence(text):
		return 1
	case len(text) > longestIntroduction, isSpeech(text):
		return 0
	case strings.HasSuffix(text, ":"):
		if p.leadsIn(i+1) || isStamped(text) || p[i].hasAngleAddress() || wrote.MatchString(text) {
			return 1
		}
		return 0
	case !hasDate(text):
		return 0
	}
	// Some attributions have no colon, and others have it on a second or third line.
	for n := 1; n <= 3 && len(text) <= longestIntroduction; n++ {
		stamped := isStamped(text)
		if stamped && strings.HasSuffix(text, ":") {
			return n
		}
		if stamped && length == 0 && angleAddress.MatchString(text) {
			length = n
		}
		this, next := p.at(i+n-1), p.at(i+n)
		broken := length > 0 || this.spillsInto(next) || strings.HasSuffix(this.text, "<") || zoneAtEnd.MatchString(this.text)
		if !broken || !next.hasText() || next.role != unmarked || hasDate(next.text) {
			break
		}
		text += " " + next.text
	}
	return length
}

// leadsIn reports whether the next text from i on is plainly someone else's.
func (p page) leadsIn(i int) bool {
	i = p.nextText(i)
	return p.at(i).role >= quoted || i < len(p) && p.startsHeaderBlock(i)
}

func (l line) hasAngleAddress() bool {
	return strings.Contains(l.text, "@") && angleAddress.MatchString(l.text)
}

// hasDate looks past addresses, whose digits are no date.
func hasDate(text string) bool {
	if text = clip(text, longestIntroduction); strings.Contains(text, "@") {
		text = anyAddress.ReplaceAllString(text, "")
	}
	return hasDigits(text, 3) && someDate.MatchString(text)
}

// hasDigits spares most lines the cost of a pattern.
func hasDigits(text string, atLeast int) bool {
	for _, r := range text {
		if unicode.IsDigit(r) {
			atLeast--
		}
	}
	return atLeast <= 0
}

func isStamped(text string) bool { return hasDate(text) && clockTime.MatchString(text) }

// mayIntroduce holds for a line that could equally be an attribution or a
// player's own lead-in: it names an address or a date, and ends with a colon.
func (l line) mayIntroduce() bool {
	return strings.HasSuffix(l.text, ":") && !isSpeech(l.text) && (strings.Contains(l.text, "@") || hasDate(l.text))
}

func isFence(text string) bool {
	first, _ := utf8.DecodeRuneInString(text)
	return strings.ContainsRune("-_=‐—─", first) && strings.ContainsFunc(fence.FindString(clip(text, longestIntroduction)), unicode.IsLetter)
}

// isSpeech holds for the one command whose free text could look like anything.
func isSpeech(text string) bool {
	return len(text) > 4 && strings.EqualFold(text[:4], "say ")
}

// startsHeaderBlock recognises "From: … Sent: … To: … Subject: …" in any language.
func (p page) startsHeaderBlock(i int) bool {
	if !p[i].isLabelled() {
		return false
	}
	var labels []string
	for j, gaps := i, 0; j < len(p) && len(labels) < 5 && gaps < 2; j++ {
		// One line between two labels may be a blank, or a value that was wrapped.
		if gaps++; p[j].isLabelled() {
			labels, gaps = append(labels, clip(p[j].text, longestIntroduction)), 0
		}
	}
	if len(labels) < 2 {
		return false
	}
	addressed := anyAddress.MatchString
	switch {
	case len(labels) == 2:
		return addressed(labels[0]) && (isStamped(labels[1]) || addressed(labels[1]))
	case addressed(labels[0]), isStamped(labels[0]), isStamped(labels[1]):
		return true
	}
	// "PS: good luck", a blank line, and then "From:" is no block of three.
	return p.at(i+1).isLabelled() && (addressed(labels[1]) || isStamped(labels[2]))
}

func (l line) isLabelled() bool {
	start := clip(l.text, 80)
	return l.role < quoted && strings.Contains(start, ":") && !isSpeech(start) && labelled.MatchString(start)
}

// startsDrawing recognises a board. We draw them and players do not, so one
// outside any quote shows that our own mail has come back unmarked.
func (p page) startsDrawing(i int) bool {
	text := p[i].text
	if len(text) >= 8 && text[0] == '+' && strings.Trim(text, "+-= ") == "" {
		return true
	}
	ruled := func(l line) bool { return strings.Count(l.text, "|") >= 2 || strings.Count(l.text, " .") >= 4 }
	return ruled(p[i]) && ruled(p.at(i+1)) && ruled(p.at(i+2))
}
