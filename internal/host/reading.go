package host

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"turnpost/games"
	"turnpost/mail"
)

const (
	mostCommands = 500 // in one mail
	longestLine  = 4000
	// mostIdle is how many mails in a row without a command are answered. It
	// ends a loop with a responder that does not declare itself.
	mostIdle = 3
)

// reading is a mail split into commands and prose.
type reading struct {
	orders []order
	prose  []string
	unsure []string // lines that may not have been typed
	// bySubject is set when the only command is the subject.
	bySubject bool
}

// parser returns a parser for the games that the mail may be about.
func (r *request) parser() *parser {
	p := &parser{commands: r.commands, rulesOf: r.rulesOf}
	for _, t := range r.candidates() {
		if !slices.Contains(p.games, t.rules) {
			p.games = append(p.games, t.rules)
		}
	}
	return p
}

func (r *request) read() (found reading) {
	p, candidates := r.parser(), r.candidates()
	var doubt *order
	var lost []string
	var under int64
	for lines := r.mail.typed(); len(lines) > 0; {
		var line typedLine
		line, lines = r.joinUp(*p, lines)
		if line.wrapped {
			found.unsure, lost = append(found.unsure, line.text), append(lost, line.text)
			continue
		}
		heading := r.headingOver(p, line, under)
		orders := r.readLine(p, line.text)
		switch {
		case orders == nil && line.text != "":
			found.prose = append(found.prose, line.text)
			doubt = cmp.Or(r.mentionsAnotherGame(line.text, candidates, found.orders), doubt)
			if !greeting.MatchString(games.Fold(line.text)) {
				lost = append(lost, line.text)
			}
		case len(orders) > 0:
			if !orders[0].switches() {
				orders = append(heading, orders...)
			}
			if doubt != nil && !orders[0].switches() {
				found.orders = append(found.orders, *doubt)
			}
			for _, o := range orders {
				o.below = lost
				found.orders = append(found.orders, o)
			}
			doubt, under = nil, line.under
		}
		if len(found.orders) > mostCommands {
			r.mail.Unreadable = r.say("too-many-commands", figure(mostCommands))
			break
		}
	}
	found.unsure = append(found.unsure, each(r.mail.Unsure, plain)...)
	// What is confirmed is the lines that were listed, and nothing else in that mail.
	if len(found.orders) > 0 || r.mail.Confirmed {
		return found
	}
	// Our own subjects begin with a bracket, so one that comes back never parses.
	if found.orders = p.line(bareSubject(r.mail.Subject)); len(found.orders) > 0 {
		found.bySubject = true
	} else if r.bringsRoster() {
		found.orders = p.line("import")
	}
	return found
}

func (r *request) readLine(p *parser, line string) []order {
	if len(line) > longestLine && !p.opensList(line) {
		if p.line(clipped(line, longestLine/4)) != nil {
			r.mail.Unreadable = r.say("line-too-long", figure(longestLine))
		}
		return nil
	}
	orders := p.line(line)
	if len(orders) == 1 && orders[0].meant != "" && r.signs(line) {
		return nil
	}
	return orders
}

var gameMention = regexp.MustCompile(`(?i)(?:\bgame ?#?|#)(\d+)`)

// mentionsAnotherGame turns prose such as "In game 2" into a near miss, since
// the commands below it would otherwise go to the game that the mail answers.
func (r *request) mentionsAnotherGame(line string, candidates []*table, before []order) *order {
	var current int64
	if len(candidates) == 1 {
		current = candidates[0].Number
	}
	for _, o := range keepIf(before, order.switches) {
		current = gameNumber(o.args[0])
	}
	for _, mention := range gameMention.FindAllStringSubmatch(line, mostListed) {
		if t := r.table(gameNumber(mention[1])); t != nil && t.Number != current && t.open() && t.seated(r.from) {
			return &order{text: line, meant: "game " + mention[1]}
		}
	}
	return nil
}

// idle counts a mail that a responder may have written, and reports whether it
// is one too many. A responder's subject, such as "Vacation", or its sign-off
// can pass for a command; but then it answers us in prose, or repeats itself.
func (r *request) idle(found reading) bool {
	doubtful := found.bySubject || !slices.ContainsFunc(found.orders, func(o order) bool { return o.meant == "" })
	digest := ""
	if doubtful {
		digest = fmt.Sprintf("%.6x", sha256.Sum256([]byte(r.mail.Subject+strings.Join(r.mail.Lines, "\n"))))
	}
	repeated := doubtful && digest == r.from.LastDoubt
	if r.from.LastDoubt = digest; len(found.orders) > 0 && !repeated && (!found.bySubject || len(found.prose) == 0 || len(r.mail.Shown) == 0 && r.mail.Proof != byToken) {
		r.from.Idle = 0
		return false
	}
	r.from.Idle++
	return r.from.Idle > mostIdle && r.console == nil
}

// signs reports whether a line is the sender's own name.
func (r *request) signs(line string) bool {
	return slices.Contains(strings.Fields(games.Fold(r.mail.FromName+" "+r.from.Name)), games.Fold(line))
}

var tokenCode = regexp.MustCompile(`(?i)\b` + regexp.QuoteMeta(mail.Code("")) + `[a-z0-9]+`)

// bareSubject is a subject without the token that a mailto: link put there.
func bareSubject(subject string) string {
	return plain(tokenCode.ReplaceAllString(clipped(subject, longestLine), ""))
}
