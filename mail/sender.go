package mail

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/textproto"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/emersion/go-sasl"
	"github.com/wneessen/go-mail/smtp"
)

// A Sender submits mail over one SMTP connection, which it opens when needed.
// It is for one goroutine at a time.
type Sender struct {
	server Server
	wire   *wire
	client *smtp.Client
}

// NewSender returns a Sender that has not yet connected.
func NewSender(server Server) *Sender { return &Sender{server: server} }

// Check connects and logs in afresh. A failure is a *SendError.
func (s *Sender) Check(ctx context.Context) error {
	s.Close()
	if err := s.connect(ctx); err != nil {
		return s.failure(ServerDown, err)
	}
	return nil
}

// Send submits one mail to one recipient. A failure is a *SendError.
func (s *Sender) Send(ctx context.Context, from, to string, raw []byte) error {
	if !isAddress(to) {
		return &SendError{Rejected, fmt.Errorf("%q is not a mail address", to)}
	}
	if err := s.begin(ctx, from, to); err != nil {
		s.drop()
		return s.failure(faultAt(atSender, err), err)
	}
	reached, err := s.transmit(ctx, to, raw)
	if err == nil {
		return nil
	}
	fault := faultAt(reached, err)
	if fault == ServerDown || s.wire.within(ctx, replyPatience, s.client.Reset) != nil {
		s.drop()
	}
	return s.failure(fault, err)
}

// Close says goodbye to the server. A later Send connects again.
func (s *Sender) Close() {
	if s.client != nil {
		_ = s.wire.within(context.Background(), time.Second, s.client.Quit) // nothing depends on the answer
	}
	s.drop()
}

func (s *Sender) drop() {
	if s.wire != nil {
		s.wire.Close()
	}
	s.wire, s.client = nil, nil
}

func (s *Sender) failure(fault Fault, err error) error {
	if reply, ok := err.(*textproto.Error); ok { //nolint:errorlint // one that is wrapped has been worded already
		err = plainReply{reply}
	}
	return &SendError{fault, s.server.failure("SMTP", err)}
}

// begin opens a mail transaction. Servers hang up on idle connections and limit
// the mails on each, so a kept connection that fails is replaced at once.
func (s *Sender) begin(ctx context.Context, from, to string) error {
	announce := func() error {
		// A mail marked SMTPUTF8 bounces at any later server that lacks the extension.
		s.client.SkipSMTPUTF8(isASCII(from + to))
		return s.client.Mail("<" + from + ">")
	}
	if s.client != nil && s.wire.within(ctx, greetingPatience, announce) == nil {
		return nil
	}
	s.drop()
	if err := s.connect(ctx); err != nil {
		return err
	}
	return s.wire.within(ctx, replyPatience, announce)
}

// transmit sends the rest of a mail, and says how far it got.
func (s *Sender) transmit(ctx context.Context, to string, raw []byte) (step, error) {
	if err := s.wire.within(ctx, replyPatience, func() error { return s.client.Rcpt("<" + to + ">") }); err != nil {
		return atRecipient, err
	}
	var data io.WriteCloser
	err := s.wire.within(ctx, replyPatience, func() (err error) {
		if data, err = s.client.Data(); err == nil {
			_, err = data.Write(raw)
		}
		return err
	})
	if err != nil {
		return atData, err
	}
	// RFC 5321, section 4.5.3.2.6: ten minutes, since giving up on a server that has taken the mail sends it twice.
	return atData, s.wire.within(ctx, 10*replyPatience, data.Close)
}

func (s *Sender) connect(ctx context.Context) error {
	w, conn, config, err := s.server.connect(ctx)
	if err != nil {
		return err
	}
	var client *smtp.Client
	err = s.server.greetingError(w.within(ctx, greetingPatience, func() (err error) {
		client, err = smtp.NewClient(conn, s.server.Host)
		return err
	}))
	if err == nil {
		err = w.within(ctx, replyPatience, func() error {
			if err := client.Hello(helloName()); err != nil {
				return err
			}
			if s.server.TLS == TLSStart {
				if offered, _ := client.Extension("STARTTLS"); !offered {
					return errNoStartTLS
				}
				if err := client.StartTLS(config); err != nil {
					return err
				}
			}
			return s.logIn(ctx, client)
		})
	}
	if err != nil {
		w.Close()
		return err
	}
	s.wire, s.client = w, client
	return nil
}

func helloName() string {
	if name, err := os.Hostname(); err == nil && strings.Contains(name, ".") && fitsBrackets(name) {
		return name
	}
	return "[127.0.0.1]" // RFC 5321, section 4.1.4: an address stands in for a missing name
}

func (s *Sender) logIn(ctx context.Context, client *smtp.Client) error {
	if s.server.Username == "" {
		return nil
	}
	_, list := client.Extension("AUTH")
	offers := func(mechanism string) bool { return slices.Contains(strings.Fields(strings.ToUpper(list)), mechanism) }
	var auth smtp.Auth
	switch {
	case list == "":
		return errors.New("the server offers no log-in; check the tls setting, or leave out the username")
	case s.server.Token != nil:
		mechanism, err := s.server.oauthMechanism(ctx, offers)
		if err != nil {
			return err
		}
		auth = saslAuth{mechanism}
	case offers("PLAIN"):
		auth = smtp.PlainAuth("", s.server.Username, s.server.Password, s.server.Host, true)
	case offers("LOGIN"):
		auth = smtp.LoginAuth(s.server.Username, s.server.Password, s.server.Host, true)
	case offers("CRAM-MD5"):
		auth = smtp.CRAMMD5Auth(s.server.Username, s.server.Password)
	default:
		return wrongSetting{fmt.Errorf("the server takes no password, only %s", list)}
	}
	err := client.Auth(auth)
	if reply, ok := errors.AsType[*textproto.Error](err); ok && reply.Code >= 500 {
		return s.server.logInRefusal(reply)
	}
	return err
}

// saslAuth lets SMTP use the mechanisms that IMAP uses.
type saslAuth struct{ client sasl.Client }

func (a saslAuth) Start(*smtp.ServerInfo) (string, []byte, error) { return a.client.Start() }

func (a saslAuth) Next(challenge []byte, more bool) ([]byte, error) {
	if !more {
		return nil, nil
	}
	return a.client.Next(challenge)
}
