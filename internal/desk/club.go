package desk

import (
	"context"
	"time"

	"turnpost/internal/account"
	"turnpost/internal/club"
	"turnpost/internal/event"
	"turnpost/internal/office"
	"turnpost/internal/report"
	"turnpost/internal/say"
	"turnpost/internal/visit"
	"turnpost/internal/words"
)

// Operator does for an admin what the command line does for the operator, each in a transaction of its own.
type Operator interface {
	Status(context.Context) (office.Status, error)
	Retry(ctx context.Context, number int64) error
	Discard(ctx context.Context, number int64) error
}

// server is the page of the club as a whole.
type server struct{ Operator }

type clubPage struct {
	office.Status
	Zone     *time.Location
	Done     string // "retried" or "discarded", after that
	Breaks   string
	Bulletin bool
	Log      []logLine
}

// Local words a time for the reader.
func (p clubPage) Local(at time.Time) string { return at.In(p.Zone).Format("Mon 2 Jan, 15:04") }

func (s server) page(v *visit.Visit) (visit.Reply, error) {
	_, bulletin := v.Club.Tx.Appointment(event.BulletinTask, 0)
	page := clubPage{
		Zone: v.Member().Location(), Done: v.Request.URL.Query().Get("mail"), Breaks: v.Word(v.Events.BreaksOf(nil).Ahead()),
		Bulletin: bulletin, Log: logOf(v, report.EventLog(v.Club, 0)),
	}
	return visit.Afterwards(func(ctx context.Context) (_ visit.Reply, err error) {
		page.Status, err = s.Status(ctx)
		return show("club", "The club", page), err
	}), nil
}

// onHeldMail makes an act of what the operator can do with the mail that a form's field "of" names.
func onHeldMail(do func(context.Context, int64) error, done string) visit.Act {
	return func(v *visit.Visit) error {
		number := whole(v.Field("of"))
		v.Answer(visit.Afterwards(func(ctx context.Context) (visit.Reply, error) {
			return visit.Redirect(home + "/club?mail=" + done), do(ctx, number)
		}))
		return v.Actor.ActsAs(club.Admin)
	}
}

func (s server) acts() map[string]visit.Act {
	return map[string]visit.Act{
		"retry":           onHeldMail(s.Retry, "retried"),
		"discard":         onHeldMail(s.Discard, "discarded"),
		"retry-addresses": func(v *visit.Visit) error { return account.RetryAddresses(v.Actor, v.Tables) },
		"pause":           func(v *visit.Visit) error { return takeBreak(v, v.Events.BreaksOf(nil)) },
		"resume":          func(v *visit.Visit) error { return v.Events.BreaksOf(nil).Resume(v.Actor) },
		"bulletin":        func(v *visit.Visit) error { return v.Events.SetBulletin(v.Actor, v.Ticked("wanted")) },
		"write": func(v *visit.Visit) error {
			v.Warn(letterWarning(v, v.Actor.Readers(v.Club.Subscribers())))
			return v.Actor.WriteToAll(v.Text("text"))
		},
	}
}

func letterWarning(v *visit.Visit, readers []*club.Member) say.Value {
	const opening = 200 // characters
	return say.Sentences(
		say.It("desk.letter", say.Text(words.Clipped(v.Field("text"), opening))),
		say.It("letter.readers", say.Number(len(readers)), say.Some(readers)),
	)
}
