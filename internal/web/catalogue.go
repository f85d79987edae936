package web

import (
	"fmt"
	"net/http"

	"turnpost/games"
	"turnpost/games/catalogue"
	"turnpost/internal/picture"
	"turnpost/internal/report"
	"turnpost/templates"
)

// onTheFront is how many games of the catalogue, games in play and events the front page shows.
const onTheFront = 4

func (s *site) front(w http.ResponseWriter, r *http.Request) error {
	running, err := s.club.Games(r.Context(), false, newest, onTheFront)
	if err != nil {
		return err
	}
	events, _, err := s.club.Events(r.Context(), 0, onTheFront)
	if err != nil {
		return err
	}
	all := catalogue.All()
	return s.Show(w, http.StatusOK, Page{Template: "front", Data: struct {
		First     *games.Game
		Catalogue []*games.Game
		Kinds     int
		Running   []report.PublicGame
		Events    []report.EventSummary
	}{all[0], all[:min(len(all), onTheFront)], len(all), running.Games, events}})
}

func (s *site) catalogue(w http.ResponseWriter, _ *http.Request) error {
	return s.Show(w, http.StatusOK, Page{"catalogue", "What to play", "rules", catalogue.All()})
}

func (s *site) rules(w http.ResponseWriter, r *http.Request) error {
	game := catalogue.Find(named(r, asSVG))
	switch {
	case game == nil:
		return report.ErrUnknown
	case wants(r, asSVG):
		return s.sample(w, game)
	}
	text := s.club.Rules(game)
	if len(text) > 0 && text[0].Kind == templates.Heading {
		text = text[1:] // the page has the title already
	}
	return s.Show(w, http.StatusOK, Page{"rules", game.Title, "rules", struct {
		Game *games.Game
		Text templates.Page
	}{game, text}})
}

func (s *site) sample(w http.ResponseWriter, game *games.Game) error {
	svg, drawn := s.samples.Load(game.Name)
	if !drawn {
		drawing, err := samplePicture(game)
		if err != nil {
			return fmt.Errorf("draw a sample of %s: %w", game.Name, err)
		}
		svg, _ = s.samples.LoadOrStore(game.Name, picture.SVG(drawing))
	}
	keepForADay(w)
	return sendSVG(w, svg.([]byte))
}

// samplePicture shows a game some moves in, since many begin with an empty table, and before its end if it can.
func samplePicture(game *games.Game) (drawing games.Picture, err error) {
	const moves = 20
	setup, dice := games.Setup{First: 0}, games.Seeded(1)
	if setup.Players, err = game.Fewest(setup, 2); err != nil {
		return drawing, err
	}
	state, _, err := game.Start(setup, dice)
	for played := 0; err == nil && played < moves; played++ {
		waiting := state.Status().Waiting
		if illustrator, draws := state.(games.Illustrator); draws && (len(waiting) > 0 || played == 0) {
			drawing = illustrator.Picture(0)
		}
		if len(waiting) == 0 {
			break
		}
		_, err = state.Play(games.Move{Seat: waiting[0], Text: games.AnyMove(state.Choices(waiting[0]), dice).Move}, dice)
	}
	return drawing, err
}
