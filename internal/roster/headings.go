package roster

import (
	"slices"
	"strings"
	"unicode"

	"turnpost/games"
	"turnpost/internal/when"
)

// column is what a column holds.
type column int

const (
	otherColumn column = iota
	addressColumn
	nameColumn
	givenColumn
	familyColumn
	zoneColumn
	divisionColumn
	teamColumn
)

// headings are the usual ones, folded and with only their letters. The earlier is preferred.
var headings = [][]string{
	addressColumn: strings.Fields(`email emailaddress mail mailaddress emailvalue emailadresse emailadres adresseemail courriel
		correo correoelectronico epost sahkoposti address adresse`),
	nameColumn: strings.Fields(`fullname name displayname playername membername realname yourname names nomcomplet nombrecompleto
		nomecompleto imieinazwisko nom nombre naam nome namn navn nimi имя player member participant entrant spieler mitglied teilnehmer
		joueur membre jugador giocatore jogador speler nickname`),
	givenColumn: strings.Fields("firstname givenname forename first vorname prenom voornaam fornamn fornavn etunimi imie"),
	familyColumn: strings.Fields(`lastname surname familyname last nachname familienname nomdefamille apellidos apellido cognome sobrenome
		apelido achternaam efternamn efternavn etternavn sukunimi nazwisko фамилия`),
	zoneColumn: strings.Fields(`timezone tz zone zeitzone fuseauhoraire fuseau zonahoraria husohorario fusoorario fusohorario tijdzone
		tidszon tidszone tidssone aikavyohyke strefaczasowa utcoffset`),
	divisionColumn: strings.Fields("division div divisione divisao divisie"),
	teamColumn:     strings.Fields("team teamname party mannschaft equipe equipo squadra"),
}

func letters(heading string) string {
	heading, _, _ = strings.Cut(heading, "(")
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) {
			return r
		}
		return -1
	}, games.Fold(heading))
}

func meaning(heading string) column {
	word := letters(heading)
	for c, words := range headings {
		if slices.Contains(words, word) && !strings.Contains(heading, "@") {
			return column(c)
		}
	}
	if strings.Contains(word, "timezone") {
		return zoneColumn
	}
	return otherColumn
}

// layout says what each column holds.
type layout struct {
	columns []column
	headed  bool
	width   int // of the headings, or of most rows if that is more
}

func (l layout) of(c column) int { return slices.Index(l.columns, c) }

func (l layout) known() []column {
	return slices.DeleteFunc(slices.Clone(l.columns), func(c column) bool { return c == otherColumn })
}

func (l layout) cell(r row, c column) string { return r.at(l.of(c)) }

func (r row) at(i int) string {
	if i < 0 || i >= len(r.cells) {
		return ""
	}
	return r.cells[i]
}

// headingsOf reads a row as headings. Of two for the same thing, it keeps the more usual.
func headingsOf(r row) layout {
	l := layout{columns: make([]column, len(r.cells)), width: len(r.cells)}
	rarity := func(c column, i int) uint { return uint(slices.Index(headings[c], letters(r.cells[i]))) }
	for i, cell := range r.cells {
		c := meaning(cell)
		if rival := l.of(c); c != otherColumn && rival >= 0 {
			if rarity(c, rival) <= rarity(c, i) {
				continue
			}
			l.columns[rival] = otherColumn
		}
		l.columns[i] = c
	}
	return l
}

// findLayout finds the headings below any title, and returns the rows under
// them. What no heading names, it tells from what the columns hold.
func findLayout(rows []row) (l layout, body []row) {
	top := slices.IndexFunc(rows, row.hasAddress)
	if top < 0 {
		return layout{}, nil
	}
	start, most := top, 0
	for i, r := range rows[:min(len(rows), sample)] {
		// A title may hold the secretary's address, so headings are looked for below that too.
		if known := len(headingsOf(r).known()); !r.hasAddress() && (i < top && known >= max(most, 1) || known > max(most, 1)) {
			l, start, most = headingsOf(r), i+1, known
		}
	}
	if l.headed = most > 0; !l.headed {
		// A first row with a broken address is a fault to report, and no title.
		for start > 0 && strings.Contains(strings.Join(rows[start-1].cells, ""), "@") {
			start--
		}
	}
	body = rows[start:]
	l.infer(body[:min(len(body), sample)])
	return l, body
}

func (l *layout) infer(rows []row) {
	widths := []int{0}
	for _, r := range rows {
		widths = append(widths, len(r.cells))
	}
	slices.Sort(widths)
	// A column may lack a heading, but cells that few rows have come from a stray separator.
	l.width = max(l.width, widths[len(widths)/2])
	l.columns = append(l.columns, make([]column, max(slices.Max(widths)-len(l.columns), 0))...)
	count := func(i int, holds func(string) bool) (n int) {
		for _, r := range rows {
			if cell := r.at(i); cell != "" && holds(cell) {
				n++
			}
		}
		return n
	}
	claim := func(c column, least int, holds func(string) bool) {
		best, most := -1, least-1
		for i := range l.columns {
			if l.columns[i] != otherColumn {
				continue
			}
			if n := count(i, holds); n > most {
				best, most = i, n
			}
		}
		if l.of(c) < 0 && best >= 0 {
			l.columns[best] = c
		}
	}
	// "Address" may be a postal one, and "Player" may hold addresses.
	for i, c := range l.columns {
		if (c == addressColumn) != (count(i, isAddress) > len(rows)/2) && (c == nameColumn || c == addressColumn && count(i, isAddress) == 0) {
			l.columns[i] = otherColumn
		}
	}
	claim(addressColumn, 1, isAddress)
	// Under a heading that we do not know, a city may be only where somebody was born.
	claim(zoneColumn, len(rows)/2+1, func(cell string) bool { return strings.Contains(cell, "/") && isZone(cell) })
	if !l.headed {
		claim(zoneColumn, len(rows)/2+1, isZone)
		claim(nameColumn, 1, func(cell string) bool { return strings.ContainsFunc(cell, unicode.IsLetter) })
	}
}

func isZone(cell string) bool {
	_, err := when.Zone(cell)
	return err != when.ErrUnknown //nolint:errorlint // it is never wrapped, and an ambiguous zone is a zone
}
