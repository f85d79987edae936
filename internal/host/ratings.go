package host

import (
	"math"
	"slices"
	"strconv"

	"turnpost/games"
	"turnpost/internal/rating"
	"turnpost/store"
	"turnpost/templates"
)

// ratedPlace is a seat's place in a finished game, or 0 if nobody was measured against anybody.
func (t *table) ratedPlace(seat int) int {
	if s := t.Status; s.Ending == games.Annulled || s.Ending == doubleDefault || len(s.Winners) == len(t.Seats) {
		return 0
	}
	return t.Status.Places[seat]
}

// rate rates a finished game. If it has been rated before, that is done again
// in its old place in the order, and so is every later game that it bears on.
func (p *post) rate(t *table) {
	if t.hasBot() || len(t.Seats) < 2 {
		return
	}
	steps := p.tx.RatingStepsFrom(t.Kind, t.Number)
	if steps == nil {
		for _, s := range t.Seats {
			steps = append(steps, store.RatingStep{Game: t.Number, At: p.now, Rating: store.Rating{Kind: t.Kind, Member: s.Member}})
		}
	}
	for seat := range t.Seats {
		steps[seat].Place = t.ratedPlace(seat)
	}
	changed := map[int64]store.Rating{}
	touched := func(step store.RatingStep) bool { _, is := changed[step.Member]; return is }
	for start, end := 0, 0; start < len(steps); start = end {
		for end < len(steps) && steps[end].Game == steps[start].Game {
			end++
		}
		if game := steps[start:end]; start == 0 || slices.ContainsFunc(game, touched) {
			p.rateSteps(game, changed)
		}
	}
	for _, latest := range changed {
		p.tx.SaveRating(latest)
	}
}

// rateSteps works out one game's steps, from the ratings in latest where it has them, and adds them to it.
func (p *post) rateSteps(game []store.RatingStep, latest map[int64]store.Rating) {
	ratings, places := make([]rating.Rating, len(game)), make([]int, len(game))
	for i, step := range game {
		before, known := latest[step.Member]
		if !known {
			before = p.ratingBefore(step)
		}
		game[i].Games, places[i] = before.Games+min(step.Place, 1), step.Place
		ratings[i] = rating.Rating{Value: before.Value, Deviation: before.Deviation, Volatility: before.Volatility}
	}
	if places[0] > 0 {
		ratings = rating.Game(ratings, places)
	}
	for i, step := range game {
		step.Value, step.Deviation, step.Volatility = ratings[i].Value, ratings[i].Deviation, ratings[i].Volatility
		p.tx.SaveRatingStep(step)
		latest[step.Member] = step.Rating
	}
}

// ratingBefore is a member's rating before a step, which is their present one if the step is new.
func (p *post) ratingBefore(step store.RatingStep) store.Rating {
	if step.ID == 0 {
		step.ID = math.MaxInt64
	}
	if before, rated := p.tx.RatingBefore(step); rated {
		return before
	}
	return store.Rating{Value: rating.Initial.Value, Deviation: rating.Initial.Deviation, Volatility: rating.Initial.Volatility}
}

func (r *request) ratings(o order) error {
	r.answer.subject = r.say("subject.ratings")
	rows, lead := headings(r.say("ratings.own-headings")), r.say("ratings.own")
	add := func(rating Rating, first ...string) {
		rows = append(rows, append(first, strconv.FormatFloat(rating.Value, 'f', 0, 64), strconv.FormatFloat(rating.Deviation, 'f', 0, 64), figure(rating.Games)))
	}
	rules, _ := namedGame(o.args)
	switch {
	case len(o.args) == 0:
		for _, stored := range r.tx.RatingsOf(r.from.ID) {
			rating := r.reportRating(stored)
			add(rating, rating.Game.Title)
		}
	case rules == nil:
		return r.unknownGame(o.args[0])
	default:
		rows, lead = headings(r.say("ratings.headings")), r.say("ratings", rules.Title)
		list := r.ratingList(rules, 0, mostRows)
		if own, _ := r.tx.Rating(rules.Name, r.from.ID); own.Games > 0 && !slices.ContainsFunc(list, func(l Rating) bool { return l.Handle == r.from.Handle }) {
			list = append(list, r.reportRating(own))
		}
		for _, rating := range list {
			rank := "..."
			if rating.Rank > 0 {
				rank = ordinal(rating.Rank)
			}
			add(rating, rank, rating.label())
		}
	}
	if len(rows) == 1 {
		r.tell(r.say("ratings.none"))
		return nil
	}
	r.tell(lead)
	r.answer.page.AddTable(rows)
	r.answer.page.Add(templates.Small, r.say("ratings.explained"))
	return nil
}
