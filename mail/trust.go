package mail

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	netmail "net/mail"
	"slices"
	"strings"
	"time"

	"github.com/emersion/go-msgauth/dkim"
	"golang.org/x/net/publicsuffix"
)

// A Verifier decides whether a mail without a token really comes from its From address.
type Verifier struct {
	// AuthservID names our provider in Authentication-Results. If it is empty,
	// those are never believed. "unnamed" matches results without a name, which
	// is how Microsoft writes them.
	AuthservID string
	// LookupTXT finds DKIM keys. If it is nil, the system's resolver does.
	LookupTXT func(ctx context.Context, name string) ([]string, error)
}

const (
	oldestVouched   = 5 * 24 * time.Hour // as long as mail servers keep trying
	furthestAhead   = 24 * time.Hour     // a sender's clock may be in the wrong zone
	maxSignatures   = 8
	lookUpPatience  = 5 * time.Second
	keyRecordSuffix = "._domainkey."
)

// signedFields must be signed if they are present, as must the field that names
// us. Content-Type is not among them, since Gmail leaves it out; a copy with
// another one has the same signed Message-ID, and so is a repeat.
var signedFields = []string{"From", "Date", "Subject", "Message-Id", "In-Reply-To", "References"}

// singleFields may not be repeated: DKIM signs the lowest, and we read the highest.
var singleFields = append([]string{"To", "Cc", "Content-Type", "Content-Transfer-Encoding"}, signedFields...)

// Vouches reports whether a mail is recent, is addressed to us, and either has
// a valid DKIM signature aligned with From or passed DMARC at our provider. An
// error means that DNS failed for now, and the question can be asked again.
func (v Verifier) Vouches(ctx context.Context, raw io.Reader, ourAddress string, now time.Time) (bool, error) {
	var consumed bytes.Buffer
	head, flaw := readHeader(bufio.NewReader(io.TeeReader(raw, &consumed)))
	domain, naming, ok := head.claim(ourAddress, now)
	if flaw != nil || !ok {
		return false, nil //nolint:nilerr // a malformed mail is simply not believed
	}
	if v.AuthservID != "" && passedDMARC(head.get("Authentication-Results"), v.AuthservID, domain) {
		return true, nil
	}
	counts := func(signer string, fields []string) bool {
		return aligned(signer, domain) && head.coveredBy(fields, naming)
	}
	var keys []string
	for _, signature := range head["Dkim-Signature"] {
		if tags := signatureTags(signature); counts(tags["d"], strings.Split(tags["h"], ":")) {
			keys = append(keys, tags["s"]+keyRecordSuffix+tags["d"])
		}
	}
	if len(keys) == 0 {
		return false, nil
	}
	results, err := dkim.VerifyWithOptions(io.LimitReader(io.MultiReader(&consumed, raw), maxBytes), &dkim.VerifyOptions{
		MaxVerifications: maxSignatures,
		LookupTXT:        func(name string) ([]string, error) { return v.lookUp(ctx, name, keys) },
	})
	// After any other error, a result can look valid without having been checked.
	if err != nil && !errors.Is(err, dkim.ErrTooManySignatures) {
		return false, nil
	}
	var temporary error
	for _, result := range results {
		switch {
		case result.Err == nil && counts(result.Domain, result.HeaderKeys):
			return true, nil
		case dkim.IsTempFail(result.Err):
			temporary = fmt.Errorf("look up the DKIM key of %s: %w", result.Domain, result.Err)
		}
	}
	return false, temporary
}

// lookUp fetches a key, but only for a signature that could count.
func (v Verifier) lookUp(ctx context.Context, name string, wanted []string) ([]string, error) {
	if !slices.Contains(wanted, name) {
		return nil, errors.New("the signature would not count")
	}
	ctx, cancel := context.WithTimeout(ctx, lookUpPatience)
	defer cancel()
	resolve := v.LookupTXT
	if resolve == nil {
		resolve = net.DefaultResolver.LookupTXT
	}
	records, err := resolve(ctx, name)
	if failure, ok := errors.AsType[*net.DNSError](err); ok {
		return nil, failure // the library looks for this type without unwrapping
	}
	if err != nil && ctx.Err() != nil {
		return nil, &net.DNSError{Err: err.Error(), Name: name, IsTimeout: true}
	}
	return records, err
}

// claim returns the domain that a mail says it is from and the field that names
// us, if the header is unambiguous, recent and addressed to us.
func (h header) claim(ourAddress string, now time.Time) (domain, naming string, ok bool) {
	if slices.ContainsFunc(singleFields, func(name string) bool { return len(h[name]) > 1 }) {
		return "", "", false
	}
	// The strict parser, so that we and the provider cannot see different senders.
	from, err := addressParser.Parse(h.get("From"))
	date := h.date()
	if err != nil || date.Before(now.Add(-oldestVouched)) || date.After(now.Add(furthestAhead)) {
		return "", "", false
	}
	_, domain = splitAddress(strings.ToLower(from.Address))
	for _, name := range []string{"To", "Cc"} {
		if slices.ContainsFunc(h.addresses(name), func(a *netmail.Address) bool { return sameMailbox(a.Address, ourAddress) }) {
			return domain, name, true
		}
	}
	return "", "", false
}

// sameMailbox reports whether an address is ours or a sub-address of it.
func sameMailbox(address, ours string) bool {
	local, domain := splitAddress(strings.ToLower(address))
	ourLocal, ourDomain := splitAddress(strings.ToLower(ours))
	return domain == ourDomain && (local == ourLocal || strings.HasPrefix(local, ourLocal+"+"))
}

func (h header) coveredBy(signed []string, naming string) bool {
	for _, name := range append([]string{naming}, signedFields...) {
		if len(h[name]) > 0 && !slices.ContainsFunc(signed, func(s string) bool { return strings.EqualFold(s, name) }) {
			return false
		}
	}
	return true
}

// aligned is DMARC's relaxed alignment (RFC 7489, section 3.1.1).
func aligned(signer, from string) bool {
	a, errA := publicsuffix.EffectiveTLDPlusOne(strings.ToLower(signer))
	b, errB := publicsuffix.EffectiveTLDPlusOne(from)
	return errA == nil && errB == nil && a == b || signer != "" && strings.EqualFold(signer, from)
}

func signatureTags(signature string) map[string]string {
	tags := map[string]string{}
	for tag := range strings.SplitSeq(strings.Join(strings.Fields(signature), ""), ";") {
		name, value, _ := strings.Cut(tag, "=")
		tags[name] = value
	}
	return tags
}
