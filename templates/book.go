// Package templates holds the sentences and pages that players read, and lays
// them out as plain text and as HTML. A club can override any of them.
package templates

import (
	"embed"
	"errors"
	"fmt"
	"html/template"
	"io/fs"
	"regexp"
	"slices"
	"strings"

	"turnpost/games"
)

//go:embed phrases/*.txt mail.html
var embedded embed.FS

// Book is one club's wording.
type Book struct {
	phrases map[string]phrase
	mail    *template.Template
	club    fs.FS
}

// phrase is a text cut at its blanks: words[0], blanks[0], words[1] and so on.
type phrase struct {
	names  []string
	words  []string
	blanks []int // indexes into names
}

// Open reads the built-in wording, and over it whatever a club's directory
// holds of phrases.txt, mail.html and rules/GAME.md. The directory may be nil.
func Open(club fs.FS) (*Book, error) {
	b := &Book{phrases: map[string]phrase{}, club: club}
	files, err := fs.Glob(embedded, "phrases/*.txt")
	if err != nil {
		return nil, err
	}
	for _, name := range files {
		if err := b.read(embedded, name, true); err != nil {
			return nil, err
		}
	}
	if club != nil {
		if err := b.read(club, "phrases.txt", false); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return nil, err
		}
	}
	b.mail, err = template.ParseFS(b.holder("mail.html"), "mail.html")
	return b, err
}

// holder returns the club's directory if that has the file, and otherwise ours.
func (b *Book) holder(name string) fs.FS {
	if b.club != nil {
		if _, err := fs.Stat(b.club, name); err == nil {
			return b.club
		}
	}
	return embedded
}

func readLines(files fs.FS, name string) ([]string, error) {
	data, err := fs.ReadFile(files, name)
	return strings.Split(games.Decode(data), "\n"), err
}

var (
	heading = regexp.MustCompile(`^([a-z][a-z0-9.-]*)(?:\(([a-z, -]*)\))?\s*:\s*(.*)$`)
	blank   = regexp.MustCompile(`\{([^{}]*)\}`)
)

// read takes phrases written "key(blank, blank): text", which go on over indented lines.
func (b *Book) read(files fs.FS, name string, ours bool) error {
	lines, err := readLines(files, name)
	if err != nil {
		return err
	}
	for i := 0; i < len(lines); i++ {
		line, number := strings.TrimSpace(lines[i]), i+1
		if line == "" || line[0] == '#' {
			continue
		}
		for i+1 < len(lines) && strings.TrimSpace(lines[i+1]) != "" && lines[i+1][0] == ' ' {
			i++
			line += " " + strings.TrimSpace(lines[i])
		}
		if err := b.define(line, ours); err != nil {
			return fmt.Errorf("%s, line %d: %w", name, number, err)
		}
	}
	return nil
}

func (b *Book) define(line string, ours bool) error {
	parts := heading.FindStringSubmatch(line)
	if parts == nil {
		return errors.New(`a phrase is written "key: text"`)
	}
	key, text := parts[1], parts[3]
	original, known := b.phrases[key]
	p := phrase{names: original.names, words: blank.Split(text, -1)}
	switch {
	case ours && known:
		return fmt.Errorf("the phrase %q stands twice", key)
	case ours:
		p.names = strings.Fields(strings.ReplaceAll(parts[2], ",", " "))
	case !known:
		return fmt.Errorf("there is no phrase %q to override", key)
	}
	for _, found := range blank.FindAllStringSubmatch(text, -1) {
		index := slices.Index(p.names, found[1])
		if index < 0 {
			return fmt.Errorf("the phrase %q has no blank %s; it has %q", key, found[0], p.names)
		}
		p.blanks = append(p.blanks, index)
	}
	b.phrases[key] = p
	return nil
}

// Has reports whether there is a phrase with a key.
func (b *Book) Has(key string) bool {
	_, known := b.phrases[key]
	return known
}

// Say words a phrase, with its blanks filled in the order of its heading. A
// key or a number of blanks that the book does not know is a bug, and panics.
func (b *Book) Say(key string, blanks ...string) string {
	p, known := b.phrases[key]
	if !known || len(blanks) != len(p.names) {
		panic(fmt.Sprintf("no phrase %q with %d blanks", key, len(blanks)))
	}
	var text strings.Builder
	for i, words := range p.words {
		text.WriteString(words)
		if i < len(p.blanks) {
			text.WriteString(blanks[p.blanks[i]])
		}
	}
	return text.String()
}

// Rules returns a game's rules page, in the club's own words if it has any.
func (b *Book) Rules(game *games.Game) Page { return b.rules(game).page() }

// Article is Rules for the web.
func (b *Book) Article(game *games.Game) (Article, error) { return b.rules(game).article() }

func (b *Book) rules(game *games.Game) markdown {
	name := "rules/" + game.Name + ".md"
	if data, err := fs.ReadFile(b.holder(name), name); err == nil {
		return markdown(games.Decode(data))
	}
	return markdown(game.Rules)
}

// Phrases returns all the built-in phrases as a club's phrases.txt would hold them.
func Phrases() string {
	var all strings.Builder
	files, _ := fs.Glob(embedded, "phrases/*.txt") // the pattern is sound, and so are embedded files
	for _, name := range files {
		text, _ := embedded.ReadFile(name)
		all.Write(append(text, '\n'))
	}
	return all.String()
}
