package event

import (
	"regexp"
	"slices"

	"turnpost/games"
	"turnpost/internal/club"
	"turnpost/internal/lists"
	"turnpost/internal/play"
	"turnpost/internal/say"
	"turnpost/store"
)

var (
	eventName  = regexp.MustCompile(`^[\pL\d][\pL\d_-]{0,29}$`)
	gameNumber = regexp.MustCompile(`^0*[1-9]\d{0,17}$`)
)

// Found makes an event, which the actor organises.
func (es *Events) Found(a *club.Actor, name string, rules *games.Game, settings []games.Setting) error {
	if err := a.ActsAs(club.Organiser); err != nil {
		return err
	}
	e, err := es.found(a, store.Event{Name: name, Kind: rules.Name}, settings)
	if err == nil {
		a.Tell(say.It("event.next-steps", e))
	}
	return err
}

func (es *Events) found(a *club.Actor, outline store.Event, settings []games.Setting) (*Event, error) {
	typed := outline.Name
	outline.Name, outline.Phase, outline.Organiser, outline.Created = games.Fold(typed), store.Planned, a.Member.ID, es.Club.Now
	e := es.draft(outline)
	if err := e.configure(settings); err != nil {
		return nil, err
	}
	switch namesake := es.Called(e.Name); {
	case !eventName.MatchString(e.Name) || gameNumber.MatchString(e.Name):
		return nil, say.Refuse("event.bad-name", say.Quoted(typed))
	case namesake == nil:
	case namesake.Phase != store.Cancelled:
		return nil, say.Refuse("event.name-taken", e)
	default:
		// One that was cancelled gives its name up.
		namesake.Name += "." + say.Figure(namesake.ID)
		namesake.save()
	}
	e.save()
	es.loaded[e.ID] = e
	e.introduce(a.Member, e.log(a, say.It("act.made", e)))
	state, _ := e.proposal().Rehearse(es.Club, e.Terms.Players) // configure has seen that it can start
	if _, carries := state.(games.Carrier); carries && e.customs().pace == allAtOnce {
		a.Tell(say.It("event.carry-hint", say.Text(e.Rules.Title), e))
	}
	return e, nil
}

// NextSeason makes an event like one that is over, with its players in the divisions that they have earned.
func NextSeason(a *club.Actor, old *Event, name string) error {
	if err := old.mayChange(a, store.Over); err != nil {
		return err
	}
	if next, made := old.club.Tx.SeasonAfter(old.ID); made {
		return say.Refuse("event.has-next", old, say.Text(next.Name))
	}
	e, err := old.events.found(a, store.Event{Name: name, Kind: old.Kind, Previous: old.ID}, old.Options)
	if err != nil {
		return err
	}
	earned := old.earned(old.Rank(old.club.Tx.Pairings(old.ID)))
	for _, i := range old.remaining() {
		m := old.Player(i)
		if m.Gone() || m.Blocks(a.Member) {
			continue
		}
		e.place(Candidate{m, store.EntrantDetails{Division: earned[m.ID], Team: old.Entrants[i].Team}})
		if m != a.Member {
			e.introduce(m, say.It("event.added-you", a.Member, e))
		}
	}
	a.Draft().Add(Table{Of: e.Snapshot()})
	a.Tell(say.It("event.next-steps", e))
	return nil
}

// Set changes some of an event's options. One without a value goes back to its default.
func Set(a *club.Actor, e *Event, changes []games.Setting) error {
	if err := e.mayChange(a, store.Planned, store.Running, store.Over); err != nil {
		return err
	}
	for _, change := range changes {
		option, ours := findOption(change.Name)
		if !ours && !play.HasOption(e.Rules, change.Name) {
			_, unknown := new(choices).sort(e.Rules, []games.Setting{change})
			return unknown
		}
		if e.Phase != store.Planned && option.fixed == theStart {
			return say.Refuse("event.option-fixed", say.Text(change.Name), e)
		}
	}
	kept := lists.Keep(e.Options, func(old games.Setting) bool {
		return !slices.ContainsFunc(changes, func(s games.Setting) bool { return s.Name == old.Name })
	})
	before := e.finalOrder()
	if err := e.configure(append(kept, lists.Keep(changes, func(s games.Setting) bool { return s.Value != "" })...)); err != nil {
		return err
	}
	e.save()
	told := e.log(a, say.It("act.set", e, play.Settings(changes)))
	for _, m := range e.audience() {
		if m != a.Member && e.Phase != store.Planned {
			e.inform(m, told)
		}
	}
	a.Tell(say.Sentences(told, e.Explanation()))
	e.reviseFinal(a, before)
	return nil
}

// HandOver gives an event to the organiser that a word names.
func HandOver(a *club.Actor, e *Event, name string) error {
	if err := e.mayChange(a, store.Planned, store.Running, store.Over); err != nil {
		return err
	}
	heir, err := a.Person(name)
	switch {
	case err != nil:
		return err
	case heir.ID == 0 || e.club.RoleOf(heir) < club.Organiser:
		return say.Refuse("event.no-organiser", say.Text(name))
	}
	e.Organiser = heir.ID
	e.save()
	a.TellBoth(heir, e.log(a, say.It("act.handed-over", club.FirstNamed, e), heir))
	return nil
}

// Cancel calls an event off, and annuls its running games.
func Cancel(a *club.Actor, e *Event) error {
	if err := e.mayChange(a, store.Planned, store.Running); err != nil {
		return err
	}
	if err := a.Prove(club.Confirmed); err != nil && e.Phase == store.Running {
		return err
	}
	e.Phase, e.Ended = store.Cancelled, e.club.Now
	e.save()
	why := e.log(a, say.It("act.cancelled", e))
	for _, m := range e.audienceWith(a) {
		e.inform(m, why)
	}
	for _, t := range e.runningGames() {
		play.Annul(t, why)
	}
	return nil
}
