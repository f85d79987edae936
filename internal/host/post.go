package host

import (
	"time"

	"turnpost/games"
	"turnpost/store"
	"turnpost/templates"
)

// post is one piece of work, such as a mail or a tick of the clocks, with all
// that it has loaded and the mail that it will send. Each member and game is
// loaded once and saved at the end, and each person gets at most one mail.
type post struct {
	*Host
	tx  *store.Tx
	now time.Time

	members map[int64]*member
	tables  map[int64]*table
	events  map[int64]*competition
	drafts  []*draft
	draftTo map[string]*draft

	// console takes the mail of one member who is at the command line.
	console *console
	// public keeps addresses out of reports.
	public bool
}

func (h *Host) newPost(tx *store.Tx) *post {
	return &post{
		Host: h, tx: tx, now: h.Now().Truncate(time.Millisecond),
		members: map[int64]*member{}, tables: map[int64]*table{}, events: map[int64]*competition{}, draftTo: map[string]*draft{},
	}
}

// do runs the work, then posts its mail and saves what it changed.
func (p *post) do(work func(*post) error) error {
	if err := work(p); err != nil {
		return err
	}
	for _, d := range p.drafts {
		if err := p.dispatch(d); err != nil {
			return err
		}
	}
	for _, t := range p.tables {
		p.saveTable(t)
	}
	for _, m := range p.members {
		p.saveMember(m)
	}
	return nil
}

// refuse words a player's mistake.
func (p *post) refuse(key string, blanks ...string) error {
	return games.Refusal(p.say(key, blanks...))
}

// alertAdmins tells the admins that something needs them, at most once a day for each topic.
func (p *post) alertAdmins(topic, text string) {
	if !p.tx.Alert(topic, p.now, p.now.Add(-24*time.Hour)) {
		return
	}
	for _, address := range p.config.Admins {
		d := p.draft(p.addressee(address))
		d.subject, d.alert = p.say("subject.alert"), true
		d.page.Add(templates.Paragraph, text)
	}
}
