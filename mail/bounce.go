package mail

import (
	"bufio"
	"cmp"
	"regexp"
	"slices"
	"strings"
)

// A report is what a mail server says about a mail of ours.
type report struct {
	kind     Kind
	failed   []string
	cause    cause
	words    string // the server's own
	returned string // our mail, or its start
}

var (
	mailServer     = regexp.MustCompile(`^(mailer[-_.]?daemon|mail[-_.]?delivery[-_.]?(sub)?system)(@|$)`)
	failureSubject = regexp.MustCompile(`(?i)^(undeliver|unzustellbar|non remis|returned mail|failure notice|(mail )?delivery (status|fail|has failed|notification)|mail system error)`)
	delaySubject   = regexp.MustCompile(`(?i)^warning|delay|still (being|trying)`)
	delayWords     = regexp.MustCompile(`(?i)(only a|just a|is a) warning|warning (message )?only|not yet been delivered|will (keep|continue) trying|will be retried`)
	returnedStart  = regexp.MustCompile(`(?im)^(return-path|received|from|message-id|dkim-signature|date):`)
	leadingAddress = regexp.MustCompile(`(?m)^<?(` + addressPattern + `)`)
)

// readReport recognises a bounce, a warning of delay or a notice of delivery.
func readReport(m *Message, h header, w *walker, b body) (report, bool) {
	_, params := h.typed("Content-Type")
	automatic := h.saysAutomatic() || strings.HasPrefix(m.From, "postmaster@")
	fromServer := mailServer.MatchString(m.From) || mailServer.MatchString(strings.ToLower(h.get("From"))) ||
		h.has("X-Failed-Recipients") || strings.EqualFold(params["report-type"], "delivery-status") ||
		automatic && failureSubject.MatchString(m.Subject)
	if w.status == "" && !fromServer {
		return report{}, false
	}
	notice, returned := splitNotice(b)
	r, ok := readStatus(w.status, notice)
	if !ok {
		r = readNotice(h, m.Subject, notice)
	}
	if r.cause != noSuchAddress && strings.HasSuffix(m.From, "@googlemail.com") && gmailRefusal.MatchString(notice+"\n"+r.words) {
		r.cause = ourAccount
	}
	r.returned = cmp.Or(w.enclosed, returned)
	if r.kind == Bounce && len(r.failed) == 0 {
		for _, to := range r.returnedHeader().addresses("To") {
			r.fail(to.Address)
		}
	}
	if r.kind == Bounce && len(r.failed) == 0 {
		r.fail(anyAddress.FindString(notice))
	}
	return r, true
}

// fill gives a message what the report says.
func (r *report) fill(m *Message) {
	m.Kind, m.Failed = r.kind, r.failed
	if r.kind == Bounce {
		m.Permanent, m.Fault, m.Explanation = r.cause == noSuchAddress, bounceFault(r.cause), r.words
	}
	m.addTokens(r.carrier())
}

func (r *report) returnedHeader() header {
	h, _ := readHeader(bufio.NewReader(strings.NewReader(r.returned))) // whatever is readable will do
	return h
}

// carrier returns the part of the returned mail that holds its own token. Its
// References hold those of earlier mails, which did not bounce.
func (r *report) carrier() string {
	h := r.returnedHeader()
	_, text, _ := strings.Cut(lineEnds.Replace(r.returned), "\n\n")
	for _, carrier := range []string{h.get("Message-Id"), h.get("Reply-To"), h.get("Subject")} {
		if firstToken(carrier) != "" {
			return carrier
		}
	}
	return text
}

func (r *report) fail(address string) {
	if address = strings.ToLower(address); isAddress(address) && len(r.failed) < maxRecipients && !slices.Contains(r.failed, address) {
		r.failed = append(r.failed, address)
	}
}

// splitNotice parts a server's own words from a copy of our mail in the same text.
func splitNotice(b body) (notice, returned string) {
	lines := b.lines
	if b.rival != nil {
		lines = b.rival
	}
	var all strings.Builder
	for _, l := range lines {
		all.WriteString(l.text + "\n")
	}
	text := clip(all.String(), reportBytes)
	if at := returnedStart.FindStringIndex(text); at != nil {
		return text[:at[0]], text[at[0]:]
	}
	return text, ""
}

// readStatus reads a delivery report (RFC 3464): a block of fields for each recipient.
func readStatus(status, notice string) (r report, ok bool) {
	for block := range strings.SplitSeq(lineEnds.Replace(status), "\n\n") {
		fields, _ := readHeader(bufio.NewReaderSize(strings.NewReader(strings.TrimSpace(block)), 256))
		switch action := fields.keyword("Action"); {
		case strings.HasPrefix(action, "fail"):
			// Where an address leads to several, it is dead only if they all are.
			if diagnostic := fields.get("Diagnostic-Code"); r.kind != Bounce || r.cause == noSuchAddress {
				r.cause, r.words = causeOf(diagnostic, fields.get("Status"), notice), excerpt(cmp.Or(diagnostic, fields.get("Status")+" "+notice))
			}
			r.kind = Bounce
			// Where mail is forwarded, the original recipient is the one that we know.
			r.fail(cmp.Or(anyAddress.FindString(fields.get("Original-Recipient")), anyAddress.FindString(fields.get("Final-Recipient"))))
		case action == "delayed" && r.kind != Bounce:
			r.kind = Delay
		case action != "" && r.kind == "":
			r.kind = Receipt
		}
	}
	return r, r.kind != ""
}

// readNotice reads the prose of a server that sends no formal report.
func readNotice(h header, subject, notice string) report {
	if !h.has("X-Failed-Recipients") && (delaySubject.MatchString(subject) || delayWords.MatchString(notice)) {
		return report{kind: Delay}
	}
	r := report{kind: Bounce, cause: explain(notice).cause(), words: excerpt(notice)}
	for _, failed := range h.addresses("X-Failed-Recipients") {
		r.fail(failed.Address)
	}
	if len(r.failed) == 0 {
		for _, match := range leadingAddress.FindAllStringSubmatch(notice, maxRecipients) {
			r.fail(match[1])
		}
	}
	return r
}

// causeOf goes by the most exact account of a failure: the other server's own
// reply, then the status that the reporting server made of it, then its prose.
func causeOf(diagnostic, status, prose string) cause {
	exact, temporary := false, explain(status).temporary
	for _, text := range []string{diagnostic, status, prose} {
		said := explain(text)
		switch found := said.cause(); {
		case found == noSuchAddress && temporary:
			return onTheWay
		case found == noSuchAddress && exact:
			// A stock phrase does not outrank an exact code that says otherwise.
		case found != unexplained:
			return found
		}
		exact = exact || said.code != ""
	}
	return unexplained
}

// Gmail takes a mail that it will not send, and bounces it in these words, without having asked any other server.
var gmailRefusal = regexp.MustCompile(`(?im)message rejected(\.|\s*$)`)

// mostWords is how much of a server's explanation is passed on, in bytes.
const mostWords = 400

// excerpt returns the part of an explanation that an operator needs: from the server's reply on, if it quotes one.
func excerpt(text string) string {
	text = strings.Join(strings.Fields(text), " ")
	if at := replyCode.FindStringSubmatchIndex(text); at != nil && len(text) > mostWords {
		text = text[at[2]:]
	}
	return oneLine(clip(strings.TrimPrefix(text, "smtp; "), mostWords))
}
