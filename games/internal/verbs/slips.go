package verbs

import (
	"strings"

	"turnpost/games"
)

// attempted reports whether the words after a verb were meant as its arguments:
// there are none, or they are few and at least half look like figures or settings.
func attempted(args []string) bool {
	technical := 0
	for _, word := range args {
		if strings.ContainsAny(word, "0123456789=") {
			technical++
		}
	}
	return len(args) <= 8 && 2*technical >= len(args)
}

// mistyped reports whether a line would fit the rule but for a slip in its verb.
// The less the arguments prove, the closer the verb must be, or "Bruce" under a
// mail would be taken for "brace".
func (r Rule) mistyped(verb, args string) bool {
	if len(r.Verb) < 4 || verb == "" || verb[0] != r.Verb[0] {
		return false
	}
	near := swapped(verb, r.Verb)
	switch {
	case r.Form == games.FreeText || r.Form == games.Naming:
		near = near || len(r.Verb) > 5 && dropped(verb, r.Verb)
	case strings.ContainsAny(args, "0123456789="):
		near = near || dropped(verb, r.Verb) || dropped(r.Verb, verb) || replaced(verb, r.Verb)
	default:
		near = near || dropped(verb, r.Verb)
	}
	return near && r.args.MatchString(args)
}

// differ returns what is left of two words after their common beginning.
func differ(a, b string) (string, string) {
	for a != "" && b != "" && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	return a, b
}

func dropped(short, long string) bool {
	short, long = differ(short, long)
	return long != "" && short == long[1:]
}

func replaced(a, b string) bool {
	a, b = differ(a, b)
	return a != "" && b != "" && a[1:] == b[1:]
}

func swapped(a, b string) bool {
	a, b = differ(a, b)
	return len(a) > 1 && len(b) > 1 && a[0] == b[1] && a[1] == b[0] && a[2:] == b[2:]
}
