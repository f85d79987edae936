package host

import (
	"slices"
	"strconv"
	"strings"

	"turnpost/internal/standings"
	"turnpost/store"
	"turnpost/templates"
)

const (
	// mostRows is how much of a table a mail shows, beside the reader's own row.
	mostRows     = 40
	mostFixtures = 100
)

func decimal(points float64) string { return strconv.FormatFloat(points, 'f', -1, 64) }

// ordinal starts a row. A bare number there would read as a move in some games.
func ordinal(n int) string { return figure(n) + "." }

// headings reads a phrase that holds a table's headings.
func headings(phrase string) [][]string {
	return [][]string{each(strings.Split(phrase, "|"), strings.TrimSpace)}
}

func (p Person) label() string {
	if strings.EqualFold(p.Name, p.Handle) {
		return p.Name
	}
	return p.Name + " (" + p.Handle + ")"
}

// meantEvent is the event named, or else the only one that the sender is in.
func (r *request) meantEvent(o order) (*competition, error) {
	if len(o.args) > 0 {
		return r.namedEvent(o.args[0])
	}
	own := keepIf(r.tx.EventsOf(r.from.ID), func(e store.Event) bool { return e.Phase != store.Cancelled })
	if open := keepIf(own, func(e store.Event) bool { return e.Phase != store.Over }); len(open) > 0 {
		own = open
	}
	switch {
	case len(own) == 0:
		return nil, r.refuse("event.none-yours")
	case len(own) > 1 && own[0].Phase != store.Over:
		return nil, r.refuse("event.which", r.or(each(own, func(e store.Event) string { return e.Name })), o.command.name, own[0].Name)
	}
	return r.namedEvent(own[0].Name)
}

func (r *request) listEvents(order) error {
	events := r.tx.PublicEvents(0, mostRows)
	events = append(events, keepIf(r.tx.EventsOf(r.from.ID), func(e store.Event) bool { return e.Private && e.Phase != store.Cancelled })...)
	if r.answer.subject = r.say("subject.events"); len(events) == 0 {
		r.tell(r.say("event.none"))
		return nil
	}
	var items []templates.Item
	for _, e := range events {
		summary := summariseEvent(e, r.tx.CountEntrants(e.ID))
		items = append(items, templates.Item{Label: e.Name, Text: r.say("event.line",
			r.say("event.format."+string(e.Format), summary.Game.Title), r.say("event.phase."+string(e.Phase)), figure(summary.Entrants))})
	}
	r.tell(r.say("event.list", events[0].Name))
	r.answer.page.AddItems(templates.List, items)
	return nil
}

func (r *request) standings(o order) error {
	e, err := r.meantEvent(o)
	if err != nil {
		return err
	}
	report := r.reportOn(e)
	r.tell(r.say("standings", e.Name, r.say("event.phase."+string(e.Phase))) + r.wordWinners(report))
	r.answer.page = append(r.answer.page, r.standingsPage(report, r.from)...)
	r.answer.page.Add(templates.Small, r.wordEvent(e))
	r.answer.attachCSV(e.Name+"-standings", report.StandingsCSV(byHandle))
	return nil
}

func (p *post) wordWinners(report EventReport) string {
	switch len(report.Winners) {
	case 0:
		return ""
	case 1:
		return " " + p.say("event.winner", report.Winners[0])
	}
	return " " + p.say("event.winners", p.listed(report.Winners))
}

func (p *post) standingsPage(report EventReport, reader *member) (page templates.Page) {
	for _, division := range report.Divisions {
		if len(report.Divisions) > 1 {
			page.Add(templates.Heading, p.say("standings.division", figure(division.Number)))
		}
		if teams := headings(p.say("standings.team-headings")); division.Teams != nil {
			for _, team := range division.Teams {
				teams = append(teams, []string{ordinal(team.Rank), team.Name, figure(team.Played), figure(team.MatchPoints), decimal(team.BoardPoints)})
			}
			page.AddTable(teams)
		}
		page.AddTable(p.standingsTable(report, division, reader))
		if len(division.Standings) > mostRows {
			page.Add(templates.Small, p.say("standings.cut", figure(len(division.Standings)), report.Name))
		}
	}
	return page
}

func (p *post) standingsTable(report EventReport, division Division, reader *member) [][]string {
	rows := headings(p.say("standings.headings"))
	// There is room for the figure of one tie-break.
	tiebreak := func(s Standing) float64 { return s.Berger }
	if slices.Contains(report.Order, string(standings.Buchholz)) {
		rows, tiebreak = headings(p.say("standings.swiss-headings")), func(s Standing) float64 { return s.Buchholz }
	}
	for i, s := range division.Standings {
		if i >= mostRows && s.Handle != reader.Handle {
			continue
		}
		var notes []string
		if s.Team != "" {
			notes = append(notes, s.Team)
		}
		switch {
		case s.Left:
			notes = append(notes, p.say("standings.left"))
		case s.Next == 0 || report.Phase != store.Over:
		case s.Next < division.Number:
			notes = append(notes, p.say("standings.up"))
		default:
			notes = append(notes, p.say("standings.down"))
		}
		rows = append(rows, []string{
			ordinal(s.Rank), s.label(), figure(s.Played), decimal(s.Points), decimal(tiebreak(s)), figure(s.Total), figure(s.Margin), strings.Join(notes, ", "),
		})
	}
	return rows
}

func (r *request) fixtures(o order) error {
	e, err := r.meantEvent(o)
	if err != nil {
		return err
	}
	report := r.reportOn(e)
	if len(report.Fixtures) == 0 {
		r.tell(r.say("fixtures.none", e.Name))
		return nil
	}
	shown, lead := report.Fixtures, r.say("fixtures", e.Name)
	if len(shown) > mostFixtures {
		shown = keepIf(shown, func(f Fixture) bool {
			return slices.ContainsFunc(f.Players, func(p Person) bool { return p.Handle == r.from.Handle })
		})
		lead = r.say("fixtures.own", e.Name, figure(len(report.Fixtures)))
	}
	if r.tell(lead); len(shown) > 0 {
		r.answer.page.AddTable(r.fixturesTable(shown))
	}
	r.answer.attachCSV(e.Name+"-fixtures", report.FixturesCSV(byHandle))
	return nil
}

func (p *post) fixturesTable(fixtures []Fixture) [][]string {
	rows := headings(p.say("fixtures.headings"))
	for _, f := range fixtures {
		numbers, result := "", p.say("fixtures."+f.State())
		if len(f.Games) > 0 {
			numbers = strings.Join(each(slices.Compact([]int64{f.Games[0], f.Games[len(f.Games)-1]}), figure[int64]), "-")
		}
		if f.Scores != nil {
			result = strings.Join(each(f.Points, decimal), "-") + " (" + strings.Join(each(f.Scores, figure[int]), "-") + ")"
		}
		rows = append(rows, []string{ordinal(f.Round), numbers, strings.Join(each(f.Players, func(p Person) string { return p.Name }), " - "), result})
	}
	return rows
}

// tellOfRound sends the table to those who play on, as a new round begins.
func (p *post) tellOfRound(e *competition) {
	if e.eliminates() {
		return // each game's own mail names the round, and those who are out have no table to follow
	}
	report := p.reportOn(e)
	for _, m := range p.audience(e) {
		d := p.inform(e, m, p.say("event.round", figure(e.Round), e.Name))
		d.page = append(d.page, p.standingsPage(report, m)...)
	}
}

func (p *post) tellOfEnd(e *competition, news string) {
	report := p.reportOn(e)
	for _, m := range p.audience(e) {
		d := p.inform(e, m, news+p.wordWinners(report))
		if d.page = append(d.page, p.standingsPage(report, m)...); m.ID == e.Organiser {
			d.attachCSV(e.Name+"-standings", report.StandingsCSV(byHandle))
		}
	}
}

// eventLine names a game's event in each of its mails. The first of a match has the seals of the games to come.
func (s *section) eventLine(opening bool) {
	e := s.p.competition(s.Event)
	if e == nil {
		return
	}
	line := s.p.say("event.game", e.Name, figure((s.Round-1)/e.gamesEach()+1))
	if e.Format == store.Ladder {
		line = s.p.say("ladder.game", e.Name)
	}
	s.add(templates.Small, line)
	// Where no rounds bring the table, each result does, if the table is short.
	if (e.Format == store.Ladder || e.Format == store.League && !e.Sequence) && e.Phase == store.Running && len(e.entrants) <= mostRows &&
		s.Phase == store.Over && s.leg() == e.gamesEach() && s.untold() > 0 && len(s.draft.games) == 1 {
		s.page = append(s.page, s.p.standingsPage(s.p.reportOn(e), s.reader)...)
	}
	if opening && s.Series == s.Number && !s.Terms.Together {
		s.add(templates.Small, s.p.say("event.seals"))
		s.add(templates.Verbatim, strings.Join(each(s.p.series(s.table)[1:], s.p.wordSeal), "\n"))
	}
}
