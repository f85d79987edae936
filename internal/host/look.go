package host

import (
	"strings"

	"turnpost/games"
	"turnpost/store"
	"turnpost/templates"
)

const (
	mostMovesListed = 400
	longestHistory  = 1000 // entries
)

func (r *request) board(order) error {
	t, err := r.look(nil)
	switch {
	case err != nil:
		return err
	case !t.begun() && !t.inviting():
		return r.notRunning(t)
	}
	r.answer.show(t).asked = true
	return nil
}

// onOwnTurn returns the game for a command that asks about the move that the sender owes.
func (r *request) onOwnTurn() (*table, games.Seat, error) {
	t, err := r.look(func(t *table) bool { return t.owes(r.from) })
	switch {
	case err != nil:
		return nil, games.Nobody, err
	case t.Phase != store.Running:
		return nil, games.Nobody, r.notRunning(t)
	case !t.owes(r.from):
		return nil, games.Nobody, r.refuse("not-your-turn")
	}
	r.answer.show(t)
	return t, t.seatOf(r.from), nil
}

func (r *request) moves(order) error {
	t, seat, err := r.onOwnTurn()
	if err != nil {
		return err
	}
	choices := r.state(t).Choices(seat)
	listed := r.handles(t).Fill(strings.Join(choices.Moves[:min(len(choices.Moves), mostMovesListed)], ", "))
	if choices.Partial || len(choices.Moves) > mostMovesListed {
		r.tell(r.say("moves.some", listed))
	} else {
		r.tell(r.say("moves.all", listed))
	}
	return nil
}

func (r *request) history(order) error {
	t, err := r.lookAtBegun()
	if err != nil {
		return err
	}
	names, handles, moves := r.names(t), r.handles(t), 0
	var items []templates.Item
	for _, entry := range r.entriesAfter(t, 0) {
		item := templates.Item{Text: names.Fill(strings.Join(r.tale(t, entry, r.from), " "))}
		if entry.Kind == store.Move && !entry.Undone {
			moves++
			item.Label = figure(moves) + "."
			if !entry.Secret || entry.Seat == t.seatOf(r.from) || t.Phase == store.Over {
				item.Text = r.say("history.move", names[entry.Seat], handles.Fill(entry.Move), item.Text)
			}
		}
		if item.Text != "" && !entry.Undone {
			items = append(items, item)
		}
	}
	r.answer.tell(t, r.say("history", figure(t.Number), figure(moves)))
	r.answer.page.AddItems(templates.List, items[max(len(items)-longestHistory, 0):])
	return nil
}

// preview plays a move on a copy, with dice that are not the game's, and stops
// short of anything that the move would reveal.
func (r *request) preview(o order) error {
	t, seat, err := r.onOwnTurn()
	if err != nil {
		return err
	}
	alternatives, _ := readMove(t.rules, o.rest())
	move, dice := games.Move{Seat: seat, Names: r.handles(t)}, games.Proof{}.Dice(0)
	trial := r.stateAt(t, t.Head)
	if hidden, ok := trial.(games.Concealer); ok {
		hidden.Redeal(seat, games.Seeded(0))
	}
	blank, err := t.rules.Copy(trial)
	if err != nil {
		return err
	}
	outcome, err := t.rules.PlayFirst(trial, move, alternatives, dice)
	if err != nil {
		return err
	}
	var view games.View
	notes, played := outcome.Notes, quoted(r.handles(t).Fill(outcome.Move))
	if previewer, ok := blank.(games.Previewer); ok {
		move.Text = outcome.Move
		if view, notes, err = previewer.Preview(move); err != nil {
			return err
		}
	} else if t.rules.Hidden || len(dice.Drawn()) > 0 {
		r.tell(r.say("preview.legal", played))
		return nil
	} else {
		view = trial.View(seat)
	}
	names := r.names(t)
	r.answer.page.Add(templates.Lead, r.say("preview", played))
	for _, text := range r.tale(t, store.Entry{Notes: notes}, r.from) {
		r.tell(names.Fill(text))
	}
	r.answer.page = append(r.answer.page, viewPage(view, names)...)
	r.answer.page.Add(templates.Heading, r.say("preview.end"))
	return nil
}

func (r *request) hint(order) error {
	t, seat, err := r.onOwnTurn()
	if err != nil {
		return err
	}
	for _, m := range r.people(t) {
		if m != r.from {
			return r.refuse("hint-against-people")
		}
	}
	advice, err := t.rules.Advise(r.state(t), seat, games.Strong, botDice(t, seat))
	if err == nil {
		r.tell(r.say("hint", quoted(r.handles(t).Fill(advice.Move)), r.names(t).Fill(advice.Reason)))
	}
	return err
}
