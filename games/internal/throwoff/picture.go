package throwoff

import (
	"slices"

	"turnpost/games"
	"turnpost/games/internal/paint"
)

// Picture gives each player a tray with their latest throw and what it came to.
func (s *State[R]) Picture(games.Seat) games.Picture {
	const gap = 14
	across, width, height, die := 1, 688, 120, 84
	if s.Seats() > 5 {
		across, width, height, die = 2, 336, 100, 46
	}
	sheet := paint.New("Each player's latest throw.", (int(s.Seats())+across-1)/across*(height+gap)+gap)
	sheet.Key = paint.Key(s.Seats())
	for seat := range s.Seats() {
		middle := paint.Row(across, width+gap, paint.Point{paint.Middle, gap + int(seat)/across*(height+gap) + height/2})[int(seat)%across]
		counter, dice, caption := paint.Shift(middle, -286, 0), paint.Shift(middle, -50, 3), paint.Shift(middle, 242, 0)
		if across > 1 {
			counter, dice, caption = paint.Shift(middle, -124, 0), paint.Shift(middle, 38, -16), paint.Shift(middle, 38, 28)
		}
		sheet.Fill(paint.Box(width, height, 16), paint.Panel, middle)
		sheet.Counter(seat, 30, counter)
		if slices.Contains(s.Winners, seat) {
			sheet.Crown(paint.Shift(counter, 0, -40))
		}
		for i, at := range paint.Row(len(s.Thrown[seat]), die+10, dice) {
			s.Numbered.Paint(sheet, s.Thrown[seat][i], die, at)
		}
		sheet.Text(s.caption(seat), 30-2*across, paint.White, caption)
	}
	return sheet.Picture
}

// caption words a seat's latest score.
func (s *State[R]) caption(seat games.Seat) string {
	if seat == s.thrower() {
		return s.Rules.Caption(0)
	}
	for _, round := range slices.Backward(s.Rounds) {
		if round[seat] != 0 {
			return s.Rules.Caption(round[seat])
		}
	}
	if s.In(seat) && !s.Over() {
		return "waits"
	}
	return "no score"
}
