package host

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/goccy/go-yaml"
	"github.com/rogpeppe/go-internal/testscript"

	"turnpost/games"
	"turnpost/games/catalogue"
	"turnpost/internal/when"
	"turnpost/mail"
)

// TestScripts plays the conversations in testdata/scripts, whose README lists their commands.
func TestScripts(t *testing.T) {
	commands := map[string]func(*testscript.TestScript, bool, []string){}
	for name, command := range scriptCommands {
		commands[name] = func(ts *testscript.TestScript, not bool, args []string) {
			s := ts.Value(scriptKey{}).(*script)
			s.ts, s.not = ts, not
			command(s, args)
		}
	}
	testscript.Run(t, testscript.Params{
		Dir: "testdata/scripts", Cmds: commands,
		Setup: func(env *testscript.Env) error {
			s := &script{read: map[string]int{}, kept: map[string]mail.Letter{}}
			s.club = newClub(scriptTB{env.T().(testing.TB), s}, env.WorkDir)
			s.record.tokens, s.onMail = map[string]string{}, s.record.addMail
			env.Values[scriptKey{}] = s
			tb := env.T().(testing.TB)
			env.Defer(func() { s.record.compare(tb, path.Base(tb.Name())) })
			return nil
		},
	})
}

type scriptKey struct{}

// scriptTB makes a failure name its line of the script.
type scriptTB struct {
	testing.TB
	s *script
}

func (tb scriptTB) Fatal(args ...any)                 { tb.Fatalf("%s", fmt.Sprint(args...)) }
func (tb scriptTB) Errorf(format string, args ...any) { tb.Fatalf(format, args...) }
func (tb scriptTB) Fatalf(format string, args ...any) {
	if tb.s.ts == nil {
		tb.TB.Fatalf(format, args...)
	}
	tb.s.ts.Fatalf(format, args...)
}

type script struct {
	*club
	ts   *testscript.TestScript
	not  bool
	read map[string]int // how many of each player's mails have been looked at
	kept map[string]mail.Letter

	record record
}

var scriptCommands = map[string]func(*script, []string){
	"send":  func(s *script, args []string) { s.send(args[0], args[1:]...) },
	"reply": func(s *script, args []string) { s.reply(args[0], s.latest(args[0]), args[1:]...) },
	"unproven": func(s *script, args []string) {
		s.deliver(s.compose(written{from: args[0], text: strings.Join(args[1:], "\n")}))
	},
	"keep":      func(s *script, args []string) { s.kept[args[1]] = s.latest(args[0]) },
	"answer":    func(s *script, args []string) { s.reply(args[0], s.kept[args[1]], args[2:]...) },
	"again":     func(s *script, _ []string) { s.deliver(s.last) },
	"raw":       (*script).raw,
	"run":       (*script).run,
	"inbox":     (*script).inbox,
	"nomail":    (*script).noMail,
	"drain":     (*script).drain,
	"advance":   func(s *script, args []string) { s.advance(s.duration(args[0])) },
	"outage":    func(s *script, args []string) { s.outage(s.duration(args[0])) },
	"smtp":      (*script).smtp,
	"bounce":    (*script).bounce,
	"status":    (*script).status,
	"configure": (*script).configure,
	"show":      (*script).show,
	"play": func(s *script, args []string) {
		s.playWhile(gameNumber(args[0]), func(player string) bool { return slices.Contains(each(args[1:], addressOf), player) })
	},
	"playout": (*script).playOut,
	"verify":  (*script).verify,
}

func (s *script) duration(text string) time.Duration {
	length, ok := when.Duration(strings.TrimPrefix(text, "-"))
	if !ok {
		s.ts.Fatalf("bad duration %q", text)
	}
	if text[0] == '-' {
		return -length
	}
	return length
}

// advance ticks each hour of the first days, and then less often.
func (s *script) advance(length time.Duration) {
	for step := max(time.Hour, length/100); length > 0; length -= step {
		s.tick(min(step, length))
	}
	s.check(s.Tidy(context.Background()))
}

// match checks text, with its line breaks as spaces, against patterns. One that begins with "!" must not match.
func (s *script) match(text string, patterns []string) {
	s.ts.Logf("%s", text)
	flowing := strings.Join(strings.Fields(text), " ")
	for _, pattern := range patterns {
		pattern, absent := strings.CutPrefix(pattern, "!")
		if regexp.MustCompile(pattern).MatchString(flowing) == absent {
			s.ts.Fatalf("match for %q is %t", pattern, absent)
		}
	}
}

func (s *script) inbox(args []string) {
	address := addressOf(args[0])
	unread := s.mailboxes[address][s.read[address]:]
	if len(unread) == 0 {
		s.ts.Fatalf("%s has no unread mail", args[0])
	}
	s.read[address]++
	letter := unread[0]
	text := fmt.Sprintf("Subject: %s\nGame: %d\nEvent: %s\nUnsubscribe: %s\n\n%s", letter.Subject, letter.Game, letter.Event, letter.Unsubscribe, letter.Text)
	for _, file := range letter.Attachments {
		text += fmt.Sprintf("\nAttachment: %s\n%s", file.Name, file.Data)
	}
	s.match(text, append([]string{"Event: " + args[1] + " "}, args[2:]...))
}

func (s *script) noMail(players []string) {
	for _, player := range players {
		if address := addressOf(player); s.read[address] < len(s.mailboxes[address]) {
			s.ts.Fatalf("%s has unread mail:\n%s", player, s.mailboxes[address][s.read[address]].Text)
		}
	}
}

func (s *script) drain([]string) {
	for address, box := range s.mailboxes {
		s.read[address] = len(box)
	}
}

func (s *script) run(args []string) {
	answer, err := s.Run(context.Background(), addressOf(args[0]), args[1:])
	s.check(err)
	s.record.add(args[0]+" console", answer.Text)
	fmt.Fprint(s.ts.Stdout(), strings.Join(strings.Fields(answer.Text), " "))
	if s.settle(); answer.Refused != s.not {
		s.ts.Fatalf("refused is %t:\n%s", answer.Refused, answer.Text)
	}
}

func (s *script) raw(args []string) {
	text := s.ts.ReadFile(args[0])
	if len(args) > 1 {
		letter := s.latest(args[1])
		text = strings.NewReplacer("$ID", letter.ID, "$REPLYTO", letter.ReplyTo, "$TEXT", letter.Text,
			"$CODE", tokenCode.FindString(letter.Text)).Replace(text)
	}
	s.mails++
	arrival := s.arrival([]byte(strings.NewReplacer("$N", strconv.Itoa(s.mails), "$DATE", s.time.Format(time.RFC1123Z)).Replace(text)))
	arrival.Junk = strings.HasPrefix(args[0], "junk")
	s.check(s.Receive(context.Background(), []mail.Arrival{arrival}, &mail.Cursor{Folder: "INBOX"}))
	s.settle()
}

func (s *script) smtp(args []string) {
	faults := map[string]mail.Fault{
		"down": mail.ServerDown, "later": mail.TryLater, "reject": mail.Rejected,
		"refuse": mail.Refused, "block": mail.Blocked, "quota": mail.OverQuota,
	}
	s.refusal = func(to string) error {
		if args[0] == "up" || len(args) > 1 && !slices.Contains(each(args[1:], addressOf), to) {
			return nil
		}
		return &mail.SendError{Fault: faults[args[0]], Err: errors.New("we " + args[0] + " this")}
	}
	s.settle()
}

func (s *script) bounce(args []string) {
	letter := s.latest(args[0])
	s.mails++
	s.deliver(fmt.Appendf(nil, `From: MAILER-DAEMON@club.example
To: %s
Subject: Undelivered Mail Returned to Sender
Message-ID: <%d@mx.club.example>
Content-Type: multipart/report; report-type=delivery-status; boundary=b

--b
Content-Type: message/delivery-status

Reporting-MTA: dns; mx.club.example

Final-Recipient: rfc822; %s
Action: failed
Status: %s
Diagnostic-Code: smtp; %s

--b
Content-Type: text/rfc822-headers

Message-ID: <%s>

--b--
`, ourAddress, s.mails, letter.To, args[1], strings.Join(args[1:], " "), letter.ID))
}

func (s *script) status(patterns []string) {
	status, err := s.Status(context.Background())
	s.check(err)
	data, err := json.Marshal(status)
	s.check(err)
	s.match(string(data), patterns)
}

func (s *script) configure(args []string) {
	s.check(yaml.UnmarshalWithOptions([]byte(strings.ReplaceAll(args[0], "$WORK", s.ts.Getenv("WORK"))), s.config, yaml.Strict()))
	fresh, err := New(s.config, s.store, s.log)
	s.check(err)
	s.book = fresh.book
}

func (s *script) summary(number string) Summary { return s.summaryOf(gameNumber(number)) }

func (s *script) show(args []string) {
	data, err := json.Marshal(s.summary(args[0]))
	s.check(err)
	s.match(strings.ReplaceAll(string(data), "@example.org", ""), args[1:])
}

func (s *script) playOut(args []string) {
	for _, number := range args {
		s.club.playOut(gameNumber(number))
	}
}

// playOut has a bot choose each player's moves, which they send as replies, until the game is over.
func (c *club) playOut(number int64) { c.playWhile(number, func(string) bool { return true }) }

// playWhile is playOut for as long as the player who is waited for is willing.
func (c *club) playWhile(number int64, willing func(player string) bool) {
	c.tb.Helper()
	for range 20000 {
		player, move := c.nextMove(number)
		if player == "" || !willing(player) {
			return
		}
		box := c.mailboxes[player]
		i := len(box) - 1
		for i > 0 && box[i].Game != number && !strings.Contains(box[i].Text, fmt.Sprintf("Game %d:", number)) {
			i--
		}
		c.reply(player, box[i], fmt.Sprint("game ", number), move)
		if fresh := c.mailboxes[player][len(box):]; slices.ContainsFunc(fresh, func(l mail.Letter) bool { return l.Event == "refusal" }) {
			c.tb.Fatalf("%s: %s\n%s", player, move, fresh[0].Text)
		}
	}
	c.tb.Fatalf("game %d does not end", number)
}

// nextMove returns a waiting player and a move for them, or "" if the game is over.
func (c *club) nextMove(number int64) (player, move string) {
	c.check(c.withGame(context.Background(), number, func(p *post, t *table) error {
		if t.Status.Over {
			return nil
		}
		seat := t.Status.Waiting[0]
		advice, err := t.rules.Advise(p.state(t), seat, games.Random, botDice(t, seat))
		player, move = p.member(t.Seats[seat].Member).Address, p.handles(t).Fill(advice.Move)
		return err
	}))
	return player, move
}

func (s *script) verify(args []string) {
	written, err := s.Record(context.Background(), gameNumber(args[0]))
	s.check(err)
	record, err := games.ParseRecord(strings.NewReader(written.String()))
	s.check(err)
	position, err := catalogue.Find(record.Game).Verify(record, s.config.Files())
	s.check(err)
	if summary := s.summary(args[0]); position.Status.Ending != summary.Ending || len(position.Status.Winners) != len(summary.Winners) {
		s.ts.Fatalf("the record ends in %+v, and the game in %+v", position.Status, summary)
	}
}
