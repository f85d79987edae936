package account

import (
	"cmp"
	"slices"

	"turnpost/internal/club"
	"turnpost/internal/lists"
	"turnpost/internal/play"
	"turnpost/internal/roster"
	"turnpost/internal/say"
	"turnpost/store"
)

// ReadRoster returns a roster's people, with warnings of what could not be used, or refuses the whole file.
func ReadRoster(c *club.Club, data []byte) (roster.Roster, error) {
	read, fault := roster.Read(data)
	if fault != nil {
		return read, say.Refuse("roster.refused", explain(*fault))
	}
	var people []roster.Member
	for _, row := range read.Members {
		if c.Policy.Owns(row.Address) {
			read.Warnings = append(read.Warnings, roster.Fault{Row: row.Row, Cause: roster.OwnAddress, Text: row.Address})
			continue
		}
		if row.Name != "" && club.UsableName(row.Name) == "" {
			read.Warnings = append(read.Warnings, roster.Fault{Row: row.Row, Cause: roster.BadName, Text: row.Name, Who: row.Address})
			row.Name = ""
		}
		people = append(people, row)
	}
	if people == nil {
		return read, say.Refuse("roster.refused", say.It("roster.ours", say.Text(read.Members[0].Address)))
	}
	read.Members = people
	slices.SortStableFunc(read.Warnings, func(a, b roster.Fault) int { return a.Row - b.Row })
	return read, nil
}

func explain(fault roster.Fault) say.Value {
	switch fault.Cause {
	case roster.TooLarge:
		return say.It("roster.too-large", say.Number(roster.MostMembers), say.Number(roster.MostBytes>>20))
	case roster.NotText:
		return say.It("roster.not-text")
	case roster.OpenQuote:
		return say.It("roster.row", say.Number(fault.Row), say.It("roster.open-quote"))
	case roster.BrokenCard:
		return say.It("roster.broken-card", say.Number(fault.Row))
	}
	return say.It("roster.no-addresses")
}

// Rehearse says what Import would do with a roster.
func Rehearse(c *club.Club, rows []roster.Member) say.Value {
	newcomers := lists.Keep(rows, func(row roster.Member) bool { return !c.Addressee(row.Address).Known() })
	return say.It("roster.rehearsed", say.Number(len(rows)), say.Number(len(newcomers)))
}

// Describe gives a member a roster's name and zone, except where they have chosen their own, and reports whether that changed anything.
func Describe(tables *play.Tables, m *club.Member, row roster.Member) bool {
	if m.Shares {
		return false // the row may be about any of those at the address
	}
	name, zone := m.Name, m.Zone
	if !m.NameChosen {
		m.Name = cmp.Or(club.UsableName(row.Name), m.Name)
	}
	if !m.ZoneChosen && row.Zone != "" && row.Zone != m.Zone {
		moveToZone(tables, m, row.Zone)
	}
	return m.Name != name || m.Zone != zone
}

// Import brings the members into line with a roster, and says what it did.
func Import(tables *play.Tables, rows []roster.Member) say.Value {
	c := tables.Club
	var added, changed int
	var stopped []say.Text
	for _, row := range rows {
		m := c.Addressee(row.Address)
		if m.Standing == store.Stopped {
			stopped = append(stopped, say.Text(m.Address))
			continue
		}
		differs := Describe(tables, m, row)
		isNew := c.Welcome(m)
		switch {
		case isNew:
			added++
			c.News.To(m).Add(club.Introduction{})
		case differs:
			changed++
		}
	}
	said := say.It("roster.imported", say.Number(len(rows)), say.Number(added), say.Number(changed))
	if stopped != nil {
		said = say.Sentences(said, say.It("roster.stopped", say.Some(stopped)))
	}
	return said
}

// ImportAs is Import on an admin's word, which is logged.
func ImportAs(a *club.Actor, tables *play.Tables, rows []roster.Member) error {
	if err := a.ActsAs(club.Admin); err != nil {
		return err
	}
	a.Record(club.Act{Text: say.It("act.imported", say.Number(len(rows)))})
	a.Tell(Import(tables, rows))
	return nil
}
