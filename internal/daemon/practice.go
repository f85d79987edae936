package daemon

import (
	"context"
	"fmt"
	"io"
	"path/filepath"

	"turnpost/games/catalogue"
	"turnpost/internal/config"
	"turnpost/internal/loopback"
)

// The practice servers keep to these ports if they are free, so that a mail program stays set up.
const (
	practiceIMAP = 1143
	practiceSMTP = 1025
)

// startPractice starts mail servers of our own, and says how to play through them.
func (d *daemon) startPractice(_ context.Context, out io.Writer) (*loopback.Servers, error) {
	dir := filepath.Dir(d.Config.Database)
	options := loopback.Options{IMAPPort: practiceIMAP, SMTPPort: practiceSMTP, Dir: filepath.Join(dir, "mail")}
	servers, err := loopback.Start(options)
	if err != nil {
		servers, err = loopback.Start(loopback.Options{Dir: options.Dir})
	}
	if err != nil {
		return nil, fmt.Errorf("start the practice mail servers: %w", err)
	}
	d.account = config.Account{IMAP: servers.IMAP(d.Config.Address), SMTP: servers.SMTP()}
	fmt.Fprintf(out, practiceWelcome, dir, catalogue.All()[0].Name, servers.IMAPAddr(), servers.SMTPAddr(), d.Config.Address)
	return servers, nil
}

const practiceWelcome = `Turnpost has no configuration, so this is a practice server. No mail leaves
this machine, and your games are kept in %[1]s.

Play from a second terminal, in this directory:

    turnpost run --as ana@example.org "new %[2]s bot"

Or use any mail program, with any address and password, and without TLS:

    IMAP  %[3]s
    SMTP  %[4]s

and write "new %[2]s bot" to %[5]s.

For a real mailbox, run "turnpost init". Ctrl-C stops the server.

`
