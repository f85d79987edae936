package host

import (
	"regexp"
	"slices"
	"strings"

	"turnpost/games"
	"turnpost/store"
)

const (
	// anyMove stands for whatever the opponent plays.
	anyMove        = "any"
	mostConditions = 40
)

var (
	nextIf = regexp.MustCompile(`(?i),? (?:and |then )?if `)
	then   = regexp.MustCompile(`(?i),? then `)
)

// lineOfPlay reads "e5 then Nf3, if Nc6 then Bb5" as its moves in order, or returns nil.
func lineOfPlay(text string) (moves []string) {
	for _, step := range nextIf.Split(text, -1) {
		pair := then.Split(step, -1)
		if len(pair) != 2 {
			return nil
		}
		moves = append(moves, pair...)
	}
	return moves
}

func (r *request) condition(o order) error {
	t, seat, err := r.actInPlay(func(t *table) bool { return t.Phase == store.Running && !t.owes(r.from) })
	if err != nil {
		return err
	}
	s, moves := &t.Seats[seat], lineOfPlay(o.rest())
	switch {
	case len(t.Seats) != 2 || t.rules.Hidden && !t.rules.Overt:
		return r.refuse("no-conditions", t.rules.Title)
	case t.owes(r.from):
		return r.refuse("condition-on-own-turn")
	case !r.onTurn(t) && !slices.Contains(r.entered, t):
		return r.refuse("other-turn", quoted(o.text))
	case len(s.Conditions) >= mostConditions || len(moves) > mostConditions:
		return r.refuse("too-many-conditions", figure(mostConditions))
	}
	for i, move := range moves {
		alternatives, form := readMove(t.rules, move)
		if i%2 == 0 && strings.EqualFold(move, anyMove) {
			moves[i] = anyMove
		} else if form != games.Formed || slices.ContainsFunc(alternatives, reserved) {
			return r.refuse("condition-no-move", quoted(move))
		}
	}
	// A second thought about the same line replaces the first.
	s.Conditions = keepIf(s.Conditions, func(c store.Condition) bool {
		return len(c.Moves) != len(moves) || !slices.EqualFunc(c.Moves[:len(moves)-1], moves[:len(moves)-1], strings.EqualFold)
	})
	s.Conditions = append(s.Conditions, store.Condition{Moves: moves})
	r.answer.show(t)
	return nil
}

func (r *request) cancelConditions(order) error {
	t, seat, err := r.actInPlay(nil)
	if err != nil {
		return err
	}
	t.Seats[seat].Conditions = nil
	r.tell(r.say("conditions-cancelled"))
	r.answer.show(t)
	return nil
}

// meetConditions marks the opponent's conditions that name the move just made.
// Each is tried on the position before it, so any way of writing the move will do.
func (p *post) meetConditions(t *table, before int, made store.Entry) {
	if len(t.Seats) != 2 || made.Secret {
		return
	}
	conditions := t.Seats[1-made.Seat].Conditions
	for i, c := range conditions {
		alternatives, _ := readMove(t.rules, c.Moves[0])
		conditions[i].Met = c.Met || c.Moves[0] == anyMove || slices.ContainsFunc(alternatives, func(text string) bool {
			outcome, err := p.stateAt(t, before).Play(games.Move{Seat: made.Seat, Text: text, Names: p.handles(t)}, games.Seeded(0))
			return err == nil && outcome.Move == made.Move
		})
	}
}

// playConditions makes the reply that the player whose turn it now is left for this position.
func (p *post) playConditions(t *table) error {
	for _, seat := range t.Status.Waiting {
		s := &t.Seats[seat]
		if len(s.Conditions) == 0 {
			continue
		}
		met := keepIf(s.Conditions, func(c store.Condition) bool { return c.Met })
		if named := keepIf(met, func(c store.Condition) bool { return c.Moves[0] != anyMove }); len(named) > 0 {
			met = named
		}
		if len(met) > 0 && p.weighsDraw(t, seat) {
			s.Conditions = met
			p.whisper(t, seat, p.say("condition-held", quoted(met[0].Moves[1])))
			continue
		}
		if s.Conditions = nil; len(met) == 0 {
			p.whisper(t, seat, p.say("conditions-lapsed"))
			continue
		}
		reply := met[0].Moves[1]
		for _, c := range met {
			if len(c.Moves) > 2 && strings.EqualFold(c.Moves[1], reply) {
				s.Conditions = append(s.Conditions, store.Condition{Moves: c.Moves[2:]})
			}
		}
		alternatives, _ := readMove(t.rules, reply)
		err := p.play(t, attempt{seat: seat, typed: reply, alternatives: alternatives, at: p.now, preface: p.say("condition-played", seat.Name())})
		if !isRefusal(err) {
			return err
		}
		s.Conditions = nil
		p.whisper(t, seat, p.say("condition-refused", quoted(reply), err.Error()))
	}
	return nil
}

// weighsDraw reports whether a seat has yet to answer an offer of a draw, from somebody whom it has not blocked.
func (p *post) weighsDraw(t *table, seat games.Seat) bool {
	by, _ := t.offerer(drawOffer)
	return slices.Contains(t.pending(seat), drawOffer) && !p.member(t.Seats[seat].Member).blocks(p.member(t.Seats[by].Member))
}

func (p *post) wordCondition(c store.Condition) string {
	var steps []string
	for pair := range slices.Chunk(c.Moves, 2) {
		steps = append(steps, p.say("condition-step", pair[0], pair[1]))
	}
	return strings.Join(steps, ", ")
}
