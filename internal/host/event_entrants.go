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
	words, settings := splitSettings(&games.Game{Options: []games.Option{{Name: "team"}}}, withoutNames(args))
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

// withoutNames drops the name from each "Name <address>", as a list copied from
// a mail program has them. It could be taken for somebody else's handle.
func withoutNames(args []string) (kept []string) {
	for _, word := range args {
		for inQuotes := false; strings.HasPrefix(word, "<") && len(kept) > 0; kept = kept[:len(kept)-1] {
			last := kept[len(kept)-1]
			if strings.ContainsAny(last, "@=") || strings.HasSuffix(last, ",") && !inQuotes {
				break
			}
			inQuotes = inQuotes != (strings.Count(last, `"`) == 1)
		}
		kept = append(kept, word)
	}
	return kept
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
			r.introduce(e, m, r.say("event.added-you", r.from.Name, e.Name))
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
				r.introduce(e, m, r.say("event.added-you", r.from.Name, e.Name))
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
