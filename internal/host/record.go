package host

import (
	"encoding/hex"
	"slices"
	"strings"

	"turnpost/games"
	"turnpost/mail"
	"turnpost/store"
	"turnpost/templates"
)

// operator is the seat of whoever holds the database, from whom only the dice's secret is kept.
const operator games.Seat = -2

// recordOf writes a game down, with only what a seat has seen until it is over.
func (p *post) recordOf(t *table, reader games.Seat) games.Record {
	handles, over := p.handles(t), t.Phase == store.Over
	record := games.Record{
		Game: t.Kind, Settings: slices.Clone(t.Terms.Settings), Round: t.Round, Tournament: t.tournament(),
		Carried: t.carried(), Proof: t.Proof,
	}
	for seat, s := range t.Seats {
		if !s.Late {
			record.Players = append(record.Players, handles[seat])
		}
		if s.First {
			record.Settings = append(record.Settings, games.Setting{Name: "first", Value: handles[seat]})
		}
	}
	if !over {
		record.Proof.Secrets = slices.Clone(t.Proof.Secrets)
		for i := range record.Proof.Secrets {
			record.Proof.Secrets[i].Value = nil
		}
	}
	whole, ruled := over || reader == operator, false
	write := func(entry games.Entry) { record.Entries = append(record.Entries, entry) }
	if !whole && t.rules.Hidden {
		write(games.Entry{Comment: p.say("record.withheld")})
	}
	for _, entry := range p.entriesAfter(t, 0) {
		ruled = ruled || entry.Kind == store.Ruling
		switch {
		case entry.Kind != store.Move || entry.Undone:
		case entry.Secret && !whole && entry.Seat != reader:
			write(games.Entry{Comment: p.say("record.sealed", handles[entry.Seat])})
		default:
			write(games.Entry{Player: handles[entry.Seat], Move: handles.Fill(entry.Move)})
		}
		if len(entry.Dice) > 0 && (whole || !t.rules.Hidden) {
			write(games.Entry{Dice: entry.Dice})
		}
	}
	if ruled && over {
		write(games.Entry{Ending: t.Status.Ending, Winners: each(t.Status.Winners, func(seat games.Seat) string { return handles[seat] })})
	}
	return record
}

func recordName(t *table) string { return "game-" + figure(t.Number) + ".txt" }

func (r *request) record(order) error {
	t, err := r.lookAtBegun()
	if err != nil {
		return err
	}
	record := r.recordFor(t, r.from).String()
	r.answer.tell(t, r.say("record", figure(t.Number)))
	r.answer.page.Add(templates.Verbatim, record)
	r.answer.attach(recordName(t), "text/plain", record)
	return nil
}

// recordFor is the record that a member may have. The additions are left out
// for a spectator, since a Message-ID can tell where a player writes from.
func (p *post) recordFor(t *table, m *member) games.Record {
	record := p.recordOf(t, t.seatOf(m))
	if !t.seated(m) {
		record.Proof = games.Proof{}
	}
	return record
}

func (p *post) wordSeal(t *table) string {
	if t.Series == 0 {
		return t.Proof.Secrets[0].Commitment
	}
	return "#" + figure(t.Number) + " " + t.Proof.Secrets[0].Commitment
}

// wordDice says, in a game's first mail, what its dice are made from.
func (p *post) wordDice(t *table) string {
	seal := p.say("dice.seal", t.Proof.Secrets[0].Commitment)
	if len(t.Proof.Additions) == 0 {
		return seal + " " + p.say("dice.alone")
	}
	return seal + " " + p.say("dice.additions", strings.Join(t.Proof.Additions, ", "))
}

// reveal ends a result with the secret, and attaches all that is needed to check it.
func (s *section) reveal() {
	if s.Event == 0 && s.p.matchScore(s.table).over {
		s.page.AddItems(templates.Replies, []templates.Item{{Label: s.p.say("to-rematch"), Text: "rematch"}})
	}
	secrets := each(s.Proof.Secrets, func(secret games.Secret) string { return hex.EncodeToString(secret.Value) })
	s.add(templates.Small, s.p.say("dice.revealed", recordName(s.table), strings.Join(secrets, " ")))
	s.files = append(s.files, mail.Attachment{Name: recordName(s.table), Type: "text/plain", Data: []byte(s.p.recordOf(s.table, s.seat).String())})
}
