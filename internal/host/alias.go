package host

import (
	"encoding/json"
	"slices"
	"strings"

	"turnpost/store"
	"turnpost/templates"
)

const mostAliases = 10

// original is the mail of ours that a stray reply answers.
type original struct {
	Reader string        `json:"reader"`
	Shown  []store.Shown `json:"shown,omitempty"`
}

// speaksFor reports whether a reply from one address counts as that of a token's reader, who has another.
func (p *post) speaksFor(address string, token store.Token, vouched bool) bool {
	if reader := p.memberAt(token.Address); reader != nil && slices.Contains(p.tx.AliasesOf(reader.ID), address) {
		p.tx.SaveAlias(store.Alias{Address: address, Member: reader.ID, Proven: vouched})
		return true
	}
	// A program that always writes from one address cannot answer our question from the other.
	// Having the question shows that the writer reads the mail there.
	return p.heldMail(token.Held).Via == address
}

// writer returns the address of whoever a fresh mail counts as: its own, unless it is one member's proven alias.
func (p *post) writer(address string) string {
	if p.memberAt(address) != nil {
		return address
	}
	if owners := p.tx.AliasOwners(address); len(owners) == 1 {
		return p.member(owners[0]).Address
	}
	return address
}

// heldMail returns a held mail, or an empty one.
func (p *post) heldMail(id int64) (in incoming) {
	if id == 0 {
		return in
	}
	if held, ok := p.tx.Held(id); ok {
		p.tx.Fail(json.Unmarshal(held.Body, &in))
	}
	return in
}

// otherAddress answers an unknown address that may be a member's second, so that
// it does not become a member itself. It reports whether the mail was of that kind.
func (r *request) otherAddress() (bool, error) {
	stray := *r.mail
	if stray.Original == nil {
		stray = r.heldMail(r.mail.Confirms)
	}
	orders := r.read().orders
	has := func(wanted func(*command) bool) int {
		return slices.IndexFunc(orders, func(o order) bool { return o.command != nil && wanted(o.command) })
	}
	adding := has(func(c *command) bool { return c.name == "add address" })
	switch {
	case stray.Original == nil && adding >= 0 && r.mail.Proof != unproven:
		named, err := r.whoIs(orders[adding].rest())
		if err != nil || !named.known() {
			return false, nil //nolint:nilerr // the command itself will refuse
		}
		return true, r.askOwner(incoming{Original: &original{Reader: named.Address}})
	case stray.Original == nil, has(func(c *command) bool { return c.newcomers }) >= 0:
		return false, nil
	case adding >= 0 && r.mail.Proof != unproven:
		return true, r.askOwner(stray)
	}
	return true, r.offerAlias(stray)
}

// offerAlias says why a stray reply was not carried out, and keeps it until its writer asks to have their address added.
func (r *request) offerAlias(stray incoming) error {
	if r.overUnprovenLimit() || r.tx.CountHeldFrom(r.mail.From, store.Unproven, r.now.Add(-holdLife)) >= mostIdle {
		return nil
	}
	d := r.answerTo(r.from, r.mail)
	d.refuse(r.say("alias.offer"))
	d.page.AddItems(templates.Replies, []templates.Item{{Label: r.say("to-add-address"), Text: "add address " + r.mail.From}})
	d.page.Add(templates.Paragraph, r.say("alias.newcomer"))
	stray.Attachments = nil
	var err error
	d.recalls, err = r.hold(&stray, store.Unproven)
	return err
}

// askOwner puts a stray reply to the member whose mail it answered, as any unproven mail in their name would be.
func (r *request) askOwner(stray incoming) error {
	r.answerTo(r.from, r.mail).page.Add(templates.Paragraph, r.say("alias.asked"))
	asked := &incoming{
		From: stray.Original.Reader, Via: r.mail.From, Received: r.mail.Received, Shown: stray.Original.Shown,
		Lines: []string{"add address " + r.mail.From},
	}
	for _, line := range stray.Lines {
		if !strings.HasPrefix(strings.ToLower(line), "add address") {
			asked.Lines = append(asked.Lines, line)
		}
	}
	return r.newRequest(asked, r.addressee(asked.From)).question()
}

// aliasNamed reads the address that "add address" or "remove address" names.
func (r *request) aliasNamed(o order) (string, error) {
	if !strings.Contains(strings.TrimPrefix(o.rest(), "@"), "@") {
		return "", r.refuse("bad-address", quoted(o.rest()))
	}
	named, err := r.whoIs(o.rest())
	if err != nil {
		return "", err
	}
	return named.Address, nil
}

func (r *request) addAddress(o order) error {
	address, err := r.aliasNamed(o)
	switch {
	case err != nil:
		return err
	case address == r.from.Address:
		return r.refuse("address.same")
	case len(r.tx.AliasesOf(r.from.ID)) >= mostAliases:
		return r.refuse("alias.too-many", figure(mostAliases))
	case !r.mail.Confirmed:
		return errUnconfirmed
	}
	r.tx.SaveAlias(store.Alias{Address: address, Member: r.from.ID, Proven: address == r.mail.Via})
	r.tell(r.say("alias.added", address, r.from.Address))
	return nil
}

func (r *request) removeAddress(o order) error {
	address, err := r.aliasNamed(o)
	if err != nil {
		return err
	}
	if !r.tx.DropAlias(address, r.from.ID) {
		return r.refuse("alias.unknown", address)
	}
	r.tell(r.say("alias.removed", address))
	return nil
}
