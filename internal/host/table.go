package host

import (
	"fmt"
	"iter"
	"reflect"
	"slices"

	"turnpost/games"
	"turnpost/games/catalogue"
	"turnpost/store"
)

// table is a game, loaded, with its rules.
type table struct {
	store.Game
	rules *games.Game

	saved store.Game
	state games.State   // read it through post.state
	fresh []store.Entry // added by this post
}

// table returns the post's one copy of a game, or nil if there is no such game.
func (p *post) table(number int64) *table {
	if t := p.tables[number]; t != nil {
		return t
	}
	game, ok := p.tx.Game(number)
	if !ok {
		return nil
	}
	t := &table{Game: game, rules: catalogue.Find(game.Kind)}
	if t.rules == nil {
		p.tx.Fail(fmt.Errorf("game %d is of %q, which this release does not host", number, game.Kind))
		return nil
	}
	t.remember()
	p.tables[number] = t
	return t
}

func (p *post) tablesOf(numbers []int64) (tables []*table) {
	for _, number := range numbers {
		if t := p.table(number); t != nil {
			tables = append(tables, t)
		}
	}
	return tables
}

// openTables lists a member's invitations and running games.
func (p *post) openTables(m *member) []*table {
	if m.ID == 0 {
		return nil
	}
	return p.tablesOf(p.tx.OpenGamesOf(m.ID))
}

// runningTables lists a member's running games.
func (p *post) runningTables(m *member) []*table {
	return keepIf(p.openTables(m), func(t *table) bool { return t.Phase == store.Running })
}

func keepIf[T any](all []T, wanted func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(all), func(item T) bool { return !wanted(item) })
}

func (t *table) remember() {
	t.saved = t.Game
	t.saved.Seats, t.saved.Watchers = slices.Clone(t.Seats), slices.Clone(t.Watchers)
}

// saveTable writes a game if it has changed. The post does so at its end;
// whoever changes a phase or a seating does so at once, for queries to see.
func (p *post) saveTable(t *table) {
	if t.Entries != t.saved.Entries || !reflect.DeepEqual(&t.Game, &t.saved) {
		p.tx.SaveGame(&t.Game)
		t.remember()
	}
}

// state returns a started game's present state. The transaction fails if it cannot be read.
func (p *post) state(t *table) games.State {
	if t.state == nil {
		t.state = p.stateAt(t, t.Head)
	}
	return t.state
}

func (p *post) stateAt(t *table, entry int) games.State {
	state, err := t.rules.Load(p.tx.State(t.Number, entry))
	if err != nil {
		p.tx.Fail(fmt.Errorf("load game %d at entry %d: %w", t.Number, entry, err))
	}
	return state
}

// add appends an entry to a game.
func (p *post) add(t *table, entry store.Entry) {
	t.Entries++
	entry.Game, entry.Number, entry.At = t.Number, t.Entries, p.now
	p.tx.AddEntry(&entry)
	t.fresh = append(t.fresh, entry)
}

// addState appends an entry that holds the game's present state.
func (p *post) addState(t *table, entry store.Entry) {
	var err error
	if entry.State, err = t.rules.Save(t.state); err != nil {
		p.tx.Fail(fmt.Errorf("save game %d: %w", t.Number, err))
	}
	entry.Version = t.rules.Version
	p.add(t, entry)
	t.Head, t.Draws = t.Entries, t.Draws+len(entry.Dice)
}

// note writes something into a game for everybody's next mail. Players are
// named in it through Seat.Name.
func (p *post) note(t *table, text string) {
	p.add(t, store.Entry{Kind: store.Notice, Seat: games.Nobody, Notes: []games.Note{{Text: text}}})
}

// whisper is note for one seat.
func (p *post) whisper(t *table, seat games.Seat, text string) {
	p.add(t, store.Entry{Kind: store.Notice, Seat: games.Nobody, Notes: []games.Note{{Text: text, Only: []games.Seat{seat}}}})
}

// announce is note, with a mail now to each player still in the game.
func (p *post) announce(t *table, text string) {
	p.note(t, text)
	for seat, m := range p.people(t) {
		if t.plays(seat) {
			p.draft(m).show(t)
		}
	}
}

// entriesAfter lists a game's entries after the one given.
func (p *post) entriesAfter(t *table, number int) []store.Entry {
	if skip := number - (t.Entries - len(t.fresh)); skip >= 0 {
		return t.fresh[min(skip, len(t.fresh)):]
	}
	return p.tx.Entries(t.Number, number)
}

// people ranges over the seats that are not bots'.
func (p *post) people(t *table) iter.Seq2[games.Seat, *member] {
	return func(yield func(games.Seat, *member) bool) {
		for seat := range t.seats() {
			if m := p.member(t.Seats[seat].Member); m != nil && !yield(seat, m) {
				return
			}
		}
	}
}

// seats is the number of seats, to range over.
func (t *table) seats() games.Seat { return games.Seat(len(t.Seats)) }

// seatOf returns a member's seat, or the spectator's.
func (t *table) seatOf(m *member) games.Seat {
	return games.Seat(slices.IndexFunc(t.Seats, func(s store.Seat) bool { return s.Member == m.ID && m.ID != 0 }))
}

func (t *table) seated(m *member) bool { return t.seatOf(m) != games.Spectator }

func (t *table) plays(seat games.Seat) bool { return !slices.Contains(t.Status.Out, seat) }

func (t *table) owes(m *member) bool { return t.Phase == store.Running && t.Status.Waits(t.seatOf(m)) }

func (t *table) open() bool { return t.Phase == store.Inviting || t.Phase == store.Running }

func (t *table) begun() bool { return t.Phase == store.Running || t.Phase == store.Over }

func (t *table) first() games.Seat {
	return games.Seat(slices.IndexFunc(t.Seats, func(s store.Seat) bool { return s.First }))
}

func (t *table) hasBot() bool {
	return slices.ContainsFunc(t.Seats, func(s store.Seat) bool { return s.Bot != "" })
}

// handles names the players in one word each, for moves and records.
func (p *post) handles(t *table) games.Names {
	return p.nameSeats(t, "bot", func(m *member) string { return m.Handle })
}

// names names the players for a reader. Namesakes are told apart by handle.
func (p *post) names(t *table) games.Names {
	given := p.nameSeats(t, p.say("bot-name"), func(m *member) string { return m.Name })
	names := slices.Clone(given)
	for seat, m := range p.people(t) {
		if slices.Contains(given[:seat], m.Name) || slices.Contains(given[seat+1:], m.Name) {
			names[seat] = m.Name + " (" + m.Handle + ")"
		}
	}
	return names
}

func (p *post) nameSeats(t *table, bot string, name func(*member) string) games.Names {
	names, bots := make(games.Names, len(t.Seats)), 0
	for i, seat := range t.Seats {
		if m := p.member(seat.Member); m != nil {
			names[i] = name(m)
		} else if bots++; bots == 1 {
			names[i] = bot
		} else {
			names[i] = bot + figure(bots)
		}
	}
	return names
}

// title names a game for a reader: "Chyāhtz vs Bob".
func (p *post) title(t *table, reader *member) string {
	const mostNamed = 3
	others := []string(p.names(t))
	seat := t.seatOf(reader)
	if seat != games.Spectator {
		others = slices.Delete(others, int(seat), int(seat)+1)
	}
	if len(others) > mostNamed {
		others = append(others[:mostNamed-1], p.say("title.others", figure(len(others)-mostNamed+1)))
	}
	switch {
	case len(others) == 0:
		return t.rules.Title
	case seat == games.Spectator:
		return p.say("title.watched", t.rules.Title, p.and(others))
	}
	return p.say("title.played", t.rules.Title, p.and(others))
}
