package host

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"turnpost/games"
	"turnpost/games/catalogue"
	"turnpost/internal/when"
	"turnpost/store"
)

const (
	defaultDeadline = 3 * when.Day
	defaultGrace    = when.Day
	defaultMatch    = 5 // games
	longestMatch    = 99
)

// proposal is a game as somebody has asked for it.
type proposal struct {
	rules   *games.Game
	terms   store.Terms
	private bool
	event   int64
	players []string // as typed
	first   string
	level   games.Level
}

// serverOptions are the options that every game has.
var serverOptions = []games.Option{
	{Name: "first"}, {Name: "deadline"}, {Name: "bank"}, {Name: "increment"}, {Name: "grace"},
	{Name: "moves", Min: 1, Max: 500},
	games.Switch("weekends", true, ""),
	games.Switch("private", false, ""),
	{Name: "players", Min: 1, Max: 100},
	{Name: "games", Min: 1, Max: longestMatch},
	{Name: "match", Min: 1, Max: longestMatch},
	{Name: "match_order", Values: []string{"sequence", "together"}},
	{Name: "level", Values: []string{string(games.Random), string(games.Strong), string(games.Master)}},
}

// propose reads "GAME PLAYER... option=value...".
func (p *post) propose(args []string) (*proposal, error) {
	rules, args := namedGame(args)
	if rules == nil {
		return nil, p.unknownGame(args[0])
	}
	prop := &proposal{rules: rules, level: games.Strong, terms: store.Terms{Deadline: defaultDeadline, Grace: defaultGrace}}
	var settings []games.Setting
	prop.players, settings = splitSettings(rules, args)
	given := map[string]bool{}
	for _, setting := range settings {
		if given[setting.Name] {
			return nil, p.refuse("option-twice", setting.Name)
		}
		given[setting.Name] = true
		if err := p.setOption(prop, setting); err != nil {
			return nil, err
		}
	}
	switch {
	case given["bank"] && given["deadline"]:
		return nil, p.refuse("bank-and-deadline")
	case given["bank"]:
		prop.terms.Deadline = 0
	case given["increment"] || given["moves"]:
		return nil, p.refuse("bank-missing")
	}
	return prop, nil
}

func (p *post) unknownGame(name string) error {
	if near := nearestGame(name); near != nil {
		return p.refuse("misspelt-game", quoted(name), quoted(near.Name))
	}
	return p.refuse("unknown-game", quoted(name), p.and(each(catalogue.All(), func(g *games.Game) string { return g.Name })))
}

// splitSettings parts options from the other words. A value that is free text,
// such as a position, runs on to its closing quote, or else to the next option or player.
func splitSettings(rules *games.Game, args []string) (words []string, settings []games.Setting) {
	runsOn := false
	for _, word := range args {
		name, value, isOption := strings.Cut(word, "=")
		switch {
		case isOption && !strings.Contains(value, "@") || isOption && games.Fold(name) == "first":
			option, err := rules.Option(name)
			runsOn = err == nil && option.Values == nil && option.Max == 0
			settings = append(settings, games.Setting{Name: games.Fold(name), Value: strings.Trim(value, `",`)})
		case runsOn && !strings.Contains(word, "@") && word != "bot":
			settings[len(settings)-1].Value += " " + strings.TrimSuffix(word, `"`)
		default:
			runsOn = false
			for name := range strings.SplitSeq(word, ",") {
				if !slices.Contains([]string{"", "and", "with", "vs", "against"}, games.Fold(name)) {
					words = append(words, name)
				}
			}
		}
		runsOn = runsOn && !strings.HasSuffix(word, `"`)
	}
	return words, settings
}

// setOption applies one option to a proposal.
func (p *post) setOption(prop *proposal, setting games.Setting) error {
	i := slices.IndexFunc(serverOptions, func(o games.Option) bool { return o.Name == setting.Name })
	if i < 0 {
		option, err := prop.rules.Option(setting.Name)
		if err != nil {
			return p.refuse("unknown-option", err.Error())
		}
		setting.Value, err = option.Check(setting.Value)
		prop.terms.Settings = append(prop.terms.Settings, setting)
		return err
	}
	value, err := serverOptions[i].Check(setting.Value)
	number, _ := strconv.Atoi(value) // Check has read it, for the options that take one
	switch terms := &prop.terms; setting.Name {
	case "first":
		prop.first = value
	case "deadline":
		terms.Deadline, err = p.duration(setting)
	case "bank":
		terms.Bank, err = p.duration(setting)
	case "increment":
		terms.Increment, err = p.duration(setting)
	case "grace":
		terms.Grace, err = p.duration(setting)
	case "moves":
		terms.BankMoves = number
	case "weekends":
		terms.WeekendsOff = value == "off"
	case "private":
		prop.private = value == "on"
	case "players":
		terms.Players = number
	case "games", "match":
		terms.Games = number
	case "match_order":
		terms.Together = value == "together"
	case "level":
		prop.level = games.Level(value)
	}
	return err
}

func (p *post) duration(setting games.Setting) (time.Duration, error) {
	if slices.Contains([]string{"none", "off"}, games.Fold(setting.Value)) {
		return 0, nil
	}
	length, ok := when.Duration(setting.Value)
	if !ok || length < time.Second && (setting.Name == "deadline" || setting.Name == "bank") {
		return 0, p.refuse("bad-duration", setting.Name, quoted(setting.Value), p.length(when.Longest))
	}
	return length, nil
}

func (p *post) trialSetup(terms store.Terms, players int) games.Setup {
	return games.Setup{Players: players, First: games.Nobody, Settings: terms.Settings, Tournament: terms.Games > 1, Files: p.config.Files()}
}

// rehearse starts a game with dice that do not count, to see whether the rules allow it.
func (p *post) rehearse(rules *games.Game, terms store.Terms, players int) error {
	_, _, err := rules.Start(p.trialSetup(terms, players), games.Seeded(0))
	return err
}

// fewestPlayers returns the least number of players, from some number up, with which a game can start.
func (p *post) fewestPlayers(prop *proposal, least int) (int, error) {
	return prop.rules.Fewest(p.trialSetup(prop.terms, least), least)
}

// wordTerms says what was agreed, for an invitation and a game's first mail.
func (p *post) wordTerms(t *table) string {
	return strings.TrimSpace(p.wordClock(t.Terms) + " " + p.wordOptions(t))
}

func (p *post) wordClock(terms store.Terms) string {
	if terms.Deadline == 0 && terms.Bank == 0 {
		return p.say("terms.untimed")
	}
	var said []string
	if terms.Deadline > 0 {
		said = append(said, p.say("terms.deadline", p.length(terms.Deadline)))
	}
	if terms.Bank > 0 {
		said = append(said, p.say("terms.bank", p.length(terms.Bank)))
	}
	if terms.Increment > 0 {
		said = append(said, p.say("terms.increment", p.length(terms.Increment)))
	}
	if terms.BankMoves > 0 {
		said = append(said, p.say("terms.moves", figure(terms.BankMoves)))
	}
	if terms.Grace > 0 {
		said = append(said, p.say("terms.grace", p.length(terms.Grace)))
	} else {
		said = append(said, p.say("terms.no-grace"))
	}
	if terms.WeekendsOff {
		said = append(said, p.say("terms.weekends"))
	}
	return strings.Join(said, " ")
}

func (p *post) wordOptions(t *table) string {
	var said []string
	if len(t.Terms.Settings) > 0 {
		said = append(said, p.say("terms.options", p.and(each(t.Terms.Settings, games.Setting.String))))
	}
	if !t.begun() && t.first() != games.Nobody {
		said = append(said, p.say("terms.first", t.first().Name()))
	}
	if t.Private {
		said = append(said, p.say("terms.private"))
	}
	return strings.Join(said, " ")
}
