package host

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"turnpost/games"
	"turnpost/store"
	"turnpost/templates"
)

func (p *post) wordAct(act store.Act) string {
	names := games.Names(each(act.About, func(id int64) string {
		if id == 0 {
			return p.say("bot-name")
		}
		return p.member(id).Name
	}))
	if act.Said != "" {
		return names.Fill(act.Text) + ` "` + act.Said + `"`
	}
	return names.Fill(act.Text)
}

// logLine is one thing that happened, for an organiser.
type logLine struct {
	at   time.Time
	text string
}

func (p *post) actLine(act store.Act) logLine {
	return logLine{act.At, p.member(act.Member).Handle + ": " + p.wordAct(act)}
}

func (r *request) showLog(lines []logLine) {
	var items []templates.Item
	for _, line := range lines[max(len(lines)-longestHistory, 0):] {
		items = append(items, templates.Item{Label: line.at.In(r.from.zone()).Format(r.say("layout.time")), Text: line.text})
	}
	r.answer.page.AddItems(templates.List, items)
}

// eventLog lists the acts in an event or, with none named, those outside events.
func (r *request) eventLog(o order) (err error) {
	var e *competition
	id, name := int64(0), r.config.Name
	if len(o.args) > 0 {
		if e, err = r.namedEvent(o.args[0]); err != nil {
			return err
		}
		id, name = e.ID, e.Name
	}
	if !r.runs(e) {
		return r.refuse("event.not-yours", name)
	}
	var lines []logLine
	for _, act := range r.tx.ActsInEvent(id) {
		line := r.actLine(act)
		if act.Game != 0 {
			line.text = r.say("in-game", figure(act.Game), line.text)
		}
		lines = append(lines, line)
	}
	r.tell(r.say("log.event", name, r.from.zone().String()))
	r.showLog(lines)
	return nil
}

// gameLog gives a game's story with its times. An organiser may be a rival, so
// they read only what a spectator could: no hand, sealed order, condition or chat.
func (r *request) gameLog(o order) error {
	t, err := r.overseen(o.args[0])
	if err != nil {
		return err
	}
	acts := r.tx.ActsInGame(t.Number)
	var lines []logLine
	for _, entry := range r.entriesAfter(t, 0) {
		isAct := func(act store.Act) bool { return act.At.Equal(entry.At) && act.Text == entry.Notes[0].Text }
		if text := r.logEntry(t, entry); text != "" && (len(entry.Notes) != 1 || !slices.ContainsFunc(acts, isAct)) {
			lines = append(lines, logLine{entry.At, r.names(t).Fill(text)})
		}
	}
	for _, act := range acts {
		lines = append(lines, r.actLine(act))
	}
	slices.SortStableFunc(lines, func(a, b logLine) int { return a.at.Compare(b.at) })
	r.answer.tell(t, r.say("log.game", figure(t.Number), r.title(t, &member{}), r.from.zone().String()))
	r.showLog(lines)
	r.tell(r.names(t).Fill(r.wordClocks(t)))
	return nil
}

func (p *post) logEntry(t *table, entry store.Entry) string {
	story := strings.Join(p.tale(t, entry, nil), " ")
	switch {
	case entry.Kind == store.Opening:
		return cmp.Or(story, p.say("log.begun"))
	case entry.Kind != store.Move:
		return story
	case entry.Secret && t.Phase != store.Over:
		return p.say("record.sealed", entry.Seat.Name()) + " " + story
	case entry.Undone:
		story = p.say("log.undone")
	}
	return p.say("history.move", entry.Seat.Name(), entry.Move, story)
}

func (r *request) wordClocks(t *table) string {
	switch {
	case t.Phase == store.Over:
		return r.wordResult(t, games.Spectator)
	case t.Status.Disputed:
		return r.say("disputed")
	case r.paused(t):
		return r.say("organiser.paused", figure(t.Number))
	}
	return strings.Join(each(t.Status.Waiting, func(seat games.Seat) string {
		if t.Seats[seat].Bot != "" {
			return r.say("waiting-for", seat.Name())
		}
		if c := r.clock(t, seat); c.allowed > 0 && !c.stopped() {
			return r.say("log.deadline", seat.Name(), r.timeFor(r.from, c.deadline))
		}
		return r.say("log.no-deadline", seat.Name())
	}), " ")
}

// claim passes a player's complaint about a game to whoever can rule on it.
func (r *request) claim(o order) error {
	t, _, err := r.act(nil)
	switch {
	case err != nil:
		return err
	case !t.begun():
		return r.notRunning(t)
	case len([]rune(o.rest())) > longestChat:
		return r.refuse("chat-too-long", figure(longestChat))
	}
	judges := r.judges(t)
	if len(judges) == 0 {
		return r.refuse("claim.nobody")
	}
	r.logInGame(t, r.say("act.claimed"), o.rest())
	for _, judge := range judges {
		if !judge.blocks(r.from) {
			d := r.draft(judge)
			d.subject = r.say("subject.claim", figure(t.Number))
			d.page.Add(templates.Paragraph, r.say("claim.made", r.from.Name, figure(t.Number), o.rest()))
		}
	}
	r.answer.tell(t, r.say("claim.sent", figure(t.Number)))
	return nil
}

// judges is a game's organiser, or the admins if it has none who is free to judge it.
func (r *request) judges(t *table) (judges []*member) {
	if e := r.competition(t.Event); e != nil {
		m := r.member(e.Organiser)
		if (m.Organiser || r.config.IsAdmin(m.Address)) && m.Standing == store.Active && !t.seated(m) && !m.blocks(r.from) {
			return []*member{m}
		}
	}
	for _, address := range r.config.Admins {
		judges = append(judges, r.addressee(address))
	}
	return judges
}

func (r *request) answerClaim(t *table, words []string) error {
	text := strings.Join(words, " ")
	if len([]rune(text)) > longestChat {
		return r.refuse("chat-too-long", figure(longestChat))
	}
	r.logInGame(t, r.say("act.answered"), text)
	for _, m := range r.people(t) {
		if m != r.from && (!m.blocks(r.from) || r.isAdmin()) {
			d := r.draft(m)
			d.tell(t, r.say("claim.answer", r.from.Name, figure(t.Number), text))
			d.carry(t)
		}
	}
	r.answer.tell(t, r.say("claim.answered", figure(t.Number)))
	return nil
}

// referDispute tells an event's organiser of a dispute, as the admins have been told.
func (p *post) referDispute(t *table) {
	if e := p.competition(t.Event); e != nil && !p.config.IsAdmin(p.member(e.Organiser).Address) {
		p.inform(e, p.member(e.Organiser), p.say("alert.dispute", figure(t.Number)))
	}
}
