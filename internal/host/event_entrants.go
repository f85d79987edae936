package host

import (
	"cmp"
	"slices"
	"strings"

	"turnpost/games"
	"turnpost/store"
	"turnpost/templates"
)

const mostEntrants = 2000

// recruit makes members of some people, on an organiser's word, or refuses and enrols none.
func (r *request) recruit(people ...*member) error {
	allowance := r.from.Invitations
	for _, m := range people {
		asked := *m
		if m.Standing == store.Dead {
			asked.Standing = store.Active // they are named at the start, to be given a new address
		}
		if m.Standing == store.Stranger && !r.isAdmin() {
			return r.refuse("guest-unavailable", m.Handle) // they have had their one invitation
		}
		if err := r.mayInvite(&asked, &allowance); err != nil {
			return err
		}
	}
	r.from.Invitations = allowance
	for _, m := range people {
		r.welcomeIfNew(m)
	}
	return nil
}

// welcomeIfNew makes a member of somebody who has not written to us, and reports whether they were new.
func (p *post) welcomeIfNew(m *member) bool {
	if m.known() {
		return false
	}
	p.enrol(m, store.Active)
	m.Standing = store.Active
	d := p.draft(m)
	d.subject, d.welcome = p.say("subject.welcome"), true
	d.page.Add(templates.Lead, p.say("roster.welcome", p.config.Name))
	return true
}

// candidate is somebody to be added to an event.
type candidate struct {
	*member
	place store.EntrantDetails
}

// candidatesFor reads "PLAYER... division=N team=NAME". Without players, they are those of an attached roster.
func (r *request) candidatesFor(e *competition, args []string) ([]candidate, error) {
	// A team's name runs on as a game's free text does.
	words, settings := splitSettings(&games.Game{Options: []games.Option{{Name: "team"}}}, args)
	given := games.Setup{Settings: settings}
	for _, setting := range settings {
		if setting.Name != "division" && setting.Name != "team" {
			return nil, r.refuse("event.add-option", quoted(setting.String()))
		}
	}
	place, err := r.placing(e, given.Text("division"), given.Text("team"))
	if err != nil {
		return nil, err
	}
	if len(words) == 0 {
		return r.candidatesInRoster(e, place)
	}
	var found []candidate
	for _, word := range words {
		people, err := r.peopleCalled(word)
		if err != nil {
			return nil, err
		}
		for _, m := range people {
			if !slices.ContainsFunc(found, func(c candidate) bool { return c.Address == m.Address }) {
				found = append(found, candidate{m, place})
			}
		}
	}
	return found, nil
}

// peopleCalled is person, with "everyone" for all the members whom the sender could add by name.
func (r *request) peopleCalled(word string) (people []*member, err error) {
	m, err := r.person(word)
	if err == nil || !slices.Contains([]string{"everyone", "everybody", "all"}, games.Fold(word)) {
		return []*member{m}, err
	}
	for _, stored := range r.tx.Members() {
		if m := r.keep(stored, true); m != r.from && m.Standing != store.Stopped && !m.blocks(r.from) {
			people = append(people, m)
		}
	}
	return people, nil
}

func (r *request) addToEvent(e *competition, args []string) error {
	if e.Phase == store.Running && e.Format != store.Ladder {
		return r.refuse("event.too-late", e.Name)
	}
	candidates, err := r.candidatesFor(e, args)
	if err != nil {
		return err
	}
	var fresh []*member
	for _, c := range candidates {
		if !e.has(c.member) {
			fresh = append(fresh, c.member)
		}
	}
	if len(e.entrants)+len(fresh) > mostEntrants {
		return r.refuse("event.full", figure(mostEntrants))
	}
	if err := r.recruit(fresh...); err != nil {
		return err
	}
	for _, c := range candidates {
		r.place(e, c)
	}
	for _, m := range fresh {
		if r.logAct(e, r.say("act.added", firstNamed), m); m != r.from {
			r.inform(e, m, r.say("event.added-you", r.from.Name, e.Name)+" "+r.wordEvent(e))
		}
	}
	r.tell(r.say("event.added", r.listed(each(candidates, func(c candidate) string { return c.Name })), e.Name, figure(len(e.remaining()))))
	return nil
}

// listed joins names, with a count in place of the later ones of a long list.
func (p *post) listed(names []string) string {
	const most = 30
	if len(names) > most {
		names = append(names[:most-1:most-1], p.say("title.others", figure(len(names)-most+1)))
	}
	return cmp.Or(p.and(names), p.say("nobody"))
}

// place enters a candidate, or moves one who has entered to the division or team given.
func (p *post) place(e *competition, c candidate) {
	i := e.entrant(c.member)
	if !e.has(c.member) {
		i, e.entrants = len(e.entrants), append(e.entrants, store.Entrant{Member: c.ID})
	}
	if mates := e.where(func(other store.Entrant) bool { return strings.EqualFold(other.Team, c.place.Team) }); c.place.Team != "" && mates != nil {
		c.place.Team = e.entrants[mates[0]].Team
	}
	entrant := &e.entrants[i]
	entrant.Division, entrant.Team = cmp.Or(c.place.Division, entrant.Division, 1), cmp.Or(c.place.Team, entrant.Team)
	p.tx.SaveEntrant(e.ID, i, *entrant)
}

func (r *request) enterEvent(o order) error {
	e, err := r.namedEvent(o.args[0])
	switch {
	case err != nil:
		return err
	case e.has(r.from):
		r.tell(r.say("event.entered", e.Name))
		return nil
	case e.Phase != store.Planned && (e.Phase != store.Running || e.Format != store.Ladder):
		return r.wrongPhase(e)
	case e.Closed || e.hasTeams() || r.member(e.Organiser).blocks(r.from):
		return r.refuse("event.closed", e.Name, r.member(e.Organiser).Name)
	case len(e.entrants) >= mostEntrants:
		return r.refuse("event.full", figure(mostEntrants))
	}
	// A newcomer starts in the lowest division.
	r.place(e, candidate{r.from, store.EntrantDetails{Division: slices.Max(append(e.divisions(), 1))}})
	r.logAct(e, r.say("act.entered"))
	r.tell(r.say("event.entered", e.Name) + " " + r.wordEvent(e))
	return nil
}

func (r *request) withdraw(o order) error {
	e, err := r.namedEvent(o.args[0])
	switch {
	case err != nil:
		return err
	case !e.has(r.from):
		return r.refuse("event.not-in", r.from.Name, e.Name)
	case e.Phase != store.Planned && e.Phase != store.Running:
		return r.wrongPhase(e)
	case e.Phase == store.Running && r.mail.Proof != bySender:
		return errUnconfirmed // it reaches games that no one mail showed
	}
	r.logAct(e, r.say("act.withdrew"))
	r.tell(r.say("event.withdrawn", e.Name))
	return r.leaveEvent(e, r.from)
}

// entrantCalled finds a player who is in an event.
func (r *request) entrantCalled(e *competition, word string) (*member, error) {
	m, err := r.person(word)
	if err == nil && !e.has(m) {
		return nil, r.refuse("event.not-in", word, e.Name)
	}
	return m, err
}

func (r *request) removeFromEvent(e *competition, args []string) error {
	m, err := r.entrantCalled(e, args[0])
	if err != nil {
		return err
	}
	r.tellBoth(m, r.logAct(e, r.say("act.removed", firstNamed, e.Name), m))
	return r.leaveEvent(e, m)
}

// leaveEvents takes a member out of all their events.
func (p *post) leaveEvents(m *member) error {
	for _, stored := range p.tx.EventsOf(m.ID) {
		if stored.Phase != store.Planned && stored.Phase != store.Running {
			continue
		}
		if e := p.keepEvent(stored, true); e.has(m) {
			p.tx.AddAct(store.Act{Event: e.ID, At: p.now, Member: m.ID, Text: p.say("act.withdrew")})
			if err := p.leaveEvent(e, m); err != nil {
				return err
			}
		}
	}
	return nil
}

func (p *post) leaveEvent(e *competition, m *member) error {
	i := e.entrant(m)
	if e.Phase == store.Planned {
		e.entrants = slices.Delete(e.entrants, i, i+1)
		p.tx.SaveEntrants(e.ID, e.entrants)
		return nil
	}
	entrant := &e.entrants[i]
	entrant.Left, entrant.Dropped = true, p.dropsOut(e, m)
	p.tx.SaveEntrant(e.ID, i, *entrant)
	if organiser := p.member(e.Organiser); organiser != m {
		news := p.say("event.left", m.Name, e.Name)
		if entrant.Dropped {
			news = p.say("event.dropped", m.Name, e.Name)
		}
		p.inform(e, organiser, news)
	}
	return p.arrange(e, func() error {
		for _, t := range p.tablesOf(p.tx.EventGamesOf(m.ID, e.ID, store.Running)) {
			if err := p.excuse(e, t, t.seatOf(m)); err != nil {
				return err
			}
		}
		return nil
	})
}

// dropsOut reports whether a leaver goes from the standings, having played under half their games.
func (p *post) dropsOut(e *competition, m *member) bool {
	pairings := e.Rounds
	switch {
	case e.Format == store.Ladder:
		return true
	case e.Format == store.League && !e.teamLeague():
		if pairings = len(e.inDivision(e.entrants[e.entrant(m)].Division)) - 1; e.Double {
			pairings *= 2
		}
	case e.Format != store.Swiss:
		return false
	}
	// The games are those of the place, which may have been somebody else's at first.
	played, place := 0, e.entrant(m)
	for _, meeting := range p.tx.Pairings(e.ID) {
		switch {
		case !slices.Contains(meeting.Players, place):
		case meeting.Game != 0:
			played += len(keepIf(p.series(p.table(meeting.Game)), func(t *table) bool { return t.Phase == store.Over && t.Status.Ending != games.Annulled }))
		case meeting.Places != nil:
			played += e.gamesEach()
		}
	}
	return 2*played < pairings*e.gamesEach()
}

// excuse takes a leaver out of a running game of an event.
func (p *post) excuse(e *competition, t *table, seat games.Seat) error {
	if t.Phase != store.Running || !t.plays(seat) {
		return nil
	}
	why := p.say("event.leaver", seat.Name(), e.Name)
	if e.Format == store.League && e.entrants[e.entrant(p.member(t.Seats[seat].Member))].Dropped {
		return p.abandon(t, annulment, why)
	}
	return p.forfeit(t, seat, why)
}

func (r *request) replaceInEvent(e *competition, args []string) error {
	old, err := r.entrantCalled(e, args[0])
	if err != nil {
		return err
	}
	heir, err := r.person(args[len(args)-1])
	if err != nil {
		return err
	}
	if e.entrant(heir) >= 0 {
		return r.refuse("event.already-in", heir.Name, e.Name)
	}
	if err := r.recruit(heir); err != nil {
		return err
	}
	i := e.entrant(old)
	e.entrants[i].Member = heir.ID
	r.tx.SaveEntrant(e.ID, i, e.entrants[i])
	told := r.logAct(e, r.say("act.replaced", firstNamed, secondNamed, e.Name), heir, old)
	r.tellBoth(old, told)
	r.inform(e, heir, r.say("event.added-you", r.from.Name, e.Name)+" "+told+" "+r.wordEvent(e))
	for _, t := range r.tablesOf(r.tx.EventGamesOf(old.ID, e.ID, store.Running)) {
		r.substitute(t, t.seatOf(old), heir)
	}
	return nil
}

// nextSeason makes an event like one that is over, with its players in the divisions that they have earned.
func (r *request) nextSeason(old *competition, args []string) error {
	if next, made := r.tx.SeasonAfter(old.ID); made {
		return r.refuse("event.has-next", old.Name, next.Name)
	}
	e := &competition{rules: old.rules, Event: store.Event{Kind: old.Kind, Phase: store.Planned, Organiser: r.from.ID, Previous: old.ID, Created: r.now}}
	if err := r.configure(e, old.Options); err != nil {
		return err
	}
	if err := r.found(e, args[0]); err != nil {
		return err
	}
	earned := r.earned(old)
	for _, i := range old.remaining() {
		if m := r.member(old.entrants[i].Member); m.Standing != store.Stopped && m.Standing != store.Forgotten && !m.blocks(r.from) {
			r.place(e, candidate{m, store.EntrantDetails{Division: earned[m.ID], Team: old.entrants[i].Team}})
			if m != r.from {
				r.inform(e, m, r.say("event.added-you", r.from.Name, e.Name)+" "+r.wordEvent(e))
			}
		}
	}
	r.answer.page = append(r.answer.page, r.standingsPage(r.reportOn(e), r.from)...)
	r.tell(r.say("event.next-steps", e.Name))
	return nil
}

// earned gives, by member, the division in which an event leaves them for the next season.
func (p *post) earned(e *competition) map[int64]int {
	divisions := map[int64]int{}
	for _, r := range e.rank(p.tx.Pairings(e.ID)) {
		for _, row := range r.rows {
			divisions[e.entrants[row.Player].Member] = cmp.Or(r.next[row.Player], r.division)
		}
	}
	return divisions
}
