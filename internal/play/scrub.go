package play

import (
	"bytes"
	"encoding/json"
	"regexp"
	"slices"
	"strings"

	"turnpost/games"
	"turnpost/internal/lists"
	"turnpost/store"
)

// Scrub takes somebody's names out of the free text in a game's moves, such as riddles
// and a referee's story, and out of the notes and states that repeat it. Each name becomes
// the same word everywhere, so an answer that matched still does, and the record replays.
func Scrub(t *Table, names []string) {
	names = scrubbable(t.Rules, names)
	if len(names) == 0 {
		return
	}
	pattern := regexp.MustCompile(`(?i)(^|[^\pL\pN])(?:` + strings.Join(lists.Map(names, regexp.QuoteMeta), "|") + `)($|[^\pL\pN])`)
	nobody := "${1}" + strings.ReplaceAll(t.club.Voice().It("somebody"), "$", "$$") + "${2}"
	scrub := func(text string) string {
		// One match takes the space that the next would begin with, so a second pass finds those in between.
		return pattern.ReplaceAllString(pattern.ReplaceAllString(text, nobody), nobody)
	}
	entries := t.club.Tx.Entries(t.Number, 0)
	first := slices.IndexFunc(entries, func(e store.Entry) bool { return isFreeText(t.Rules, e) && pattern.MatchString(e.Move) })
	if first < 0 {
		return
	}
	for _, e := range entries[first:] {
		if isFreeText(t.Rules, e) {
			e.Move, e.Typed = scrub(e.Move), scrub(e.Typed)
		}
		for i := range e.Notes {
			e.Notes[i].Text = scrub(e.Notes[i].Text)
		}
		_, state := t.club.Tx.State(t.Number, e.Number)
		e.State = scrubJSON(state, scrub)
		t.club.Tx.Reword(&e)
	}
	t.state, t.fresh = nil, nil
}

func isFreeText(rules *games.Game, e store.Entry) bool {
	form := rules.Recognise(e.Move)
	return e.Kind == store.Move && (form == games.FreeText || form == games.Naming)
}

// scrubbable lists the names and the words of each, the longest first. A word that is very
// short, or that the game's rules use, is left out: a player called Green must not change a colour.
func scrubbable(rules *games.Game, names []string) []string {
	const shortest = 3
	own := strings.FieldsFunc(games.Fold(rules.Rules), func(r rune) bool { return r < 'a' || r > 'z' })
	all := lists.Keep(append(strings.Fields(strings.ReplaceAll(strings.Join(names, " "), ",", " ")), names...), func(name string) bool {
		return len(name) >= shortest && !slices.Contains(own, games.Fold(name))
	})
	slices.SortStableFunc(all, func(a, b string) int { return len(b) - len(a) })
	return all
}

// jsonString matches a string in JSON, with the colon after it if it is a key.
var jsonString = regexp.MustCompile(`"(?:[^"\\]|\\.)*":?`)

// scrubJSON changes the strings of a state, and neither its keys nor its order.
func scrubJSON(state []byte, scrub func(string) string) []byte {
	return jsonString.ReplaceAllFunc(state, func(quoted []byte) []byte {
		var text string
		if bytes.HasSuffix(quoted, []byte(":")) || json.Unmarshal(quoted, &text) != nil {
			return quoted
		}
		scrubbed, _ := json.Marshal(scrub(text)) // a string always can be
		return scrubbed
	})
}
