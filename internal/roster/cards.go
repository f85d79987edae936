package roster

import (
	"cmp"
	"errors"
	"io"
	"mime/quotedprintable"
	"regexp"
	"strings"

	"github.com/emersion/go-vcard"
)

var (
	firstCard = regexp.MustCompile(`(?i)^\s*BEGIN:VCARD`)
	// Android and Outlook write vCard 2.1, which has "EMAIL;HOME:" for "EMAIL;TYPE=HOME:". The library would lose such a field.
	bareTypes = regexp.MustCompile(`(?im)^(?:\w+\.)?EMAIL(?:;[^;:\n]+)+:`)
	// paddedEdge is a card's first or last line with spaces after it, which the library would refuse.
	paddedEdge = regexp.MustCompile(`(?im)^((?:BEGIN|END):VCARD)[ \t]+$`)
	// unfold also joins quoted-printable lines. The library's own unfolding is slow on a photograph.
	unfold = strings.NewReplacer("\n ", "", "\n\t", "", "=\n=", "=")
)

func readCards(text string) (Roster, *Fault) {
	text = paddedEdge.ReplaceAllString(text, "$1")
	text = bareTypes.ReplaceAllStringFunc(unfold.Replace(strings.TrimSpace(text)), nameTypes)
	decoder := vcard.NewDecoder(strings.NewReader(text))
	var rows []row
	for number := 1; len(rows) <= mostRows; number++ {
		card, err := decoder.Decode()
		if errors.Is(err, io.EOF) {
			break
		}
		if err != nil {
			return Roster{}, &Fault{Row: number, Cause: BrokenCard}
		}
		if card.Kind() != vcard.KindGroup {
			rows = appendRow(rows, number, nameOn(card), addressesOn(card), card.Value(vcard.FieldTimezone))
		}
	}
	return readRows(Cards, plainLayout, rows)
}

// nameTypes writes "TYPE=" before each of a field's parameters that has no name.
func nameTypes(field string) string {
	parts := strings.Split(field, ";")
	for i, part := range parts {
		if i > 0 && !strings.Contains(part, "=") {
			parts[i] = "TYPE=" + part
		}
	}
	return strings.Join(parts, ";")
}

func nameOn(card vcard.Card) string {
	family, rest, _ := strings.Cut(valueOf(card.Get(vcard.FieldName)), ";")
	given, _, _ := strings.Cut(rest, ";")
	return cmp.Or(valueOf(card.Preferred(vcard.FieldFormattedName)), given+" "+family)
}

// addressesOn lists a card's addresses, the preferred one first.
func addressesOn(card vcard.Card) string {
	preferred := card.Preferred(vcard.FieldEmail)
	addresses := valueOf(preferred)
	for _, field := range card[vcard.FieldEmail] {
		if field != preferred && isAddress(valueOf(field)) {
			addresses += " " + valueOf(field)
		}
	}
	return addresses
}

func valueOf(field *vcard.Field) string {
	if field == nil {
		return ""
	}
	if !strings.EqualFold(field.Params.Get("ENCODING"), "quoted-printable") {
		return field.Value
	}
	data, err := io.ReadAll(quotedprintable.NewReader(strings.NewReader(field.Value)))
	if err != nil {
		return field.Value
	}
	return decode(data)
}
