package mail

import (
	"errors"
	"fmt"
	"net/textproto"
	"strings"
)

// A Fault says whose problem a failure to send or a bounce is, and so what to do next.
type Fault string

// Only Rejected is final.
const (
	ServerDown Fault = "server down" // no mail can go: the connection, TLS or the log-in failed
	OverQuota  Fault = "over quota"  // no mail can go until the provider's allowance returns
	Blocked    Fault = "blocked"     // the provider objects to our account, or perhaps only to this mail
	Refused    Fault = "refused"     // for no reason that we know: only how other mail fares can tell whose problem it is
	TryLater   Fault = "try later"   // this mail may go later, and others can go now
	Rejected   Fault = "rejected"    // the address does not exist
)

// A SendError is a failure to send.
type SendError struct {
	Fault Fault
	Err   error
}

func (e *SendError) Error() string { return e.Err.Error() }

func (e *SendError) Unwrap() error { return e.Err }

// A plainReply is a server's reply as an operator should read it. The library's own form escapes its quotes and line ends.
type plainReply struct{ reply *textproto.Error }

func (p plainReply) Error() string {
	return fmt.Sprint(p.reply.Code, " ", strings.Join(strings.Fields(p.reply.Msg), " "))
}

func (p plainReply) Unwrap() error { return p.reply }

// A step is how far a mail had got when it failed.
type step int

const (
	atSender step = iota // up to MAIL FROM
	atRecipient
	atData
)

var (
	needsLogIn = anyOf(`authentication (is )?required`, `not authenticated`, `must authenticate`)
	// Before a recipient is named, any talk of a limit is about ours.
	anyLimit = anyOf(`quota`, `limit`, `too (many|much) (mail|messages)`, `throttl`)
)

// faultAt judges a failure to send. Providers agree on no codes, and often give a 5xx for what will pass.
func faultAt(at step, err error) Fault {
	reply, ok := errors.AsType[*textproto.Error](err)
	if !ok {
		return ServerDown
	}
	said := explain(fmt.Sprint(reply.Code, " ", reply.Msg))
	switch cause := said.cause(); {
	case cause == ourQuota, at == atSender && anyLimit.MatchString(said.words):
		return OverQuota
	case at == atSender:
		return ServerDown
	case cause == mailboxFull:
		return TryLater
	case reply.Code == 421, reply.Code >= 530 && reply.Code <= 538, needsLogIn.MatchString(said.words):
		return ServerDown
	case cause == ourAccount:
		return Blocked
	case reply.Code < 500:
		return TryLater
	case at == atData:
		return Blocked
	case cause == noSuchAddress:
		return Rejected
	}
	return Refused
}

// bounceFault judges a bounce.
func bounceFault(c cause) Fault {
	switch c {
	case noSuchAddress:
		return Rejected
	case mailboxFull, onTheWay:
		return TryLater
	case ourQuota:
		return OverQuota
	case ourAccount:
		return Blocked
	default:
		return Refused
	}
}

// logInRefusal says what to do about a 5xx at log-in, for which a wrong password is not the only reason.
func (s Server) logInRefusal(reply *textproto.Error) error {
	words := strings.ToLower(reply.Msg)
	advise := func(advice string) error { return wrongSetting{fmt.Errorf("%s (%w)", advice, plainReply{reply})} }
	switch byPolicy := strings.Contains(words, "5.7.139") && !strings.Contains(words, "incorrect"); {
	case byPolicy && s.Token == nil && strings.Contains(words, "basic authentication"):
		return advise("Microsoft takes no passwords for " + s.Username + "; set up oauth and run turnpost login")
	case byPolicy:
		return advise("SMTP AUTH is switched off for " + s.Username + ", and logging in again will not help; a Microsoft 365 admin must " +
			"switch on Authenticated SMTP for the mailbox, and lift security defaults or any policy that blocks it")
	case strings.Contains(words, "5.7.14 "), strings.Contains(words, "web browser"):
		return advise("the provider wants the owner of " + s.Username + " to log in on its website first")
	}
	return s.logInError(plainReply{reply})
}
