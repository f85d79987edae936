package mail

import (
	"hash/crc32"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A mark is the hash of a line without its spaces, and a fingerprint is the
// marks of a mail's lines in order. Three bytes mistake about one typed line
// in 300,000 for one of a mail's fifty.
type mark [3]byte

func markOf(sum uint32) mark { return mark{byte(sum), byte(sum >> 8), byte(sum >> 16)} }

// Fingerprint returns a few bytes for each line of a mail that we send, by which
// DropEcho knows that mail again. The text cannot be recovered from them.
func Fingerprint(text string) (fingerprint []byte) {
	for raw := range strings.SplitSeq(text, "\n") {
		fingerprint = appendMark(fingerprint, normalise(raw))
	}
	return fingerprint
}

// Fingerprint is that of the letter's text, and of the few lines that only its HTML has.
func (l Letter) Fingerprint() []byte {
	text, shown := Fingerprint(l.Text), lineList{room: maxLines}
	if newRenderer(&shown).withAltText().render(l.HTML) != nil {
		return text
	}
	var extra []byte
	for i, found := range findEcho(shown.lines, text).lines {
		if found.share != wholly {
			extra = appendMark(extra, shown.lines[i].withBars())
		}
	}
	return append(extra, text...) // so the mail's last line comes last
}

func appendMark(fingerprint []byte, text string) []byte {
	if isOrnament(text) {
		return fingerprint
	}
	if start := clip(text, longestMatch); start != text && strings.Contains(start, " ") {
		at := strings.LastIndexByte(start, ' ')
		return appendMark(appendMark(fingerprint, text[:at]), text[at+1:])
	}
	m := markOf(crc32.ChecksumIEEE(appendSqueezed(nil, text)))
	return append(fingerprint, m[:]...)
}

// isOrnament holds for rules, bars and bullets, which mail programs add and drop.
func isOrnament(text string) bool {
	return !strings.ContainsFunc(text, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) })
}

// A share is how much of a line is ours.
type share uint8

const (
	none share = iota
	partly
	wholly
)

// A finding is what a fingerprint says of one line of a mail.
type finding struct {
	share share
	ends  int // the place in the fingerprint of our line that ends where this one does, or -1
}

// An echo is a mail of ours, as found in an answer to it.
type echo struct {
	marks    []mark
	seen     map[mark]bool
	lines    []finding
	unmarked bool // some of it has no quote marks, so their absence proves nothing
}

// isLast reports whether our mail ended with its line at this place.
func (e *echo) isLast(place int) bool { return place == len(e.marks)-1 }

// accountsForNext reports whether whatever we wrote after the line at this place
// has been found, so that strange words below that line cannot be ours.
func (e *echo) accountsForNext(place int) bool {
	return place >= 0 && (e.isLast(place) || e.seen[e.marks[place+1]])
}

const (
	maxEchoWords = 50_000 // a search goes no further
	longestMatch = 160    // bytes; a line of 72 columns has fewer
	longestWord  = 24     // bytes; we may have broken a longer one anywhere
	telling      = 16     // bytes that no player types by chance
	// nearby is how many marks on our next line may be. Fingerprints in
	// stored tokens may also have marks for whole paragraphs and for rules.
	nearby = 4
)

// A word is a place at which one of our lines may begin or end.
type word struct {
	text     []byte
	line     int
	ornament bool
}

// A search looks for our lines in a mail's words, wherever its own lines break.
type search struct {
	page   page
	words  []word
	places map[mark][]int
}

// A match is a run of words that has the mark of one of our lines.
type match struct{ from, to, place, size int }

func findEcho(p page, fingerprint []byte) *echo {
	e := &echo{seen: map[mark]bool{}, lines: make([]finding, len(p))}
	s := search{page: p, words: wordsOf(p), places: map[mark][]int{}}
	for chunk := range slices.Chunk(fingerprint, len(mark{})) {
		if len(chunk) == len(mark{}) {
			s.places[mark(chunk)] = append(s.places[mark(chunk)], len(e.marks))
			e.marks = append(e.marks, mark(chunk))
		}
	}
	for i := range e.lines {
		e.lines[i].ends = -1
	}
	covered := make([]bool, len(s.words))
	for _, m := range s.matches(len(e.marks)) {
		e.seen[e.marks[m.place]] = true
		for i := m.from; i < m.to; i++ {
			covered[i], e.lines[s.words[i].line].share = true, wholly
		}
		if last := s.words[m.to-1].line; s.lineAt(s.skipOrnaments(m.to)) != last {
			e.lines[last].ends = m.place
		}
	}
	for i, w := range s.words {
		if !covered[i] && !w.ornament {
			e.lines[w.line].share = min(e.lines[w.line].share, partly)
		}
	}
	for i, found := range e.lines {
		e.unmarked = e.unmarked || found.share == wholly && p[i].role != quoted
	}
	e.claimOrnaments(p)
	return e
}

// claimOrnaments counts as ours the rules and the edges of boards that touch our lines.
func (e *echo) claimOrnaments(p page) {
	isEdge := func(i int) bool {
		text := p[i].text
		return e.lines[i].share == none && isOrnament(text) && (p[i].role == quoted || text != "" && strings.Trim(text, "?!") != "")
	}
	var above finding
	for i, l := range p {
		if above.share == wholly && isEdge(i) && !isSignatureMark(l.text) {
			e.lines[i] = above
		}
		if !l.blank() {
			above = e.lines[i]
		}
	}
	for i := len(p) - 2; i >= 0; i-- {
		if e.lines[i+1].share == wholly && isEdge(i) {
			e.lines[i].share = wholly
		}
	}
}

func wordsOf(p page) (words []word) {
	for i, l := range p {
		for text := range strings.FieldsSeq(l.withBars()) {
			whole, ornament := appendSqueezed(nil, text), isOrnament(text)
			for rest := whole; len(rest) > 0; {
				size := len(rest)
				if len(whole) > longestWord && !ornament {
					_, size = utf8.DecodeRune(rest)
				}
				if len(words) == maxEchoWords {
					return words
				}
				words, rest = append(words, word{rest[:size], i, ornament}), rest[size:]
			}
		}
	}
	return words
}

// matches returns those that cannot be chance: each follows on from another in
// our mail's order, or fills lines that are long, marked or amid the quote.
func (s *search) matches(marks int) (found []match) {
	last := match{place: -1}
	for at := 0; at < len(s.words); {
		adjoins := len(found) > 0 && at <= s.skipOrnaments(last.to)
		candidates := s.candidates(at, last.place)
		best := slices.IndexFunc(candidates, func(m match) bool { return adjoins && m.follows(last) })
		if best < 0 {
			best = slices.IndexFunc(candidates, func(m match) bool {
				amid := len(found) > 0 && last.place != marks-1
				return s.isFollowed(m, telling) || s.fillsLines(m) && (m.size >= telling || amid || s.page[s.lineAt(at)].role >= quoted)
			})
		}
		if best < 0 {
			at++
			continue
		}
		last = candidates[best]
		found, at = append(found, last), last.to
	}
	return found
}

func (m match) follows(other match) bool {
	return m.place > other.place && m.place <= other.place+nearby
}

// candidates returns the matches that begin at a word, the longest first. Of
// lines that we wrote more than once, it takes the first after a place.
func (s *search) candidates(from, after int) (found []match) {
	var sum uint32
	for to, size := from, 0; to < len(s.words) && size < longestMatch; to++ {
		sum = crc32.Update(sum, crc32.IEEETable, s.words[to].text)
		size += len(s.words[to].text)
		if places := s.places[markOf(sum)]; places != nil {
			next, _ := slices.BinarySearch(places, after+1)
			found = append(found, match{from, to + 1, places[next%len(places)], size})
		}
	}
	slices.Reverse(found)
	return found
}

// isFollowed reports whether our next lines come next, to so many bytes in all.
func (s *search) isFollowed(m match, size int) bool {
	follows := func(next match) bool {
		return next.follows(m) && (m.size+next.size >= size || s.isFollowed(next, size-m.size))
	}
	for at := m.to; at <= s.skipOrnaments(m.to); at++ {
		if slices.ContainsFunc(s.candidates(at, m.place), follows) {
			return true
		}
	}
	return false
}

// fillsLines reports whether a match is whole lines of one paragraph.
func (s *search) fillsLines(m match) bool {
	first, last := s.lineAt(m.from), s.lineAt(m.to-1)
	begins := s.lineAt(m.from-1) != first || s.words[m.from-1].ornament
	return begins && s.lineAt(s.skipOrnaments(m.to)) != last && !slices.ContainsFunc(s.page[first:last], line.blank)
}

func (s *search) lineAt(word int) int {
	if word < 0 || word >= len(s.words) {
		return -1
	}
	return s.words[word].line
}

// skipOrnaments passes over no more of them than a board has in a row.
func (s *search) skipOrnaments(from int) int {
	const most = 100
	to := from
	for to < len(s.words) && to < from+most && s.words[to].ornament {
		to++
	}
	return to
}
