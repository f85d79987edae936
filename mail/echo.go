package mail

import (
	"hash/crc32"
	"slices"
	"strings"
)

// A mark is a line's hash in a fingerprint. Three bytes mistake about one typed
// line in 300,000 for one of a mail's fifty, and then only hold it back.
type mark [3]byte

func markOf(squeezed []byte) mark {
	sum := crc32.ChecksumIEEE(squeezed)
	return mark{byte(sum), byte(sum >> 8), byte(sum >> 16)}
}

// Fingerprint returns a few bytes for each line of a mail that we send, by which
// DropEcho knows that mail again. The text cannot be recovered from them.
func Fingerprint(text string) (fingerprint []byte) {
	var paragraph, lines []byte // its text so far, and its lines' marks
	for raw := range strings.SplitSeq(text+"\n", "\n") {
		start := len(paragraph)
		if paragraph = appendSqueezed(paragraph, normalise(raw)); len(paragraph) > start {
			line := markOf(paragraph[start:])
			lines = append(lines, line[:]...)
			continue
		}
		if len(lines) > len(mark{}) {
			whole := markOf(paragraph) // as our HTML has it
			fingerprint = append(fingerprint, whole[:]...)
		}
		fingerprint = append(fingerprint, lines...) // so the mail's last line comes last
		paragraph, lines = paragraph[:0], lines[:0]
	}
	return fingerprint
}

// DropEcho takes out of Lines a quote, made without any marks, of the mail that
// has this fingerprint. Other lines within the quote become Unsure, as do those
// after it unless it runs to that mail's last line.
func (m *Message) DropEcho(fingerprint []byte) {
	var sent echo
	for chunk := range slices.Chunk(fingerprint, len(mark{})) {
		if len(chunk) == len(mark{}) {
			sent = append(sent, mark(chunk))
		}
	}
	if len(sent) == 0 {
		return
	}
	var typed, unsure []string
	quoting := false
	for i := 0; i < len(m.Lines); {
		n, found, telling := sent.match(m.Lines[i:])
		switch {
		case n > 0 && (telling || quoting):
			// One line alone may have been copied to answer it; a second makes a quote.
			more, _, _ := sent.match(m.Lines[i+n:])
			quoting = (quoting || more > 0) && found != sent[len(sent)-1]
			i += n
			continue
		case quoting:
			unsure = append(unsure, m.Lines[i])
		default:
			typed = append(typed, m.Lines[i])
		}
		i++
	}
	for i := 0; i < len(m.Unsure); {
		n, _, _ := sent.match(m.Unsure[i:])
		if n == 0 {
			unsure = append(unsure, m.Unsure[i])
		}
		i += max(n, 1)
	}
	m.Lines, m.Unsure = typed, unsure[:min(len(unsure), maxUnsureLines)]
}

type echo []mark

// match returns how many of the first lines make up one line that we sent, which
// may have been wrapped. A telling match is too long for a player to type by chance.
func (e echo) match(lines []string) (n int, found mark, telling bool) {
	var joined []byte
	for i, text := range lines[:min(len(lines), 4)] {
		joined = appendSqueezed(joined, text)
		if found = markOf(joined); slices.Contains(e, found) {
			return i + 1, found, len(joined) >= 16
		}
	}
	return 0, mark{}, false
}
