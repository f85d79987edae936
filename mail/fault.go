package mail

import (
	"errors"
	"net/textproto"
	"regexp"
)

// A Fault says whose problem a failure to send is, and so what to do next.
type Fault string

// Only Rejected is final.
const (
	ServerDown Fault = "server down" // no mail can go: the connection, TLS or the log-in failed
	OverQuota  Fault = "over quota"  // no mail can go until the provider's allowance returns
	TryLater   Fault = "try later"   // this mail may go later, and others can go now
	Rejected   Fault = "rejected"    // this mail will never go
)

// A SendError is a failure to send.
type SendError struct {
	Fault Fault
	Err   error
}

func (e *SendError) Error() string { return e.Err.Error() }

func (e *SendError) Unwrap() error { return e.Err }

// Providers agree on no code for these, and often give a 5xx for what will pass.
var (
	ourQuota    = regexp.MustCompile(`(?i)^[45]\.4\.5|submission.*quota|(sending|daily|hourly|rate|relay|recipient|message) (limit|quota)|sender.*quota|rate.?limit|too (many|much) (mail|messages)|throttl`)
	fullMailbox = regexp.MustCompile(`(?i)^[45]\.2\.2|mailbox.*(full|quota)|(user|recipient|account).*over ?quota`)
	anyQuota    = regexp.MustCompile(`(?i)quota`)
	needsLogIn  = regexp.MustCompile(`(?i)authentication (is )?required|not authenticated|must authenticate`)
	notAllowed  = regexp.MustCompile(`(?i)relay|sender address|client host|send ?as`)
)

// senderFault judges a failure before any recipient was named, which cannot be
// the fault of one mail.
func senderFault(err error) Fault {
	if reply, ok := errors.AsType[*textproto.Error](err); ok && (ourQuota.MatchString(reply.Msg) || anyQuota.MatchString(reply.Msg)) {
		return OverQuota
	}
	return ServerDown
}

// recipientFault judges a failure at RCPT or DATA.
func recipientFault(err error) Fault {
	reply, ok := errors.AsType[*textproto.Error](err)
	switch {
	case !ok:
		return ServerDown
	case ourQuota.MatchString(reply.Msg):
		return OverQuota
	case fullMailbox.MatchString(reply.Msg):
		return TryLater
	case anyQuota.MatchString(reply.Msg):
		return OverQuota
	case reply.Code == 421, reply.Code >= 530 && reply.Code <= 538, needsLogIn.MatchString(reply.Msg):
		return ServerDown
	case reply.Code < 500, namesOurSetUp(reply.Msg):
		return TryLater
	}
	return Rejected
}

// namesOurSetUp spots a refusal that the operator can put right. Postfix holds
// back its verdict on the sender until RCPT, where it would pass for a dead address.
func namesOurSetUp(reply string) bool {
	return notAllowed.MatchString(reply) && enhancedStatus.FindString(reply) != "5.1.1"
}
