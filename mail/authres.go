package mail

import "strings"

const unnamedAuthserv = "unnamed"

// passedDMARC reads an Authentication-Results field (RFC 8601). It holds only if
// our provider wrote the field and each DMARC result is a pass for the domain.
func passedDMARC(field, authservID, domain string) bool {
	clauses := strings.Split(strings.ToLower(withoutComments(field)), ";")
	author := strings.Fields(clauses[0])
	switch {
	case len(author) == 0:
		return false
	case strings.Contains(clauses[0], "="):
		if authservID != unnamedAuthserv {
			return false
		}
	case author[0] != strings.ToLower(authservID):
		return false
	}
	passed := false
	for _, clause := range clauses {
		words := strings.Fields(tightEquals.Replace(strings.Join(strings.Fields(clause), " ")))
		if len(words) == 0 || !strings.HasPrefix(words[0], "dmarc=") {
			continue
		}
		if passed = words[0] == "dmarc=pass"; !passed {
			return false
		}
		for _, word := range words[1:] {
			if judged, ok := strings.CutPrefix(word, "header.from="); ok && !aligned(judged[strings.LastIndexByte(judged, '@')+1:], domain) {
				return false
			}
		}
	}
	return passed
}

var tightEquals = strings.NewReplacer(" = ", "=", " =", "=", "= ", "=")

// withoutComments drops comments, and disarms quoted strings. Both can hold
// text of the sender's choosing, such as "; dmarc=pass".
func withoutComments(field string) string {
	var out strings.Builder
	depth, quoted := 0, false
	for i := 0; i < len(field); i++ {
		switch c := field[i]; {
		case c == '\\':
			i++
		case c == '"' && depth == 0:
			quoted = !quoted
		case quoted && (isAlphanumeric(c) || c == '.' || c == '-' || c == '@'):
			out.WriteByte(c)
		case quoted:
			out.WriteByte('_')
		case c == '(':
			depth++
		case c == ')' && depth > 0:
			depth--
			out.WriteByte(' ')
		case depth == 0:
			out.WriteByte(c)
		}
	}
	if depth > 0 || quoted {
		return "" // an opening that was never closed may have swallowed the real result
	}
	return out.String()
}
