package chyahtz

import (
	"fmt"
	"slices"
	"strings"
)

// threat is a capture that one side could make, given the die.
type threat struct {
	from, to square
	gain     int // less what is likely to be taken in return
}

// worstThreat returns the capture that would gain a side most. The King counts only if taking it would win at this lead.
func (p *position) worstThreat(by side, lead int) (worst threat) {
	turned := *p
	turned.mover, turned.passant = by, 0
	for _, m := range turned.moves(nil, offer{kinds: everyKind}) {
		gain := worth[m.taken]
		switch {
		case m.taken == none:
		case m.taken == king && lead+usualTurn+gain > 0:
			gain = victory
		case m.taken == king:
			gain = 0
		case turned.retaken(m):
			gain -= int(chances[0] * float32(worth[m.piece]))
		}
		if gain > worst.gain {
			worst = threat{m.from, m.to, gain}
		}
	}
	return worst
}

// retaken reports whether the piece that makes a move is attacked where it lands.
func (p *position) retaken(m move) bool {
	after := *p
	after.play(m)
	return after.reach(after.mover)[none].has(m.to)
}

// piece names what stands on a square: "Rook on a8".
func (p *position) piece(at square) string { return p.kinds[at].String() + " on " + at.String() }

// sequel is the board after a move or a pass, with the mover's lead and what each side then threatens.
type sequel struct {
	position
	lead           int
	danger, menace threat
}

func (s *state) sequel(m move) sequel {
	us, root := s.Board.mover, s.root()
	next := sequel{position: root.after(m).position, lead: s.lead() + s.Dice.score(m)}
	next.danger, next.menace = next.worstThreat(us.other(), -next.lead), next.worstThreat(us, next.lead-usualTurn)
	return next
}

// merit says in a sentence what a move does for its player.
func (s *state) merit(m move) string {
	switch deeds, lead := s.deeds(m), s.lead()+s.Dice.score(m); {
	case m.piece == none:
		return "The dice allow nothing better, and a pass still scores them."
	case m.taken == king && lead > 0:
		return fmt.Sprintf("It takes the King and wins by %d.", lead)
	case m.taken == king:
		return "It takes the King, as the dice allow nothing better."
	case len(deeds) == 0:
		return s.quietMerit(m)
	default:
		return "It " + strings.Join(deeds[:min(len(deeds), 2)], ", and ") + "."
	}
}

// deeds lists what a move takes, saves and threatens, the weightiest first.
func (s *state) deeds(m move) (deeds []string) {
	idle, next := s.sequel(move{}), s.sequel(m)
	if m.taken != king && slices.ContainsFunc(s.legal(), func(m move) bool { return m.taken == king && s.lead()+s.Dice.score(m) < 0 }) {
		deeds = append(deeds, "spares the King while taking it would lose")
	}
	switch {
	case m.taken != none:
		deeds = append(deeds, fmt.Sprintf("takes the %s on %s for %d", m.taken, m.to, worth[m.taken]))
	case m.promotion != none:
		deeds = append(deeds, "makes a "+m.promotion.String())
	}
	switch {
	case next.danger.gain >= idle.danger.gain:
	case idle.danger.from == m.to:
		deeds = append(deeds, "ends its attack on the "+s.Board.kinds[idle.danger.to].String())
	default:
		deeds = append(deeds, fmt.Sprintf("saves the %s from the %s", s.Board.piece(idle.danger.to), s.Board.piece(idle.danger.from)))
	}
	switch face := next.kinds[next.menace.from]; {
	case next.menace.gain <= idle.menace.gain:
	case next.menace.gain == victory:
		deeds = append(deeds, fmt.Sprintf("threatens to win by taking the King with a red %d", face))
	default:
		deeds = append(deeds, fmt.Sprintf("threatens the %s with a red %d", next.piece(next.menace.to), face))
	}
	if m.taken != none && !s.Board.retaken(m) {
		deeds = append(deeds, "cannot be taken back")
	}
	return deeds
}

// quietMerit is for a move that takes, saves and threatens nothing.
func (s *state) quietMerit(m move) string {
	next := s.sequel(m)
	next.mover = s.Board.mover
	for k := knight; k <= queen; k++ {
		if only := (offer{kinds: 1 << k}); k != king && len(s.Board.moves(nil, only)) == 0 && len(next.moves(nil, only)) > 0 {
			return fmt.Sprintf("It frees a %s, so that a red %d will have a move.", k, k)
		}
	}
	switch {
	case next.danger.gain > 0:
		return fmt.Sprintf("It risks the least: at worst the %s, and that takes a red %d.", next.piece(next.danger.to), next.kinds[next.danger.from])
	case centrality(m.to) > centrality(m.from):
		return fmt.Sprintf("It brings the %s towards the centre, and leaves nothing worth taking.", m.piece)
	}
	return fmt.Sprintf("It spends the turn on the %s, and leaves nothing worth taking.", m.piece)
}

// fault says in a sentence why a move is worse than the best.
func (s *state) fault(m, best move) string {
	next, better := s.sequel(m), s.sequel(best)
	risked := next.danger.gain - better.danger.gain
	switch forgone := better.lead - next.lead; {
	case m.taken == king && next.lead < 0:
		return fmt.Sprintf("It takes the King too soon, and loses by %d.", -next.lead)
	case m.taken == king && next.lead == 0:
		return "It takes the King too soon, and only draws."
	case best.taken == king && better.lead > 0:
		return "It passes up a win on the spot."
	case risked > max(forgone, 0):
		return next.peril()
	case forgone > 0 && m.manner == special && worth[m.taken] >= worth[best.taken]:
		return fmt.Sprintf("It gives up the bonus of %d for too little.", handBonus)
	case forgone > 0 && m.taken != none:
		return fmt.Sprintf("It takes only a %s, when there is more to be had.", m.taken)
	case forgone > 0 && best.taken != none:
		return fmt.Sprintf("It passes up a capture worth %d.", worth[best.taken])
	case risked > 0:
		return next.peril()
	case better.menace.gain == victory && next.menace.gain < victory:
		return "It misses the chance to attack the King."
	case better.menace.gain > next.menace.gain:
		return "It misses a stronger threat."
	case next.danger.gain > 0:
		return next.peril()
	}
	return fmt.Sprintf("It gives %s an easier turn than it need.", next.mover)
}

// peril words the danger that a move has left.
func (q *sequel) peril() string {
	text := fmt.Sprintf("It leaves the %s to the %s", q.piece(q.danger.to), q.piece(q.danger.from))
	if q.danger.gain == victory {
		return fmt.Sprintf("%s, so that a red %d can end the game.", text, q.kinds[q.danger.from])
	}
	return text + "."
}

// throwMerit says what a second throw is for, given the move that is wanted most.
func (s *state) throwMerit(places []int, wanted move) string {
	switch {
	case places[0] >= firstGreen:
		return "The red dice serve, and the green ones should score more."
	case wanted.piece != none && wanted.manner != special && !s.Dice.offer().kinds.has(wanted.piece):
		return fmt.Sprintf("A red %d would allow %s. %s", wanted.piece, spell(wanted, s.Board.conceivable()), s.merit(wanted))
	case wanted.piece != none && s.Dice.offer().allows(wanted) && s.Dice.keeps(places, wanted.piece):
		return fmt.Sprintf("It keeps the red %d for %s, and the rest should score more.", wanted.piece, spell(wanted, s.legal()))
	}
	return "Those dice should bring more points, or a better move."
}

// keeps reports whether a second throw leaves a red die that offers a kind.
func (h hand) keeps(thrown []int, k kind) bool { return slices.Contains(h.lying(thrown)[0], int(k)) }
