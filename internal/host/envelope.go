package host

import (
	"slices"

	"turnpost/store"
)

// envelope says what the outbox needs to know of a draft. It must be asked
// before the draft is worded, after which its games have nothing left untold.
func (p *post) envelope(d *draft, kind event) store.Outgoing {
	row := store.Outgoing{Address: d.to.Address, Priority: d.priority(kind), Queued: p.now, Due: p.now}
	if row.Priority == store.Courtesy && kind == updateEvent && p.onlyAcknowledges(d) {
		row.Receipt = d.games[0].Number
	}
	return row
}

func (d *draft) priority(kind event) store.Priority {
	switch {
	case d.answers != nil && d.answers.Proof == unproven, d.idle:
		return store.Courtesy
	case kind == reminderEvent && !d.any(func(s *showing) bool { return s.warning || s.untold() > 0 }):
		return store.Helpful
	case d.any((*showing).owed):
		return store.Urgent
	case d.alert:
		return store.Alerting
	case d.welcome && d.answers == nil && len(d.games) == 0:
		return store.Welcoming
	case kind == updateEvent && len(d.page) == 0 && !d.any(func(s *showing) bool { return s.asked }):
		return store.Courtesy
	}
	return store.Needed
}

// onlyAcknowledges reports whether a draft tells its reader nothing but what
// they themselves did in one game, so that a later mail of that game will do instead.
func (p *post) onlyAcknowledges(d *draft) bool {
	if d.answers == nil || len(d.games) != 1 || d.welcome || len(d.page)+len(d.ignored)+len(d.attachments) > 0 {
		return false
	}
	s := d.games[0]
	seat := s.seatOf(d.to)
	return seat >= 0 && !slices.ContainsFunc(p.entriesAfter(s.table, *s.told()), func(e store.Entry) bool { return e.Seat != seat })
}
