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
	kind      Kind
	failed    []string
	permanent bool
	returned  string // our mail, or its start
}

var (
	enhancedStatus = regexp.MustCompile(`\b[45]\.[0-7]\.\d{1,3}\b`)
	statusInText   = regexp.MustCompile(`(?:^|[^\d.])([45]\.[0-7]\.\d{1,3})(?:$|[^\d.]|\.\D)`)
	replyCode      = regexp.MustCompile(`(?:^|[\s:;(])([45][0-5]\d)[ -]`)
	// These say that the address is there, although this mail did not reach it.
	livingStatus = regexp.MustCompile(`^(4\.|5\.2\.[23]$|5\.3\.4$|5\.4\.7$|5\.[67]\.)`)
	livingWords  = regexp.MustCompile(`(?i)mailbox (is )?full|quota|retry time|too long|timed out|expired`)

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
	r, ok := readStatus(w.status)
	if !ok {
		r = readNotice(h, m.Subject, notice)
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
func readStatus(status string) (r report, ok bool) {
	for block := range strings.SplitSeq(lineEnds.Replace(status), "\n\n") {
		fields, _ := readHeader(bufio.NewReaderSize(strings.NewReader(strings.TrimSpace(block)), 256))
		switch action := fields.keyword("Action"); {
		case strings.HasPrefix(action, "fail"):
			permanent := isPermanent(fields.get("Status") + " " + fields.get("Diagnostic-Code"))
			r.kind, r.permanent = Bounce, permanent && (r.kind != Bounce || r.permanent)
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
	r := report{kind: Bounce, permanent: isPermanent(notice)}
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

// isPermanent reports whether a failure says that the address is dead, going by
// the most exact thing in its explanation.
func isPermanent(explanation string) bool {
	for _, match := range statusInText.FindAllStringSubmatch(explanation, 10) {
		if match[1] != "5.0.0" {
			return !livingStatus.MatchString(match[1])
		}
	}
	if match := replyCode.FindStringSubmatch(explanation); match != nil && match[1][0] == '4' {
		return false
	}
	return !livingWords.MatchString(explanation)
}
