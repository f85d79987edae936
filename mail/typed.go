package mail

import (
	"slices"
	"strings"
	"unicode"
)

// A reading sorts the lines of a mail by who wrote them. Quotes are in neither list.
type reading struct {
	typed  []string
	unsure []string

	page      page
	weighed   int      // lines outside quotes, on which the time goes
	sender    string   // the display name, with which people sign off
	own       []string // typed, and what may only be its wrapped ends, in order
	signature []string // shown as unsure if nothing else was typed
	signing   bool     // the lines up to the next quote are a signature
}

// readTyped finds what the sender typed.
func readTyped(b body, sender string) (typed, unsure []string, err error) {
	best := sortLines(b.lines, sender)
	if b.rival != nil {
		best.compareWith(sortLines(b.rival, sender))
	}
	if len(best.typed) == 0 {
		best.unsure = append(best.unsure, best.signature...)
	}
	switch {
	case best.weighed > maxTypedLines:
		return nil, nil, errTooMuchTyped
	case slices.ContainsFunc(best.typed, isTooLong):
		return nil, nil, errLineTooLong
	}
	best.unsure = slices.DeleteFunc(best.unsure, isTooLong)
	return best.typed, best.unsure[:min(len(best.unsure), maxUnsureLines)], nil
}

func isTooLong(text string) bool { return len(text) > maxTypedLineBytes }

func sortLines(p page, sender string) *reading {
	r := &reading{page: p, sender: sender}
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
		r.signing = false
		return 1
	case l.blank():
		return 1
	}
	if r.weighed++; p.startsHeaderBlock(i) {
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
		r.signing = true
	case isRule(l.text):
		// Before anything is typed, a rule only closes a banner.
		r.signing = r.signing || len(r.typed) > 0 || p.followsQuote(i)
	case p.isAdvertisement(i, len(r.typed) > 0):
	case r.signing, l.role == signature:
		r.signature = append(r.signature, l.text)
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

// ownWords sorts a line that is neither a quote nor a marked signature.
func (r *reading) ownWords(i int) int {
	p, l, before := r.page, r.page[i], r.page.at(i-1)
	if n := p.noticeLength(i); n > 0 {
		return n
	}
	switch {
	case before.spillsInto(l) && !before.endsSentence() && !isSpeech(l.text) && !listsOn(before.text, l.text) && firstToken(before.text) == "":
		// "…but it is too early to" and "resign" may have been typed as one line.
		r.unsure, r.own = append(r.unsure, l.text), append(r.own, l.text)
	case len(r.typed) > 0 && strings.Contains(r.sender, " ") && strings.EqualFold(l.text, r.sender):
		// A full name heads a signature, which may go on: "Board 2 captain".
		end := i + 1
		for p.at(end).hasText() && p[end].role == unmarked && p.introduction(end) == 0 && !p.startsHeaderBlock(end) {
			end++
		}
		return 1 + r.doubt(i+1, end)
	default:
		r.typed, r.own = append(r.typed, l.text), append(r.own, l.text)
	}
	return 1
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
	for end := len(r.page); end > i && len(r.typed) == 0; end-- {
		if firstToken(r.page[end-1].text) != "" {
			r.doubt(end, len(r.page))
			break
		}
	}
	return len(r.page) - i
}

func (r *reading) doubt(from, to int) int {
	for _, l := range r.page[from:to] {
		if l.hasText() && l.role != quoted && !isRule(l.text) {
			r.unsure = append(r.unsure, l.text)
		}
	}
	return to - from
}

// compareWith checks a reading of the HTML against one of the plain text, whose
// marks can reveal a quote in a container that we do not know.
func (r *reading) compareWith(plain *reading) {
	if len(r.typed) == 0 {
		if len(r.unsure) == 0 && len(r.signature) == 0 {
			r.unsure = plain.typed
		}
		return
	}
	shown := map[string]bool{}
	for _, l := range plain.page {
		shown[squeeze(l.text)] = true
	}
	// The plain text may have wrapped or joined the typed lines, so it is searched as one run.
	own := squeeze(strings.Join(plain.own, ""))
	r.typed = slices.DeleteFunc(r.typed, func(text string) bool {
		key := squeeze(text)
		if at := strings.Index(clip(own, 2*maxTypedLineBytes), key); at >= 0 {
			own = own[at+len(key):]
			return false
		}
		if !shown[key] {
			return false
		}
		r.unsure = append(r.unsure, text)
		return true
	})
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
