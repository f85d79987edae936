package host

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"turnpost/games"
	"turnpost/internal/standings"
	"turnpost/store"
)

// eventOption is an option of events, beside those of their games.
type eventOption struct {
	games.Option
	formats []store.Format // to which it applies; nil for all
	late    bool           // it can be changed after the start
}

var eventOptions = []eventOption{
	{Option: games.Option{Name: "format", Values: []string{"league", "swiss", "knockout", "ladder", "tables"}}},
	{Option: games.Option{Name: "entry", Values: []string{"open", "closed"}}, late: true},
	{Option: games.Option{Name: "rank", Values: []string{"points", "total", "margin"}}, late: true},
	{Option: games.Option{Name: "tiebreaks", Several: true, Values: []string{"direct", "sonneborn", "buchholz", "wins", "margin", "total", "points", "none"}}, late: true},
	{games.Switch("double", false, ""), []store.Format{store.League}, false},
	{games.Option{Name: "round_order", Values: []string{"together", "sequence"}}, []store.Format{store.League}, false},
	{games.Option{Name: "up", Max: 100}, []store.Format{store.League}, true},
	{games.Option{Name: "down", Max: 100}, []store.Format{store.League}, true},
	{games.Option{Name: "swiss_rounds", Min: 1, Max: 50}, []store.Format{store.Swiss}, false},
	{games.Option{Name: "reach", Min: 1, Max: mostEntrants}, []store.Format{store.Ladder}, true},
	{games.Option{Name: "advance", Max: 99}, []store.Format{store.Tables}, false},
}

const (
	defaultReach = 3
	defaultTable = 4 // players
)

func findEventOption(name string) (eventOption, bool) {
	i := slices.IndexFunc(eventOptions, func(o eventOption) bool { return o.Name == name })
	if i < 0 {
		return eventOption{}, false
	}
	return eventOptions[i], true
}

var eventName = regexp.MustCompile(`^[\pL\d][\pL\d_-]{0,29}$`)

// freeName checks a new event's name. One that was cancelled gives its name up.
func (r *request) freeName(typed string) (string, error) {
	name := games.Fold(typed)
	if !eventName.MatchString(name) || gameNumber(name) > 0 {
		return "", r.refuse("event.bad-name", quoted(typed))
	}
	if e := r.keepEvent(r.tx.EventCalled(name)); e != nil && e.Phase != store.Cancelled {
		return "", r.refuse("event.name-taken", name)
	} else if e != nil {
		e.Name += "." + figure(e.ID)
		r.tx.SaveEvent(&e.Event)
	}
	return name, nil
}

func (r *request) newEvent(o order) error {
	if !r.isAdmin() && !r.from.Organiser {
		return r.refuse("event.organisers-only")
	}
	if err := r.inEarnest(); err != nil {
		return err
	}
	if len(o.args) < 2 || strings.Contains(o.args[1], "=") {
		return r.refuse("event.how-to-make")
	}
	rules, args := namedGame(o.args[1:])
	if rules == nil {
		return r.gameNotSecond(o.args)
	}
	e := &competition{rules: rules, Event: store.Event{Kind: rules.Name, Phase: store.Planned, Organiser: r.from.ID, Created: r.now}}
	settings, err := r.eventSettings(e, args)
	if err == nil {
		err = r.configure(e, settings)
	}
	if err == nil {
		err = r.found(e, o.args[0])
	}
	if err == nil {
		r.tell(r.say("event.next-steps", e.Name))
	}
	return err
}

// gameNotSecond says why the word after a new event's name is no game: the name has several words, or the game is unknown.
func (r *request) gameNotSecond(args []string) error {
	for words := 2; words < len(args); words++ {
		if rules, _ := namedGame(args[words:]); rules != nil {
			name := games.Fold(strings.Trim(strings.Join(args[:words], "-"), `"`))
			return r.refuse("event.long-name", quoted(name))
		}
	}
	return r.unknownGame(args[1])
}

// found names and saves a new event.
func (r *request) found(e *competition, name string) (err error) {
	if e.Name, err = r.freeName(name); err != nil {
		return err
	}
	r.tx.SaveEvent(&e.Event)
	r.events[e.ID] = e
	r.introduce(e, r.from, r.logAct(e, r.say("act.made", e.Name)))
	if r.carries(e) && e.Format == store.League && !e.Sequence {
		r.tell(r.say("event.carry-hint", e.rules.Title, e.Name))
	}
	return nil
}

// carries reports whether an event's game hands something on to a player's next.
func (p *post) carries(e *competition) bool {
	state, _, _ := e.rules.Start(p.trialSetup(e.Terms, e.Terms.Players), games.Seeded(0)) // configure has rehearsed it
	_, carries := state.(games.Carrier)
	return carries
}

// eventSettings reads words that must all be options.
func (r *request) eventSettings(e *competition, args []string) ([]games.Setting, error) {
	words, settings := splitSettings(e.rules, args)
	if len(words) > 0 {
		return nil, r.refuse("event.not-an-option", quoted(words[0]))
	}
	for i, setting := range settings {
		settings[i] = respelt(e.rules, setting)
		if slices.ContainsFunc(settings[:i], func(s games.Setting) bool { return s.Name == settings[i].Name }) {
			return nil, r.refuse("option-twice", setting.Name)
		}
	}
	return settings, nil
}

var tiebreakNames = strings.NewReplacer(
	"sonneborn-berger", "sonneborn", "sonneborn_berger", "sonneborn", "sb", "sonneborn",
	"direct-encounter", "direct", "direct_encounter", "direct", "head-to-head", "direct",
)

// respelt turns the words that organisers naturally use into an event's own.
func respelt(rules *games.Game, s games.Setting) games.Setting {
	switch value := games.Fold(s.Value); {
	case s.Name == "rounds" && value == "double":
		return games.Setting{Name: "double", Value: "on"}
	case s.Name == "rounds" && value == "single":
		return games.Setting{Name: "double", Value: "off"}
	case s.Name == "rounds" && !isGameOption(rules, s.Name): // some games have the word for their own
		s.Name = "swiss_rounds"
	case s.Name == "format" && value == "round-robin":
		s.Value = string(store.League)
	case slices.Contains([]string{"tiebreaks", "tiebreak", "tie-breaks", "tie-break"}, s.Name):
		return games.Setting{Name: "tiebreaks", Value: tiebreakNames.Replace(value)}
	}
	return s
}

// isGameOption reports whether a game has an option, of its own or as all games do.
func isGameOption(rules *games.Game, name string) bool {
	_, err := rules.Option(name)
	return err == nil || slices.ContainsFunc(serverOptions, func(o games.Option) bool { return o.Name == name })
}

// configure gives an event the rules that follow from some options, or refuses and changes nothing.
func (p *post) configure(e *competition, settings []games.Setting) error {
	var own games.Setup
	args := []string{e.Kind}
	for _, setting := range settings {
		option, ours := findEventOption(setting.Name)
		var err error
		switch {
		case setting.Name == "first", setting.Name == "level":
			err = p.refuse("event.no-such-option", setting.Name)
		case ours:
			setting.Value, err = option.Check(setting.Value)
			own.Settings = append(own.Settings, setting)
		case setting.Name == "division", setting.Name == "team":
			err = p.refuse("event.option-of-add", setting.Name)
		case !isGameOption(e.rules, setting.Name):
			_, unknown := e.rules.Option(setting.Name)
			err = p.refuse("event.unknown-option", unknown.Error(), p.and(each(eventOptions, func(o eventOption) string { return o.Name })))
		default:
			args = append(args, setting.String())
		}
		if err != nil {
			return err
		}
	}
	prop, err := p.propose(args)
	if err != nil {
		return err
	}
	rules := readEventRules(own)
	for _, setting := range own.Settings {
		if option, _ := findEventOption(setting.Name); option.formats != nil && !slices.Contains(option.formats, rules.Format) {
			return p.refuse("event.other-format", setting.Name, string(option.formats[0]))
		}
	}
	if err := p.settleTableSize(prop, rules.Format); err != nil {
		return err
	}
	if own.Text("advance") == "" {
		rules.Advance = prop.terms.Players / 2
	} else if rules.Advance >= prop.terms.Players {
		return p.refuse("event.all-advance", figure(prop.terms.Players))
	}
	if e.Phase != store.Planned {
		rules.Rounds = e.Rounds // the start may have chosen it
	}
	rules.Options, rules.Terms = settings, prop.terms
	e.EventRules, e.Private = rules, prop.private
	return nil
}

func readEventRules(own games.Setup) store.EventRules {
	rules := store.EventRules{
		Format: store.Format(cmp.Or(own.Text("format"), string(store.League))), Closed: own.Text("entry") == "closed",
		Double: own.On("double"), Sequence: own.Text("round_order") == "sequence", Up: own.Number("up"), Down: own.Number("down"),
		Rounds: own.Number("swiss_rounds"), Advance: own.Number("advance"), Reach: cmp.Or(own.Number("reach"), defaultReach),
	}
	// With only one of them given, the divisions keep their sizes.
	if own.Text("up") == "" || own.Text("down") == "" {
		rules.Up, rules.Down = max(rules.Up, rules.Down), max(rules.Up, rules.Down)
	}
	tiebreaks := "direct,sonneborn,wins,margin"
	if rules.Format == store.Swiss {
		tiebreaks = "buchholz,sonneborn,wins,margin"
	}
	rules.Order = []string{cmp.Or(own.Text("rank"), string(standings.Points))}
	for name := range strings.SplitSeq(cmp.Or(own.Text("tiebreaks"), "points,"+tiebreaks), ",") {
		if name != "none" && !slices.Contains(rules.Order, name) {
			rules.Order = append(rules.Order, name)
		}
	}
	return rules
}

// settleTableSize fixes how many play in each game, if the game can be played so.
func (p *post) settleTableSize(prop *proposal, format store.Format) (err error) {
	players := &prop.terms.Players
	switch {
	case format != store.Tables && (*players > 2 || prop.rules.MinPlayers > 2):
		return p.refuse("event.needs-tables")
	case format != store.Tables:
		*players = 2
	case prop.rules.MaxPlayers < 3:
		return p.refuse("event.no-tables", prop.rules.Title)
	case *players == 0:
		*players, err = p.fewestPlayers(prop, min(defaultTable, prop.rules.MaxPlayers))
		return err
	}
	return p.rehearse(prop.rules, prop.terms, *players)
}

func (r *request) setEvent(e *competition, args []string) error {
	if name, heir, _ := strings.Cut(games.Fold(args[0]), "="); len(args) == 1 && name == "organiser" {
		return r.handOver(e, heir)
	}
	changes, err := r.eventSettings(e, args)
	if err != nil {
		return err
	}
	for _, change := range changes {
		if option, _ := findEventOption(change.Name); e.Phase != store.Planned && !option.late {
			return r.refuse("event.option-fixed", change.Name, e.Name)
		}
	}
	kept := keepIf(e.Options, func(old games.Setting) bool {
		return !slices.ContainsFunc(changes, func(s games.Setting) bool { return s.Name == old.Name })
	})
	before := r.finalOrder(e)
	// An option without a value goes back to its default.
	if err := r.configure(e, append(kept, keepIf(changes, func(s games.Setting) bool { return s.Value != "" })...)); err != nil {
		return err
	}
	r.tx.SaveEvent(&e.Event)
	told := r.logAct(e, r.say("act.set", e.Name, r.and(each(changes, games.Setting.String))))
	for _, m := range r.audience(e) {
		if m != r.from && e.Phase != store.Planned {
			r.inform(e, m, told)
		}
	}
	r.tell(told + " " + r.wordEvent(e))
	r.reviseFinal(e, before)
	return nil
}

func (r *request) handOver(e *competition, name string) error {
	heir, err := r.person(name)
	switch {
	case err != nil:
		return err
	case heir.ID == 0 || !heir.Organiser && !r.config.IsAdmin(heir.Address):
		return r.refuse("event.no-organiser", name)
	}
	e.Organiser = heir.ID
	r.tx.SaveEvent(&e.Event)
	r.tellBoth(heir, r.logAct(e, r.say("act.handed-over", firstNamed, e.Name), heir))
	return nil
}

// wordEvent says how an event is played.
func (p *post) wordEvent(e *competition) string { return strings.Join(p.eventTerms(e), " ") }

// eventTerm is one sentence on how an event is played.
type eventTerm struct {
	event int64
	text  string
}

// introduce tells a member some news of an event, and then how it is played,
// leaving out what the same mail has already said of that event.
func (p *post) introduce(e *competition, m *member, news string) {
	d := p.draft(m)
	for _, text := range p.eventTerms(e) {
		if term := (eventTerm{e.ID, text}); !slices.Contains(d.explained, term) {
			d.explained, news = append(d.explained, term), news+" "+text
		}
	}
	p.inform(e, m, news)
}

func (p *post) eventTerms(e *competition) []string {
	said := []string{p.say("event.format."+string(e.Format), e.rules.Title)}
	add := func(applies bool, text string) {
		if applies {
			said = append(said, text)
		}
	}
	add(e.Double, p.say("event.terms.double"))
	add(e.Sequence, p.say("event.terms.sequence"))
	add(e.Rounds > 0, p.say("event.terms.rounds", figure(e.Rounds)))
	add(e.Format == store.Ladder, p.say("event.terms.reach", figure(e.Reach), e.Name))
	add(e.Format == store.Tables, p.say("event.terms.table", figure(e.Terms.Players)))
	add(e.eliminates() && e.Format == store.Tables, p.say("event.terms.advance", figure(e.Advance)))
	add(e.gamesEach() > 1, p.say("event.terms.match", figure(e.gamesEach())))
	add(e.Format != store.Ladder && !e.eliminates(),
		p.say("event.terms.order", strings.Join(each(e.Order, func(name string) string { return p.say("criterion." + name) }), ", ")))
	add(e.Up+e.Down > 0, p.say("event.terms.promotion", figure(e.Up), figure(e.Down)))
	return append(said, p.wordTerms(&table{Game: store.Game{Terms: e.Terms, Private: e.Private}}))
}

// placing reads the options of "event add". What is not given is 0 or empty.
func (r *request) placing(e *competition, division, team string) (place store.EntrantDetails, err error) {
	if division != "" {
		option := games.Option{Name: "division", Min: 1, Max: 99}
		if division, err = option.Check(division); err != nil {
			return place, err
		}
		place.Division, _ = strconv.Atoi(division) // Check has read it
	}
	switch place.Team = usableName(team); {
	case place.Division > 1 && e.Format != store.League:
		return place, r.refuse("event.other-format", "division", string(store.League))
	case team != "" && e.Format != store.League && e.Format != store.Tables:
		return place, r.refuse("event.other-format", "team", string(store.League))
	case team != "" && place.Team == "":
		return place, r.refuse("bad-name", figure(longestName))
	}
	return place, nil
}
