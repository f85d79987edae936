package mail

import (
	"bytes"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/japanese"
	utf "golang.org/x/text/encoding/unicode"
)

// toUTF8 decodes text whose label may be missing, unknown or wrong.
func toUTF8(data []byte, label string) string {
	if decoding := guessEncoding(data, label); decoding != nil {
		if decoded, err := decoding.NewDecoder().Bytes(data); err == nil {
			data = decoded
		}
	}
	return strings.ToValidUTF8(string(data), "\uFFFD")
}

// guessEncoding believes the bytes before the label. It returns nil for UTF-8.
func guessEncoding(data []byte, label string) encoding.Encoding {
	switch {
	case hasUTF16Mark(data):
		return utf.UTF16(utf.LittleEndian, utf.UseBOM)
	case bytes.Contains(data, []byte("\x1b$B")):
		return japanese.ISO2022JP
	}
	// The web's table reads Latin-1 as Windows-1252 and GB2312 as GBK, as mail needs too.
	labelled, err := htmlindex.Get(label)
	if err != nil || labelled == utf.UTF8 || labelled == encoding.Replacement {
		if mostlyUTF8(data) {
			return nil
		}
		return charmap.Windows1252
	}
	// Text in a single-byte charset is almost never valid UTF-8 by chance.
	if _, singleByte := labelled.(*charmap.Charmap); singleByte && utf8.Valid(data) {
		return nil
	}
	return labelled
}

func hasUTF16Mark(data []byte) bool {
	return bytes.HasPrefix(data, []byte{0xff, 0xfe}) || bytes.HasPrefix(data, []byte{0xfe, 0xff})
}

// mostlyUTF8 forgives the stray bytes of a footer that a gateway added.
func mostlyUTF8(data []byte) bool {
	if utf8.Valid(data) {
		return true
	}
	balance := 0
	for _, r := range string(data) {
		if r == utf8.RuneError {
			balance--
		} else if r > unicode.MaxASCII {
			balance++
		}
	}
	return balance >= 0
}

func isASCII(s string) bool {
	for i := range len(s) {
		if s[i] > unicode.MaxASCII {
			return false
		}
	}
	return true
}
