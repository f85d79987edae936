package host

import (
	"errors"
	"regexp"
	"slices"
	"strings"
	"time"

	"turnpost/games"
	"turnpost/internal/when"
)

// longestQuiet leaves a part of every day in which a deadline can fall.
const longestQuiet = 16 * 60 // minutes

func switchesOff(o order) bool {
	return slices.Contains([]string{"off", "none", "no"}, games.Fold(o.rest()))
}

func (r *request) setName(o order) error {
	name := usableName(strings.Trim(o.rest(), `"`))
	if name == "" {
		return r.refuse("bad-name", figure(longestName))
	}
	r.from.Name, r.from.NameChosen = name, true
	r.tell(r.say("name-set", name, r.from.Handle))
	return nil
}

// readZone reads a zone as people type it, or says what would work.
func (p *post) readZone(text string) (string, error) {
	zone, err := when.Zone(strings.Trim(text, `"`))
	var choices when.Ambiguous
	switch {
	case errors.As(err, &choices):
		return "", p.refuse("which-zone", quoted(text), p.or(choices))
	case err != nil:
		return "", p.refuse("unknown-zone", quoted(text))
	}
	return zone, nil
}

func (r *request) setZone(o order) error {
	zone, err := r.readZone(strings.TrimPrefix(o.rest(), "to "))
	if err != nil {
		return err
	}
	r.moveToZone(r.from, zone)
	r.tell(r.say("zone-set", zone, r.now.In(r.from.zone()).Format(r.say("layout.time"))))
	return nil
}

func (p *post) moveToZone(m *member, zone string) {
	if m.Zone, m.ZoneChosen = zone, true; !m.DigestDue.IsZero() {
		m.DigestDue = when.Next(m.DigestAt, p.now, m.zone())
	}
	p.rouseAll(m)
}

var timeRange = regexp.MustCompile(`^(?:from )?(.+?) ?(?:-+|to|until) ?(.+)$`)

func (r *request) setQuiet(o order) error {
	var from, until int
	if !switchesOff(o) {
		parts := append(timeRange.FindStringSubmatch(games.Fold(o.rest())), "", "", "")
		var okFrom, okUntil bool
		from, okFrom = when.TimeOfDay(parts[1])
		until, okUntil = when.TimeOfDay(parts[2])
		if !okFrom || !okUntil || (until-from+24*60)%(24*60) > longestQuiet {
			return r.refuse("bad-quiet", r.length(longestQuiet*time.Minute))
		}
	}
	r.from.QuietFrom, r.from.QuietUntil = from, until
	r.rouseAll(r.from)
	if from == until {
		r.tell(r.say("quiet-off"))
	} else {
		r.tell(r.say("quiet-set", timeOfDay(from), timeOfDay(until), r.from.zone().String()))
	}
	return nil
}

func (r *request) setDigest(o order) error {
	if switchesOff(o) {
		r.from.DigestDue = time.Time{}
		r.tell(r.say("digest-off"))
		r.catchUp(r.from)
		return nil
	}
	minutes, ok := when.TimeOfDay(o.rest())
	if !ok {
		return r.refuse("bad-digest")
	}
	// Were the next digest put off again and again, no clock would ever start.
	if !r.from.DigestDue.IsZero() {
		r.catchUp(r.from)
	}
	r.from.DigestAt, r.from.DigestDue = minutes, when.Next(minutes, r.now, r.from.zone())
	r.tell(r.say("digest-set", timeOfDay(minutes), r.from.zone().String()))
	return nil
}

// catchUp shows a member each game that waits for them.
func (p *post) catchUp(m *member) {
	for _, t := range p.openTables(m) {
		if t.owes(m) || len(t.pending(t.seatOf(m))) > 0 {
			p.draft(m).show(t)
		}
	}
}

func (r *request) setFormat(o order) error {
	switch games.Fold(o.rest()) {
	case "text", "plain", "plain text":
		r.from.TextOnly = true
		r.tell(r.say("format-text"))
	case "html", "pictures":
		r.from.TextOnly = false
		r.tell(r.say("format-html"))
	default:
		return r.refuse("bad-format")
	}
	return nil
}

func (r *request) setReceipts(o order) error {
	switch {
	case switchesOff(o):
		r.from.NoReceipts = true
		r.tell(r.say("receipts-off"))
	case slices.Contains([]string{"on", "yes"}, games.Fold(o.rest())):
		r.from.NoReceipts = false
		r.tell(r.say("receipts-on"))
	default:
		return r.refuse("bad-receipts")
	}
	return nil
}
