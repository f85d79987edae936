package charge

import (
	"fmt"
	"slices"

	"turnpost/games"
)

// route words which pieces a play moves, and returns what else it brings about.
func (r race) route(pl play) (string, journal) {
	type stretch struct {
		piece    piece
		from, to cell
	}
	var stretches []stretch
	var log journal
	for _, p := range pl.pieces[:pl.steps] {
		from := r.at(p)
		i := slices.IndexFunc(stretches, func(j stretch) bool { return j.piece == p && j.to == from })
		if i < 0 {
			i, stretches = len(stretches), append(stretches, stretch{piece: p, from: from})
		}
		stretches[i].to = r.sites[from].next[p.side][pl.way]
		r.step(p, pl.way, &log)
	}
	var parts []string
	for _, j := range stretches {
		parts = append(parts, fmt.Sprintf("the %s from %s to %s", r.describe(j.piece), r.name(j.from), r.name(j.to)))
	}
	return games.List(parts, "and"), log
}

// narrate tells of a play that is about to be made.
func (t *table) narrate(pl play) {
	r := t.race()
	route, log := r.route(pl)
	source := "drew " + r.face(t.Hand.Card)
	if t.Hand.Pile != 0 {
		source = fmt.Sprintf("took %s from the %s pile", r.face(t.Hand.Card), r.ways[t.Hand.Pile-1])
	}
	text := fmt.Sprintf("%s %s and went %s: %s.", t.seat(t.Mover).Name(), source, r.ways[pl.way], route)
	for _, e := range log {
		text += " " + t.word(e)
	}
	t.Tell("%s", text)
}

func (s *state) word(e event) string {
	wording := [...]string{
		collided:   "Crash! %[1]s's mover runs into %[3]s's on %[2]s.",
		sentBack:   "%[1]s's mover is sent back to %[2]s.",
		drivenBack: "%[1]s's mover is driven back to %[2]s.",
		cameHome:   "%[1]s's mover is home on %[2]s, and leaves the board.",
		claimed:    "%[1]s claims the treasure on %[2]s!",
		dropped:    "%[1]s's treasure falls on %[2]s.",
		pickedUp:   "%[1]s's mover on %[2]s picks up the treasure.",
	}[e.what]
	return fmt.Sprintf(wording, s.seat(e.piece.side).Name(), s.course().name(e.at), s.seat(e.other.side).Name())
}
