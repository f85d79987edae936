package charge

import (
	"fmt"
	"slices"
	"strings"

	"turnpost/games"
	"turnpost/games/internal/verbs"
)

// longestMenu is the most plays that a mail lists one by one.
const longestMenu = 12

func (s *state) Choices(seat games.Seat) games.Choices {
	switch r := s.race(); {
	case !slices.Contains(s.waiting(), seat):
		return games.Choices{}
	case s.Arranging:
		usual := r.lineUp.order()
		return games.Choices{
			Ask: "Arrange your zone in secret. " + r.howToArrange(), Moves: []string{usual}, Partial: true, Default: usual,
			Replies: []games.Reply{{Text: usual, Meaning: "For the usual line-up"}},
		}
	case s.Hand.Card == noCard:
		return s.cardChoices(r)
	default:
		return s.stepChoices(r)
	}
}

func (s *state) cardChoices(r *race) games.Choices {
	choices := games.Choices{Ask: "Draw a card and play it.", Moves: s.sources(r)}
	var best games.Reply
	least := unreachable
	for _, pile := range s.takeable(r) {
		choices.Ask = "Draw a card or take the top one of a pile, and play it."
		usable := s.top(pile).without(pile)
		choices.Menu = append(choices.Menu, games.Group{Label: "From the " + r.ways[pile] + " pile", Items: []string{r.face(usable)}})
		pl := r.quickest(s.Mover, slices.Collect(r.plays(s.Mover, usable)))
		if left := r.after(pl).stepsLeft(s.Mover); left < least {
			best, least = games.Reply{Text: fmt.Sprintf("take %s; %s", r.ways[pile], r.abbreviate(pl)), Meaning: "To take and play"}, left
		}
	}
	if best.Text != "" {
		choices.Replies = append(choices.Replies, best)
	}
	if blind := r.blindPlays(s.Mover); len(blind) > 0 {
		choices.Replies = append(choices.Replies, games.Reply{Text: "draw; " + strings.Join(blind, " or "), Meaning: "To draw and play unseen"})
	}
	choices.Replies = append(choices.Replies,
		games.Reply{Text: drawWord, Meaning: "To see the card first"},
		games.Reply{Text: alwaysDraw, Meaning: "To have it drawn every turn"})
	return choices
}

// blindPlays returns, best first, up to three plays by one piece that suit a
// card of any number and lose no ground.
func (r *race) blindPlays(s side) (texts []string) {
	type blind struct {
		text string
		left int
	}
	var found []blind
	for w := range way(len(r.ways)) {
		best := blind{left: r.stepsLeft(s) + 1}
		for p := range r.army(s) {
			if after, steps := r.run(p, w, mostSteps); steps == mostSteps && after.stepsLeft(s) < best.left {
				best = blind{fmt.Sprintf("%s %s all", r.ways[w], r.name(r.at(p))), after.stepsLeft(s)}
			}
		}
		if best.text != "" {
			found = append(found, best)
		}
	}
	slices.SortStableFunc(found, func(a, b blind) int { return a.left - b.left })
	for _, b := range found[:min(len(found), 3)] {
		texts = append(texts, b.text)
	}
	return texts
}

// run moves one piece as far as it can go alone, up to so many steps. A win counts as all of them.
func (r race) run(p piece, w way, most int) (after *race, steps int) {
	pl := play{way: w}
	for pl.steps < most && !r.isHome(p) && !r.hasStepped(&pl, p) && r.hindrance(p, w) == noObstacle {
		if r.extend(&pl, p, nil); pl.wins {
			return &r, most
		}
	}
	return &r, pl.steps
}

func (s *state) stepChoices(r *race) games.Choices {
	usable := s.Hand.playable()
	plays := slices.Collect(r.plays(s.Mover, usable))
	choices := games.Choices{Moves: make([]string, len(plays))}
	for i, pl := range plays {
		choices.Moves[i] = r.spell(pl)
	}
	var open []string
	for w, name := range r.ways {
		these := slices.DeleteFunc(slices.Clone(plays), func(pl play) bool { return pl.way != way(w) })
		if len(these) == 0 {
			continue
		}
		group := games.Group{Label: "Ways to go " + name}
		if len(plays) > longestMenu || usable.number() == 1 {
			group = games.Group{Label: "Pieces that can go " + name, Items: r.byPiece(these, usable.number())}
		} else {
			for _, pl := range these {
				group.Items = append(group.Items, "("+strings.TrimPrefix(r.abbreviate(pl), name+" ")+")")
				group.Moves = append(group.Moves, r.abbreviate(pl))
			}
		}
		if usable.number() == 1 {
			for _, from := range group.Items {
				group.Moves = append(group.Moves, name+" "+from)
			}
		}
		open, choices.Menu = append(open, name), append(choices.Menu, group)
		choices.Replies = append(choices.Replies, games.Reply{Text: r.abbreviate(r.quickest(s.Mover, these)), Meaning: "To go " + name})
	}
	choices.Ask = fmt.Sprintf("Play your card: make %s %s.", verbs.Count(usable.number(), "step"), games.List(open, "or"))
	switch {
	case usable.number() == 1:
	case r.triangles:
		choices.Ask += " Each is by a different piece, and all cross the same colour."
	case len(plays) > longestMenu:
		choices.Ask += " All go the same way, shared among your pieces as you like. In the list, x2 is a piece that can go two alone."
	}
	return choices
}

// byPiece lists the pieces that can start some plays, and how far each can go alone.
func (r *race) byPiece(plays []play, number int) (items []string) {
	for p := range r.army(plays[0].pieces[0].side) {
		switch _, steps := r.run(p, plays[0].way, number); {
		case steps == 0:
		case number == 1 || r.triangles:
			items = append(items, r.name(r.at(p)))
		default:
			items = append(items, fmt.Sprintf("%sx%d", r.name(r.at(p)), steps))
		}
	}
	return items
}
