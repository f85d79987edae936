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
	b, err := b.recuse(b.stakeIn(v))
	if err != nil {
		return err
	}
	result, scores := play.Result(status, games.Spectator), play.Tally(status.Scores)
	text := say.It("act.ruled", result, scores)
	if correcting {
		text = say.It("act.corrected", result, scores)
	}
	before := b.events.BeforeCorrecting(t)
	play.Attest(t, status, b.decide(text))
	if err := b.events.Settle(); err != nil {
		return err
	}
	if t.Match().Awarded {
		a.Tell(say.It("result.match-awarded", t))
	} else if t.ByTotal() && len(v.Scores) == 0 && v.Winners != nil && v.Ending != play.ByDefault {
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

// SetMatchResult decides the game's whole match by a verdict, or corrects how it ended.
func (b Bench) SetMatchResult(v play.Verdict) error {
	t, a := b.Table, b.actor
	if t.Series == 0 {
		return b.SetResult(v)
	}
	b, err := b.recuse(b.stakeIn(v))
	if err != nil {
		return err
	}
	correcting, before := t.Match().Over, b.events.BeforeCorrecting(t)
	result := play.Result(games.Status{Ending: v.Ending, Winners: v.Winners}, games.Spectator)
	play.Award(t, v, b.decide(say.It("act.match-ruled", result)))
	if err := b.events.Settle(); err != nil {
		return err
	}
	a.Tell(say.Filled(t.Names(), t.Match()))
	if correcting {
		before.Report(a)
	}
	return nil
}
