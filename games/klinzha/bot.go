package klinzha

import (
	"fmt"
	"slices"

	"turnpost/games"
)

// efforts limits each level's search, in moves ahead and in positions.
var efforts = map[games.Level]struct{ depth, budget int }{
	games.Strong: {3, 20_000},
	games.Master: {12, 250_000},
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
			Move:   fmt.Sprintf("%s %s %s", spellSetup(o.army), goalWord, s.safestBearer()),
			Reason: "It is a sound formation, with the goal at the back.",
		}
	case goalWord:
		return games.Advice{Move: goalWord + " " + s.safestBearer().String(), Reason: "That carrier is deepest in your point."}
	}
	if level == games.Easy {
		m := s.easyMove(dice)
		return games.Advice{Move: s.spell(m), Reason: s.why(m, 0)}
	}
	m, value := s.bestMove(level, dice)
	return games.Advice{Move: s.spell(m), Reason: s.why(m, value)}
}

// bestMove searches ever deeper, trying the last depth's best move first, so
// that a search cut short by its budget still counts.
func (s *state) bestMove(level games.Level, dice *games.Dice) (move, int) {
	moves := s.moves(nil)
	if i := slices.IndexFunc(moves, s.takesGoal); i >= 0 {
		return moves[i], victory
	}
	dice.Shuffle(len(moves), func(i, j int) { moves[i], moves[j] = moves[j], moves[i] })
	think, value := &search{anyPiece: s.AnyPiece, budget: efforts[level].budget}, 0
	for depth := 1; depth <= efforts[level].depth && value < decisive && value > -decisive; depth++ {
		alpha := -victory
		for i, m := range moves {
			v := s.weigh(think, m, depth, alpha)
			if think.budget <= 0 {
				return moves[0], value
			}
			if v > alpha {
				alpha, value = v, v
				copy(moves[1:], moves[:i])
				moves[0] = m
			}
		}
	}
	return moves[0], value
}

func (s *state) takesGoal(m move) bool {
	return m.to == s.Goals[s.Mover.other()] && (s.AnyPiece || s.Board.kinds[m.from].carries())
}

// weigh values one of the bot's own moves. Only here does it know the game's
// past, and that a position which comes round again heads for a draw.
func (s *state) weigh(think *search, m move, depth, alpha int) int {
	next := s.position
	next.play(m)
	if s.Board.kinds[m.to] != none || s.Quiet.with(m).recurrences(next) == 0 {
		return -think.value(&next, depth-1, 1, -victory, -alpha)
	}
	const distaste = 50 // a bot would rather play on a little behind
	return min(-distaste, -think.value(&next, depth-1, 1, -victory, -alpha))
}

func (s *state) why(m move, value int) string {
	next, them := s.position, s.Mover.other()
	next.play(m)
	switch prey := s.Board.kinds[m.to]; {
	case s.takesGoal(m):
		return "It goes for the goal."
	case value > decisive:
		return "It starts an attack that cannot be parried."
	case value < -decisive:
		return "It holds out longest."
	case !s.raiders(them, s.AnyPiece).empty():
		return "It meets the attack on your goal."
	case prey != none:
		return fmt.Sprintf("It captures the %s.", prey)
	case !next.raiders(s.Mover, s.AnyPiece).empty():
		return "It attacks the enemy goal."
	case distance(m.to, s.Goals[them]) < distance(m.from, s.Goals[them]):
		return fmt.Sprintf("It brings the %s nearer to the enemy goal.", s.Board.kinds[m.from])
	}
	return "It leaves your pieces best placed for the enemy's replies."
}
