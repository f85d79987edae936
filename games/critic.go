package games

// Critic is a State that can weigh a move against the best, for a review and
// for the wrong answers to a lesson or a puzzle.
type Critic interface {
	// Criticise weighs a legal move in canonical form, at the level Strong or
	// Master. It is given a copy of the state, and may spoil it. A move that
	// there is no weighing, such as a resignation, gets the zero Verdict.
	Criticise(seat Seat, move string, level Level) Verdict
}

// Verdict is what a Critic makes of a move.
type Verdict struct {
	// Chances holds each seat's chance of winning before the move. Partners have the same.
	Chances []float64
	// Loss is how much of the mover's chance the move gave away.
	Loss float64
	// Better is the best move as players write it, or empty if none is better than the one made.
	Better string
	// Merit says in a sentence what Better does: "It takes the Rook on a8 for 40."
	Merit string
	// Fault says what is wrong with the move, without naming Better: "It leaves the Lancer on E37 to the Flier on H37."
	Fault string
}

// Criticise weighs a move as it was typed, from what its seat may know. An
// illegal move gets the game's Refusal, and a game with no Critic the zero Verdict.
func (g *Game) Criticise(state State, move Move, level Level) (Verdict, error) {
	canonical, err := g.Canonical(state, move)
	if err != nil {
		return Verdict{}, err
	}
	seen, err := g.seenBy(state, move.Seat, Seeded(0))
	if critic, ok := seen.(Critic); ok {
		return critic.Criticise(move.Seat, canonical, level), nil
	}
	return Verdict{}, err
}

// Canonical returns a move as a record would hold it, or the game's Refusal. It changes nothing.
func (g *Game) Canonical(state State, move Move) (string, error) {
	trial, err := g.Copy(state)
	if err != nil {
		return "", err
	}
	outcome, err := g.PlayFirst(trial, move, g.Alternatives(move.Text), Seeded(0))
	return outcome.Move, err
}

// Poser is a State that can tell whether it makes a puzzle.
type Poser interface {
	// Pose returns a problem if a search proves that the one seat which is
	// waited for has one best move, and it is of one of the grades. It changes
	// nothing, and may take a second.
	Pose(grades []int) (problem Problem, ok bool)
}

// Problem is what a puzzle asks of a position.
type Problem struct {
	Ask    string // "Win in two moves."
	Answer string // in canonical form
	Why    string
	// Grade is how hard it is, from 1 to HardestGrade.
	Grade int
	// Start, if set, holds the options of a game that begins in this position.
	Start []Setting
}

// HardestGrade is the highest Grade of a Problem.
const HardestGrade = 4
