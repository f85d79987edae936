package mail

import (
	"slices"
	"strings"
	"unicode/utf8"
)

// DropEcho reads the mail again, knowing that it may quote the mail of ours that
// has this fingerprint. What we wrote leaves Lines and Unsure, however it was
// wrapped and whether or not it was marked. A line amid the quote is in Lines if
// it cannot be a piece of ours, and in Unsure if it may be.
func (m *Message) DropEcho(fingerprint []byte) {
	if len(fingerprint) < len(mark{}) {
		return
	}
	if m.reading == nil || !slices.Equal(m.Lines, m.reading.texts(typed)) {
		m.reading = readingOf(m.Lines, m.Unsure) // they are the caller's own
	}
	r := m.reading
	e := findEcho(r.inQuestion(), fingerprint)
	r.dropOurs(e)
	reach := len(e.lines)
	if forwardPrefix.MatchString(m.Subject) || !r.quotesOnlyUs(e) {
		reach = min(reach, r.buriedFrom)
	}
	for i := 0; i < reach; i++ {
		if e.lines[i].share != none || r.verdicts[i] == quote {
			end := r.endOfGap(e, i+1)
			r.weighGap(e, i, end)
			i = end - 1
		}
	}
	r.report(m)
}

func readingOf(lines, doubted []string) *reading {
	r := &reading{buriedFrom: len(lines) + len(doubted)}
	for i, text := range slices.Concat(lines, doubted) {
		r.page, r.verdicts = append(r.page, line{text: text}), append(r.verdicts, typed)
		if i >= len(lines) {
			r.verdicts[i] = unsure
		}
	}
	return r
}

// inQuestion spares most answers the search of their quote: it is marked, and nothing is typed in it or below it.
func (r *reading) inQuestion() page {
	first := slices.Index(r.verdicts, quote)
	if first < 0 || slices.ContainsFunc(r.page[first:], func(l line) bool { return l.role != quoted && l.hasText() }) {
		return r.page
	}
	return r.page[:first]
}

func (r *reading) dropOurs(e *echo) {
	for i, found := range e.lines {
		switch {
		case found.share == wholly:
			r.verdicts[i] = quote
		case found.share == partly && (r.verdicts[i] == typed || r.verdicts[i] == buried):
			r.verdicts[i] = unsure
		}
	}
}

// quotesOnlyUs reports whether our mail is the first thing in an unmarked quote.
// Otherwise it is quoted by a mail that is quoted in turn, whose lines are old or another person's.
func (r *reading) quotesOnlyUs(e *echo) bool {
	introductions := 0
	firstLabel := "" // each block of headers has it once
	for i := 0; i < len(e.lines) && e.lines[i].share == none; i++ {
		text := r.page[i].text
		label, _, _ := strings.Cut(text, ":")
		switch {
		case announcesForward(text):
			return false
		case text == "", i < r.buriedFrom:
		case label == firstLabel, firstLabel == "" && r.page.startsHeaderBlock(i):
			introductions, firstLabel = introductions+1, label
		case firstLabel != "" && r.page[i].isLabelled():
		case !isFence(text) && r.page.introduction(i) > 0:
			introductions++
			i += r.page.introduction(i) - 1
		}
	}
	return introductions <= 1
}

// endOfGap returns the next line that is known to be quoted.
func (r *reading) endOfGap(e *echo, i int) int {
	for i < len(e.lines) && e.lines[i].share == none && r.verdicts[i] != quote {
		i++
	}
	return i
}

// weighGap judges the lines that stand between the quoted line at above and end.
func (r *reading) weighGap(e *echo, above, end int) {
	gap, verdicts := r.page[above+1:end], r.verdicts[above+1:end]
	isBuried := above >= r.buriedFrom
	switch {
	case !slices.ContainsFunc(gap, line.hasText):
	case isBuried && end == len(r.page) && e.isLast(e.lines[above].ends) && slices.Contains(r.verdicts[:r.buriedFrom], typed):
		// Whoever typed above the quote has only a footer below it.
	case e.accountsForNext(e.lines[above].ends):
		copy(verdicts, sortLines(belowAQuote(gap), r.sender).verdicts[1:])
	case r.page[above].role == quoted && !isBuried && !e.unmarked:
		r.doubtOverflow(above, end)
	case len(e.seen) > 1: // one line alone may have been copied in order to answer it
		for i, l := range gap {
			if verdicts[i] == typed || verdicts[i] == buried && l.role != quoted && !isOrnament(l.text) {
				verdicts[i] = unsure
			}
		}
	}
}

// doubtOverflow doubts what stands tight below a marked line, if it would not have fitted on it.
func (r *reading) doubtOverflow(above, end int) {
	const slack = len("> ") // some programs wrap before they mark
	last := r.page[above]
	word, _, _ := strings.Cut(r.page[above+1].text, " ")
	if last.width == 0 || !last.hasText() || last.width+1+utf8.RuneCountInString(word)+slack <= r.widestQuote() {
		return
	}
	for i := above + 1; i < end && r.page[i].hasText(); i++ {
		if r.verdicts[i] == typed {
			r.verdicts[i] = unsure
		}
	}
}

// widestQuote is the least width at which the sender's program can have wrapped
// the quote. A link is left out, as one that is too long is not broken.
func (r *reading) widestQuote() int {
	if r.widest == 0 {
		r.widest = 1
		for _, l := range r.page {
			if l.role == quoted && strings.Contains(l.text, " ") && l.width <= len(l.text)+8 {
				r.widest = max(r.widest, l.width)
			}
		}
	}
	return r.widest
}

// belowAQuote returns lines from amid a quote as if only a marked line stood above them.
func belowAQuote(gap page) page {
	alone := append(page{{role: quoted}}, gap...)
	for i, l := range alone {
		if l.role == history {
			alone[i].role = unmarked
		}
	}
	return alone
}
