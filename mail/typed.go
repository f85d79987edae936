package mail

import (
	"slices"
	"strings"
	"unicode"
)

// A verdict is who wrote a line of a mail.
type verdict uint8

const (
	furniture verdict = iota // a blank, an attribution or a notice
	typed
	unsure
	spilt   // unsure, as it may be the wrapped end of the line above
	closing // in a signature; shown as unsure if nothing else was typed
	quote
	buried // somewhere in a quote whose end is not marked
)

// A reading sorts the lines of a mail by who wrote them.
type reading struct {
	page     page
	verdicts []verdict // by line
	sender   string    // the display name, with which people sign off

	weighed    int      // lines outside quotes, on which the time goes
	said       []string // what has been typed so far
	below      verdict  // of plain lines up to the next quote: typed, or what a signature's mark or a rule makes them
	buriedFrom int      // where a quote begins whose end is not marked; otherwise the page's length
	widest     int      // see widestQuote
}

// readTyped finds what the sender typed.
func readTyped(b body, sender string) (*reading, error) {
	best := sortLines(page(b.lines).unglued(), sender)
	if b.rival != nil {
		best = best.comparedWith(sortLines(page(b.rival).unglued(), sender))
	}
	switch {
	case best.weighed > maxTypedLines:
		return nil, errTooMuchTyped
	case slices.ContainsFunc(best.texts(typed), isTooLong):
		return nil, errLineTooLong
	}
	return best, nil
}

func isTooLong(text string) bool { return len(text) > maxTypedLineBytes }

// texts returns the lines that have one of some verdicts.
func (r *reading) texts(wanted ...verdict) (texts []string) {
	for i, v := range r.verdicts {
		if slices.Contains(wanted, v) {
			texts = append(texts, r.page[i].text)
		}
	}
	return texts
}

// report fills in what a message says of its text.
func (r *reading) report(m *Message) {
	m.reading, m.Lines, m.Under, m.Quoted = r, nil, nil, nil
	var above []string
	for i, l := range r.page {
		switch v := r.verdicts[i]; {
		case v == quote && l.hasText():
			above = append(above, clip(l.text, maxQuotedLineBytes))
		case v != typed:
		case len(above) > maxQuotedLines, len(m.Lines) == maxTypedLines, isTooLong(l.text):
			r.verdicts[i] = unsure
		default:
			m.Lines, m.Under, m.Quoted = append(m.Lines, l.text), append(m.Under, len(above)), slices.Clip(above)
		}
	}
	r.reportDoubts(m)
	m.Text = r.ownText(m.Reply || len(m.Tokens) > 0)
}

func (r *reading) reportDoubts(m *Message) {
	m.Unsure, m.Spills = nil, nil
	doubt := func(text string, spills int) {
		if !isTooLong(text) && (len(m.Unsure) < maxUnsureLines || spills > 0) {
			m.Unsure, m.Spills = append(m.Unsure, text), append(m.Spills, spills)
		}
	}
	lines, last := 0, 0 // last is lines for as long as a typed line may be going on
	for i, v := range r.verdicts {
		if v == typed {
			lines++
			last = lines
		} else if v != spilt {
			last = 0
		}
		if v == unsure || v == spilt {
			doubt(r.page[i].text, last)
		}
	}
	if lines == 0 {
		for _, text := range r.texts(closing) {
			doubt(text, 0)
		}
	}
}

func sortLines(p page, sender string) *reading {
	r := &reading{page: p, verdicts: make([]verdict, len(p)), sender: sender, below: typed, buriedFrom: len(p)}
	for i := 0; i < len(p) && r.weighed <= maxTypedLines; {
		i += r.step(i)
	}
	return r
}

// step sorts the line at i, with any that belong to it, and returns their number.
func (r *reading) step(i int) int {
	p, l := r.page, r.page[i]
	switch {
	case l.role == history:
		return r.unmarkedQuote(i)
	case l.role == quoted:
		r.verdicts[i], r.below = quote, typed
		return 1
	case l.blank():
		return 1
	}
	r.weighed++
	if p.startsHeaderBlock(i) {
		return r.unmarkedQuote(i)
	}
	if n := p.introduction(i); n > 0 {
		next := p.nextText(i + n)
		isTable := strings.HasSuffix(p.at(next).text, "|") // a header block, whose bars are no quote marks
		if p.at(next).role == quoted && !isTable || next < len(p) && p.introduction(next) > 0 {
			return n
		}
		return r.unmarkedQuote(i)
	}
	switch {
	case isSignatureMark(l.text):
		r.below = closing
	case isRule(l.text):
		r.below = r.belowRule(i)
	case p.isAdvertisement(i, len(r.said) > 0):
	case r.below == closing, l.role == signature:
		r.verdicts[i] = closing
	case p.startsDrawing(i):
		end := i
		for p.at(end).hasText() && !strings.ContainsFunc(p[end].text, unicode.IsLetter) || strings.Contains(p.at(end).text, "|") {
			end++
		}
		return end - i + r.doubt(end, len(p))
	case l.mayIntroduce():
		return 1 + r.doubt(i+1, len(p))
	default:
		return r.ownWords(i)
	}
	return 1
}

// belowRule tells a rule between commands from one above a footer.
func (r *reading) belowRule(i int) verdict {
	next := r.page.at(r.page.nextText(i + 1)).text
	switch {
	case r.below != typed:
		return r.below
	case len(r.said) == 0 && !r.page.followsQuote(i): // it only closes a banner
		return typed
	case slices.ContainsFunc(r.said, func(text string) bool { return beginAlike(text, next) }):
		return typed
	}
	return unsure
}

// beginAlike reports whether two short lines open with the same word, but for its digits.
func beginAlike(a, b string) bool {
	opening := func(text string) string {
		word, _, _ := strings.Cut(clip(text, 20), " ")
		return strings.TrimRight(word, "0123456789:")
	}
	return strings.Count(clip(b, 200), " ") < 6 && strings.EqualFold(opening(a), opening(b))
}

// ownWords sorts a line that is neither a quote nor a marked signature.
func (r *reading) ownWords(i int) int {
	p, l := r.page, r.page[i]
	if n := p.noticeLength(i); n > 0 {
		return n
	}
	switch {
	case r.below == unsure:
		r.verdicts[i] = unsure
	case p.mayBeSpilt(i):
		r.verdicts[i] = spilt
	case len(r.said) > 0 && strings.Contains(r.sender, " ") && strings.EqualFold(l.text, r.sender):
		// A full name heads a signature, which may go on: "Board 2 captain".
		end := i + 1
		for p.at(end).hasText() && p[end].role == unmarked && p.introduction(end) == 0 && !p.startsHeaderBlock(end) {
			end++
		}
		return 1 + r.doubt(i+1, end)
	default:
		r.verdicts[i], r.said = typed, append(r.said, l.text)
	}
	return 1
}

// mayBeSpilt reports whether "…but it is too early to" and "resign" may have been one line.
func (p page) mayBeSpilt(i int) bool {
	l, before := p[i], p.at(i-1)
	switch {
	case !before.spillsInto(l) || firstToken(before.text) != "":
		return false
	case before.role == quoted && p.at(i+1).role == quoted:
		return true
	}
	return !before.endsSentence() && !isSpeech(l.text) && !listsOn(before.text, l.text)
}

// listsOn reports whether a line of several words begins as the one before does, as in a list of long commands.
func listsOn(before, text string) bool {
	words := strings.Fields(strings.ToLower(text))
	return len(words) > 2 && strings.HasPrefix(strings.ToLower(before), words[0]+" ")
}

// unmarkedQuote gives up on the rest of the mail, since nothing marks where the
// quote at i ends. Our own mail closes with a code, so what follows the last
// code may have been typed, or may be a footer.
func (r *reading) unmarkedQuote(i int) int {
	r.buriedFrom = i
	for j := i; j < len(r.page); j++ {
		r.verdicts[j] = buried
	}
	for end := len(r.page); end > i && len(r.said) == 0; end-- {
		if firstToken(r.page[end-1].text) != "" {
			r.doubt(end, len(r.page))
			break
		}
	}
	return len(r.page) - i
}

func (r *reading) doubt(from, to int) int {
	for i := from; i < to; i++ {
		switch l := r.page[i]; {
		case l.role == quoted:
			r.verdicts[i] = quote
		case l.hasText() && !isRule(l.text):
			r.verdicts[i] = unsure
		}
	}
	return to - from
}

// comparedWith checks a reading of the HTML against one of the plain text, whose
// marks can reveal a quote in a container that we do not know.
func (r *reading) comparedWith(plain *reading) *reading {
	if len(r.said) == 0 {
		if len(r.texts(unsure, spilt, closing)) > 0 || len(plain.said) == 0 {
			return r
		}
		for i, v := range plain.verdicts {
			if v == typed {
				plain.verdicts[i] = unsure
			}
		}
		return plain
	}
	shown := map[string]bool{}
	for _, l := range plain.page {
		shown[squeeze(l.text)] = true
	}
	// The plain text may have wrapped or joined the typed lines, so it is searched as one run.
	own := squeeze(strings.Join(plain.texts(typed, spilt), ""))
	for i, l := range r.page {
		if r.verdicts[i] != typed {
			continue
		}
		key := squeeze(l.text)
		if at := strings.Index(clip(own, 2*maxTypedLineBytes), key); at >= 0 {
			own = own[at+len(key):]
		} else if shown[key] {
			r.verdicts[i] = unsure
		}
	}
	return r
}

// squeeze leaves out the spaces, and the stars that stand for bold in plain text.
func squeeze(text string) string { return string(appendSqueezed(nil, text)) }

func appendSqueezed(to []byte, text string) []byte {
	to = slices.Grow(to, len(text))
	for _, c := range []byte(text) {
		if c != ' ' && c != '*' {
			to = append(to, c)
		}
	}
	return to
}
