package host

import (
	"cmp"
	"slices"
	"strings"

	"turnpost/games"
	"turnpost/internal/pairing"
	"turnpost/internal/when"
	"turnpost/store"
)

// mostEventGames is the most that a league may have, or one round of any other event.
const mostEventGames = 100_000

func (r *request) startEvent(e *competition, _ []string) error {
	// The line that was refused may have been meant to add a player or set an option.
	if r.answer.refused {
		return errSkipped
	}
	if lost := keepIf(append(slices.Clone(r.answer.ignored), r.mail.Unsure...), r.meantForEvent); len(lost) > 0 {
		return r.refuse("event.line-lost", e.Name, quoted(lost[0]))
	}
	if err := r.mayStart(e); err != nil {
		return err
	}
	if e.Format != store.League {
		r.seed(e)
	}
	if e.Format == store.Swiss && e.Rounds == 0 {
		e.Rounds = pairing.Rounds(len(e.entrants))
	}
	e.Phase, e.Started = store.Running, r.now
	r.tx.SaveEvent(&e.Event)
	r.logAct(e, r.say("act.started"))
	for _, m := range append(keepIf(r.audience(e), func(m *member) bool { return m != r.from }), r.from) {
		r.introduce(e, m, r.say("event.begun", e.Name, figure(len(e.entrants))))
		r.inform(e, m, r.say("event.how-to-follow", e.Name))
	}
	if err := r.moveOn(e); err != nil {
		return err
	}
	r.warnOfMail(e)
	return nil
}

// meantForEvent reports whether a line that was not obeyed looks like a command
// for an event, or like the end of one that the sender's program wrapped.
func (r *request) meantForEvent(line string) bool {
	folded := games.Fold(line)
	isWord := func(word string) bool { return !strings.ContainsAny(word, "@=") || word == r.from.Address }
	return strings.HasPrefix(folded, "event ") || !slices.ContainsFunc(strings.Fields(folded), isWord)
}

// mayStart says why an event cannot start. It runs before anything is changed.
func (p *post) mayStart(e *competition) error {
	if len(e.entrants) < 2 {
		return p.refuse("event.too-few", e.Name, figure(len(e.entrants)))
	}
	if strays := e.where(func(entrant store.Entrant) bool { return entrant.Team == "" }); e.hasTeams() && strays != nil {
		return p.refuse("event.teamless", e.Name, p.listed(p.namesOf(e, strays)))
	}
	if e.Format != store.League && (len(e.divisions()) > 1 || e.hasTeams() && e.Format != store.Tables) {
		return p.refuse("event.divided", e.Name)
	}
	sizes, pairings := []int{2}, len(e.entrants)/2
	switch most := len(e.entrants) - 1 + len(e.entrants)%2; {
	case e.Format == store.League:
		if err := p.checkDivisions(e); err != nil {
			return err
		}
		pairings = e.leagueSize()
	case e.Format == store.Swiss && e.Rounds > most:
		return p.refuse("event.too-many-rounds", e.Name, figure(len(e.entrants)), figure(most))
	case e.Format == store.Tables:
		sizes = nil
		for _, table := range p.deal(e, e.remaining()) {
			sizes = append(sizes, len(table))
		}
	}
	if pairings*e.gamesEach() > mostEventGames {
		return p.refuse("event.too-many-games", e.Name, figure(pairings*e.gamesEach()), figure(mostEventGames))
	}
	slices.Sort(sizes)
	for _, size := range slices.Compact(sizes) {
		if err := p.rehearse(e.rules, e.Terms, size); err != nil {
			return p.refuse("event.cannot-start", e.Name, err.Error())
		}
	}
	return nil
}

func (p *post) checkDivisions(e *competition) error {
	divisions, divisionOf := e.divisions(), map[string]int{}
	for i, division := range divisions {
		sides, moving := e.sides(division), 0
		if i > 0 {
			moving += e.Up
		}
		if i < len(divisions)-1 {
			moving += e.Down
		}
		switch {
		case len(sides) < 2:
			return p.refuse("event.lone-division", e.Name, figure(division))
		case moving > len(sides):
			return p.refuse("event.small-division", e.Name, figure(division), figure(len(sides)), figure(moving))
		}
		for _, side := range sides {
			team := e.entrants[side[0]].Team
			if other, split := divisionOf[team]; split && other != division && team != "" {
				return p.refuse("event.split-team", e.Name, team)
			}
			if divisionOf[team] = division; len(side) != len(sides[0]) {
				return p.refuse("event.unequal-teams", e.Name, e.entrants[sides[0][0]].Team, figure(len(sides[0])), team, figure(len(side)))
			}
		}
	}
	return nil
}

// sides lists a division's teams, or else each of its players as a team of one.
func (e *competition) sides(division int) [][]int {
	if e.hasTeams() {
		return e.teams(division)
	}
	return slices.Collect(slices.Chunk(e.inDivision(division), 1))
}

// leagueSize counts a league's pairings without making them.
func (e *competition) leagueSize() (pairings int) {
	for _, division := range e.divisions() {
		sides := e.sides(division)
		pairings += len(sides) * (len(sides) - 1) / 2 * len(sides[0])
	}
	if e.Double {
		pairings *= 2
	}
	return pairings
}

// seed puts the entrants in order of rating, and otherwise as they were added.
func (p *post) seed(e *competition) {
	ratings := map[int64]float64{}
	for _, entrant := range e.entrants {
		ratings[entrant.Member] = p.ratingBefore(store.RatingStep{Rating: store.Rating{Kind: e.Kind, Member: entrant.Member}}).Value
	}
	slices.SortStableFunc(e.entrants, func(a, b store.Entrant) int { return cmp.Compare(ratings[b.Member], ratings[a.Member]) })
	p.tx.SaveEntrants(e.ID, e.entrants)
}

func (p *post) namesOf(e *competition, players []int) []string {
	return each(players, func(player int) string { return p.member(e.entrants[player].Member).Name })
}

// warnOfMail tells the organiser of an event that has just begun whom its mail will not reach.
func (r *request) warnOfMail(e *competition) {
	var bounced []string
	for _, entrant := range e.entrants {
		if m := r.member(entrant.Member); m.Standing == store.Dead || m.Unreached {
			bounced = append(bounced, m.Name+" ("+m.Handle+")")
		}
	}
	if bounced != nil {
		r.tell(r.say("event.bounced", r.and(bounced)))
	}
	// A move makes a mail for each player of its game.
	daily := len(r.tx.EventGames(e.ID, store.Running)) * e.Terms.Players
	if pace := e.Terms.Deadline; pace > 0 && pace < when.Day {
		daily *= int(min(when.Day/pace, 24))
	}
	daily = max(daily, len(e.entrants))
	if quota := r.config.Limits.SendsPerDay; quota > 0 && daily+r.tx.Sends(r.now.Add(-when.Day)) > quota {
		r.tell(r.say("event.over-quota", figure(daily), figure(r.tx.Sends(r.now.Add(-when.Day))), figure(quota)))
	}
}
