package web

import (
	"fmt"
	"math"
	"net/http"
	"strconv"

	"turnpost/internal/picture"
	"turnpost/internal/report"
)

const (
	gamesOnAPage = 24
	// A replay lists this many moves round the one shown.
	movesOnAPage = 20
	movesInJSON  = 200
	// newest lies above every game's number.
	newest = math.MaxInt32
)

// gamePage is a page of a list of games, for people and programs alike.
type gamePage struct {
	Games []report.PublicGame `json:"games"`
	pager
}

func pageOfGames(r *http.Request, list report.GameList) gamePage {
	return gamePage{list.Games, pageLinks(r, "before", strconv.FormatInt(list.Next, 10), list.Next != 0)}
}

func (s *site) gameList(over bool) func(http.ResponseWriter, *http.Request) error {
	title := "Games in play"
	if over {
		title = "Finished games"
	}
	return func(w http.ResponseWriter, r *http.Request) error {
		before, err := number(r, "before", newest)
		if err != nil {
			return err
		}
		list, err := s.club.Games(r.Context(), over, int64(before), gamesOnAPage)
		switch {
		case err != nil:
			return err
		case wants(r, asJSON):
			return sendJSON(w, pageOfGames(r, list))
		}
		return s.Show(w, http.StatusOK, Page{"games", title, "games", struct {
			Over bool
			List gamePage
		}{over, pageOfGames(r, list)}})
	}
}

// replay adds what a template cannot work out.
type replay struct{ report.Replay }

// Earlier is the last move before those listed, or -1.
func (r replay) Earlier() int { return r.Steps[0].Number - 1 }

// Later is the first move after those listed, or 0.
func (r replay) Later() int {
	if last := r.Steps[len(r.Steps)-1].Number; last < r.Moves {
		return last + 1
	}
	return 0
}

func (s *site) game(w http.ResponseWriter, r *http.Request) error {
	game, err := strconv.ParseUint(named(r, asJSON, asSVG), 10, 63)
	if err != nil {
		return report.ErrUnknown
	}
	move, err := number(r, "move", report.Latest)
	if err != nil {
		return err
	}
	run := movesOnAPage
	if wants(r, asJSON) {
		run = movesInJSON
	}
	shown, err := s.club.Replay(r.Context(), int64(game), move, run)
	switch {
	case err != nil:
		return err
	case wants(r, asSVG):
		return sendSVG(w, picture.SVG(shown.Picture))
	case wants(r, asJSON):
		return sendJSON(w, gameAsJSON(r, replay{shown}))
	}
	return s.Show(w, http.StatusOK, Page{"game", fmt.Sprintf("Game %d: %s", game, shown.Title), "games", replay{shown}})
}

type gameJSON struct {
	report.PublicGame
	Match    []int64       `json:"match,omitempty"`
	Moves    int           `json:"moves"`
	Position positionJSON  `json:"position"`
	Steps    []report.Step `json:"steps"`
	pager
}

type positionJSON struct {
	Move    int             `json:"move"`
	Players []report.Player `json:"players"`
	Board   string          `json:"board"`
	Table   [][]string      `json:"table,omitempty"`
	Lines   []string        `json:"lines,omitempty"`
}

func gameAsJSON(r *http.Request, g replay) gameJSON {
	return gameJSON{
		g.PublicGame, g.Peers, g.Moves, positionJSON{g.Shown.Number, g.Then, g.View.Board, g.View.Table, g.View.Lines},
		g.Steps, pageLinks(r, "move", strconv.Itoa(g.Later()), g.Later() > 0),
	}
}
