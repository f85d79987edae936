package host

import (
	"regexp"
	"slices"
	"strings"

	"turnpost/games"
	"turnpost/games/catalogue"
)

// order is one command as a player wrote it.
type order struct {
	text    string
	command *command // nil for a game's own move, and for a near miss
	args    []string // the words after the command's name, as typed
	// meant is what a near miss of a command was probably meant to be.
	meant string
	// below lists the lines above it that were not understood.
	below []string
}

// inGame reports whether an order is about one game.
func (o order) inGame() bool { return o.isMove() || o.command.numbered || o.command.group == "play" }

func (o order) rest() string { return strings.Join(o.args, " ") }

func (o order) isMove() bool { return o.command == nil && o.meant == "" }

func (o order) switches() bool { return o.command != nil && o.command.name == "game" }

// parser tells commands from prose, line by line.
type parser struct {
	commands *commandTable
	// games are those whose moves a line may hold. Some commands change them.
	games []*games.Game
	// rulesOf finds the rules of the game with a number, or nil. Without it, that may be any game.
	rulesOf func(number int64) *games.Game
}

// gamePrefix matches the ways of naming a game: "game 12: e4", "Game12", "#12 e4" and "12: e4".
var gamePrefix = regexp.MustCompile(`^(?:(?i:game ?#?|#)(\d+)(?:\s*[:,;]|\s+-\s|\s|$)|(\d+):\s)\s*(.*)$`)

// line returns a line's commands, or nil unless all of it parses.
func (p *parser) line(line string) (orders []order) {
	before := p.games
	for rest := strings.TrimSpace(line); rest != ""; rest = strings.TrimSpace(rest) {
		part, after, split := strings.Cut(rest, ";")
		if parts := gamePrefix.FindStringSubmatch(rest); parts != nil {
			part, after, split = "game "+parts[1]+parts[2], parts[3], true
		}
		found, free := p.part(strings.TrimSpace(part))
		if free && split {
			found, _ = p.part(rest)
			after = ""
		}
		if found == nil {
			p.games = before
			return nil
		}
		for _, o := range found {
			p.follow(o)
		}
		orders, rest = append(orders, found...), after
	}
	return orders
}

// follow keeps up with a command that changes the game.
func (p *parser) follow(o order) {
	if o.command == nil {
		return
	}
	switch o.command.name {
	case "game":
		if p.rulesOf == nil {
			p.games = catalogue.All()
		} else if rules := p.rulesOf(gameNumber(o.args[0])); rules != nil {
			p.games = []*games.Game{rules}
		}
	case "new", "match", "seek":
		if rules, _ := namedGame(o.args); rules != nil {
			p.games = []*games.Game{rules}
		}
	}
}

// part reads one command, and reports whether its text runs to the end of the line.
func (p *parser) part(text string) (orders []order, free bool) {
	bare := strings.TrimSpace(strings.TrimSuffix(text, "."))
	form := p.form(bare)
	switch form {
	case games.FreeText, games.Naming:
		return []order{{text: text}}, true
	case games.Formed, games.Standing:
		return []order{{text: bare}}, false
	}
	if orders := p.command(text); orders != nil {
		last := orders[len(orders)-1]
		return orders, last.command.free || last.command.name == "accept" && len(last.args) > 0
	}
	for _, game := range p.games {
		if game.Steps == nil {
			continue
		}
		for _, step := range game.Steps(bare) {
			orders = append(orders, order{text: step})
		}
		if orders != nil {
			return orders, false
		}
	}
	if form == games.NearMiss {
		return []order{{text: bare}}, false
	}
	if meant := p.meant(bare); meant != "" {
		return []order{{text: bare, meant: meant}}, false
	}
	return nil, false
}

// form is the most that any of the games makes of a text.
func (p *parser) form(text string) (best games.Form) {
	for _, game := range p.games {
		if _, form := readMove(game, text); form > best {
			best = form
		}
	}
	return best
}

// readMove splits a move into its alternatives, each without a leading "move".
func readMove(game *games.Game, text string) (alternatives []string, form games.Form) {
	alternatives = game.Alternatives(text)
	for i, alternative := range alternatives {
		own := game.Recognise(alternative)
		if verb, rest, _ := strings.Cut(alternative, " "); own <= games.NearMiss && rest != "" && strings.EqualFold(verb, "move") {
			// What follows "move" is meant as one, if it is not a sentence.
			bare := game.Recognise(rest)
			if bare > games.NearMiss || own == games.Prose && (bare == games.NearMiss || !strings.Contains(rest, " ")) {
				alternatives[i], own = rest, max(bare, games.NearMiss)
			}
		}
		if own == games.Prose {
			return alternatives, games.Prose
		}
		form = max(form, own)
	}
	return alternatives, form
}

// command reads one of the server's own commands.
func (p *parser) command(text string) []order {
	verb, _, _ := strings.Cut(text, " ")
	spellings := p.commands.byVerb[games.Fold(strings.TrimRight(verb, ".!"))]
	if spellings == nil {
		return nil
	}
	bare := strings.TrimRight(text, ".! ")
	words := strings.Fields(bare)
	folded := each(words, games.Fold)
	for _, s := range spellings {
		if len(words) < len(s.words) || !slices.Equal(folded[:len(s.words)], s.words) {
			continue
		}
		o, args := order{text: bare, command: s.command, args: words[len(s.words):]}, folded[len(s.words):]
		var orders []order
		if s.command.free {
			o.text, o.args = text, strings.Fields(text)[len(s.words):]
		}
		if s.command.numbered && len(args) > 0 && gameNumber(args[0]) > 0 {
			orders = p.command("game " + args[0])
			o.args, args = o.args[1:], args[1:]
		}
		if p.takes(o, args) {
			return append(orders, o)
		}
	}
	return nil
}

func (p *parser) takes(o order, args []string) bool {
	switch c := o.command; {
	case c.moves != nil:
		moves := c.moves(o.rest())
		return len(args) > 0 && len(moves) > 0 && !slices.ContainsFunc(moves, func(move string) bool {
			return !strings.EqualFold(move, anyMove) && p.form(move) == games.Prose
		})
	case c.takes != nil:
		return c.takes(args)
	}
	return len(args) == 0
}

// otherWords are what people write for a command that is too grave to guess at.
var otherWords = map[string]string{
	"i resign": "resign", "i accept": "accept", "i decline": "decline", "i confirm": "confirm", "confirmed": "confirm",
	"accepted": "accept", "takeback": "offer takeback", "undo": "offer takeback",
}

// meant returns the command that a text narrowly misses, or "".
func (p *parser) meant(text string) string {
	const longest = 120
	if len(text) > longest {
		return ""
	}
	if inner := strings.Trim(text, `"`); len(inner) == len(text)-2 && text[0] == '"' && inner != "" {
		if orders, _ := p.part(inner); orders != nil {
			return inner
		}
	}
	folded := games.Fold(text)
	if meant := otherWords[folded]; meant != "" {
		return meant
	}
	words := strings.Fields(folded)
	for _, c := range p.commands.all {
		if len(words) == 0 || words[0][0] != c.name[0] || c.name == "say" || c.name == "if" || c.group == "club" && len(words) > 1 {
			continue
		}
		n := strings.Count(c.name, " ") + 1
		if len(words) < n || !misspells(strings.Join(words[:n], " "), c.name, len(words) == 1) {
			continue
		}
		if meant := strings.Join(append([]string{c.name}, strings.Fields(text)[min(n, len(strings.Fields(text))):]...), " "); p.command(meant) != nil {
			return meant
		}
	}
	return ""
}

// misspells reports whether a word is one slip from a name. A short word on a
// line of its own is more likely a signature ("Lisa" is not "list"), so there
// only swapped letters count.
func misspells(word, name string, alone bool) bool {
	if len(word) > len(name)+1 || len(word) < len(name)-1 {
		return false
	}
	if len(name) <= 4 && alone && !slices.Equal(slices.Sorted(slices.Values([]byte(word))), slices.Sorted(slices.Values([]byte(name)))) {
		return false
	}
	return slips(word, name) == 1
}
