// Package say holds what is to be said as data: a phrase's key and typed values,
// which become words only in the Voice of one reader. It knows no phrase itself.
package say

import (
	"strings"
	"time"
)

// Book has the club's phrases. Package templates makes one.
type Book interface {
	Say(key string, blanks ...string) string
	Has(key string) bool
}

// Voice words things for one reader, at one moment.
type Voice struct {
	Book Book
	Zone *time.Location
	Now  time.Time
	// OnPage is set for a reader at the site, who has buttons in place of commands.
	OnPage bool
}

// Value is anything that can be worded.
type Value interface {
	Say(Voice) string
}

// Word words a value, or returns "" for nil.
func (v Voice) Word(value Value) string {
	if value == nil {
		return ""
	}
	return value.Say(v)
}

// It words a phrase at once.
func (v Voice) It(key string, blanks ...Value) string { return phrase{key, blanks}.Say(v) }

func (v Voice) all(values []Value) []string {
	worded := make([]string, len(values))
	for i, value := range values {
		worded[i] = v.Word(value)
	}
	return worded
}

type phrase struct {
	key    string
	blanks []Value
}

// It is one of the phrases in templates/phrases, with its blanks. Here and in
// Refuse the key is always written out, so that a test can find each in the book.
func It(key string, blanks ...Value) Value { return phrase{key, blanks} }

// pagePrefix begins the key of a phrase's wording for the site, if it has one.
const pagePrefix = "page."

func (p phrase) Say(v Voice) string {
	if v.OnPage && v.Book.Has(pagePrefix+p.key) {
		p.key = pagePrefix + p.key
	}
	return v.Book.Say(p.key, v.all(p.blanks)...)
}

// Topic is a kind of thing that has a phrase of help for each of its names.
type Topic string

// The topics of the help. A test words the whole of it.
const (
	Command Topic = "help"
	Group   Topic = "group"
	Option  Topic = "option"
	Field   Topic = "field" // of a form that asks for an option
)

var hyphenate = strings.NewReplacer(" ", "-", "_", "-")

// Help is the phrase that explains a command, a group of them or an option.
func Help(topic Topic, name string) Value { return phrase{key: helpKey(topic, name)} }

// HelpOr words Help, or returns other words if the book has no such phrase.
func (v Voice) HelpOr(topic Topic, name, otherwise string) string {
	if key := helpKey(topic, name); v.Book.Has(key) {
		return v.Book.Say(key)
	}
	return otherwise
}

func helpKey(topic Topic, name string) string { return string(topic) + "." + hyphenate.Replace(name) }
