package klinzha

import (
	"fmt"
	"slices"

	"turnpost/games"
)

// effort limits a search, in moves ahead and in positions.
type effort struct {
	depth, budget int
	// thorough goes on to the full depth after an end is seen, in case there is a quicker one.
	thorough bool
}

var efforts = map[games.Level]effort{
	games.Strong: {depth: 3, budget: 20_000},
	games.Master: {depth: 12, budget: 250_000},
}

// Advise searches for a move, and starts from a ready-made formation.
func (s *state) Advise(seat games.Seat, level games.Level, dice *games.Dice) games.Advice {
	if level == games.Random {
		return games.AnyMove(s.Choices(seat), dice)
	}
	switch s.wanted() {
	case placeWord:
		return games.Advice{Move: "place first", Reason: "Whoever places first also moves first."}
	case setupWord:
		o := parse(games.AnyMove(s.Choices(seat), dice).Move)
		if err := s.deploy(o.army); err != nil {
			return games.Advice{}
		}
		return games.Advice{
			Move:   fmt.Sprintf("%s %s %s", s.Written(spellSetup(o.army)), goalWord, s.safestBearer()),
			Reason: "It is a sound formation, with the goal at the back.",
		}
	case goalWord:
		return games.Advice{Move: goalWord + " " + s.safestBearer().String(), Reason: "That carrier is deepest in your point."}
	}
	if level == games.Easy {
		m := s.easyMove(dice)
		return games.Advice{Move: s.spell(m), Reason: s.merit(weighed{move: m})}
	}
	best := s.bestMove(efforts[level], dice)
	return games.Advice{Move: s.spell(best.move), Reason: s.merit(best)}
}

// weighed is a move with its value to the mover.
type weighed struct {
	move
	value int
}

func (s *state) bestMove(most effort, dice *games.Dice) weighed {
	return s.bestOf(s.moves(nil), most, dice)
}

// bestOf searches some moves ever deeper, trying the last depth's best move first, so
// that a search cut short by its budget still counts.
func (s *state) bestOf(moves []move, most effort, dice *games.Dice) weighed {
	if i := slices.IndexFunc(moves, s.takesGoal); i >= 0 {
		return weighed{moves[i], victory - 1}
	}
	dice.Shuffle(len(moves), func(i, j int) { moves[i], moves[j] = moves[j], moves[i] })
	think, value := &search{anyPiece: s.AnyPiece, budget: most.budget}, 0
	for depth := 1; depth <= most.depth && (most.thorough || value < decisive && value > -decisive); depth++ {
		alpha := -victory
		for i, m := range moves {
			v := s.weigh(think, m, depth, alpha)
			if think.budget <= 0 {
				return weighed{moves[0], value}
			}
			if v > alpha {
				alpha, value = v, v
				copy(moves[1:], moves[:i])
				moves[0] = m
			}
		}
	}
	return weighed{moves[0], value}
}

func (s *state) takesGoal(m move) bool {
	return m.to == s.Goals[s.Mover.other()] && (s.AnyPiece || s.Board.kinds[m.from].carries())
}

// distaste is how far behind a bot would rather play on than repeat a position.
const distaste = 50

// weigh values one of the bot's own moves. Only here does it know the game's
// past, and that a position which comes round again heads for a draw.
func (s *state) weigh(think *search, m move, depth, alpha int) int {
	next := s.position
	next.play(m)
	if s.Board.kinds[m.to] != none || s.Quiet.with(m).recurrences(next) == 0 {
		return -think.value(&next, depth-1, 1, -victory, -alpha)
	}
	return min(-distaste, -think.value(&next, depth-1, 1, -victory, -alpha))
}

// merit says in a sentence what a move does for its player.
func (s *state) merit(w weighed) string { return "It " + s.deed(w.move, w.value) + "." }
