package mail

import (
	"bufio"
	"bytes"
	"io"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// withoutByteOrderMark accepts a mail that was saved from an editor.
func withoutByteOrderMark(r *bufio.Reader) *bufio.Reader {
	if start, _ := r.Peek(3); hasUTF16Mark(start) || bytes.Equal(start, []byte("\uFEFF")) {
		r = bufio.NewReader(transform.NewReader(r, unicode.BOMOverride(transform.Nop)))
	}
	for start, _ := r.Peek(1); len(start) == 1 && (start[0] == '\r' || start[0] == '\n'); start, _ = r.Peek(1) {
		_, _ = r.Discard(1)
	}
	return r
}

// withLineFeeds accepts a mail that was saved with a carriage return alone at the end of each line.
func withLineFeeds(r *bufio.Reader) *bufio.Reader {
	if start, _ := r.Peek(r.Size()); bytes.ContainsRune(start, '\n') || !bytes.ContainsRune(start, '\r') {
		return r
	}
	return bufio.NewReader(returnsAsFeeds{r})
}

type returnsAsFeeds struct{ io.Reader }

func (r returnsAsFeeds) Read(p []byte) (int, error) {
	n, err := r.Reader.Read(p)
	for i, c := range p[:n] {
		if c == '\r' {
			p[i] = '\n'
		}
	}
	return n, err
}
