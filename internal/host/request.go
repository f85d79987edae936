package host

import (
	"errors"
	"slices"
	"strings"
	"time"

	"turnpost/games"
	"turnpost/mail"
	"turnpost/store"
	"turnpost/templates"
)

// mostCostly is how many commands with long answers one mail may hold.
const mostCostly = 30

// proof is what shows that a mail came from its sender.
type proof string

const (
	unproven proof = ""
	byToken  proof = "token"  // it answers a mail of ours, and may act only in the games shown there
	bySender proof = "sender" // a signature, our provider, a confirmation or the operator vouches for it
)

// incoming is a person's mail, reduced to what we act on. Held mail is stored in this form.
type incoming struct {
	From        string            `json:"from"`
	FromName    string            `json:"from_name,omitempty"`
	ID          string            `json:"id,omitempty"`
	Subject     string            `json:"subject,omitempty"`
	Lines       []string          `json:"lines,omitempty"`
	Unsure      []string          `json:"unsure,omitempty"`
	Ends        []lineEnd         `json:"ends,omitempty"`
	Under       []int64           `json:"under,omitempty"` // by line, the game below whose quoted heading it stands
	Attachments []mail.Attachment `json:"attachments,omitempty"`
	Unreadable  string            `json:"unreadable,omitempty"` // why it could not be read
	Date        time.Time         `json:"date,omitzero"`
	Received    time.Time         `json:"received"`
	// Written, if set, is the latest that the mail can have been written.
	Written time.Time `json:"written,omitzero"`

	Proof proof         `json:"proof,omitempty"`
	Shown []store.Shown `json:"shown,omitempty"`
	// Confirms is the held mail that the mail answered asks about.
	Confirms  int64 `json:"confirms,omitempty"`
	Confirmed bool  `json:"confirmed,omitempty"`
	// Among, in a held mail, is the games that it could mean when it came.
	Among []int64 `json:"among,omitempty"`
	// Outdated marks an answer to a mail that we no longer know, whose moves fit no turn.
	Outdated bool `json:"outdated,omitempty"`
	// Stray marks an answer to a mail that we sent to somebody else.
	Stray bool `json:"stray,omitempty"`
	// Original is the mail that a stray one answers, while its token is good.
	Original *original `json:"original,omitempty"`
	// Via is the unknown address from which a held mail came, in its member's name.
	Via string `json:"via,omitempty"`
}

// request is one mail's commands being carried out.
type request struct {
	*post
	mail   *incoming
	from   *member
	answer *draft

	current *table // the game that commands are about, once that is known
	about   *table // the game of the command in hand
	// lost is set when a refusal leaves it unknown which game is meant.
	lost    bool
	stopped []*table // by a refusal
	// turns holds, by game, the turn to which this mail's moves apply.
	turns map[int64]int
	// entered are the games that this mail has started, joined or moved in.
	entered []*table

	inHand    order
	toConfirm []order
	doubts    []string // why some of those are asked about
	skipped   []string
	// costly counts the long answers given, and unanswered those left out for the limit.
	costly, unanswered int
}

// These end a command without refusing it.
var (
	errSkipped     = errors.New("an earlier command was refused")
	errUnconfirmed = errors.New("the command needs confirming")
)

func (p *post) newRequest(in *incoming, from *member) *request {
	r := &request{post: p, mail: in, from: from, turns: map[int64]int{}}
	for _, shown := range in.Shown {
		r.turns[shown.Game] = shown.Turn
	}
	return r
}

// carryOut runs the mail's commands and drafts the answer.
func (r *request) carryOut() error {
	found := r.read()
	if r.idle(found) {
		return nil
	}
	orders := found.orders
	r.answer = r.answerTo(r.from, r.mail)
	if r.mail.Unreadable != "" {
		r.answer.ignored = append(append(r.answer.ignored, found.prose...), found.unsure...)
		r.answer.refuse(r.say("unreadable", r.mail.Unreadable))
		return nil
	}
	r.nameAttempts(found)
	if len(orders) == 0 {
		r.weighDoubts(found)
		r.noCommand()
		return r.askToConfirm()
	}
	if r.from.Standing == store.Stopped {
		r.from.Standing = store.Active
	}
	for len(orders) > 0 {
		var o order
		o, orders = r.merge(orders)
		if err := r.obey(o); err != nil {
			return err
		}
	}
	r.weighDoubts(found)
	if r.unanswered > 0 {
		r.answer.refuse(r.say("too-many-questions", figure(mostCostly)))
	}
	if r.mail.Stray && r.answer.refused {
		r.tell(r.say("stray"))
	}
	if len(r.answer.page)+len(r.answer.games) == 0 && r.current != nil && len(r.toConfirm) == 0 {
		r.answer.show(r.current) // "game 12" was all there was
	}
	if len(r.skipped) > 0 {
		r.tell(r.say("skipped", r.and(r.skipped[:min(len(r.skipped), mostListed)])))
	}
	return r.askToConfirm()
}

// merge takes the next order, with the moves after it that its game plays as one.
func (r *request) merge(orders []order) (order, []order) {
	o, orders := orders[0], orders[1:]
	for o.isMove() && len(orders) > 0 && orders[0].isMove() {
		t, err := r.choose(r.awaiting(o))
		if err != nil || t.rules.Merge == nil {
			break
		}
		merged, ok := t.rules.Merge(o.text, orders[0].text)
		if !ok {
			break
		}
		o.text, orders = merged, orders[1:]
	}
	return o, orders
}

// obey runs one command. It returns only our own errors.
func (r *request) obey(o order) (err error) {
	r.about, r.inHand = nil, o
	switch {
	case o.meant != "":
		r.about, _ = r.choose(nil) // if the game is unknown, the refusal stops them all
		r.lost = r.lost || r.about == nil
		err = games.Refusal(r.wordNearMiss(o))
	case o.isMove():
		err = r.move(o)
	case o.command.costly && r.costly == mostCostly:
		r.unanswered++
	default:
		if err = o.command.run(r, o); o.command.costly {
			r.costly++
		}
	}
	var refusal games.Refusal
	switch {
	case errors.Is(err, errSkipped):
		r.skipped = append(r.skipped, quoted(o.text))
	case errors.Is(err, errUnconfirmed):
		r.holdBack(o)
	case errors.As(err, &refusal):
		r.refused(string(refusal))
	default:
		return err
	}
	return nil
}

func (h *Host) wordNearMiss(o order) string {
	return h.say("near-miss", quoted(strings.Trim(o.text, `"`)), quoted(o.meant))
}

// refused says why, shows the game as it stands, and stops the rest for that game.
func (r *request) refused(why string) {
	if t := r.about; t != nil {
		why = r.names(t).Fill(why)
		if len(r.mail.Shown) > 1 || len(r.stopped)+len(r.entered) > 0 && !slices.Contains(r.entered, t) {
			why = r.say("in-game", figure(t.Number), why)
		}
		r.stopped = append(r.stopped, t)
		if r.mayLook(t) {
			r.answer.show(t)
		}
	}
	if r.inHand.meant != "" || r.inHand.isMove() && r.about != nil && !(&parser{games: []*games.Game{r.about.rules}}).certain(r.inHand) {
		r.answer.flag(why)
	} else {
		r.answer.refuse(why)
	}
}

// noCommand answers a mail in which nothing was a command.
func (r *request) noCommand() {
	r.answer.idle = true
	t, _ := r.choose(nil) // without a game there is only the introduction to give
	switch {
	case r.answer.flagged+len(r.toConfirm) > 0:
		if t != nil && t.owes(r.from) {
			r.answer.show(t)
		}
	case t == nil || !t.open():
		r.tell(r.say("no-command"))
		r.answer.page = append(r.answer.page, r.introduction()...)
	case t.owes(r.from):
		r.answer.refuse(r.say("no-move"))
		r.answer.show(t)
	default:
		r.tell(r.say("no-command-in-game"))
		r.answer.show(t)
	}
}

// tell adds a paragraph to the answer.
func (r *request) tell(text string) { r.answer.page.Add(templates.Paragraph, text) }
