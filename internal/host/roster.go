package host

import (
	"cmp"
	"context"
	"path"
	"slices"
	"strings"

	"turnpost/internal/roster"
	"turnpost/mail"
	"turnpost/store"
)

// mostFaults is how many of a roster's bad rows are named.
const mostFaults = 20

// rosterFiles lists the attachments that are meant as rosters, even if they are no CSV.
func (in *incoming) rosterFiles() []mail.Attachment {
	return keepIf(in.Attachments, func(file mail.Attachment) bool {
		return file.Type == "text/csv" || slices.Contains([]string{".csv", ".tsv", ".txt", ".xlsx", ".xls", ".ods", ".numbers"}, strings.ToLower(path.Ext(file.Name)))
	})
}

// bringsRoster reports whether a mail without a command is to be read as "import".
func (r *request) bringsRoster() bool {
	return r.isAdmin() && slices.ContainsFunc(r.mail.rosterFiles(), func(file mail.Attachment) bool { return !strings.EqualFold(path.Ext(file.Name), ".txt") })
}

func (r *request) attachedRoster() ([]roster.Member, error) {
	files := r.mail.rosterFiles()
	if len(files) != 1 {
		return nil, r.refuse("roster.attach-one")
	}
	return r.readRoster(files[0].Data)
}

// readRoster returns all of a roster's rows, or refuses and names the bad ones.
func (p *post) readRoster(data []byte) ([]roster.Member, error) {
	rows, faults := roster.Read(data)
	said := each(faults, p.wordFault)
	for _, row := range rows {
		switch {
		case p.isOurs(row.Address):
			said = append(said, p.say("roster.row", figure(row.Row), p.say("roster.ours", row.Address)))
		case row.Name != "" && usableName(row.Name) == "":
			said = append(said, p.say("roster.row", figure(row.Row), p.say("bad-name", figure(longestName))))
		}
	}
	if len(said) > mostFaults {
		said = append(said[:mostFaults], p.say("roster.more-faults", figure(len(said)-mostFaults)))
	}
	if len(said) > 0 {
		return nil, p.refuse("roster.refused", strings.Join(said, " "))
	}
	return rows, nil
}

func (p *post) wordFault(fault roster.Fault) (why string) {
	switch typed := quoted(plain(fault.Text)); fault.Cause {
	case roster.TooLarge:
		return p.say("roster.too-large", figure(roster.MostMembers), figure(roster.MostBytes>>20))
	case roster.NotText:
		return p.say("roster.not-text")
	case roster.NoAddresses:
		return p.say("roster.no-addresses")
	case roster.OpenQuote:
		why = p.say("roster.open-quote")
	case roster.NoAddress:
		why = p.say("roster.no-address", typed)
	case roster.BadAddress:
		why = p.say("bad-address", typed)
	case roster.Conflict:
		why = p.say("roster.conflict", fault.Text)
	case roster.ExtraCells:
		why = p.say("roster.extra-cells", typed)
	case roster.UnknownZone:
		why = p.say("unknown-zone", typed)
	case roster.WhichZone:
		why = p.say("roster.which-zone", typed, p.or(fault.Choices))
	}
	return p.say("roster.row", figure(fault.Row), why)
}

// describe gives a member a roster's name and zone, except where they have chosen their own, and reports whether that changed anything.
func (p *post) describe(m *member, row roster.Member) bool {
	name, zone := m.Name, m.Zone
	if !m.NameChosen {
		m.Name = cmp.Or(usableName(row.Name), m.Name)
	}
	if !m.ZoneChosen && row.Zone != "" && row.Zone != m.Zone {
		p.moveToZone(m, row.Zone)
		m.ZoneChosen = false // a corrected roster may change it again
	}
	return m.Name != name || m.Zone != zone
}

// enrolAll brings the members into line with a roster, and says what it did.
func (p *post) enrolAll(rows []roster.Member) string {
	var added, changed int
	var stopped []string
	for _, row := range rows {
		m := p.addressee(row.Address)
		if m.Standing == store.Stopped {
			stopped = append(stopped, m.Address)
			continue
		}
		if differs := p.describe(m, row); p.welcomeIfNew(m) {
			added++
			d := p.draft(m)
			d.page = append(d.page, p.introduction()...)
		} else if differs {
			changed++
		}
	}
	said := p.say("roster.imported", figure(len(rows)), figure(added), figure(changed))
	if stopped != nil {
		said += " " + p.say("roster.stopped", p.listed(stopped))
	}
	return said
}

// Import reads a roster on the operator's word, all of it or none, and says what it did.
func (h *Host) Import(ctx context.Context, data []byte) (said string, err error) {
	err = h.write(ctx, func(p *post) error {
		rows, err := p.readRoster(data)
		if err == nil {
			said = p.enrolAll(rows)
		}
		return err
	})
	return said, err
}

func (r *request) importRoster(order) error {
	if err := r.asAdmin(); err != nil {
		return err
	}
	rows, err := r.attachedRoster()
	if err == nil {
		r.answer.subject = r.say("subject.members")
		r.logAct(nil, r.say("act.imported", figure(len(rows))))
		r.tell(r.enrolAll(rows))
	}
	return err
}

// candidatesInRoster reads the players for an event from the attachment, with its columns for division and team.
func (r *request) candidatesInRoster(e *competition, given store.EntrantDetails) (candidates []candidate, err error) {
	if len(r.mail.rosterFiles()) == 0 {
		return nil, r.refuse("event.add-whom", e.Name)
	}
	rows, err := r.attachedRoster()
	if err != nil {
		return nil, err
	}
	for _, row := range rows {
		c := candidate{member: r.addressee(row.Address)}
		if c.place, err = r.placing(e, row.Division, row.Team); err != nil {
			return nil, r.refuse("roster.row", figure(row.Row), err.Error())
		}
		if c.place.Division, c.place.Team = cmp.Or(given.Division, c.place.Division), cmp.Or(given.Team, c.place.Team); c.ID == 0 {
			r.describe(c.member, row)
		}
		candidates = append(candidates, c)
	}
	return candidates, nil
}

// MemberReport is a member as programs read it. Its first fields are fixed by the protocol.
type MemberReport struct {
	Address   string         `json:"address"`
	Name      string         `json:"name"`
	Timezone  string         `json:"timezone"`
	Handle    string         `json:"handle"`
	Standing  store.Standing `json:"standing"`
	Organiser bool           `json:"organiser"`
}

// Members lists the members by handle, for the operator.
func (h *Host) Members(ctx context.Context) (members []MemberReport, err error) {
	err = h.read(ctx, func(p *post) error {
		members = p.memberReports()
		return nil
	})
	return members, err
}

func (p *post) memberReports() []MemberReport {
	members := []MemberReport{}
	for _, stored := range p.tx.Members() {
		m := p.keep(stored, true)
		members = append(members, MemberReport{m.Address, m.Name, m.zone().String(), m.Handle, m.Standing, m.Organiser})
	}
	return members
}

// MembersCSV writes members as a roster that Import reads.
func MembersCSV(members []MemberReport) string {
	rows := [][]string{strings.Fields("address name timezone handle standing")}
	for _, m := range members {
		rows = append(rows, []string{m.Address, m.Name, m.Timezone, m.Handle, string(m.Standing)})
	}
	return roster.Write(rows)
}

func (r *request) listMembers(order) error {
	if !r.isAdmin() {
		return r.refuse("admins-only")
	}
	members, rows := r.memberReports(), headings(r.say("roster.headings"))
	for _, m := range members[:min(len(members), mostFixtures)] {
		rows = append(rows, []string{m.Handle, m.Name, m.Address, r.say("standing." + string(m.Standing))})
	}
	r.answer.subject = r.say("subject.members")
	r.tell(r.say("roster.members", figure(len(members))))
	r.answer.page.AddTable(rows)
	r.answer.attachCSV("members", MembersCSV(members))
	return nil
}
