package kaiju

import (
	"cmp"

	"turnpost/games"
)

// The number of rounds, unless the players choose it.
const (
	floodRounds = 18
	dryRounds   = 30
)

var options = []games.Option{
	{Name: "rounds", Min: 1, Max: 200, Values: []string{"off"},
		Help: "The last round: 18 with the flood, and else 30. With off, play goes on until one monster is left."},
	{Name: "flood", Values: []string{"on", "off"},
		Help: "The sea closes in, and the game ends in a last stand. It is on, unless rounds=off, eternal or mcguffin is chosen."},
	games.Switch("wrap", false, "K A 2 is a run."),
	{Name: "jokers", Values: []string{"wild", "fly", "buff", "off"}, Several: true,
		Help: "Add two jokers, to stand for any card, to fly to any tile or to spend for a die."},
	games.Switch("secret", false, "A buff still in hand may be spent in a fight."),
	games.Switch("eternal", false, "A monster that is pushed off comes back."),
	games.Switch("mcguffin", false, "One tile hides a treasure, which wins if carried to the edge."),
	{Name: "powers", Values: []string{"cards", "tiles", "off"}, Several: true,
		Help: "Lay cards as breath and sprint, or hide buffs in four tiles."},
	games.Editions(2, "In edition 1 the flood is off unless chosen, and a defence spends buffs that it does not need."),
}

// variants is the options that were chosen.
type variants struct {
	Rounds    int  `json:"rounds"` // 0 for no limit
	Flood     bool `json:"flood,omitempty"`
	Thrifty   bool `json:"thrifty,omitempty"` // a standing defence spends no more than makes it certain
	Wrap      bool `json:"wrap,omitempty"`
	Wild      bool `json:"wild,omitempty"`
	Fly       bool `json:"fly,omitempty"`
	JokerDice bool `json:"jokerDice,omitempty"`
	Secret    bool `json:"secret,omitempty"`
	Eternal   bool `json:"eternal,omitempty"`
	Powers    bool `json:"powers,omitempty"` // those laid as cards
}

func variantsOf(setup games.Setup) (variants, error) {
	v := variants{
		Thrifty: setup.Edition() > 1, Wrap: setup.On("wrap"), Secret: setup.On("secret"), Eternal: setup.On("eternal"),
		Wild: setup.Includes("jokers", "wild"), Fly: setup.Includes("jokers", "fly"), JokerDice: setup.Includes("jokers", "buff"),
		Powers: setup.Includes("powers", "cards"),
	}
	endless, hunt := setup.Text("rounds") == "off", setup.On("mcguffin")
	ownEnding := endless || hunt || v.Eternal
	v.Flood = setup.On("flood") || setup.Text("flood") == "" && setup.Edition() > 1 && !ownEnding
	switch {
	case v.Flood && ownEnding:
		return v, games.Refusal("The flood ends a game in its own way, so it does not go with rounds=off, eternal=on or mcguffin=on.")
	case endless && v.Eternal && !hunt:
		return v, games.Refusal("With eternal=on and rounds=off nothing would end the game. Add mcguffin=on, or keep a round limit.")
	case v.Flood:
		v.Rounds = cmp.Or(setup.Number("rounds"), floodRounds)
	case !endless:
		v.Rounds = cmp.Or(setup.Number("rounds"), dryRounds)
	}
	return v, nil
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
