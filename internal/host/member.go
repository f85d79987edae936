package host

import (
	"fmt"
	"reflect"
	"slices"
	"sort"
	"strings"
	"time"
	"unicode"

	"turnpost/games"
	"turnpost/internal/config"
	"turnpost/internal/when"
	"turnpost/store"
)

const (
	longestName   = 60 // characters
	longestHandle = 16
)

// reservedHandles are words that mean something else where a player is named.
var reservedHandles = []string{"bot", "me", "lot", "random", "none", "former", "and", "with", "vs", "against", "or"}

// member is a person, loaded. One whose ID is 0 is only an address that we write to.
type member struct {
	store.Member
	saved store.Member
}

func (m *member) zone() *time.Location { return when.Location(m.Zone) }

// known reports whether the person has ever written to us, or been added by an admin.
func (m *member) known() bool { return m.ID != 0 && m.Standing != store.Stranger }

func (m *member) blocks(other *member) bool {
	return slices.Contains(m.BlockedMembers, other.ID) || slices.Contains(m.Blocked, other.Address)
}

// keep returns the post's one copy of a member.
func (p *post) keep(found store.Member, ok bool) *member {
	if !ok {
		return nil
	}
	if p.members[found.ID] == nil {
		p.members[found.ID] = &member{Member: found, saved: found}
	}
	return p.members[found.ID]
}

// member returns nil for 0, which is a bot's number.
func (p *post) member(id int64) *member {
	if m := p.members[id]; m != nil || id == 0 {
		return m
	}
	return p.keep(p.tx.Member(id))
}

func (p *post) memberAt(address string) *member { return p.keep(p.tx.MemberAt(address)) }

// addressee returns the member at an address, or a stand-in to write to.
func (p *post) addressee(address string) *member {
	if m := p.memberAt(address); m != nil {
		return m
	}
	return &member{Member: store.Member{Address: address, Standing: store.Active}}
}

// whoIs finds the person that a player names by address or by handle. For an
// address that is no member's it returns a stand-in.
func (p *post) whoIs(word string) (*member, error) {
	word = strings.TrimPrefix(strings.Trim(word, `,"`), "@")
	if !strings.Contains(word, "@") {
		if m := p.keep(p.tx.MemberCalled(games.Fold(word))); m != nil && m.Standing != store.Forgotten {
			return m, nil
		}
		return nil, p.refuse("unknown-handle", quoted(word))
	}
	address, ok := config.Address(word)
	switch {
	case !ok:
		return nil, p.refuse("bad-address", quoted(word))
	case p.isOurs(address):
		return nil, p.refuse("own-address", address)
	}
	return p.addressee(address), nil
}

// isOurs reports whether an address is the server's, with or without a sub-address.
func (h *Host) isOurs(address string) bool {
	local, domain, _ := strings.Cut(h.config.Address, "@")
	return address == h.config.Address || strings.HasPrefix(address, local+"+") && strings.HasSuffix(address, "@"+domain)
}

// enrol makes a stand-in a member. It does nothing to one who is.
func (p *post) enrol(m *member, standing store.Standing) {
	if m.ID != 0 {
		return
	}
	m.Handle, m.Standing, m.Joined = p.freeHandle(m.Address), standing, p.now
	if m.Name == "" {
		m.Name = strings.ToUpper(m.Handle[:1]) + m.Handle[1:]
	}
	p.tx.SaveMember(&m.Member)
	m.saved, p.members[m.ID] = m.Member, m
}

// freeHandle makes a handle from the first word of an address.
func (p *post) freeHandle(address string) string {
	local, _, _ := strings.Cut(games.Fold(address), "@")
	words := strings.FieldsFunc(local, func(r rune) bool { return (r < 'a' || r > 'z') && (r < '0' || r > '9') })
	stem := "player"
	if len(words) > 0 && len(words[0]) < 2 {
		words[0] = strings.Join(words, "")
	}
	// A handle that began with a digit could be taken for a game's number or a move.
	if len(words) > 0 && words[0][0] >= 'a' {
		stem = words[0][:min(len(words[0]), longestHandle)]
	}
	if slices.Contains(reservedHandles, strings.TrimRight(stem, "0123456789")) {
		stem = "player"
	}
	free := func(handle string) bool { _, taken := p.tx.MemberCalled(handle); return !taken }
	if free(stem) {
		return stem
	}
	// A roster may hold thousands with one stem, so the end of their run is found by doubling and halving.
	beyond := 2
	for !free(fmt.Sprint(stem, beyond)) {
		beyond *= 2
	}
	return fmt.Sprint(stem, 2+sort.Search(beyond-2, func(i int) bool { return free(fmt.Sprint(stem, 2+i)) }))
}

func (p *post) saveMember(m *member) {
	apartFromProfile := m.saved
	apartFromProfile.Profile = m.Profile
	switch {
	case !reflect.DeepEqual(m.Member, apartFromProfile):
		p.tx.SaveMember(&m.Member)
	case !reflect.DeepEqual(m.Profile, m.saved.Profile):
		p.tx.SaveProfile(&m.Member)
	}
	m.saved = m.Member
}

// usableName returns a name as it may be shown to others, or "" if it is too
// long, holds no letter or would give an address away.
func usableName(name string) string {
	name = strings.Join(strings.Fields(plain(name)), " ")
	if strings.Contains(name, "@") || len([]rune(name)) > longestName || !strings.ContainsFunc(name, unicode.IsLetter) {
		return ""
	}
	return name
}
