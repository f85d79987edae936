package host

import (
	"cmp"
	"slices"
	"strings"

	"turnpost/games"
	"turnpost/games/catalogue"
	"turnpost/internal/when"
	"turnpost/mail"
	"turnpost/store"
	"turnpost/templates"
)

const (
	// mostBoards is how many games one mail shows in full.
	mostBoards = 20
	// mostLines is how many more get a line each. Beyond that, the lines are attached.
	mostLines = 100
	// roomForBoards is the bytes of HTML that the games shown in full may take. With
	// the lists and the encoding, a mail stays under the 102 KB at which Gmail clips it.
	roomForBoards = 64_000
)

// composition is a draft in words.
type composition struct {
	page   templates.Page
	shown  []store.Shown
	starts []store.Start
	rules  []*games.Game // of the games that a reply could move in

	pictures []illustration
}

func (p *post) compose(d *draft, kind event) composition {
	var c composition
	sections := make([]*section, len(d.games))
	fresh := d.welcome
	for i, shown := range d.games {
		s := p.newSection(shown)
		sections[i], fresh = s, fresh || *s.told() == 0 && !s.listed
	}
	slices.SortStableFunc(sections, byUrgency)
	owed := keepIf(sections, (*section).owed)
	// A mail program shows a mail's first words beside its subject.
	if len(owed) > 0 && (kind == turnEvent || kind == reminderEvent) {
		c.page.Add(templates.Lead, owed[0].standing())
		owed[0].led = len(sections) == 1
	}
	c.page = append(c.page, d.page...)
	if len(owed) > 1 {
		c.page.Add(templates.Paragraph, p.say("several-turns", figure(len(owed)), figure(owed[0].Number)))
	}
	var listed []*section
	if len(owed) > 1 || d.overview || d.digest && len(sections) > 1 {
		listed = sections[:min(len(sections), mostBoards)]
		if d.overview {
			c.page.Add(templates.Paragraph, p.say("mine"))
		}
		c.page.AddItems(templates.List, lines(listed, (*section).line))
	}
	left := p.showInFull(&c, sections)
	p.listTheRest(&c, d, keepIf(left, func(s *section) bool { return !slices.Contains(listed, s) || s.sealDue() }))
	for _, s := range sections {
		c.starts = append(c.starts, s.starts()...)
		shown := store.Shown{Game: s.Number, Turn: s.Turn, Entries: s.Entries, Owed: s.owed()}
		if s.listed {
			shown.Entries = *s.told()
		}
		c.shown = append(c.shown, shown)
		if !slices.Contains(c.rules, s.rules) {
			c.rules = append(c.rules, s.rules)
		}
	}
	if len(sections) == 0 {
		c.rules = catalogue.All()
		// A reply to the answer to "help" does what a reply to the mail before would have.
		if d.answers != nil && d.answers.Proof != unproven {
			c.shown = keepIf(d.answers.Shown, func(s store.Shown) bool { return d.named == nil || s.Game == d.named.Number })
		}
	}
	for _, t := range d.carried {
		if !slices.ContainsFunc(c.shown, func(s store.Shown) bool { return s.Game == t.Number }) {
			c.shown = append(c.shown, store.Shown{Game: t.Number, Turn: t.Turn, Entries: t.Seats[t.seatOf(d.to)].Told, Owed: t.owes(d.to)})
		}
	}
	if len(d.ignored) > 0 {
		c.page.Add(templates.Small, p.say("ignored", p.and(each(d.ignored[:min(len(d.ignored), mostListed)], quoted))))
	}
	if fresh && !d.to.ZoneChosen && d.to.ID != 0 {
		c.page.Add(templates.Small, p.say("zone-hint", d.to.Handle, d.to.zone().String()))
	}
	return c
}

func lines(sections []*section, word func(*section) string) (items []templates.Item) {
	for _, s := range sections {
		items = append(items, templates.Item{Label: "#" + figure(s.Number), Text: word(s)})
	}
	return items
}

// showInFull words the most urgent games, for as long as there is room, and returns the others.
func (p *post) showInFull(c *composition, sections []*section) (left []*section) {
	several, room, boards := len(sections) > 1, roomForBoards, 0
	var primed []*games.Game
	for _, s := range sections {
		if s.listed || boards == mostBoards || room < 0 {
			left = append(left, s)
			continue
		}
		s.pictured = !s.reader.TextOnly && (!several || s.owed() || boards == 0)
		s.primed = slices.Contains(primed, s.rules)
		page := s.word(several)
		if several {
			room -= p.sizeInHTML(page, s)
		}
		if room < 0 && boards > 0 {
			left = append(left, s)
			continue
		}
		if s.primes() {
			primed = append(primed, s.rules)
		}
		c.include(s, page)
		s.draft.attachments = append(s.draft.attachments, s.files...)
		if s.begun() {
			*s.told() = s.Entries
		}
		boards++
	}
	return left
}

// sizeInHTML lays a game's page out, with links as long as they can be in a mail of several.
func (p *post) sizeInHTML(page templates.Page, s *section) int {
	token := mail.NewToken()
	letter := mail.Letter{From: mail.SubAddress(p.config.Address, token), Subject: p.topic(s.draft) + p.say("occasion.last-notice")}
	answer := p.answering(letter, token, composition{})
	answer.Several, answer.Brief = true, true
	answer.Obeyed = func(string) bool { return false }
	whole, err := p.book.HTML(page, answer)
	p.tx.Fail(err)
	frame, _ := p.book.HTML(nil, answer) // it fails as the whole does
	return len(whole) - len(frame)
}

// listTheRest gives a line to each game that the mail has no room for.
func (p *post) listTheRest(c *composition, d *draft, rest []*section) {
	if len(rest) == 0 {
		return
	}
	items := lines(rest, (*section).brief)
	c.page.Add(templates.Heading, p.say("more-games"))
	c.page.AddItems(templates.List, items[:min(len(items), mostLines)])
	if len(items) > mostLines {
		const file = "more-games.txt"
		c.page.Add(templates.Paragraph, p.say("more-games.attached", figure(len(items)-mostLines), file))
		d.attach(file, "text/plain", strings.Join(each(items[mostLines:], func(item templates.Item) string { return item.Label + ": " + item.Text + "\n" }), ""))
	}
}

// byUrgency puts results first, since a later game follows from them, then
// moves owed by their deadlines, then the rest.
func byUrgency(a, b *section) int {
	rank := func(s *section) int64 {
		switch {
		case s.Phase == store.Over && s.Series != 0:
			return 0
		case s.owed():
			return s.clock.deadline.Unix()
		}
		return when.Never.Unix() + when.Longest.Milliseconds()
	}
	return cmp.Compare(rank(a), rank(b))
}
