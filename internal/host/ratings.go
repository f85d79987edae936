package host

import (
	"math"
	"slices"

	"turnpost/games"
	"turnpost/internal/rating"
	"turnpost/store"
)

// The endings that only an organiser gives.
const (
	byDefault     = "default"
	doubleDefault = "double default"
	adjudicated   = "adjudicated"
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
