package ruling

import (
	"turnpost/internal/club"
	"turnpost/internal/event"
	"turnpost/internal/play"
	"turnpost/internal/say"
	"turnpost/store"
)

// Claim passes a player's complaint about a game to whoever can rule on it.
func Claim(a *club.Actor, events *event.Events, t *play.Table, text string) error {
	if _, err := t.SeatFor(a); err != nil {
		return err
	}
	if !t.Begun() {
		return t.NotRunning()
	}
	if err := club.CheckMessage(text); err != nil {
		return err
	}
	judges := judges(a, events.Event(t.Event), t)
	if len(judges) == 0 {
		return say.Refuse("claim.nobody")
	}
	log(a, t, say.It("act.claimed"), text)
	for _, judge := range judges {
		if !judge.Blocks(a.Member) {
			d := a.Club.News.To(judge)
			d.Subject = say.It("subject.claim", t)
			d.Tell(say.It("claim.made", a.Member, t, say.Text(text)))
		}
	}
	a.Draft().TellOf(t.Number, say.It("claim.sent", t))
	return nil
}

// judges is a game's organiser, or the admins if it has none who is free to judge it.
func judges(claimant *club.Actor, e *event.Event, t *play.Table) []*club.Member {
	c := claimant.Club
	if e != nil {
		if m := e.Runner(); c.RoleOf(m) >= club.Organiser && m.Standing == store.Active && !t.Seated(m) && !m.Blocks(claimant.Member) {
			return []*club.Member{m}
		}
	}
	return c.Admins()
}

// AnswerClaim sends the actor's words to the game's players.
func (b Bench) AnswerClaim(text string) error {
	t, a := b.Table, b.actor
	if err := club.CheckMessage(text); err != nil {
		return err
	}
	log(a, t, say.It("act.answered"), text)
	for _, m := range t.People() {
		if m != a.Member && a.Reaches(m) {
			d := a.Club.News.To(m)
			d.TellOf(t.Number, say.It("claim.answer", a.Member, t, say.Text(text)))
			d.Carry(t.Number)
		}
	}
	a.Draft().TellOf(t.Number, say.It("claim.answered", t))
	return nil
}
