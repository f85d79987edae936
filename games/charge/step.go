package charge

// obstacle is why a step cannot be made, worded to follow "cannot step forward:".
type obstacle string

const (
	noObstacle obstacle = ""
	theEdge    obstacle = "the board ends there"
	aBlocker   obstacle = "a blocker is in the way"
	aFriend    obstacle = "a piece of your own side is in the way"
	aWall      obstacle = "that zone is a wall to you now, as the others need the movers that are left"
	theBorder  obstacle = "blockers stay in their own part of the board"
	noReturn   obstacle = "blockers never return to the zone that they have left"
)

type happening uint8

const (
	collided happening = iota // with the other piece
	sentBack
	drivenBack
	cameHome
	claimed
	dropped
	pickedUp
)

// event is something that a step brought about.
type event struct {
	what         happening
	piece, other piece
	at           cell
}

// journal gathers events. A search has no use for them, and passes nil.
type journal []event

func (j *journal) add(e event) {
	if j != nil {
		*j = append(*j, e)
	}
}

// hindrance returns what keeps a piece from stepping one way, if anything does.
func (r *race) hindrance(p piece, w way) obstacle {
	for from := range r.cells(p) {
		to := r.sites[from].next[p.side][w]
		switch {
		case to == nowhere:
			return theEdge
		case r.isMover(p):
			if r.isWall(p.side, to) {
				return aWall
			}
		case r.sites[to].arm != p.side:
			return theBorder
		case r.sites[to].zone == p.side && r.sites[from].zone != p.side:
			return noReturn
		}
		switch other, taken := r.occupant(to); {
		case !taken, other == p:
		case r.allied(p.side, other.side):
			return aFriend
		case !r.isMover(other):
			return aBlocker
		}
	}
	return noObstacle
}

// step makes a step that nothing hinders.
func (r *race) step(p piece, w way, log *journal) {
	var met [3]piece
	victims := met[:0]
	for from := range r.cells(p) {
		if other, taken := r.occupant(r.sites[from].next[p.side][w]); taken && other != p {
			victims = append(victims, other)
		}
	}
	to := r.sites[r.at(p)].next[p.side][w]
	switch {
	case !r.isMover(p):
		r.place(p, to)
		for _, victim := range victims {
			r.driveBack(victim, p.side, log)
		}
	case len(victims) > 0:
		log.add(event{what: collided, piece: p, other: victims[0], at: to})
		r.lift(p, log)
		r.lift(victims[0], log)
		r.sendBack(p, log)
		r.sendBack(victims[0], log)
	case r.heist:
		r.place(p, to)
		r.findTreasure(p, log)
	default:
		if r.place(p, to); r.isHome(p) {
			log.add(event{what: cameHome, piece: p, at: to})
		}
	}
}

// lift takes a mover off the board before it is put back elsewhere.
func (r *race) lift(p piece, log *journal) {
	if r.heist {
		r.dropTreasure(p, log)
	}
	r.place(p, nowhere)
}

func (r *race) sendBack(p piece, log *journal) {
	first := r.firstCell(p)
	to := r.nearestRoom(p.side, first, func(at cell) bool { return r.sites[at].zone == p.side })
	if to == nowhere {
		to = r.nearestRoom(p.side, first, anyCell)
	}
	r.place(p, to)
	log.add(event{what: sentBack, piece: p, at: to})
}

// driveBack pushes a mover away from the zone of the side whose blocker struck it.
func (r *race) driveBack(p piece, by side, log *journal) {
	aim := r.sites[r.at(p)].spots[by]
	aim.row += r.driveRows
	r.lift(p, log)
	to := r.bySpot[by][aim]
	if r.triangles {
		to = r.nearestRoom(p.side, to, anyCell)
	}
	for to != nowhere && !r.hasRoom(p.side, to) {
		to = r.sites[to].next[by][forward]
	}
	if to == nowhere {
		r.sendBack(p, log)
		return
	}
	r.place(p, to)
	log.add(event{what: drivenBack, piece: p, at: to})
}
