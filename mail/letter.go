package mail

import (
	"bytes"
	"cmp"
	"encoding/base64"
	"errors"
	"fmt"
	"hash/crc32"
	"mime"
	"mime/quotedprintable"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"
)

// A Letter is a mail that we send. Message-IDs have no angle brackets.
type Letter struct {
	From        string       `json:"from,omitempty"`
	FromName    string       `json:"from_name,omitempty"`
	To          string       `json:"to,omitempty"`
	ToName      string       `json:"to_name,omitempty"`
	ReplyTo     string       `json:"reply_to,omitempty"`
	Subject     string       `json:"subject,omitempty"`
	ID          string       `json:"id,omitempty"`
	InReplyTo   string       `json:"in_reply_to,omitempty"`
	References  []string     `json:"refs,omitempty"`
	Date        time.Time    `json:"date,omitzero"`
	Game        int64        `json:"game,omitempty"`
	Event       string       `json:"event,omitempty"`
	Answer      bool         `json:"answer,omitempty"`      // it answers a mail, and is not news of our own
	Unsubscribe string       `json:"unsubscribe,omitempty"` // a mailto: URL
	Text        string       `json:"text,omitempty"`
	HTML        string       `json:"html,omitempty"`
	Inline      []Attachment `json:"inline,omitempty"` // shown by HTML, as src="cid:Name"
	Attachments []Attachment `json:"attachments,omitempty"`
}

// An Attachment is a file in a mail.
type Attachment struct {
	Name string `json:"name,omitempty"`
	Type string `json:"type,omitempty"`
	Data []byte `json:"data,omitempty"`
}

// Bytes writes the letter out. The same letter always gives the same bytes, so
// that a mail sent again after a crash is the same mail.
func (l Letter) Bytes() ([]byte, error) {
	if err := l.check(); err != nil {
		return nil, err
	}
	var w letterWriter
	w.Grow(1024 + (len(l.Text)+len(l.HTML))*9/8)
	l.writeHeader(&w)
	l.body()(&w)
	return w.Bytes(), nil
}

func (l Letter) check() error {
	for _, address := range []string{l.From, l.To, cmp.Or(l.ReplyTo, l.From)} {
		if !isAddress(address) {
			return fmt.Errorf("%q is not a mail address", address)
		}
	}
	for _, part := range l.Inline {
		if !fitsBrackets(part.Name) {
			return fmt.Errorf("%q cannot be a Content-ID", part.Name)
		}
	}
	switch {
	case !fitsBrackets(l.ID):
		return fmt.Errorf("%q cannot be a Message-ID", l.ID)
	case l.Unsubscribe != "" && !fitsBrackets(l.Unsubscribe):
		return fmt.Errorf("%q cannot be a List-Unsubscribe URL", l.Unsubscribe)
	case l.Date.IsZero():
		return errors.New("the letter has no date")
	}
	return nil
}

func (l Letter) writeHeader(w *letterWriter) {
	w.field("From", mailbox(l.FromName, l.From)...)
	w.field("To", mailbox(l.ToName, l.To)...)
	if l.ReplyTo != "" {
		w.field("Reply-To", mailbox(l.FromName, l.ReplyTo)...)
	}
	w.field("Subject", headerText(l.Subject)...)
	w.field("Date", l.Date.Format(time.RFC1123Z))
	w.field("Message-ID", bracketed(l.ID)...)
	w.field("In-Reply-To", bracketed(l.InReplyTo)...)
	w.field("References", bracketed(l.References...)...)
	if l.Answer {
		w.field("Auto-Submitted", "auto-replied")
	} else {
		w.field("Auto-Submitted", "auto-generated")
	}
	// Exchange ignores RFC 3834. This silences everything of its own but bounces.
	w.field("X-Auto-Response-Suppress", "DR, RN, NRN, OOF, AutoReply")
	w.field("List-Unsubscribe", bracketed(l.Unsubscribe)...)
	if l.Game != 0 {
		w.field("X-Turnpost-Game", strconv.FormatInt(l.Game, 10))
	}
	w.field("X-Turnpost-Event", headerText(l.Event)...)
	w.field("MIME-Version", "1.0")
}

// An entity writes one MIME part: its own header fields, then its content.
type entity func(*letterWriter)

func (l Letter) body() entity {
	body := textEntity("text/plain", l.Text)
	if l.HTML != "" {
		page := l.withFiles("related", textEntity("text/html", l.linkedHTML()), "inline", l.Inline)
		body = l.multipart("alternative", body, page)
	} else {
		body = l.withFiles("related", body, "inline", l.Inline)
	}
	return l.withFiles("mixed", body, "attachment", l.Attachments)
}

func (l Letter) withFiles(subtype string, first entity, disposition string, files []Attachment) entity {
	if len(files) == 0 {
		return first
	}
	parts := []entity{first}
	for _, file := range files {
		parts = append(parts, l.fileEntity(disposition, file))
	}
	return l.multipart(subtype, parts...)
}

func (l Letter) multipart(subtype string, parts ...entity) entity {
	// Neither quoted-printable nor base64 can yield "=_", so no content can end its part.
	boundary := fmt.Sprintf("=_%s_%08x", subtype, crc32.ChecksumIEEE([]byte(l.ID)))
	return func(w *letterWriter) {
		words := []string{"multipart/" + subtype + ";", `boundary="` + boundary + `"`}
		if subtype == "related" { // RFC 2387, section 3.1
			words = slices.Insert(words, 1, `type="`+l.shownType()+`";`)
		}
		w.field("Content-Type", words...)
		for _, part := range parts {
			w.WriteString("\r\n--" + boundary + "\r\n")
			part(w)
		}
		w.WriteString("\r\n--" + boundary + "--\r\n")
	}
}

// shownType is that of the part which shows the inline files.
func (l Letter) shownType() string {
	if l.HTML == "" {
		return "text/plain"
	}
	return "text/html"
}

// contentID has the form of a Message-ID (RFC 2392), and is as unique as the letter's.
func (l Letter) contentID(file Attachment) string {
	if strings.Contains(file.Name, "@") {
		return file.Name
	}
	return fmt.Sprintf("%s@%08x.invalid", file.Name, crc32.ChecksumIEEE([]byte(l.ID)))
}

// linkedHTML refers to each inline file by its Content-ID.
func (l Letter) linkedHTML() string {
	page := l.HTML
	for _, file := range l.Inline {
		page = strings.ReplaceAll(page, `="cid:`+file.Name+`"`, `="cid:`+l.contentID(file)+`"`)
	}
	return page
}

func textEntity(mediaType, text string) entity {
	return func(w *letterWriter) {
		w.field("Content-Type", mediaType+"; charset=utf-8")
		w.field("Content-Transfer-Encoding", "quoted-printable")
		w.WriteString("\r\n")
		if !strings.HasSuffix(text, "\n") {
			text += "\n"
		}
		encoder := quotedprintable.NewWriter(w)
		_, _ = encoder.Write([]byte(text)) // a bytes.Buffer takes everything
		_ = encoder.Close()
	}
}

func (l Letter) fileEntity(disposition string, file Attachment) entity {
	return func(w *letterWriter) {
		mediaType := "application/octet-stream"
		if base, params, err := mime.ParseMediaType(file.Type); err == nil && strings.Contains(base, "/") {
			if strings.HasPrefix(base, "text/") && params["charset"] == "" && utf8.Valid(file.Data) {
				params["charset"] = "utf-8"
			}
			mediaType = mime.FormatMediaType(base, params)
		}
		w.field("Content-Type", mediaType)
		w.field("Content-Transfer-Encoding", "base64")
		w.field("Content-Disposition", mime.FormatMediaType(disposition, map[string]string{"filename": oneLine(file.Name)}))
		if disposition == "inline" {
			w.field("Content-ID", bracketed(l.contentID(file))...)
		}
		w.WriteString("\r\n")
		for chunk := range slices.Chunk(file.Data, 57) { // 76 columns
			w.Write(append(base64.StdEncoding.AppendEncode(w.AvailableBuffer(), chunk), '\r', '\n'))
		}
	}
}

type letterWriter struct{ bytes.Buffer }

// field writes a header field, folded between words, unless it has none.
func (w *letterWriter) field(name string, words ...string) {
	if len(words) == 0 {
		return
	}
	w.WriteString(name)
	w.WriteByte(':')
	column := len(name) + 1
	for i, word := range words {
		if i > 0 && column+1+len(word) > 76 {
			w.WriteString("\r\n")
			column = 0
		}
		w.WriteByte(' ')
		w.WriteString(word)
		column += 1 + len(word)
	}
	w.WriteString("\r\n")
}

// bracketed puts each ID in angle brackets. An ID from a player's mail can be
// anything, and one that does not fit costs only the threading.
func bracketed(ids ...string) []string {
	var words []string
	for _, id := range ids {
		if fitsBrackets(id) {
			words = append(words, "<"+id+">")
		}
	}
	return words
}

func fitsBrackets(s string) bool {
	return s != "" && len(s) < 900 && !strings.ContainsFunc(s, func(r rune) bool {
		return r <= ' ' || r > '~' || r == '<' || r == '>'
	})
}

func mailbox(name, address string) []string {
	switch name = oneLine(name); {
	case name == "":
		return []string{address}
	case needsEncoding(name) || len(name) > 60 || strings.ContainsAny(name, `"\`):
		return append(encodedWords(name), "<"+address+">")
	}
	return []string{`"` + name + `"`, "<" + address + ">"}
}

// headerText turns any text into the words of an unstructured field.
func headerText(text string) []string {
	text = oneLine(text)
	words := strings.Fields(text)
	if needsEncoding(text) || slices.ContainsFunc(words, func(word string) bool { return len(word) > 66 }) {
		return encodedWords(text)
	}
	return words
}

// needsEncoding also holds for ASCII that a reader would take for an encoded
// word, which mime.WordEncoder lets through.
func needsEncoding(text string) bool {
	return !isASCII(text) || strings.Contains(text, "=?")
}

// encodedWords follows RFC 2047, which forbids splitting a character.
func encodedWords(text string) []string {
	var words []string
	for text != "" {
		n := min(len(text), 39)
		for n < len(text) && !utf8.RuneStart(text[n]) {
			n--
		}
		words = append(words, "=?utf-8?b?"+base64.StdEncoding.EncodeToString([]byte(text[:n]))+"?=")
		text = text[n:]
	}
	return words
}

// oneLine makes text valid UTF-8 with single spaces and no control characters.
func oneLine(text string) string {
	return strings.Join(strings.FieldsFunc(strings.ToValidUTF8(text, "\uFFFD"), func(r rune) bool {
		return unicode.IsSpace(r) || unicode.IsControl(r)
	}), " ")
}
