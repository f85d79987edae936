package account

import (
	"cmp"

	"turnpost/internal/club"
	"turnpost/internal/lists"
	"turnpost/internal/play"
	"turnpost/internal/roster"
	"turnpost/internal/say"
	"turnpost/internal/words"
	"turnpost/store"
)

// mostFaults is how many of a roster's bad rows are named.
const mostFaults = 20

// ReadRoster returns all of a roster's rows, or refuses and names the bad ones.
func ReadRoster(c *club.Club, data []byte) ([]roster.Member, error) {
	rows, faults := roster.Read(data)
	said := lists.Map(faults, explain)
	for _, row := range rows {
		switch {
		case c.Policy.Owns(row.Address):
			said = append(said, say.It("roster.row", say.Number(row.Row), say.It("roster.ours", say.Text(row.Address))))
		case row.Name != "" && club.UsableName(row.Name) == "":
			said = append(said, say.It("roster.row", say.Number(row.Row), say.It("bad-name", say.Number(club.LongestName))))
		}
	}
	if len(said) > mostFaults {
		said = append(said[:mostFaults], say.It("roster.more-faults", say.Number(len(said)-mostFaults)))
	}
	if len(said) > 0 {
		return nil, say.Refuse("roster.refused", say.Sentences(said...))
	}
	return rows, nil
}

func explain(fault roster.Fault) (why say.Value) {
	switch typed := say.Quoted(words.Plain(fault.Text)); fault.Cause {
	case roster.TooLarge:
		return say.It("roster.too-large", say.Number(roster.MostMembers), say.Number(roster.MostBytes>>20))
	case roster.NotText:
		return say.It("roster.not-text")
	case roster.NoAddresses:
		return say.It("roster.no-addresses")
	case roster.OpenQuote:
		why = say.It("roster.open-quote")
	case roster.NoAddress:
		why = say.It("roster.no-address", typed)
	case roster.BadAddress:
		why = say.It("bad-address", typed)
	case roster.Conflict:
		why = say.It("roster.conflict", say.Text(fault.Text))
	case roster.ExtraCells:
		why = say.It("roster.extra-cells", typed)
	case roster.UnknownZone:
		why = say.It("unknown-zone", typed)
	case roster.WhichZone:
		why = say.It("roster.which-zone", typed, say.Or(say.Texts(fault.Choices)))
	}
	return say.It("roster.row", say.Number(fault.Row), why)
}

// Describe gives a member a roster's name and zone, except where they have chosen their own, and reports whether that changed anything.
func Describe(tables *play.Tables, m *club.Member, row roster.Member) bool {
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
