package club

import (
	"turnpost/games"
	"turnpost/internal/lists"
	"turnpost/internal/say"
	"turnpost/store"
)

// These stand for the members whom a logged act is about, so that the log holds no name.
var (
	FirstNamed  = say.Seat(0)
	SecondNamed = say.Seat(1)
)

// Act is what an actor has done, for the organisers' log.
type Act struct {
	Event, Game int64
	Text        say.Value // which names members by the stand-ins of seats
	About       []int64   // those members, with 0 for a bot
	Said        string    // the actor's own words
}

// Record writes an act into the log, and returns its text with the members named.
func (a *Actor) Record(act Act) say.Value {
	c := a.Club
	c.Tx.AddAct(store.Act{Event: act.Event, Game: act.Game, At: c.Now, Member: a.Member.ID, Text: c.Voice().Word(act.Text), About: act.About, Said: act.Said})
	return c.actText(act.Text, act.About, act.Said)
}

// Recorded returns the text of an act from the log.
func (c *Club) Recorded(act store.Act) say.Value {
	return c.actText(say.Text(act.Text), act.About, act.Said)
}

func (c *Club) actText(text say.Value, about []int64, said string) say.Value {
	names := games.Names(lists.Map(about, func(id int64) string {
		if id == 0 {
			return c.Voice().It("bot-name")
		}
		return c.Member(id).Name
	}))
	if said == "" {
		return say.Filled(names, text)
	}
	return say.Sentences(say.Filled(names, text), say.Text(`"`+said+`"`))
}

// LongestMessage is how many characters a member may pass on to others at once.
const LongestMessage = 2000

// CheckMessage refuses a message that is too long.
func CheckMessage(text string) error {
	if len([]rune(text)) > LongestMessage {
		return say.Refuse("chat-too-long", say.Number(LongestMessage))
	}
	return nil
}
