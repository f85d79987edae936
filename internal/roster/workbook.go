package roster

import (
	"bytes"
	"slices"
	"strings"

	"github.com/xuri/excelize/v2"

	"turnpost/internal/lists"
)

// mostUnpacked is room for the most members with thirty columns each.
const mostUnpacked = 64 << 20

// readWorkbook reads one visible sheet, and warns of any other that has addresses.
func readWorkbook(data []byte) (Roster, *Fault) {
	// With both limits the same, nothing is unpacked to disk.
	book, err := excelize.OpenReader(bytes.NewReader(data), excelize.Options{UnzipSizeLimit: mostUnpacked, UnzipXMLSizeLimit: mostUnpacked})
	switch {
	case err != nil && strings.Contains(err.Error(), "unzip size exceeds"): // it has no value to compare with
		return Roster{}, &Fault{Cause: TooLarge}
	case err != nil || len(book.GetSheetList()) == 0:
		return Roster{}, &Fault{Cause: NotText}
	}
	defer book.Close()
	const mostSheets = 100
	var rosters []Roster
	for _, sheet := range lists.First(book.GetSheetList(), mostSheets) {
		if visible, err := book.GetSheetVisible(sheet); err != nil || !visible {
			continue
		}
		rows, err := sheetRows(book, sheet)
		if err != nil {
			return Roster{}, &Fault{Cause: NotText}
		}
		read, fault := readTable(Workbook, rows)
		switch {
		case fault == nil:
			read.Sheet = sheet
			rosters = append(rosters, read)
		case fault.Cause != NoAddresses:
			return Roster{}, fault
		}
	}
	if rosters == nil {
		return Roster{}, &Fault{Cause: NoAddresses}
	}
	// The first sheet is the club's own list, unless it is a cover with only the secretary's address.
	chosen := max(slices.IndexFunc(rosters, func(r Roster) bool { return len(r.Members) > 1 }), 0)
	read := rosters[chosen]
	for _, other := range slices.Delete(rosters, chosen, chosen+1) {
		read.Warnings = append(read.Warnings, Fault{Cause: OtherSheet, Text: other.Sheet})
	}
	return read, nil
}

func sheetRows(book *excelize.File, sheet string) (rows []row, err error) {
	cursor, err := book.Rows(sheet)
	if err != nil {
		return nil, err
	}
	for number := 1; len(rows) <= mostRows && cursor.Next(); number++ {
		cells, err := cursor.Columns()
		if err != nil {
			return nil, err
		}
		if len(cells) > 0 {
			rows = appendRow(rows, number, lists.Map(lists.First(cells, mostColumns), normal)...)
		}
	}
	return rows, cursor.Close()
}
