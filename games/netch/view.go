package netch

import (
	"fmt"
	"strconv"
	"strings"

	"turnpost/games"
)

func letter(seat games.Seat) string { return string(rune('A' + seat)) }

func (s *state) View(viewer games.Seat) games.View {
	view := games.View{Board: s.track(), Table: [][]string{{"Player", "Square", "Drinks"}}}
	for seat := range s.Seats() {
		square := strconv.Itoa(s.Squares[seat])
		if !s.In(seat) {
			square = "left"
		}
		view.Table = append(view.Table, []string{letter(seat) + " " + seat.Name(), square, strconv.Itoa(s.Drinks[seat])})
	}
	if s.Sober {
		for i, row := range view.Table {
			view.Table[i] = row[:2]
		}
	}
	if !s.Over() {
		view.Lines = s.lines(viewer)
	}
	return view
}

func (s *state) lines(viewer games.Seat) []string {
	var lines []string
	add := func(format string, args ...any) { lines = append(lines, fmt.Sprintf(format, args...)) }
	if s.Stage == calling || s.Stage == answering || s.Stage == posing && viewer == s.Poser && s.Riddle != "" {
		add(`%s's riddle: "%s"`, s.Poser.Name(), s.Riddle)
	}
	if viewer == s.Poser && s.Answer != (parts{}) {
		add(`Your sealed answer: "%s".`, s.write(s.Answer, thing))
	}
	if at := s.callOf(viewer); at >= 0 && s.Stage == calling {
		add(`Your %s: "%s".`, map[bool]string{false: "sealed call", true: "call"}[s.Open], s.writeCall(s.Calls[at]))
	}
	if s.Stage == answering && s.asked() == games.Nobody {
		add("%s", s.given())
	} else if s.Open && s.heard() != "" {
		add("%s", s.heard())
	}
	if s.Stage != reviewing && s.mayObject(viewer) {
		add(`If %s's last riddle was unfair, send "object" ahead of your next move.`, s.Review.Poser.Name())
	}
	return lines
}

// examples shows a poser what to send. The bots have other riddles.
var examples = map[string]struct {
	Riddle string
	Answer parts
}{
	"creature": {"I hoard, and blush", parts{"squirrel", "red"}},
	"object":   {"I write, and blush", parts{"pen", "red"}},
	"place":    {"I keep hay, and blush", parts{"barn", "red"}},
}

func (s *state) Choices(seat games.Seat) games.Choices {
	if !s.Status().Waits(seat) {
		return games.Choices{}
	}
	example := examples[s.Subject].Answer
	var choices games.Choices
	offer := func(move, meaning string) {
		choices.Moves, choices.Replies = append(choices.Moves, move), append(choices.Replies, games.Reply{Text: move, Meaning: meaning})
	}
	switch {
	case s.Stage == posing:
		return s.posingChoices()
	case s.Stage == calling:
		choices.Ask = fmt.Sprintf("Make your call on the riddle below, whose answer is %s and a colour.", s.aSubject())
		switch {
		case s.taken(netch):
		case s.Open && len(s.called(netch)) == 1:
			choices.Ask += " As the second netch, you hear the first one's answer before you give yours."
		default:
			choices.Ask += fmt.Sprintf(" To save a mail, a netch adds both guesses, with the surer one first, as in %q.", "netch "+s.write(example, thing))
		}
		if !s.taken(netch) {
			offer("netch", "To answer (+1 or -1)")
		}
		if !s.taken(kwama) {
			offer("kwama", "To bet against (+2 or -1)")
		}
		offer("pass", "To stay put")
		choices.Partial, choices.Default = true, "pass"
	case s.Stage == reviewing:
		choices.Ask, choices.Default = "Judge whether that riddle was fair.", "pass"
		offer("pass", "To let it stand")
		offer("object", "To vote that the round is void")
	case seat == s.Poser:
		choices.Ask, choices.Default = "The answers do not match your words. Rule whether they are right all the same.", "bivi"
		offer("gan", "If they are right")
		offer("bivi", "If any part is wrong")
	default:
		c := s.Calls[s.callOf(seat)]
		var wanted parts
		for _, p := range s.lacking(c) {
			if wanted[p] = example[p]; s.choosing(c) {
				break
			}
		}
		choices.Ask, choices.Partial, choices.Default = s.question(c), true, "pass"
		offer("netch "+s.write(wanted, thing), "For example")
	}
	return choices
}

func (s *state) aSubject() string {
	if s.Subject == "object" {
		return "an object"
	}
	return "a " + s.Subject
}

func (s *state) question(c call) string {
	if s.choosing(c) {
		return fmt.Sprintf("You are the first netch. Give the %s or the colour, whichever you are surer of.", s.Subject)
	}
	var keys []string
	for _, p := range s.lacking(c) {
		keys = append(keys, "the "+s.key(p))
	}
	return "As a netch, you must give " + strings.Join(keys, " and ") + "."
}

func (s *state) posingChoices() games.Choices {
	example := examples[s.Subject]
	riddle, answer := "bihn "+example.Riddle, "answer "+s.write(example.Answer, thing)
	ask, move := fmt.Sprintf("Pose a riddle of your own whose answer is %s and a colour, and seal that answer.", s.aSubject()), riddle+"; "+answer
	switch {
	case s.Riddle != "":
		ask, move = "Seal the answer to your riddle, with / between any alternatives.", answer
	case s.Answer != parts{}:
		ask, move = "Now pose the riddle for your answer.", riddle
	}
	return games.Choices{Ask: ask, Moves: []string{move}, Partial: true, Default: "pass", Replies: []games.Reply{{Text: move, Meaning: "For example"}}}
}
