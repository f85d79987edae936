// Package kaiju is KAIJU!, in which monsters flatten a city and push each other
// out of it.
package kaiju

import (
	_ "embed" // for the rules page
	"slices"

	"turnpost/games"
	"turnpost/games/internal/field"
	"turnpost/games/internal/verbs"
)

//go:embed rules.md
var page string

// Game is KAIJU!
var Game = &games.Game{
	Name:    "kaiju",
	Title:   "KAIJU!",
	Author:  "from the Intellect Devourer blog",
	Summary: "Giant monsters flatten a city, gather cards for strength and push each other off the edge.",
	Primer: "Each turn, lay a buff if you can, move one tile, and discard down to five cards, all in one mail. " +
		"A buff is three of a rank or a run of three in one colour, and buys one more die in a fight. " +
		"Lose a fight on an edge tile and you are out. The last monster wins, or at the round limit the one that flattened most. " +
		`To name yours, write "monster" and the name.`,
	Rules:      page,
	MinPlayers: 2,
	MaxPlayers: len(givenNames),
	UsualMoves: 30,
	Options: []games.Option{
		{Name: "rounds", Default: "30", Min: 1, Max: 200, Help: "After so many rounds, the survivor that flattened most wins."},
		games.Switch("wrap", false, "K A 2 is a run."),
		{Name: "jokers", Values: []string{"wild", "fly", "buff", "off"}, Several: true,
			Help: "Add two jokers, to stand for any card, to fly to any tile or to spend for a die."},
		games.Switch("secret", false, "A buff still in hand may be spent in a fight."),
		games.Switch("eternal", false, "A monster that is pushed off comes back."),
		games.Switch("mcguffin", false, "One tile hides a treasure, which wins if carried to the edge."),
		{Name: "powers", Values: []string{"cards", "tiles", "off"}, Several: true,
			Help: "Lay cards as breath and sprint, or hide buffs in four tiles."},
	},
	Commands:  grammar.Commands(),
	Hidden:    true,
	Recognise: grammar.Recognise,
	Steps:     verbs.Steps(grammar.Recognise, follows),
	Merge:     merge,
	New:       start,
	Version:   1,
	Load:      games.LoadJSON[state],
}

var givenNames = [...]string{"Akumoth", "Brontagon", "Cindermaw", "Dreadclaw", "Elektrix", "Fangora"}

const (
	handSize      = 5
	knockOutWorth = 5 // tiles, in eternal play
)

// variants is the options that were chosen.
type variants struct {
	Rounds    int  `json:"rounds"`
	Wrap      bool `json:"wrap,omitempty"`
	Wild      bool `json:"wild,omitempty"`
	Fly       bool `json:"fly,omitempty"`
	JokerDice bool `json:"jokerDice,omitempty"`
	Secret    bool `json:"secret,omitempty"`
	Eternal   bool `json:"eternal,omitempty"`
	Powers    bool `json:"powers,omitempty"` // those laid as cards
}

func (v variants) deck() cards {
	deck := make(cards, joker, joker+2)
	for i := range deck {
		deck[i] = card(i)
	}
	if v.Wild || v.Fly || v.JokerDice {
		deck = append(deck, joker, joker)
	}
	return deck
}

type monster struct {
	Name string `json:"name,omitempty"` // if its player gave one
	At   tile   `json:"at"`
	Hand cards  `json:"hand,omitempty"`
	// Buffs, Breaths and Sprints lie face up. A buff found in a tile has no cards.
	Buffs   []cards `json:"buffs,omitempty"`
	Breaths []cards `json:"breaths,omitempty"`
	Sprints []cards `json:"sprints,omitempty"`

	Flattened int `json:"flat,omitempty"`
	Fights    int `json:"won,omitempty"`
	KnockOuts int `json:"kos,omitempty"`

	Defence defence `json:"defence,omitzero"`
}

// defence is a standing order for when a monster is attacked.
type defence struct {
	Ask     bool `json:"ask,omitempty"`
	Limited bool `json:"limited,omitempty"`
	Limit   int  `json:"limit,omitempty"`
}

type state struct {
	field.Field
	variants
	City     city      `json:"city"`
	Monsters []monster `json:"monsters"`
	Deck     cards     `json:"deck,omitempty"`
	Discards cards     `json:"discards,omitempty"`
	Buried   buried    `json:"buried,omitzero"`

	Round int        `json:"round"`
	First games.Seat `json:"first"`
	Mover games.Seat `json:"mover"`
	Laid  bool       `json:"laid,omitempty"`
	Moved bool       `json:"moved,omitempty"`
	Fight *fight     `json:"fight,omitempty"`
	Last  [2]tile    `json:"last"` // where the last move came from and went
}

func start(setup games.Setup, dice *games.Dice) (games.State, []games.Note, error) {
	s := &state{
		Field: field.Of(setup.Players),
		variants: variants{
			Rounds: setup.Number("rounds"), Wrap: setup.On("wrap"), Secret: setup.On("secret"), Eternal: setup.On("eternal"),
			Wild: setup.Includes("jokers", "wild"), Fly: setup.Includes("jokers", "fly"), JokerDice: setup.Includes("jokers", "buff"),
			Powers: setup.Includes("powers", "cards"),
		},
		City: newCity(), Monsters: make([]monster, setup.Players), Round: 1, Last: [2]tile{nowhere, nowhere},
	}
	p := &play{state: s, dice: dice}
	s.Deck = s.deck()
	s.Deck.shuffle(dice)
	for seat := range s.Seats() {
		s.Monsters[seat].At = nowhere
		p.draw(seat, handSize)
	}
	s.First = setup.Starter(dice)
	s.Buried = buried{Hunt: setup.On("mcguffin")}
	if setup.Includes("powers", "tiles") {
		s.Buried.Gifts = make([]tile, giftTiles)
	}
	s.Buried.hide(dice)
	s.Mover = s.First
	p.draw(s.Mover, 1)
	return s, []games.Note{games.Tell("The sirens wail. %s is the first to reach the city.", s.title(s.Mover))}, nil
}

func (s *state) mover() *monster { return &s.Monsters[s.Mover] }

func (s *state) name(seat games.Seat) string {
	if name := s.Monsters[seat].Name; name != "" {
		return name
	}
	return givenNames[seat]
}

// title names a monster with its player, so that no name can pass for another.
func (s *state) title(seat games.Seat) string { return seat.Name() + "'s " + s.name(seat) }

// occupant returns the monster on a tile, or games.Nobody.
func (s *state) occupant(t tile) games.Seat {
	return games.Seat(slices.IndexFunc(s.Monsters, func(m monster) bool { return m.At == t }))
}

// decider is the one seat that the game waits for.
func (s *state) decider() games.Seat {
	switch {
	case s.Fight == nil:
		return s.Mover
	case s.Fight.Thrown:
		return s.Fight.Winner
	}
	return s.Fight.Attacked
}

func (s *state) score(seat games.Seat) int {
	if s.Eternal {
		return s.Monsters[seat].Flattened + knockOutWorth*s.Monsters[seat].KnockOuts
	}
	return s.Monsters[seat].Flattened
}

func (s *state) Status() games.Status {
	scores := make([]int, len(s.Monsters))
	for seat := range s.Seats() {
		scores[seat] = s.score(seat)
	}
	return s.Standing(scores, []games.Seat{s.decider()})
}

// Redeal shuffles together all the cards that the viewer cannot see. Discards
// lie face down, so they are among them.
func (s *state) Redeal(viewer games.Seat, dice *games.Dice) {
	piles := []*cards{&s.Deck, &s.Discards}
	for seat := range s.Seats() {
		if seat != viewer {
			piles = append(piles, &s.Monsters[seat].Hand)
			s.Monsters[seat].Defence = defence{}
		}
	}
	var unseen cards
	for _, pile := range piles {
		unseen = append(unseen, *pile...)
	}
	slices.Sort(unseen)
	unseen.shuffle(dice)
	for _, pile := range piles {
		unseen = unseen[copy(*pile, unseen):]
	}
	s.Buried.hide(dice)
}
