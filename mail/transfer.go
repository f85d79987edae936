package mail

import (
	"bufio"
	"bytes"
	"encoding/hex"
	"io"
	"strings"
)

// A byteStream yields a part's content a byte at a time, so that decoders can be
// stacked without any of them holding the content.
type byteStream func() (byte, error)

func (next byteStream) Read(p []byte) (n int, err error) {
	for n < len(p) {
		if p[n], err = next(); err != nil {
			break
		}
		n++
	}
	return n, err
}

// decodeTransfer undoes a Content-Transfer-Encoding. The standard library's
// decoders stop at the first slip (a long line, a stray byte, padding in the
// middle), which would cut a command short; these carry on, as RFC 2045 advises.
func decodeTransfer(r io.Reader, encoding string) byteStream {
	source := bufio.NewReader(r)
	switch encoding {
	case "base64":
		return decodeBase64(source)
	case "quoted-printable":
		return decodeQuotedPrintable(source)
	}
	return source.ReadByte
}

func decodeBase64(source *bufio.Reader) byteStream {
	var bits, count uint
	return func() (byte, error) {
		for count < 8 {
			c, err := source.ReadByte()
			if err != nil {
				return 0, err
			}
			if value := base64Values[c]; value >= 0 {
				bits, count = bits<<6|uint(value), count+6
			} else if c == '=' {
				count = 0
			}
		}
		count -= 8
		return byte(bits >> count), nil
	}
}

var base64Values = func() (values [256]int8) {
	for c := range values {
		values[c] = int8(strings.IndexByte("ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/", byte(c)))
	}
	return values
}()

func decodeQuotedPrintable(source *bufio.Reader) byteStream {
	return func() (byte, error) {
		for {
			c, err := source.ReadByte()
			if c != '=' || err != nil {
				return c, err
			}
			ahead, _ := source.Peek(16)
			var decoded [1]byte
			if n, _ := hex.Decode(decoded[:], ahead[:min(2, len(ahead))]); n == 1 {
				_, err = source.Discard(2)
				return decoded[0], err
			}
			rest := bytes.TrimLeft(ahead, " \t\r")
			if len(ahead) > 0 && !bytes.HasPrefix(rest, []byte("\n")) {
				return c, nil
			}
			_, _ = source.Discard(len(ahead) - len(rest) + 1) // a soft line break, or the end
		}
	}
}

// withoutDataURLs drops the payload of pictures that are embedded in HTML itself,
// so that a photograph does not count as text.
func withoutDataURLs(next byteStream) byteStream {
	const marker = ";base64,"
	matched := 0
	return func() (byte, error) {
		c, err := next()
		if matched == len(marker) {
			for err == nil && (base64Values[c] >= 0 || c == '=' || c == '\r' || c == '\n') {
				c, err = next()
			}
			matched = 0
		}
		if c != marker[matched] {
			matched = 0
		}
		if c == marker[matched] {
			matched++
		}
		return c, err
	}
}
