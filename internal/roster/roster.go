// Package roster reads a list of members as a spreadsheet saves it, and writes
// tables that a spreadsheet can safely open.
package roster

import (
	"errors"
	"slices"
	"strings"

	"turnpost/games"
	"turnpost/internal/when"
	"turnpost/internal/words"
)

// The limits of a roster.
const (
	MostBytes   = 8 << 20
	MostMembers = 20000
)

// Member is one row of a roster. All but the address may be empty.
type Member struct {
	Row            int // as a spreadsheet numbers it
	Address        string
	Name, Zone     string
	Division, Team string
}

// Cause says what is wrong with a file or a row.
type Cause string

// The causes of a fault.
const (
	TooLarge    Cause = "too-large"
	NotText     Cause = "not-text"
	NoAddresses Cause = "no-addresses"
	OpenQuote   Cause = "open-quote"
	NoAddress   Cause = "no-address"
	BadAddress  Cause = "bad-address"
	Conflict    Cause = "conflict" // an address stands twice, with different details
	ExtraCells  Cause = "extra-cells"
	UnknownZone Cause = "unknown-zone"
	WhichZone   Cause = "which-zone"
)

// Fault is a reason to refuse a roster.
type Fault struct {
	Row     int // 0 for the whole file
	Cause   Cause
	Text    string   // the cell at fault
	Choices []string // what it could mean
}

// Read returns a roster's members, or else all that is wrong with it.
func Read(data []byte) (members []Member, faults []Fault) {
	rows, fault := split(data)
	if fault != nil {
		return nil, []Fault{*fault}
	}
	layout, body := findLayout(rows)
	switch {
	case layout.of(addressColumn) < 0 || len(body) == 0:
		return nil, []Fault{{Cause: NoAddresses}}
	case len(body) > MostMembers:
		return nil, []Fault{{Cause: TooLarge}}
	}
	r := reader{layout: layout, zones: map[string]string{}, seen: map[string]Member{}}
	for _, row := range body {
		if m, fault := r.member(row); fault != nil {
			faults = append(faults, *fault)
		} else if m.Address != "" {
			members = append(members, m)
		}
	}
	if faults != nil {
		return nil, faults
	}
	return members, nil
}

type reader struct {
	layout
	zones map[string]string // by what was typed, since looking one up is slow
	seen  map[string]Member
}

// member reads a row. It returns no address and no fault for one that only repeats another.
func (r *reader) member(row row) (Member, *Fault) {
	typed := r.cell(row, addressColumn)
	address, ok := readAddress(typed)
	switch {
	case !ok && meaning(typed) == addressColumn:
		return Member{}, nil // the headings again, at the top of another page
	case r.headed && len(row.cells) > r.width:
		return Member{}, &Fault{Row: row.number, Cause: ExtraCells, Text: row.cells[len(row.cells)-1]}
	case typed == "":
		return Member{}, &Fault{Row: row.number, Cause: NoAddress, Text: tidy(strings.Join(row.cells, " "))}
	case !ok:
		return Member{}, &Fault{Row: row.number, Cause: BadAddress, Text: typed}
	}
	m := Member{Address: address, Name: r.name(row, typed), Division: r.cell(row, divisionColumn), Team: r.cell(row, teamColumn)}
	var fault *Fault
	if m.Zone, fault = r.zone(row); fault != nil {
		return Member{}, fault
	}
	if earlier, again := r.seen[address]; again && earlier != m {
		return Member{}, &Fault{Row: row.number, Cause: Conflict, Text: address}
	} else if again {
		return Member{}, nil
	}
	r.seen[address] = m
	m.Row = row.number
	return m, nil
}

// name takes the whole name, or else its parts, or else what stands before "<address>".
func (r *reader) name(row row, typed string) string {
	name := r.cell(row, nameColumn)
	given, family := r.cell(row, givenColumn), r.cell(row, familyColumn)
	switch before, _, bracketed := strings.Cut(typed, "<"); {
	case name == "" && given+family == "" && bracketed:
		return strings.Trim(before, `" `)
	case name == "":
		name = given + " " + family
	case !holdsWords(name, given): // beside a first name, "Name" is the surname
		name = given + " " + name
	case !holdsWords(name, family):
		name += " " + family
	}
	if _, isAddress := readAddress(name); isAddress {
		return ""
	}
	return strings.TrimSpace(name)
}

// holdsWords is true of "Paul Lee" and "Paul", but not of "Paulsen" and "Paul".
func holdsWords(name, part string) bool {
	spaced := func(text string) string { return " " + strings.ReplaceAll(games.Fold(text), ",", " ") + " " }
	return part == "" || strings.Contains(spaced(name), spaced(part))
}

// blanks are what people and programs put in a cell that they have nothing for.
var blanks = []string{"", "-", "--", "?", "n/a", "#n/a", "na", "none", "null", "nan", "unknown"}

func (r *reader) zone(row row) (string, *Fault) {
	typed := r.cell(row, zoneColumn)
	if zone, known := r.zones[typed]; known || slices.Contains(blanks, games.Fold(typed)) {
		return zone, nil
	}
	zone, err := when.Zone(typed)
	if choices, ambiguous := errors.AsType[when.Ambiguous](err); ambiguous {
		return "", &Fault{Row: row.number, Cause: WhichZone, Text: typed, Choices: choices}
	} else if err != nil {
		return "", &Fault{Row: row.number, Cause: UnknownZone, Text: typed}
	}
	r.zones[typed] = zone
	return zone, nil
}

// readAddress is stricter than mail is: in a roster, a domain without a dot is a slip.
func readAddress(cell string) (string, bool) {
	if !strings.Contains(cell, "@") {
		return "", false
	}
	if _, inside, bracketed := strings.Cut(cell, "<"); bracketed {
		cell = "<" + inside // the name before it may hold a comma without quotes
	}
	address, ok := words.Address(strings.TrimRight(cell, ",;"))
	return address, ok && strings.Contains(address[strings.IndexByte(address, '@'):], ".")
}
