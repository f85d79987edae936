package chyahtz

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"turnpost/games"
)

// The last turns of a game are counted down, as they change how it is played.
const countdown = 10

func (s *state) View(seat games.Seat) games.View {
	view := games.View{Board: s.drawBoard(s.side(seat)), Table: s.scoreboard()}
	if s.Over() {
		return view
	}
	view.Board += "\n\n" + s.drawDice()
	if seat == s.mover() {
		view.Lines = s.prospects()
	} else {
		view.Lines = []string{fmt.Sprintf("These are %s's dice, worth %s.", s.mover().Name(), s.Dice.account(move{}))}
	}
	if turn := (s.Turn + 1) / 2; turn > s.Turns-countdown {
		view.Lines = append(view.Lines, fmt.Sprintf("This is turn %d of %d. After the last, the scores decide.", turn, s.Turns))
	}
	return view
}

// drawBoard draws the board from behind one side, with the last move in brackets.
func (s *state) drawBoard(behind side) string {
	const edge = "  +------------------------+\n"
	letters, flip := "    a  b  c  d  e  f  g  h", square(0)
	if behind == black {
		letters, flip = "    h  g  f  e  d  c  b  a", 63
	}
	board := append(make([]byte, 0, 400), letters+"\n"+edge...)
	for row := 7; row >= 0; row-- {
		number := '1' + byte((squareAt(0, row) ^ flip).rank())
		board = append(board, number, ' ', '|')
		for column := range 8 {
			at := squareAt(column, row) ^ flip
			if strings.Contains(s.Last, at.String()) {
				board = append(board, '[', s.Board.letter(at), ']')
			} else {
				board = append(board, ' ', s.Board.letter(at), ' ')
			}
		}
		board = append(board, '|', ' ', number, '\n')
	}
	return string(board) + edge + letters
}

func (s *state) drawDice() string {
	d := s.Dice
	return fmt.Sprintf("Red   [%d] [%d] [%d]  %s\nGreen [%d] [%d] [%d]", d[0], d[1], d[2], strings.Join(d.offered(""), ", "), d[3], d[4], d[5])
}

func (s *state) scoreboard() [][]string {
	row := func(of side, letters string) []string {
		return []string{s.seat(of).Name(), of.String() + " " + letters, strconv.Itoa(s.Scores[s.seat(of)])}
	}
	return [][]string{{"Player", "Pieces", "Score"}, row(white, "KQRBNP"), row(black, "kqrbnp")}
}

// prospects tells the mover what the hand is worth and what is at stake.
func (s *state) prospects() []string {
	legal := s.legal()
	lines := []string{"Your dice are worth " + s.Dice.account(move{}) + "."}
	for prey := s.Board.bySide[s.Board.mover.other()] | s.Board.passant; prey != 0; prey &= prey - 1 {
		ways := slices.DeleteFunc(slices.Clone(legal), func(m move) bool {
			return m.to != prey.first() || m.taken == none || m.taken == king || m.promotion != none && m.promotion != queen
		})
		if len(ways) > 0 {
			lines[0] += fmt.Sprintf(" Taking a %s with %s adds %d.", ways[0].taken, games.List(spellAll(ways, legal), "or"), worth[ways[0].taken])
		}
	}
	if s.Board.exposed(s.Board.mover) {
		lines = append(lines, "Your King is attacked. You need not move it, but the game ends if it is taken.")
	}
	if slices.ContainsFunc(legal, func(m move) bool { return m.manner == special }) {
		hand := specialHands[s.Dice.offer().special]
		lines = append(lines, fmt.Sprintf("With %s, %s. That special move gives up %d of your bonus.", hand.hand, hand.move, handBonus))
	}
	return append(lines, s.regicides(legal)...)
}

// regicides says how the game would end by each way of taking the King.
func (s *state) regicides(legal []move) (lines []string) {
	theirs := s.Scores[1-s.mover()]
	for _, isSpecial := range []bool{false, true} {
		ways := slices.DeleteFunc(slices.Clone(legal), func(m move) bool { return m.taken != king || (m.manner == special) != isSpecial })
		if len(ways) == 0 {
			continue
		}
		yours, verdict := s.Scores[s.mover()]+s.Dice.score(ways[0]), "Taking the King with %s would win the game, %d to %d."
		switch {
		case yours < theirs:
			verdict = "Warning: taking the King with %s would end the game, and you would LOSE, %d to %d."
		case yours == theirs:
			verdict = "Taking the King with %s would end the game in a draw, %d to %d."
		}
		lines = append(lines, fmt.Sprintf(verdict, games.List(spellAll(ways, legal), "or"), yours, theirs))
	}
	return lines
}
