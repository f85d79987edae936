package host

import (
	"slices"
	"strconv"
	"strings"

	"turnpost/games"
	"turnpost/internal/pairing"
	"turnpost/store"
)

// verdict is how a game is to end, by somebody's word rather than by its rules.
type verdict struct {
	ending  string
	winners []games.Seat
	scores  map[games.Seat]int // those that are to differ from the game's own
}

var annulment = verdict{ending: games.Annulled}

// The endings that only an organiser gives.
const (
	asPlayed      = "played" // out, here or elsewhere
	byDefault     = "default"
	doubleDefault = "double default"
	adjudicated   = "adjudicated"
)

// endings are the words that say how a game ended.
var endings = map[string]string{
	"played": asPlayed, "time": games.ByTime, "default": byDefault, "forfeit": byDefault, "adjudicated": adjudicated,
	"double-default": doubleDefault, "annulled": games.Annulled, "annul": games.Annulled, "draw": games.Drawn, "drawn": games.Drawn,
}

// verdictTerms drops the words that only make a result read well.
func verdictTerms(args []string) []string {
	text := strings.ReplaceAll(games.Fold(strings.Join(args, " ")), "double default", "double-default")
	return keepIf(strings.Fields(strings.ReplaceAll(text, ", ", ",")), func(word string) bool {
		return !slices.Contains([]string{"wins", "won", "by", "on"}, word)
	})
}

// verdictWords allows one word of winners beside endings and scores, so that "result 12 was fair" is prose.
func verdictWords(args []string) bool {
	if len(args) < 2 || gameNumber(args[0]) == 0 {
		return false
	}
	terms := verdictTerms(args[1:])
	return len(terms) > 0 && len(keepIf(terms, func(word string) bool { return endings[word] == "" && !strings.Contains(word, "=") })) <= 1
}

func (r *request) readVerdict(t *table, args []string) (v verdict, err error) {
	v.scores = map[games.Seat]int{}
	var said []string
	for _, word := range verdictTerms(args) {
		name, value, isScore := strings.Cut(word, "=")
		if _, isHandle := r.handles(t).Find(word); endings[word] != "" && (!isHandle || v.winners != nil) {
			said = append(said, endings[word])
			continue
		}
		for name := range strings.SplitSeq(strings.Trim(name, ","), ",") {
			seat, err := r.seatCalled(t, name)
			if err != nil {
				return v, err
			}
			score, unread := strconv.ParseInt(strings.TrimSuffix(value, ","), 10, 24)
			switch {
			case isScore && unread != nil:
				return v, r.refuse("result.bad-score", quoted(word))
			case isScore:
				v.scores[seat] = int(score)
			case !slices.Contains(v.winners, seat):
				v.winners = append(v.winners, seat)
			}
		}
	}
	if slices.Contains(said, games.Drawn) {
		said = slices.DeleteFunc(said, func(ending string) bool { return ending == adjudicated || ending == asPlayed })
	}
	if v.ending = adjudicated; len(said) > 0 {
		v.ending = said[0]
	}
	if own := r.state(t).Status(); v.ending == asPlayed && v.winners == nil && own.Over && len(said) == 1 {
		v.ending, v.winners = own.Ending, own.Winners
		return v, nil
	}
	if winless := slices.Contains([]string{games.Drawn, games.Annulled, doubleDefault}, v.ending); len(said) > 1 || winless != (v.winners == nil) {
		return v, r.refuse("result.unclear", figure(t.Number), r.handles(t)[0])
	}
	return v, nil
}

// apply returns a game's own status with a verdict on it.
func (v verdict) apply(rules *games.Game, own games.Status) games.Status {
	status := own
	if !own.Over || own.Ending != v.ending || !slices.Equal(own.Winners, v.winners) {
		status = own.Ruled(v.ending, v.winners)
	}
	if status.Scores = slices.Clone(own.Scores); v.ending == byDefault || v.ending == doubleDefault {
		clear(status.Scores)
		for _, seat := range v.winners {
			status.Scores[seat] = rules.Forfeit
		}
	}
	for seat, score := range v.scores {
		status.Scores[seat] = score
	}
	// In a draw nobody is behind, not even one whom the game's own ending put out.
	if len(own.Scores) == 2 && v.winners == nil {
		status.Places = []int{1, 1}
	}
	return status
}

// abandon ends all that is left of a game's match with one verdict. The games yet to begin are scored, but never played.
func (p *post) abandon(t *table, v verdict, why string) error {
	series := p.series(t)
	for _, game := range series {
		if game.Phase == store.Planned {
			game.Phase, game.Ended, game.Status = store.Cancelled, p.now, v.apply(t.rules, games.Status{Scores: make([]int, len(t.Seats))})
			p.saveTable(game)
		}
	}
	for _, game := range series {
		if game.Phase == store.Running {
			if err := p.rule(game, v.apply(game.rules, game.Status), why); err != nil {
				return err
			}
		}
	}
	return nil
}

// forfeit takes a player out of a game. Of two, they lose it and the rest of its match by default.
func (p *post) forfeit(t *table, seat games.Seat, why string) error {
	if len(t.Seats) != 2 {
		return p.playFor(t, seat, games.Resign, why)
	}
	return p.abandon(t, verdict{ending: byDefault, winners: []games.Seat{1 - seat}}, why)
}

func (r *request) setResult(t *table, args []string) error {
	v, err := r.readVerdict(t, args)
	if err != nil {
		return err
	}
	status, correcting := v.apply(t.rules, r.state(t).Status()), t.Phase == store.Over
	if correcting && status.Ending == t.Status.Ending && slices.Equal(status.Winners, t.Status.Winners) && slices.Equal(status.Scores, t.Status.Scores) {
		r.answer.tell(t, r.say("result.unchanged", figure(t.Number)))
		return nil
	}
	scores := make([]string, len(status.Scores))
	for seat, score := range status.Scores {
		scores[seat] = games.Seat(seat).Name() + " " + figure(score)
	}
	result := r.wordResult(&table{Game: store.Game{Progress: store.Progress{Status: status}}}, games.Spectator)
	text := r.say("act.ruled", result, strings.Join(scores, ", "))
	if correcting {
		text = r.say("act.corrected", result, strings.Join(scores, ", "))
	}
	e := r.competition(t.Event)
	final := r.finalOrder(e)
	before, _ := r.tx.PairingOf(r.series(t)[0].Number)
	if err := r.rule(t, status, r.decree(t, text)); err != nil {
		return err
	}
	if t.rules.ByTotal && t.Series != 0 && len(v.scores) == 0 && v.winners != nil && v.ending != byDefault {
		r.tell(r.say("result.by-total", figure(t.Number), r.handles(t)[v.winners[0]]))
	}
	if correcting {
		r.afterCorrection(t, e, before)
		r.reviseFinal(e, final)
	}
	return nil
}

// afterCorrection says what has followed a corrected result, and what could not.
func (r *request) afterCorrection(t *table, e *competition, before store.Pairing) {
	r.tell(r.say("correction.done"))
	if _, carries := r.state(t).(games.Carrier); carries && t.tournament() {
		r.tell(r.say("correction.carried"))
	}
	after, _ := r.tx.PairingOf(before.Game)
	switch {
	case e == nil || before.Ended.IsZero() || slices.Equal(before.Places, after.Places):
	case e.Format == store.Swiss && after.Round < e.Round:
		r.tell(r.say("correction.paired", e.Name))
	case e.eliminates() && after.Round < e.Round:
		r.tell(r.say("correction.gone-on", e.Name))
	case e.Format == store.Knockout && victor(after) != pairing.Nobody && !r.decides(e, after):
		r.tell(r.say("correction.replayed"))
	}
}
