package ruling

import (
	"slices"

	"turnpost/games"
	"turnpost/internal/play"
	"turnpost/internal/say"
)

// SetResult ends the game by a verdict, or corrects how it ended.
func (b Bench) SetResult(v play.Verdict) error {
	t, a := b.Table, b.actor
	status, correcting := v.On(t.Rules, t.State().Status()), t.Over()
	if correcting && status.Ending == t.Status.Ending && slices.Equal(status.Winners, t.Status.Winners) && slices.Equal(status.Scores, t.Status.Scores) {
		a.Draft().TellOf(t.Number, say.It("result.unchanged", t))
		return nil
	}
	result, scores := play.Result(status, games.Spectator), play.Tally(status.Scores)
	text := say.It("act.ruled", result, scores)
	if correcting {
		text = say.It("act.corrected", result, scores)
	}
	before := b.events.BeforeCorrecting(t)
	play.Rule(t, status, b.decree(text))
	if err := b.events.Settle(); err != nil {
		return err
	}
	if t.ByTotal() && len(v.Scores) == 0 && v.Winners != nil && v.Ending != play.ByDefault {
		a.Tell(say.It("result.by-total", t, say.Text(t.Handles()[v.Winners[0]])))
	}
	if !correcting {
		return nil
	}
	a.Tell(say.It("correction.done"))
	if _, carries := t.State().(games.Carrier); carries && t.Tournament() {
		a.Tell(say.It("correction.carried"))
	}
	before.Report(a)
	return nil
}
