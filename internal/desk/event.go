package desk

import (
	"slices"
	"strconv"

	"turnpost/internal/event"
	"turnpost/internal/letter"
	"turnpost/internal/lists"
	"turnpost/internal/report"
	"turnpost/internal/say"
	"turnpost/internal/visit"
	"turnpost/store"
	"turnpost/templates"
)

func eventPath(name string) string { return home + "/events/" + name }

// whole reads a number, or returns 0.
func whole(text string) int64 {
	number, _ := strconv.ParseInt(text, 10, 64)
	return number
}

// ownEvent finds the path's event. One that the visitor does not run is unknown, as it may be private.
func ownEvent(v *visit.Visit) (*event.Event, error) {
	e := v.Events.Called(v.Request.PathValue("event"))
	if e == nil || !v.Actor.Runs(e.Event) {
		return nil, report.ErrUnknown
	}
	return e, nil
}

func viewEvent(view func(*visit.Visit, *event.Event) (visit.Reply, error)) func(*visit.Visit) (visit.Reply, error) {
	return func(v *visit.Visit) (visit.Reply, error) {
		e, err := ownEvent(v)
		if err != nil {
			return nil, err
		}
		return view(v, e)
	}
}

func onEvent(act func(*visit.Visit, *event.Event) error) visit.Act {
	return func(v *visit.Visit) error {
		e, err := ownEvent(v)
		if err != nil {
			return err
		}
		return act(v, e)
	}
}

// heading is what each of an event's pages begins with.
type heading struct {
	report.EventSummary
	Path                 string
	Planned, Running     bool
	League, Ladder, Open bool
}

func headingOf(e *event.Event) heading {
	return heading{
		EventSummary: report.SummariseEvent(e.Event, len(e.Entrants)), Path: eventPath(e.Name), Planned: e.Phase == store.Planned,
		Running: e.Phase == store.Running, League: e.Format == store.League, Ladder: e.ByChallenge(), Open: e.OpenToAll(),
	}
}

type laggard struct {
	Handle, Text string
	Games        []int64
}

type fixture struct {
	Round   int
	Players []string
	Games   []int64
	Over    bool
}

type logLine struct{ At, Text string }

// logOf words the latest lines of a log, the latest first.
func logOf(v *visit.Visit, lines []report.Line) (log []logLine) {
	for _, line := range slices.Backward(lines) {
		if text := v.Word(line.Text); text != "" && len(log) < mostRows {
			log = append(log, logLine{v.Word(say.Local(line.At)), text})
		}
	}
	return log
}

func eventPage(v *visit.Visit, e *event.Event) (visit.Reply, error) {
	page := struct {
		heading
		Terms, Forecast, Breaks string
		Claims                  []claim
		Late                    []laggard
		Standings               templates.Page
		Ties                    []event.Tie
		Fixtures                []fixture // the unfinished first
		MoreFixtures            int
		Log                     []logLine
	}{heading: headingOf(e), Terms: v.Word(e.Explanation()), Breaks: v.Word(v.Events.BreaksOf(e).Ahead()), Log: logOf(v, report.EventLog(v.Club, e.ID))}
	if page.Planned {
		page.Forecast = v.Word(e.Outlook())
		return show("event", page.Title, page), nil
	}
	for _, l := range lists.First(lists.Keep(e.Laggards(), (*event.Laggard).Late), mostRows) {
		page.Late = append(page.Late, laggard{l.Member.Handle, v.Word(l), l.Games})
	}
	standing := report.OnEvent(e.Snapshot(), report.Anyone)
	page.Standings = letter.Standings(v.Voice(), standing, v.Member())
	for _, d := range standing.Divisions {
		page.Ties = append(page.Ties, d.Ties...)
	}
	begun := lists.Keep(standing.Fixtures, func(f report.Fixture) bool { return len(f.Games) > 0 })
	begun = append(lists.Keep(begun, func(f report.Fixture) bool { return !f.Over }), lists.Keep(begun, func(f report.Fixture) bool { return f.Over })...)
	page.MoreFixtures = max(len(begun)-mostRows, 0)
	for _, f := range lists.First(begun, mostRows) {
		page.Fixtures = append(page.Fixtures, fixture{f.Round, lists.Map(f.Players, report.Person.Label), f.Games, f.Over})
	}
	var err error
	page.Claims, err = openClaims(v, func(c store.Claim) bool { return v.Tables.Table(c.Game).Event == e.ID })
	return show("event", page.Title, page), err
}

func download(v *visit.Visit, e *event.Event) (visit.Reply, error) {
	standing, what := report.OnEvent(e.Snapshot(), report.Anyone), v.Request.PathValue("of")
	write := map[string]func(func(report.Person) string) string{
		"standings": standing.StandingsCSV, "fixtures": standing.FixturesCSV, "crosstable": standing.CrossTableCSV,
	}[what]
	if write == nil {
		return nil, report.ErrUnknown
	}
	return csvFile(e.Name+"-"+what, write(report.ByHandle)), nil
}

func csvFile(name, content string) visit.Reply {
	file := letter.CSV(name, content)
	return visit.File{Name: file.Name, Type: file.Type + "; charset=utf-8", Data: file.Data}
}

var eventActs = map[string]visit.Act{
	"start": onEvent(func(v *visit.Visit, e *event.Event) error {
		if err := event.MayStart(v.Actor, e); err != nil {
			return err
		}
		if err := v.Confirm(say.Sentences(say.It("desk.start", e), e.Outlook())); err != nil {
			return err
		}
		return event.Start(v.Actor, e)
	}),
	"write": onEvent(func(v *visit.Visit, e *event.Event) error {
		v.Warn(letterWarning(v, e.Readers(v.Actor)))
		return event.Write(v.Actor, e, v.Text("text"))
	}),
	"pause":  onEvent(func(v *visit.Visit, e *event.Event) error { return takeBreak(v, v.Events.BreaksOf(e)) }),
	"resume": onEvent(func(v *visit.Visit, e *event.Event) error { return v.Events.BreaksOf(e).Resume(v.Actor) }),
	"keep":   onEvent(func(v *visit.Visit, e *event.Event) error { return event.Keep(v.Actor, e, v.Field("of")) }),
	"finish": onEvent(func(v *visit.Visit, e *event.Event) error {
		if err := v.Confirm(say.It("desk.finish", e)); err != nil {
			return err
		}
		return event.Finish(v.Actor, e)
	}),
}

func takeBreak(v *visit.Visit, breaks event.Breaks) error {
	span, err := v.Period()
	if err != nil {
		return err
	}
	return breaks.Pause(v.Actor, span)
}
