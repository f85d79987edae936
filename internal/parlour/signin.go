package parlour

import (
	"strings"

	"turnpost/internal/club"
	"turnpost/internal/report"
	"turnpost/internal/say"
	"turnpost/internal/visit"
	"turnpost/internal/words"
	"turnpost/store"
)

// signInPage is what web/sign-in.html is given.
type signInPage struct {
	Asked bool   // a link has just been asked for
	Spent bool   // the link that was opened is no good
	As    string // the name of whoever a good one signs in
	Life  string
}

func showSignIn(v *visit.Visit, page signInPage) visit.Reply {
	page.Life = v.Word(say.Length(club.SignInLife))
	return visit.Show{Template: "sign-in", Title: "Sign in", Section: "my", Data: page}
}

func signInForm(v *visit.Visit) (visit.Reply, error) {
	if v.Actor != nil {
		return visit.Redirect(Home), nil
	}
	return showSignIn(v, signInPage{}), nil
}

// askForLink answers the same whoever the address belongs to, and whether or not a mail is sent.
func askForLink(v *visit.Visit) error {
	address, ok := words.Address(v.Field("address"))
	if !ok {
		return say.Refuse("bad-address", say.Quoted(v.Field("address")))
	}
	knock(v, address)
	return nil
}

func knock(v *visit.Visit, address string) {
	v.Club.Knock(address)
	v.MailNews()
	v.Answer(showSignIn(v, signInPage{Asked: true}))
}

// signInButton asks for a tap, since mail scanners open every link before its reader does.
func signInButton(v *visit.Visit) (visit.Reply, error) {
	switch m, _ := v.Club.Holder(store.SignInPass, v.Request.PathValue("secret")); {
	case m != nil:
		return showSignIn(v, signInPage{As: m.Name}), nil
	case v.Actor != nil:
		return visit.Redirect(Home), nil
	}
	return showSignIn(v, signInPage{Spent: true}), nil
}

func signIn(v *visit.Visit) error {
	session := v.Club.SignIn(v.Request.PathValue("secret"))
	switch {
	case session != "":
		v.BeginSession(session)
	case v.Actor == nil:
		return say.Refuse("sign-in.spent")
	}
	v.Answer(visit.Redirect(Home))
	return nil
}

func calendar(v *visit.Visit) (visit.Reply, error) {
	m, _ := v.Club.Holder(store.CalendarPass, strings.TrimSuffix(v.Request.PathValue("secret"), ".ics"))
	if m == nil {
		return nil, report.ErrUnknown
	}
	file, _ := report.Deadlines(v.Tables, m)
	return visit.File{Type: "text/calendar; charset=utf-8", Data: []byte(file)}, nil
}
