package roster

import (
	"bytes"
	"encoding/csv"
	"errors"
	"io"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	utf "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
	"golang.org/x/text/unicode/norm"

	"turnpost/internal/lists"
)

// row is a record that is not empty, without the empty cells at its end.
type row struct {
	number int
	cells  []string
}

const (
	separators = ",;\t|"
	// sample is how many rows are looked at to learn a file's separator and headings.
	sample = 100
	// mostColumns are read. Some spreadsheets save thousands of empty ones.
	mostColumns = 1000
	// mostRows is enough to tell that a roster is too long.
	mostRows = MostMembers + sample
)

// decode reads UTF-8, UTF-16 or Windows-1252, with any line ends.
func decode(data []byte) string {
	fallback := utf.UTF8.NewDecoder()
	switch zero := bytes.IndexByte(data[:min(len(data), 16)], 0); {
	case zero >= 0 && zero%2 == 1:
		fallback = utf.UTF16(utf.LittleEndian, utf.IgnoreBOM).NewDecoder()
	case zero >= 0:
		fallback = utf.UTF16(utf.BigEndian, utf.IgnoreBOM).NewDecoder()
	case !utf8.Valid(data):
		fallback = charmap.Windows1252.NewDecoder()
	}
	// These decoders replace what they cannot read, and never fail.
	data, _, _ = transform.Bytes(utf.BOMOverride(fallback), data)
	return normal(string(data))
}

var invisibles = strings.NewReplacer("\r\r\n", "\n", "\r\n", "\n", "\r", "\n", "\ufeff", "", "\u200b", "", "\x1a", "")

// normal gives text one form of accent and of line end.
func normal(text string) string { return invisibles.Replace(norm.NFC.String(text)) }

// split finds the rows, with whichever separator makes most sense of them.
func split(text string) ([]row, *Fault) {
	best, bestSense := ',', -1
	for _, separator := range separators {
		rows, _ := records(text, separator, sample)
		if sense := sense(rows); sense > bestSense {
			best, bestSense = separator, sense
		}
	}
	return records(text, best, mostRows)
}

// sense scores a reading by the addresses and headings that stand in cells of their own.
func sense(rows []row) (score int) {
	for _, row := range rows {
		if row.hasAddress() {
			score += min(len(row.cells), 2)
		} else if len(row.cells) > 1 {
			score += len(headingsOf(row).holding)
		}
	}
	return score
}

func records(text string, separator rune, most int) (rows []row, fault *Fault) {
	reader := csv.NewReader(strings.NewReader(unpad(text, separator)))
	reader.Comma, reader.FieldsPerRecord, reader.LazyQuotes = separator, -1, true
	inner := 0 // line breaks within cells, which a spreadsheet does not count
	for len(rows) <= most {
		cells, err := reader.Read()
		if errors.Is(err, io.EOF) {
			break
		}
		line, _ := reader.FieldPos(0) // with lazy quotes there is no other error
		number := line - inner
		for _, cell := range lists.First(cells, mostColumns) {
			// A quote that is never closed swallows the rows below it.
			if _, below, broken := strings.Cut(cell, "\n"); broken && holdsRow(below, separator) {
				return rows, &Fault{Row: number, Cause: OpenQuote}
			}
			inner += strings.Count(cell, "\n")
		}
		rows = appendRow(rows, number, cells...)
	}
	return rows, nil
}

// appendRow adds a row, unless it is empty or a remark.
func appendRow(rows []row, number int, cells ...string) []row {
	r := row{number, lists.Map(lists.First(cells, mostColumns), tidy)}
	for len(r.cells) > 0 && r.cells[len(r.cells)-1] == "" {
		r.cells = r.cells[:len(r.cells)-1]
	}
	if r.isRemark() {
		return rows
	}
	return append(rows, r)
}

// unpad takes away the spaces between a separator and a quotation mark, which hide that it opens or closes a cell.
func unpad(text string, separator rune) string {
	edge := regexp.QuoteMeta(string(separator))
	if !strings.Contains(text, ` "`) && !strings.Contains(text, `" `) {
		return text
	}
	text = regexp.MustCompile(`(?m)(^|`+edge+`) +"([^"])`).ReplaceAllString(text, `$1"$2`)
	return regexp.MustCompile(`(?m)([^"\n`+edge+`])" +($|`+edge+`)`).ReplaceAllString(text, `$1"$2`)
}

func holdsRow(text string, separator rune) bool {
	cells := strings.FieldsFunc(text, func(r rune) bool { return r == separator || r == '\n' })
	return strings.ContainsRune(text, separator) && row{cells: cells}.hasAddress()
}

// tidy undoes what spreadsheets, and Write, do to keep a cell as text.
func tidy(cell string) string {
	cell = strings.Join(strings.Fields(cell), " ")
	if inside, ok := strings.CutPrefix(cell, `="`); ok {
		return strings.TrimSuffix(inside, `"`)
	}
	if rest, ok := strings.CutPrefix(cell, "'"); ok && startsFormula(rest) {
		return rest
	}
	return cell
}

func (r row) hasAddress() bool { return slices.ContainsFunc(r.cells, isAddress) }

// isRemark is true of a comment, a ruled line, a row of sums, and Excel's "sep=;".
func (r row) isRemark() bool {
	text := strings.Join(r.cells, "")
	return !strings.ContainsFunc(text, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }) ||
		strings.HasPrefix(text, "sep=") || len(r.cells) == 1 && strings.HasPrefix(text, "# ") ||
		slices.Contains([]string{"total", "totals", "sum"}, letters(text)) && !strings.Contains(text, "@")
}
