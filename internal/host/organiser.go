package host

import (
	"slices"
	"strings"
	"time"

	"turnpost/games"
	"turnpost/internal/when"
	"turnpost/store"
	"turnpost/templates"
)

// overseen finds a game on which the sender may use the organiser's tools.
func (r *request) overseen(word string) (*table, error) {
	if !r.isAdmin() && !r.from.Organiser {
		return nil, r.refuse("event.organisers-only")
	}
	t := r.table(gameNumber(word))
	switch {
	case t == nil:
		return nil, r.refuse("no-such-game", figure(gameNumber(word)))
	case !r.runs(r.competition(t.Event)):
		return nil, r.refuse("organiser.not-yours", figure(t.Number))
	case !t.begun():
		return nil, r.notRunning(t)
	}
	return t, nil
}

// onGame makes a command of an organiser's act on the game whose number comes first.
func onGame(act func(*request, *table, []string) error) func(*request, order) error {
	return func(r *request, o order) error {
		t, err := r.overseen(o.args[0])
		if err == nil {
			err = r.inEarnest()
		}
		if err != nil {
			return err
		}
		return act(r, t, o.args[1:])
	}
}

func onRunningGame(act func(*request, *table, []string) error) func(*request, order) error {
	return onGame(func(r *request, t *table, args []string) error {
		if t.Phase != store.Running {
			return r.notRunning(t)
		}
		return act(r, t, args)
	})
}

// logInGame records an act, whose text names players by their seats.
func (r *request) logInGame(t *table, text, said string) store.Act {
	act := store.Act{Event: t.Event, Game: t.Number, At: r.now, Member: r.from.ID, Text: text, Said: said}
	for _, s := range t.Seats {
		act.About = append(act.About, s.Member)
	}
	r.tx.AddAct(act)
	return act
}

// decree logs an act on a game, tells the sender that it is done, and returns its text for the players.
func (r *request) decree(t *table, text string) string {
	r.answer.tell(t, r.say("in-game", figure(t.Number), r.wordAct(r.logInGame(t, text, ""))))
	return text
}

// seatCalled finds the seat of the player that a word names.
func (r *request) seatCalled(t *table, word string) (games.Seat, error) {
	handles := r.handles(t)
	if seat, found := handles.Find(word); found {
		return seat, nil
	}
	if m, err := r.person(word); err == nil && t.seated(m) {
		return t.seatOf(m), nil
	}
	return games.Nobody, r.refuse("organiser.not-playing", quoted(word), figure(t.Number), r.and(handles))
}

func (p *post) paused(t *table) bool {
	return slices.ContainsFunc(p.tx.Pauses(0, t.Number, p.now), func(pause store.Pause) bool { return pause.Reason == store.Ordered })
}

func (r *request) pause(t *table, _ []string) error {
	if r.paused(t) {
		return r.refuse("organiser.paused", figure(t.Number))
	}
	r.tx.AddPause(store.Pause{Game: t.Number, Reason: store.Ordered, Since: r.now, Until: when.Never})
	r.announce(t, r.decree(t, r.say("act.paused")))
	return nil
}

func (r *request) resumeClocks(t *table, _ []string) error {
	if !r.tx.EndPauses(0, t.Number, store.Ordered, r.now) {
		return r.refuse("organiser.not-paused", figure(t.Number))
	}
	r.rouse(t)
	r.announce(t, r.decree(t, r.say("act.resumed")))
	return nil
}

func (r *request) extend(t *table, args []string) error {
	seat, err := r.seatCalled(t, args[0])
	if err != nil {
		return err
	}
	typed := strings.TrimPrefix(games.Fold(strings.Join(args[1:], " ")), "by ")
	extra, ok := when.Duration(typed)
	s := &t.Seats[seat]
	switch {
	case !ok || extra < time.Second || s.Extension+extra > when.Longest:
		return r.refuse("organiser.bad-time", quoted(typed), r.length(when.Longest))
	case s.Bot != "" || t.Terms.Deadline == 0 && t.Terms.Bank == 0:
		return r.refuse("organiser.no-clock", args[0], figure(t.Number))
	case s.Warned && s.Noticed.IsZero():
		// It would arrive untrue, and be taken for the next notice too.
		return r.refuse("organiser.notice-waits", args[0], figure(t.Number))
	}
	if t.Status.Waits(seat) {
		// The time is of no use unless it runs from the deadline that the player was given, or from now if that has passed.
		c, from := r.clock(t, seat), r.now
		if c.deadline.After(from) && !c.stopped() {
			from = c.deadline
		}
		s.Extension += max(c.Between(c.start, from)-c.allowed, 0)
	}
	if s.Extension += extra; t.Status.Waits(seat) {
		// The last notice will come again, and the reminders that now lie ahead.
		s.Warned, s.Noticed = false, time.Time{}
		s.Reminders = len(keepIf(r.reminders(r.clock(t, seat)), func(at time.Time) bool { return !at.After(r.now) }))
		r.rouse(t)
	}
	r.announce(t, r.decree(t, r.say("act.extended", seat.Name(), r.length(extra))))
	return nil
}

// outsideEvents refuses to change the players of one game of an event, and names the command that changes them in all.
func (r *request) outsideEvents(t *table, verb string) error {
	if e := r.competition(t.Event); e != nil {
		return r.refuse("organiser.event-game", figure(t.Number), e.Name, verb)
	}
	return nil
}

func (r *request) removeFromGame(t *table, args []string) error {
	if err := r.outsideEvents(t, "remove"); err != nil {
		return err
	}
	seat, err := r.seatCalled(t, args[0])
	switch {
	case err != nil:
		return err
	case !t.plays(seat):
		return r.refuse("organiser.out", args[0], figure(t.Number))
	}
	return r.forfeit(t, seat, r.decree(t, r.say("act.unseated", seat.Name())))
}

func (r *request) replaceInGame(t *table, args []string) error {
	if err := r.outsideEvents(t, "replace"); err != nil {
		return err
	}
	seat, err := r.seatCalled(t, args[0])
	if err != nil {
		return err
	}
	heir, err := r.person(args[len(args)-1])
	switch {
	case err != nil:
		return err
	case !t.plays(seat):
		return r.refuse("organiser.out", args[0], figure(t.Number))
	case t.seated(heir):
		return r.refuse("organiser.seated", heir.Name, figure(t.Number))
	}
	if err := r.recruit(heir); err != nil {
		return err
	}
	r.decree(t, r.say("act.reseated", seat.Name()))
	for _, game := range keepIf(r.series(t), (*table).open) {
		r.substitute(game, seat, heir)
	}
	return nil
}

// readdressMember moves a member to another address. Whoever reads that can
// play as them, so an organiser may do it only for an entrant whose mail bounces.
func (r *request) readdressMember(o order) error {
	if !r.isAdmin() && !r.from.Organiser {
		return r.refuse("event.organisers-only")
	}
	m, err := r.whoIs(o.args[0])
	if err != nil {
		return err
	}
	target, err := r.whoIs(o.args[1])
	switch {
	case err != nil:
		return err
	case m.ID == 0:
		return r.refuse("unknown-handle", quoted(o.args[0]))
	case !r.isAdmin() && (!r.looksAfter(m) || m.Standing != store.Dead || m.Organiser || r.config.IsAdmin(m.Address) || r.config.IsAdmin(target.Address)):
		return r.refuse("organiser.not-bounced", m.Handle)
	case target.ID != 0 || m == r.from:
		return r.refuse("organiser.address-taken", target.Address)
	}
	if err := r.inEarnest(); err != nil {
		return err
	}
	told := r.logAct(nil, r.say("act.readdressed", firstNamed), m) + " " + r.say("organiser.new-address", target.Address)
	if m.Standing == store.Active {
		old := r.draft(&member{Member: store.Member{Address: m.Address, Standing: store.Active}})
		old.subject, old.farewell = r.say("subject.membership"), true
		old.page.Add(templates.Paragraph, told)
	}
	if !r.isAdmin() {
		// The member cannot be told at the old address, so somebody else must know.
		r.alertAdmins("readdressed "+figure(m.ID), r.say("organiser.readdressed", r.from.Name, m.Name, m.Handle, target.Address))
	}
	r.readdress(m, target.Address)
	r.tellBoth(m, told)
	return nil
}

// looksAfter reports whether a member is in an unfinished event of the sender's.
func (r *request) looksAfter(m *member) bool {
	return slices.ContainsFunc(r.tx.EventsOf(m.ID), func(e store.Event) bool {
		return e.Organiser == r.from.ID && (e.Phase == store.Planned || e.Phase == store.Running)
	})
}
