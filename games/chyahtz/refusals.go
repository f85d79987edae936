package chyahtz

import (
	"fmt"
	"slices"
	"strings"

	"turnpost/games"
)

// resolve finds the one legal move that a player's text means.
func (s *state) resolve(w written) (move, error) {
	legal, readings := s.legal(), w.meanings(&s.Board)
	switch fit := fitting(legal, readings...); len(fit) {
	case 0:
		return move{}, games.Refusal(s.explain(readings))
	case 1:
		return fit[0], nil
	default:
		var options []string
		for _, m := range fit {
			options = append(options, fmt.Sprintf("%q for the %s on %s", spell(m, legal), m.piece, m.from))
		}
		return move{}, games.Refusef("More than one piece can go to %s. Write %s.", fit[0].to, games.List(options, "or"))
	}
}

// explain says why none of a text's readings is legal, and what would be.
func (s *state) explain(readings []pattern) string {
	board := &s.Board
	conceivable := board.conceivable()
	if fit := fitting(conceivable, readings...); len(fit) > 0 {
		return s.lack(fit[0]) + " " + s.alternatives(fit[0].piece)
	}
	p := readings[len(readings)-1]
	if p.file != anywhere && p.rank != anywhere {
		from := squareAt(p.file, p.rank)
		switch {
		case p.piece == king && p.file == 4 && from.rank() == homeRank(board.mover) && (p.to == from+2 || p.to == from-2):
			return "Castling needs a King and a Rook that have not moved, and empty squares between them. " + s.alternatives(king)
		case !board.bySide[board.mover].has(from):
			return fmt.Sprintf("You play %s, and have no piece on %s. %s", board.mover, from, s.alternatives(none))
		case p.piece != none && p.piece != board.kinds[from]:
			return fmt.Sprintf("Your piece on %s is a %s, not a %s. %s", from, board.kinds[from], p.piece, s.alternatives(board.kinds[from]))
		}
		p.piece = board.kinds[from]
	}
	if p.piece == none {
		p.piece = bishop
	}
	return s.obstacle(p, conceivable) + " " + s.alternatives(p.piece)
}

// lack names the dice that a move needs.
func (s *state) lack(m move) string {
	switch m.manner {
	case castling:
		return "Castling needs a red 4 and a red 5."
	case special:
		return fmt.Sprintf("Only with %s %s.", specialHands[m.piece].hand, specialHands[m.piece].move)
	}
	return fmt.Sprintf("Your red dice offer %s, not a %s, which needs a red %d.", games.List(s.Dice.offered("a "), "or"), m.piece, m.piece)
}

// obstacle says what is wrong with a move that no dice would allow.
func (s *state) obstacle(p pattern, conceivable []move) string {
	quiet, unpromoted := p, p
	quiet.captures, unpromoted.promotion = false, none
	switch {
	case s.Board.bySide[s.Board.mover].has(p.to):
		return fmt.Sprintf("Your own %s stands on %s.", s.Board.kinds[p.to], p.to)
	case len(fitting(conceivable, quiet)) > 0:
		return fmt.Sprintf("There is nothing to take on %s.", p.to)
	case len(fitting(conceivable, unpromoted)) > 0:
		return "Only a Pawn that reaches the last rank is promoted."
	case p.file != anywhere && p.rank != anywhere:
		return fmt.Sprintf("The %s on %s cannot reach %s.", p.piece, squareAt(p.file, p.rank), p.to)
	}
	return fmt.Sprintf("No %s of yours can make that move to %s.", p.piece, p.to)
}

// alternatives says what the mover can do: with one kind of piece, if it has a move.
func (s *state) alternatives(k kind) string {
	legal := s.legal()
	options := slices.DeleteFunc(slices.Clone(legal), func(m move) bool { return m.piece != k })
	lead := "With a " + k.String() + " you can play "
	if len(options) == 0 {
		options, lead = legal, "You can play "
	}
	spelt := spellAll(options, legal)
	if mayPass(legal) {
		spelt = append(spelt, pass)
	}
	if len(spelt) > 8 {
		return lead + strings.Join(spelt[:6], ", ") + fmt.Sprintf(" or %d more.", len(spelt)-6)
	}
	return lead + games.List(spelt, "or") + "."
}
