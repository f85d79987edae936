package parlour

import (
	"cmp"
	"net/http"
	"strconv"

	"turnpost/games"
	"turnpost/internal/board"
	"turnpost/internal/play"
	"turnpost/internal/report"
	"turnpost/internal/say"
	"turnpost/internal/visit"
	"turnpost/store"
)

// seat is a visitor at one of their own games.
type seat struct {
	*visit.Visit
	table *play.Table
	// own is their seat, or the spectator's if their link is spent.
	own  games.Seat
	path string // of the game's page
}

func pathOf(game int64) string { return Home + "/games/" + say.Figure(game) }

// sit finds the game of a link or of a path. Anybody else's is unknown.
func sit(v *visit.Visit) (*seat, error) {
	number, path := v.Number("number"), pathOf(v.Number("number"))
	if v.Link != nil {
		number, path = v.Link.Game, "/play/"+v.Request.PathValue("secret")
	}
	t := v.Tables.Table(number)
	if t == nil || !t.Begun() || v.Link == nil && !t.Seated(v.Member()) {
		return nil, report.ErrUnknown
	}
	s := &seat{Visit: v, table: t, own: t.SeatOf(v.Member()), path: path}
	if v.Link != nil && (v.Link.Turn != t.Turn || !t.Running()) {
		s.own = games.Spectator
	}
	if !s.spent() {
		v.Actor.Seen = []store.Shown{s.shown()}
	}
	return s, nil
}

func (s *seat) spent() bool { return s.own == games.Spectator }

// shown is the game as a form's page showed it. A form that does not say means the game as it stands.
func (s *seat) shown() store.Shown {
	sent := func(field string, present int) int {
		number, err := strconv.Atoi(cmp.Or(s.Field(field), strconv.Itoa(present)))
		if err != nil {
			return -1
		}
		return min(number, present)
	}
	return store.Shown{Game: s.table.Number, Turn: sent("turn", s.table.Turn), Entries: max(sent("entries", s.table.Entries), 0)}
}

func (s *seat) seating(viewer games.Seat) board.Seating {
	return board.Seating{Seat: viewer, Names: s.table.Names(), Handles: s.table.Handles()}
}

// word is Word with the players' names filled in.
func (s *seat) word(text say.Value) string { return s.table.Names().Fill(s.Word(text)) }

// onSeat makes a view of one that needs a seat. Whoever is signed in as a link's member is taken to the page that outlasts the turn.
func onSeat(view func(*seat) (visit.Reply, error)) func(*visit.Visit) (visit.Reply, error) {
	return func(v *visit.Visit) (visit.Reply, error) {
		s, err := sit(v)
		switch {
		case err != nil:
			return nil, err
		case v.Link != nil && v.Request.Method != http.MethodPost && v.Session() == v.Member() && s.table.Seated(v.Member()):
			return visit.Redirect(pathOf(s.table.Number)), nil
		}
		return view(s)
	}
}

// atSeat makes an act of one that needs a seat. Its refusals name the players.
func atSeat(act func(*seat) error) visit.Act {
	return func(v *visit.Visit) error {
		s, err := sit(v)
		if err != nil {
			return err
		}
		err = act(s)
		if why := say.Refused(err); why != nil {
			return games.Refusal(s.word(why))
		}
		return err
	}
}

// inSeat is atSeat for an act that a spent link cannot do.
func inSeat(act func(*seat) error) visit.Act {
	return atSeat(func(s *seat) error {
		if s.spent() {
			return say.Refuse("site.turn-over")
		}
		return act(s)
	})
}
