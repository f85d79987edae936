package command

import (
	"turnpost/internal/club"
	"turnpost/internal/event"
	"turnpost/internal/lists"
	"turnpost/internal/say"
	"turnpost/store"
)

// entrantCommands are the organiser's, for looking after an event's players.
func entrantCommands() []*command {
	return []*command{
		{name: "late", usage: "[EVENT]", takes: upTo(1), guess: never, costly: true, run: late},
		{name: "event keep", usage: "EVENT PLAYER", takes: exactly(2), run: onEvent(keepInEvent)},
		{name: "result match", usage: "NUMBER WINNER [HOW] [PLAYER=TOTAL...]", takes: verdictWords, run: setMatchResult},
	}
}

// late lists the late players of one event, or of all that the sender runs.
func late(r *request, o order) error {
	if len(o.args) > 0 {
		e, err := namedEvent(r, o.args[0])
		switch {
		case err == nil:
			return event.Late(r.actor, e)
		case r.actor.Role() == club.Player:
			r.ignore(o.text) // "Late again!" is an apology
			return nil
		}
		return err
	}
	if err := r.actor.Holds(club.Organiser); err != nil {
		return err
	}
	running := lists.Map(r.Club.Tx.EventsIn(store.Running), r.Events.Keep)
	own := lists.Keep(running, func(e *event.Event) bool { return e.RunBy(r.actor) == nil })
	if len(own) == 0 {
		r.tell(say.It("late.no-events"))
	}
	for _, e := range own {
		if err := event.Late(r.actor, e); err != nil {
			return err
		}
	}
	r.draft.Subject = say.It("subject.late-all")
	return nil
}

func keepInEvent(r *request, e *event.Event, args []string) error {
	return event.Keep(r.actor, e, args[0])
}
