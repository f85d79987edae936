package host

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"net/url"
	"slices"
	"strings"

	"turnpost/games"
	"turnpost/games/catalogue"
	"turnpost/internal/when"
	"turnpost/mail"
	"turnpost/store"
	"turnpost/templates"
)

// mostBoards is how many games one mail shows in full. The others get a line each.
const mostBoards = 20

// composition is a draft in words.
type composition struct {
	page   templates.Page
	shown  []store.Shown
	starts []store.Start
	rules  []*games.Game // of the games that a reply could move in

	pictures []illustration
}

// dispatch words a draft and puts it in the outbox.
func (p *post) dispatch(d *draft) error {
	atConsole := p.console != nil && p.console.address == d.to.Address
	if atConsole && d.answers == nil {
		d.answers = &incoming{Proof: bySender}
	}
	if !d.trim() {
		return nil
	}
	kind := d.event()
	row, subject, thread := p.envelope(d, kind), p.subject(d), d.thread()
	c := p.compose(d)
	if atConsole {
		p.print(d, c)
		return nil
	}

	token, ours := mail.NewToken(), p.config.Address
	if !d.farewell {
		c.page.Add(templates.Small, p.say("footer", mail.Code(token)))
	}
	letter := mail.Letter{
		From: ours, FromName: p.config.Name, To: d.to.Address, ToName: d.to.Name,
		Subject: subject, ID: mail.MessageID(token, ours), Date: p.now.In(d.to.zone()), Event: string(kind),
		Text: c.page.Text(p.obeyed(c.rules)), Attachments: d.attachments,
	}
	if p.config.SubAddress {
		letter.ReplyTo = mail.SubAddress(ours, token)
	}
	if thread != nil {
		letter.Game, letter.InReplyTo = thread.Number, p.threadRoot(thread, d.to)
		letter.References = []string{letter.InReplyTo}
	}
	if letter.Answer = d.answers != nil; letter.Answer && d.answers.ID != "" {
		letter.InReplyTo, letter.References = d.answers.ID, append(letter.References, d.answers.ID)
	}
	if !letter.Answer || d.answers.Proof == unproven {
		letter.Unsubscribe = "mailto:" + ours + "?subject=" + url.PathEscape("stop "+mail.Code(token))
	}
	if !d.to.TextOnly {
		var err error
		if letter.HTML, err = p.book.HTML(c.page, p.answering(letter, token, c)); err != nil {
			return err
		}
	}
	if !d.farewell {
		row.Token = token
		p.tx.AddToken(store.Token{Token: token, Address: d.to.Address, Issued: p.now, Held: d.asks, Shown: c.shown, Echo: letter.Fingerprint()})
	}
	row.Starts = c.starts
	for _, s := range d.games {
		p.tx.DropReceipts(row.Address, s.Number) // this mail overtakes them
	}
	return p.enqueue(row, queued{letter, c.pictures})
}

// threadRoot is a Message-ID that no mail has, to which all of a reader's mails about a game refer.
func (p *post) threadRoot(t *table, reader *member) string {
	_, domain, _ := strings.Cut(p.config.Address, "@")
	sum := sha256.Sum256([]byte(t.Proof.Secrets[0].Commitment + figure(reader.ID)))
	return fmt.Sprintf("game.%d.%x@%s", t.Number, sum[:6], domain)
}

// thread returns the game in whose thread a mail belongs, or nil if it is about none or several.
func (d *draft) thread() *table {
	open := keepIf(d.games, func(s *showing) bool { return s.open() })
	switch {
	case len(open) == 1:
		return open[0].table
	case len(open) == 0 && len(d.games) > 0 && (len(d.games) == 1 || d.games[0].Series != 0 && d.games[0].Series == d.games[len(d.games)-1].Series):
		return d.games[len(d.games)-1].table
	case len(d.games) == 0:
		return d.named
	}
	return nil
}

func (p *post) subject(d *draft) string {
	if t := d.thread(); t != nil {
		return "[#" + figure(t.Number) + "] " + p.title(t, d.to)
	}
	subject := d.subject
	switch owed := len(keepIf(d.games, (*showing).owed)); {
	case subject != "":
	case owed > 0:
		subject = p.say("subject.turns", figure(owed), figure(len(d.games)))
	case len(d.games) > 0:
		subject = p.say("subject.games", figure(len(d.games)))
	case d.asks != 0:
		subject = p.say("subject.confirm")
	default:
		subject = p.say("subject.answer")
	}
	return "[" + p.config.Name + "] " + subject
}

func (p *post) compose(d *draft) composition {
	c := composition{page: slices.Clone(d.page)}
	sections := make([]*section, len(d.games))
	for i, s := range d.games {
		sections[i] = p.newSection(s)
	}
	slices.SortStableFunc(sections, byUrgency)
	if owed := keepIf(sections, (*section).owed); len(owed) > 1 {
		c.page.Add(templates.Lead, p.say("several-turns", figure(len(owed)), figure(owed[0].Number)))
	}
	var brief []templates.Item
	fresh := d.welcome
	for i, s := range sections {
		fresh = fresh || *s.told() == 0
		if i >= mostBoards {
			brief = append(brief, s.brief())
		} else {
			s.pictured = !d.to.TextOnly && len(c.pictures) < mostPictures
			c.include(s, s.word(len(sections) > 1))
		}
		c.starts = append(c.starts, s.starts()...)
		c.shown = append(c.shown, store.Shown{Game: s.Number, Turn: s.Turn, Entries: s.Entries, Owed: s.owed()})
		if !slices.Contains(c.rules, s.rules) {
			c.rules = append(c.rules, s.rules)
		}
	}
	if len(brief) > 0 {
		c.page.Add(templates.Heading, p.say("more-games"))
		c.page.AddItems(templates.List, brief)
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
