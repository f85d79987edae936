package klinzha

import (
	"strings"

	"turnpost/games"
	"turnpost/games/internal/paint"
)

// The cells are a little taller than true, to hold a piece and their digits.
const (
	cellWidth  = 74
	cellHeight = 74
	boardTop   = 22
)

var (
	armyColours = [2]string{green: paint.Green, gold: paint.Yellow}
	zoneColours = [2]string{green: "#a5d6ae", gold: "#f5c98a"}
	// Each kind has its own outline as well as its letters.
	outlines = [...]string{
		fencer:    "M0 -24L21 -12L21 12L0 24L-21 12L-21 -12Z",
		lancer:    "M0 -27L21 -9L21 19L-21 19L-21 -9Z",
		swift:     "M0 -25Q8 -12 27 0Q8 12 0 25Q-8 12 -27 0Q-8 -12 0 -25Z",
		flier:     "M0 -14L27 -23L19 9L0 23L-19 9L-27 -23Z",
		vanguard:  paint.Disc(20),
		blockader: paint.Box(42, 38, 4),
	}
	goalOutlines = [2]string{green: paint.Star(24, 34, 25), gold: paint.Disc(30)}
)

// at is a place on the line from a cell's base to its tip.
func (c cell) at(fromBase int) paint.Point {
	row := c.row()
	across := paint.Middle + (int(c)-row*row-row)*cellWidth/2
	if c.triangle().Up {
		return paint.Point{across, boardTop + cellHeight*(row+1) - fromBase}
	}
	return paint.Point{across, boardTop + cellHeight*row + fromBase}
}

// stand is where a piece goes, clear of the digits.
func (c cell) stand() paint.Point { return c.at(42) }

// Picture shows both players the board the same way up, as the text does.
func (s *state) Picture(games.Seat) games.Picture {
	sheet := paint.New("The board of 81 triangles, with row A at its tip.", 2*boardTop+rows*cellHeight)
	s.paintCells(sheet)
	for owner, goal := range s.Goals {
		if goal != nowhere {
			paintGoal(sheet, side(owner), goal.stand())
		}
	}
	for c := range nowhere {
		sheet.Text(c.String()[1:], 20, paint.Brown, c.at(11))
	}
	if len(s.Last) > 0 {
		sheet.Arrow(s.Last[0].stand(), s.Last[1].stand(), 20, 8, paint.Red)
		sheet.Title += " The last move went from " + s.Last[0].String() + " to " + s.Last[1].String() + "."
	}
	for owner, army := range s.Board.armies {
		for c := range army.all {
			paintPiece(sheet, side(owner), s.Board.kinds[c], c.stand())
		}
		for c := range neighbours[s.Board.blockaders[owner]].all {
			sheet.Text(zoneMarks[owner], 18, paint.Ink, paint.Shift(c.at(10), 42*owner-21, 0))
		}
	}
	s.paintLegend(sheet)
	return sheet.Picture
}

func (s *state) paintCells(sheet *paint.Sheet) {
	fill := func(colour string, test func(cell) bool) {
		for _, up := range []bool{true, false} {
			var places []paint.Point
			for c := range nowhere {
				if c.triangle().Up == up && test(c) {
					places = append(places, c.at(cellHeight/2))
				}
			}
			sheet.Fill(paint.Triangle(cellWidth, cellHeight, up), colour, places...)
		}
	}
	sheet.Fill(paint.Triangle(rows*cellWidth, rows*cellHeight, true), paint.Cream, paint.Point{paint.Middle, boardTop + rows*cellHeight/2})
	fill(paint.Sand, func(c cell) bool { return !c.triangle().Up })
	if s.Board.armies[gold].empty() {
		fill(paint.Muted, func(c cell) bool { return c.point() == noPoint })
	}
	for owner, blockader := range s.Board.blockaders {
		fill(zoneColours[owner], neighbours[blockader].has)
	}
	for row := range rows {
		middle := paint.Point{paint.Middle, boardTop + cellHeight*row + cellHeight/2}
		sheet.Text(string(rune('A'+row)), 28, paint.White, paint.Row(2, cellWidth*row+88, middle)...)
	}
}

// paintPiece letters Green in capitals and Gold in small letters, as the text does.
func paintPiece(sheet *paint.Sheet, owner side, k kind, at paint.Point) {
	letters := strings.ToLower(k.String()[:2])
	if owner == green {
		letters = strings.ToUpper(letters)
	}
	sheet.Solid(outlines[k], armyColours[owner], at)
	sheet.Text(letters, 21+2*int(owner), paint.On(armyColours[owner]), at)
}

// paintGoal draws a goal large enough to show round its carrier.
func paintGoal(sheet *paint.Sheet, owner side, at paint.Point) {
	sheet.Stamp(games.Shape{Path: goalOutlines[owner], Size: 94, Fill: paint.White, Stroke: paint.Red, Line: 3}, at)
	sheet.Solid(paint.Disc(12), armyColours[owner], at)
}

// paintLegend fills the corners above the board.
func (s *state) paintLegend(sheet *paint.Sheet) {
	const step, textSize, right = 54, 22, 540
	for k := fencer; k <= blockader; k++ {
		at := paint.Point{44, step*int(k) - 10}
		paintPiece(sheet, green, k, at)
		sheet.Label(k.String(), textSize, paint.Muted, paint.Shift(at, 34, 0))
	}
	for _, owner := range []side{green, gold} {
		goal, zone := paint.Point{right - 20, 48 + 68*int(owner)}, paint.Point{right + 14, 182 + 46*int(owner)}
		paintGoal(sheet, owner, goal)
		sheet.Label(owner.String()+"'s goal", textSize, paint.Muted, paint.Shift(goal, 42, 0))
		sheet.Fill(paint.Triangle(42, 38, true), zoneColours[owner], zone)
		sheet.Text(zoneMarks[owner], 18, paint.Ink, paint.Shift(zone, 0, 8))
		sheet.Label(owner.String()+" zone", textSize, paint.Muted, paint.Shift(zone, 28, 0))
	}
	if last := (paint.Point{right + 24, 276}); len(s.Last) > 0 {
		sheet.Arrow(last, paint.Shift(last, 32, 0), 0, 8, paint.Red)
		sheet.Label(s.Last[0].String()+"-"+s.Last[1].String(), textSize, paint.Muted, paint.Shift(last, 40, 0))
	}
}
