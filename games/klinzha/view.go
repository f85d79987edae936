package klinzha

import (
	"fmt"
	"strconv"
	"strings"

	"turnpost/games"
)

func (s *state) View(seat games.Seat) games.View {
	view := games.View{Board: s.draw()}
	if s.Choosing {
		return view
	}
	view.Table = [][]string{{"Player", "Pieces", "Goal", "Captures"}}
	for _, of := range []side{green, gold} {
		pieces := [...]string{"GREEN", "gold"}[of]
		view.Table = append(view.Table, []string{s.seat(of).Name(), pieces, s.Goals[of].String(), strconv.Itoa(s.captures(of))})
	}
	if !s.Over() && s.wanted() == moveWord {
		view.Lines = s.reminders(seat)
	}
	return view
}

func (s *state) reminders(seat games.Seat) (lines []string) {
	if raiders := s.raiders(s.Mover.other(), s.AnyPiece); seat == s.mover() && !raiders.empty() {
		lines = append(lines, fmt.Sprintf("Warning: your goal on %s is attacked from %s.", s.Goals[s.Mover], games.List(raiders.names(), "and")))
	}
	if attacked := s.attacked(); seat == s.mover() && len(attacked) > 0 {
		lines = append(lines, "Attacked: "+games.List(attacked, "and")+".")
	}
	if s.Kinta {
		lines = append(lines, "A capture is a fight, which the attacker wins 13 times in 16.")
	}
	if s.AnyPiece {
		lines = append(lines, "In this game a Flier or a Swift may take the goal too.")
	}
	if s.Quiet.recurrences(s.position) > 0 {
		lines = append(lines, "This position has arisen before. A third time is a draw.")
	}
	if made := s.Quiet.length() / 2; made >= quietMoves-10 {
		lines = append(lines, fmt.Sprintf("Each side has made %d moves without a capture. At %d the game is drawn.", made, quietMoves))
	}
	return lines
}

// attacked words each piece of the mover's that the enemy could capture.
func (s *state) attacked() (pieces []string) {
	for c := range s.Board.armies[s.Mover].all {
		if from := s.attackers(s.Mover.other(), c); !from.empty() {
			pieces = append(pieces, fmt.Sprintf("your %s (from %s)", s.Board.piece(c), strings.Join(from.names(), ", ")))
		}
	}
	return pieces
}
