package account

import (
	"cmp"
	"slices"

	"turnpost/internal/event"
	"turnpost/internal/play"
	"turnpost/internal/roster"
	"turnpost/internal/say"
	"turnpost/store"
)

// Candidates makes an event's candidates of a roster's rows. A division or a team that is given goes before the rows' own.
func Candidates(tables *play.Tables, e *event.Event, rows []roster.Member, given store.EntrantDetails) (candidates []event.Candidate, err error) {
	for _, row := range rows {
		place, err := e.Placing(row.Division, row.Team)
		if err != nil {
			return nil, say.Refuse("roster.row", say.Number(row.Row), say.Refused(err))
		}
		place.Division, place.Team = cmp.Or(given.Division, place.Division), cmp.Or(given.Team, place.Team)
		place.Rating = event.ReadRating(row.Rating)
		m := tables.Club.Addressee(row.Address)
		if m.ID == 0 {
			Describe(tables, m, row)
		}
		candidates = append(candidates, event.Candidate{Member: m, Place: place})
	}
	return candidates, nil
}

// NameNewcomers gives those who are not yet members the names that were typed with their addresses.
func NameNewcomers(tables *play.Tables, candidates []event.Candidate, given []roster.Member) {
	for _, row := range given {
		i := slices.IndexFunc(candidates, func(c event.Candidate) bool { return c.Member.ID == 0 && c.Member.Address == row.Address })
		if i >= 0 {
			Describe(tables, candidates[i].Member, row)
		}
	}
}
