package roster

import (
	"bytes"
	"encoding/csv"
	"errors"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	utf "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
	"golang.org/x/text/unicode/norm"
)

// row is a record that is not empty, without the empty cells at its end.
type row struct {
	number int
	cells  []string
}

const (
	// sample is how many rows are looked at to learn a file's separator and headings.
	sample = 100
	// mostColumns are read. Some spreadsheets save thousands of empty ones.
	mostColumns = 1000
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
	return strings.NewReplacer("\r\r\n", "\n", "\r\n", "\n", "\r", "\n", "\ufeff", "", "\u200b", "", "\x1a", "").Replace(string(norm.NFC.Bytes(data)))
}

// split finds the rows, with whichever separator makes most sense of them.
func split(data []byte) ([]row, *Fault) {
	if len(data) > MostBytes {
		return nil, &Fault{Cause: TooLarge}
	}
	text := strings.TrimRight(decode(data), "\x00")
	if bytes.HasPrefix(data, []byte("PK\x03\x04")) || bytes.HasPrefix(data, []byte("%PDF")) || strings.Contains(text, "\x00") {
		return nil, &Fault{Cause: NotText}
	}
	best, bestSense := ',', -1
	for _, separator := range ",;\t|" {
		rows, _ := records(text, separator, sample)
		if sense := sense(rows); sense > bestSense {
			best, bestSense = separator, sense
		}
	}
	return records(text, best, MostMembers+sample)
}

// sense scores a reading by the addresses and headings that stand in cells of their own.
func sense(rows []row) (score int) {
	for _, row := range rows {
		if row.hasAddress() {
			score += min(len(row.cells), 2)
		} else if len(row.cells) > 1 {
			score += len(headingsOf(row).known())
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
		r := row{number: line - inner}
		for _, cell := range cells[:min(len(cells), mostColumns)] {
			// A quote that is never closed swallows the rows below it.
			if _, below, broken := strings.Cut(cell, "\n"); broken && holdsRow(below, separator) {
				return rows, &Fault{Row: r.number, Cause: OpenQuote}
			}
			inner += strings.Count(cell, "\n")
			r.cells = append(r.cells, tidy(cell))
		}
		for len(r.cells) > 0 && r.cells[len(r.cells)-1] == "" {
			r.cells = r.cells[:len(r.cells)-1]
		}
		if len(r.cells) > 0 && !r.isRemark() {
			rows = append(rows, r)
		}
	}
	return rows, nil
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

func isAddress(cell string) bool {
	_, ok := readAddress(cell)
	return ok
}

func startsFormula(cell string) bool {
	first, _ := utf8.DecodeRuneInString(strings.TrimLeft(cell, " "))
	return strings.ContainsRune("=+-@\t\r\n＝＋－＠", first)
}

// Write returns rows as CSV. A cell that a spreadsheet would run as a formula
// gets an apostrophe before it, unless it is a whole number.
func Write(rows [][]string) string {
	var text strings.Builder
	for _, row := range rows {
		for i, cell := range row {
			if i > 0 {
				text.WriteByte(',')
			}
			text.WriteString(quote(cell))
		}
		text.WriteString("\r\n")
	}
	return text.String()
}

// quote goes further than encoding/csv, since in many countries a spreadsheet
// splits at semicolons, and what follows one would start a cell.
func quote(cell string) string {
	if _, err := strconv.Atoi(cell); err == nil {
		return cell
	}
	parts := strings.Split(cell, ";")
	for i, part := range parts {
		if startsFormula(strings.TrimLeft(part, `"`)) {
			parts[i] = "'" + part
		}
	}
	if cell = strings.Join(parts, ";"); strings.ContainsAny(cell, "\",;\t\r\n") {
		return `"` + strings.ReplaceAll(cell, `"`, `""`) + `"`
	}
	return cell
}
