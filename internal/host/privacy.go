package host

import (
	"encoding/json"
	"slices"
	"strings"
	"time"

	"turnpost/games"
	"turnpost/internal/when"
	"turnpost/store"
	"turnpost/templates"
)

const mostBlocked = 200

func (r *request) block(o order) error {
	other, err := r.whoIs(o.args[0])
	switch {
	case err != nil:
		return err
	case other == r.from:
		return r.refuse("block-self")
	case len(r.from.Blocked)+len(r.from.BlockedMembers) >= mostBlocked:
		return r.refuse("too-many-blocked", figure(mostBlocked))
	case r.from.blocks(other):
	case other.ID != 0:
		r.from.BlockedMembers = append(slices.Clone(r.from.BlockedMembers), other.ID)
	default:
		r.from.Blocked = append(slices.Clone(r.from.Blocked), other.Address)
	}
	r.tell(r.say("blocked", o.args[0]))
	for _, t := range r.openTables(r.from) {
		if t.inviting() && t.seatOf(other) == 0 {
			if err := r.leaveInvitation(t, r.from); err != nil {
				return err
			}
		}
	}
	return nil
}

func (r *request) unblock(o order) error {
	other, err := r.whoIs(o.args[0])
	if err != nil {
		return err
	}
	r.from.Blocked = keepIf(r.from.Blocked, func(address string) bool { return address != other.Address })
	r.from.BlockedMembers = keepIf(r.from.BlockedMembers, func(id int64) bool { return id != other.ID })
	r.tell(r.say("unblocked", o.args[0]))
	return nil
}

func (r *request) stop(order) error {
	if len(r.runningTables(r.from)) > 0 && !r.mail.Confirmed {
		return errUnconfirmed
	}
	r.tell(r.say("stopped"))
	err := r.leaveClub(r.from)
	r.from.Standing, r.answer.games, r.answer.welcome = store.Stopped, nil, false
	return err
}

// leaveClub takes a member out of every game, the rest of a match included.
func (p *post) leaveClub(m *member) error {
	m.DigestDue = time.Time{}
	if err := p.leaveEvents(m); err != nil {
		return err
	}
	for {
		tables := keepIf(p.openTables(m), func(t *table) bool { return t.plays(t.seatOf(m)) })
		if len(tables) == 0 {
			return nil
		}
		var err error
		if t := tables[0]; t.inviting() {
			err = p.leaveInvitation(t, m)
		} else {
			err = p.playFor(t, t.seatOf(m), games.Resign, "")
		}
		if err != nil {
			return err
		}
	}
}

func (r *request) forget(order) error {
	if !r.mail.Confirmed {
		return errUnconfirmed
	}
	m := r.from
	m.Name = r.say("former-member") // before the others are told
	if err := r.leaveClub(m); err != nil {
		return err
	}
	r.tx.Erase(&m.Member)
	*r.answer = draft{to: &member{Member: store.Member{Address: m.Address}}, answers: &incoming{ID: r.mail.ID, Proof: bySender}, farewell: true}
	r.tell(r.say("forgotten"))
	alias := "former" + figure(m.ID)
	m.Member = store.Member{ID: m.ID, Address: alias, Handle: alias, Name: m.Name, Standing: store.Forgotten}
	return nil
}

// exported is what we hold about a member, beside their games.
type exported struct {
	Address  string    `json:"address"`
	Handle   string    `json:"handle"`
	Name     string    `json:"name"`
	Timezone string    `json:"timezone"`
	Joined   time.Time `json:"joined"`
	Quiet    string    `json:"quiet,omitempty"`
	Digest   string    `json:"digest,omitempty"`
	TextOnly bool      `json:"text_only"`
	Blocked  []string  `json:"blocked,omitempty"`
	Aliases  []string  `json:"other_addresses,omitempty"`
	Games    []int64   `json:"games"`
	clubRecord
}

func (r *request) export(order) error {
	m := r.from
	profile := exported{Address: m.Address, Handle: m.Handle, Name: m.Name, Timezone: m.Zone, Joined: m.Joined, TextOnly: m.TextOnly}
	profile.Aliases, profile.clubRecord = r.tx.AliasesOf(m.ID), r.clubRecord(m)
	if m.QuietFrom != m.QuietUntil {
		profile.Quiet = timeOfDay(m.QuietFrom) + "-" + timeOfDay(m.QuietUntil)
	}
	if !m.DigestDue.IsZero() {
		profile.Digest = timeOfDay(m.DigestAt)
	}
	profile.Blocked = append(each(m.BlockedMembers, func(id int64) string { return r.member(id).Handle }), m.Blocked...)
	var records []string
	for _, t := range keepIf(r.tablesOf(r.tx.GamesOf(m.ID)), (*table).begun) {
		profile.Games = append(profile.Games, t.Number)
		record := r.recordFor(t, m)
		for _, entry := range r.entriesAfter(t, 0) {
			if said := r.tale(t, entry, m); entry.Kind == store.Chat && len(said) > 0 {
				record.Entries = append(record.Entries, games.Entry{Comment: r.handles(t).Fill(said[0])})
			}
		}
		records = append(records, record.String())
	}
	data, err := json.MarshalIndent(profile, "", "  ")
	r.answer.attach("profile.json", "application/json", string(data)+"\n")
	r.answer.attach("games.txt", "text/plain", strings.Join(records, "\n"))
	r.answer.printFiles = true
	r.tell(r.say("exported", figure(len(records))))
	return err
}

// addressChange is a change of address that waits for the new address to agree.
type addressChange struct {
	Member int64  `json:"member"`
	From   string `json:"from"`
}

func (r *request) setAddress(o order) error {
	if !strings.Contains(o.rest(), "@") {
		return r.refuse("bad-address", quoted(o.rest()))
	}
	target, err := r.whoIs(o.args[0])
	switch {
	case err != nil:
		return err
	case target == r.from:
		return r.refuse("address.same")
	case target.ID != 0:
		return r.refuse("address.unavailable", target.Address)
	case !r.mail.Confirmed:
		return errUnconfirmed
	case r.tx.CountHeldFrom(target.Address, store.Moving, r.now.Add(-holdLife)) > 0:
		return r.refuse("address.asked", target.Address)
	case !r.from.Invitations.Take(r.now, when.Day, r.config.Limits.InvitationsPerDay):
		return r.refuse("too-many-invitations", figure(r.config.Limits.InvitationsPerDay))
	}
	body, err := json.Marshal(addressChange{r.from.ID, r.from.Address})
	d := r.draft(target)
	d.asks = r.tx.Hold(store.Held{Address: target.Address, Reason: store.Moving, At: r.now, Body: body})
	d.page.Add(templates.Lead, r.say("address.ask", r.from.Name, r.config.Name))
	d.page = append(d.page, r.confirmReply()...)
	r.tell(r.say("address.half", target.Address))
	return err
}

// finishMove moves a member to the address from which the change has just been confirmed.
func (r *request) finishMove(held store.Held) error {
	var change addressChange
	if err := json.Unmarshal(held.Body, &change); err != nil {
		return err
	}
	m := r.member(change.Member)
	if m.Address != change.From || r.from.ID != 0 {
		return r.refuse("address.unavailable", held.Address)
	}
	old := r.draft(&member{Member: store.Member{Address: m.Address, Standing: store.Active}})
	old.farewell = true
	old.page.Add(templates.Paragraph, r.say("address.moved", held.Address))
	r.readdress(m, held.Address)
	r.from = m
	r.tell(r.say("address.moved", held.Address))
	return nil
}

// readdress gives a member another address, and sends it the games that wait for them.
func (p *post) readdress(m *member, address string) {
	m.Address = address
	p.saveMember(m)
	p.draft(m)
	p.reached(m)
	p.catchUp(m)
}
