package host

import (
	"slices"
	"strings"
)

// command is something that a player may write, beside a game's own moves.
// Its help is the phrase "help.NAME".
type command struct {
	name  string   // one or more words
	also  []string // other names
	usage string   // what follows the name
	group string   // its heading in the help, the phrase "group.NAME"

	// takes reports whether the folded words after the name make this command
	// rather than a sentence that begins alike. Without it, no words may follow.
	takes func(args []string) bool
	// numbered lets a game's number follow, as short for "game N" before it.
	numbered bool
	// free text runs to the end of the line.
	free bool
	// moves follow the name, and are recognised by the game.
	moves func(rest string) []string
	// costly marks a command with a long answer, or one that takes thought.
	costly bool
	// warning is a phrase shown to whoever is asked to confirm the command.
	warning string
	// lists marks a command whose addresses, handles and options may go on over the next lines.
	lists bool
	// grave marks a command that gives something up for good, and is asked about if it may not have been typed.
	grave bool
	// final marks an organiser's act that cannot be undone, and is asked about if a line above it was not understood.
	final bool
	// newcomers write this command, whoever the mail that they answer was sent to.
	newcomers bool

	run func(*request, order) error
}

// commandTable is every command, in the order of the help.
type commandTable struct {
	all []*command
	// byVerb finds the names that begin with a word, the longest first.
	byVerb map[string][]spelling
}

type spelling struct {
	words   []string
	command *command
}

func newCommandTable() *commandTable {
	table := &commandTable{byVerb: map[string][]spelling{}}
	table.group("learn", learnCommands())
	table.group("start", startCommands())
	table.group("play", playCommands())
	table.group("oneself", ownCommands())
	table.group("club", clubCommands())
	table.group("organiser", organiserCommands())
	table.group("admin", append(adminCommands(), secretaryCommands()...))
	for _, spellings := range table.byVerb {
		slices.SortStableFunc(spellings, func(a, b spelling) int { return len(b.words) - len(a.words) })
	}
	return table
}

func (table *commandTable) group(name string, commands []*command) {
	for _, c := range commands {
		c.group = name
		table.all = append(table.all, c)
		for _, name := range append([]string{c.name}, c.also...) {
			words := strings.Fields(name)
			table.byVerb[words[0]] = append(table.byVerb[words[0]], spelling{words, c})
		}
	}
}

func learnCommands() []*command {
	return []*command{
		{name: "help", also: []string{"commands"}, usage: "[COMMAND]", takes: helpTopic, costly: true, run: (*request).help},
		{name: "rules", usage: "[GAME]", takes: oneGameAtMost, costly: true, run: (*request).rules},
		{name: "games", also: []string{"my games"}, costly: true, run: (*request).myGames},
		{name: "list", costly: true, newcomers: true, run: (*request).list},
	}
}

func startCommands() []*command {
	return []*command{
		{name: "new", also: []string{"challenge"}, usage: "GAME PLAYER... [option=value...]", takes: challenge, lists: true, newcomers: true, run: (*request).newGame},
		{name: "match", usage: "GAME PLAYER [games=5]", takes: challenge, lists: true, newcomers: true, run: (*request).newMatch},
		{name: "seek", usage: "GAME [players=N] [option=value...]", takes: challenge, lists: true, newcomers: true, run: (*request).seek},
		{name: "join", usage: "NUMBER", numbered: true, newcomers: true, run: (*request).join},
		{name: "accept", usage: "[phrase=TEXT]", numbered: true, takes: acceptance, run: (*request).accept},
		{name: "decline", numbered: true, run: (*request).decline},
		{name: "start", numbered: true, run: (*request).startEarly},
		{name: "cancel", numbered: true, run: (*request).cancel},
		{name: "rematch", numbered: true, run: (*request).rematch},
	}
}

func playCommands() []*command {
	return []*command{
		{name: "game", usage: "NUMBER", takes: oneNumber, run: (*request).switchGame},
		{name: "board", numbered: true, run: (*request).board},
		{name: "moves", numbered: true, costly: true, run: (*request).moves},
		{name: "history", numbered: true, costly: true, run: (*request).history},
		{name: "record", numbered: true, costly: true, run: (*request).record},
		{name: "preview", usage: "MOVE", moves: func(rest string) []string { return []string{rest} }, costly: true, run: (*request).preview},
		{name: "hint", numbered: true, costly: true, run: (*request).hint},
		{name: "if", usage: "MOVE then MOVE", moves: lineOfPlay, run: (*request).condition},
		{name: "cancel conditions", run: (*request).cancelConditions},
		{name: "say", also: []string{"say:"}, usage: "TEXT", free: true, takes: some, run: (*request).chat},
		{name: "offer draw", also: []string{"offer a draw"}, run: (*request).offerDraw},
		{name: "accept draw", also: []string{"accept the draw"}, grave: true, run: answering(drawOffer, true)},
		{name: "decline draw", run: answering(drawOffer, false)},
		{name: "offer takeback", run: (*request).offerTakeback},
		{name: "accept takeback", run: answering(takebackOffer, true)},
		{name: "decline takeback", run: answering(takebackOffer, false)},
		{name: "resign", grave: true, run: (*request).resign},
		{name: "watch", usage: "NUMBER", numbered: true, run: (*request).watch},
		{name: "unwatch", usage: "NUMBER", numbered: true, run: (*request).unwatch},
	}
}

func ownCommands() []*command {
	return []*command{
		{name: "confirm", run: (*request).confirm},
		{name: "set name", usage: "NAME", free: true, takes: some, run: (*request).setName},
		{name: "set timezone", also: []string{"set time zone", "set zone"}, usage: "CITY", takes: upTo(4), run: (*request).setZone},
		{name: "set quiet", also: []string{"set quiet hours"}, usage: "22:00-07:00", takes: upTo(5), run: (*request).setQuiet},
		{name: "set digest", usage: "08:00", takes: upTo(2), run: (*request).setDigest},
		{name: "set format", usage: "text", takes: upTo(2), run: (*request).setFormat},
		{name: "set receipts", usage: "off", takes: upTo(1), run: (*request).setReceipts},
		{name: "set address", usage: "ADDRESS", takes: upTo(1), warning: "warning.address", run: (*request).setAddress},
		{name: "add address", usage: "ADDRESS", takes: upTo(1), warning: "warning.alias", run: (*request).addAddress},
		{name: "remove address", usage: "ADDRESS", takes: exactly(1), run: (*request).removeAddress},
		{name: "vacation", also: []string{"holiday"}, usage: "until DATE", takes: absence, run: (*request).vacation},
		{name: "back", run: (*request).back},
		{name: "block", usage: "ADDRESS", takes: exactly(1), run: (*request).block},
		{name: "unblock", usage: "ADDRESS", takes: exactly(1), run: (*request).unblock},
		{name: "stop", also: []string{"unsubscribe"}, warning: "warning.stop", grave: true, run: (*request).stop},
		{name: "export", costly: true, run: (*request).export},
		{name: "forget me", warning: "warning.forget", grave: true, run: (*request).forget},
	}
}

func adminCommands() []*command {
	return []*command{
		{name: "retry", usage: "NUMBER", takes: oneNumber, run: (*request).retry},
		{name: "retry addresses", run: (*request).retryAddresses},
	}
}

func (c *command) helpKey() string { return "help." + strings.ReplaceAll(c.name, " ", "-") }

func (c *command) synopsis() string { return strings.TrimSpace(c.name + " " + c.usage) }

// privilegedGroups are left out of an ordinary member's help.
var privilegedGroups = []string{"organiser", "admin"}
