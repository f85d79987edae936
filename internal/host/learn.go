package host

import (
	"slices"
	"strings"

	"turnpost/games"
	"turnpost/games/catalogue"
	"turnpost/store"
	"turnpost/templates"
)

// introduction is what somebody who has never written needs to know.
func (h *Host) introduction() (page templates.Page) {
	page.Add(templates.Paragraph, h.say("introduction", h.config.Name))
	name := catalogue.All()[0].Name
	page.AddItems(templates.Replies, []templates.Item{
		{Label: h.say("to-list"), Text: "list"},
		{Label: h.say("to-play-bot"), Text: "new " + name + " bot"},
		{Label: h.say("to-challenge"), Text: "new " + name + " friend@example.org"},
	})
	return page
}

func (r *request) help(o order) error {
	r.answer.subject = r.say("subject.help")
	topic := games.Fold(o.rest())
	t, _ := r.choose(nil) // help needs no game
	if t != nil && len(r.mail.Shown) > 0 {
		r.answer.named = t
	}
	if topic == "" {
		if t != nil && t.open() {
			r.answer.page = append(r.answer.page, r.gameHelp(t.rules)...)
		} else {
			r.answer.page = append(r.answer.page, r.introduction()...)
		}
		r.answer.page = append(r.answer.page, r.reference(r.config.IsAdmin(r.from.Address) || r.from.Organiser)...)
		return nil
	}
	if rules := catalogue.Find(topic); rules != nil {
		r.answer.page = append(r.answer.page, r.gameHelp(rules)...)
		return nil
	}
	if items := r.helpOn(topic, t); len(items) > 0 {
		r.answer.page.AddItems(templates.Terms, items)
		return nil
	}
	return r.refuse("no-help", quoted(o.rest()))
}

// helpOn lists the commands, a game's own among them, that begin with some words.
func (r *request) helpOn(topic string, t *table) (items []templates.Item) {
	begins := func(usage string) bool { return strings.HasPrefix(usage+" ", topic+" ") }
	for _, c := range r.commands.all {
		if begins(c.name) || slices.Contains(c.also, topic) || slices.Contains(strings.Fields(c.name)[1:], topic) {
			items = append(items, templates.Item{Label: c.synopsis(), Text: r.say(c.helpKey())})
		}
	}
	if t != nil {
		for _, c := range t.rules.Commands {
			if begins(c.Usage) || topic == "move" {
				items = append(items, templates.Item{Label: c.Usage, Text: c.Help})
			}
		}
	}
	if topic == "options" || topic == "new" {
		items = append(items, r.optionHelp()...)
	}
	return items
}

func (h *Host) optionHelp() (items []templates.Item) {
	for _, option := range serverOptions {
		items = append(items, templates.Item{Label: option.Name + "=", Text: h.say("option." + strings.ReplaceAll(option.Name, "_", "-"))})
	}
	return items
}

func (h *Host) reference(privileged bool) (page templates.Page) {
	page.Add(templates.Paragraph, h.say("how-to-write"))
	group := ""
	for _, c := range h.commands.all {
		if slices.Contains(privilegedGroups, c.group) && !privileged {
			continue
		}
		if c.group != group {
			group = c.group
			page.Add(templates.Heading, h.say("group."+group))
			page = append(page, templates.Block{Kind: templates.Terms})
		}
		list := &page[len(page)-1]
		list.Items = append(list.Items, templates.Item{Label: c.synopsis(), Text: h.say(c.helpKey())})
	}
	return page
}

func (h *Host) gameHelp(rules *games.Game) (page templates.Page) {
	page.Add(templates.Heading, rules.Title)
	page.Add(templates.Paragraph, rules.Primer+" "+h.say("rules-hint", rules.Name))
	var items []templates.Item
	for _, c := range rules.Commands {
		items = append(items, templates.Item{Label: c.Usage, Text: c.Help})
	}
	for _, option := range rules.Options {
		items = append(items, templates.Item{Label: option.Name + "=" + option.Default, Text: h.say("option-help", option.Help, option.Range())})
	}
	page.AddItems(templates.Terms, items)
	return page
}

func (r *request) rules(o order) error {
	rules, _ := namedGame(o.args)
	if len(o.args) == 0 {
		t, _ := r.choose(nil) // without a game, the catalogue is the answer
		if t == nil {
			return r.list(o)
		}
		rules = t.rules
	}
	if rules == nil {
		return r.unknownGame(o.args[0])
	}
	r.answer.subject = r.say("subject.rules", rules.Title)
	r.answer.page = append(r.answer.page, r.book.Rules(rules)...)
	return nil
}

func (r *request) myGames(order) error {
	r.answer.subject = r.say("subject.mine")
	tables := r.openTables(r.from)
	if len(tables) == 0 {
		r.tell(r.say("no-games"))
		return nil
	}
	for _, t := range tables {
		if t.owes(r.from) || slices.Contains(t.pending(t.seatOf(r.from)), invitation) {
			r.answer.show(t)
		} else {
			r.answer.list(t)
		}
	}
	r.answer.overview = true
	return nil
}

func (r *request) list(order) error {
	const mostSeats = 50
	r.answer.subject = r.say("subject.list")
	var all, open []templates.Item
	for _, rules := range catalogue.All() {
		all = append(all, templates.Item{Label: rules.Name, Text: r.say("catalogue-line", rules.Title, rules.Seats(), rules.Summary)})
	}
	for _, t := range append(r.seeks(), r.tablesOf(r.tx.Vacancies())...) {
		if len(open) < mostSeats && r.welcomeAt(t) {
			line := r.say("open-seat", r.title(t, &member{}), r.wordTerms(t))
			if t.Phase == store.Running {
				line = r.say("open-seat.substitute", r.title(t, &member{}), t.vacancy().Name())
			}
			open = append(open, templates.Item{Label: "#" + figure(t.Number), Text: r.names(t).Fill(line)})
		}
	}
	page := &r.answer.page
	page.Add(templates.Paragraph, r.say("catalogue", catalogue.All()[0].Name))
	page.AddItems(templates.List, all)
	page.Add(templates.Heading, r.say("open-seats"))
	if len(open) == 0 {
		page.Add(templates.Paragraph, r.say("open-seats.none"))
		return nil
	}
	page.Add(templates.Paragraph, r.say("open-seats.some", open[0].Label[1:]))
	page.AddItems(templates.List, open)
	return nil
}
