package host

import (
	"go/ast"
	goparser "go/parser"
	"go/token"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"turnpost/templates"
)

// The book's keys are strings, so this test does what the compiler cannot: each
// use must name a phrase and fill its blanks, and each phrase must be used.
func TestPhrasesMatchTheirUses(t *testing.T) {
	blanks := map[string]int{}
	for _, heading := range regexp.MustCompile(`(?m)^([a-z][a-z0-9.-]*)(?:\((.*?)\))?:`).FindAllStringSubmatch(templates.Phrases(), -1) {
		blanks[heading[1]] = len(strings.Fields(heading[2]))
	}
	literals := map[string]bool{}
	var prefixes []string
	names, err := filepath.Glob("*.go")
	if err != nil {
		t.Fatal(err)
	}
	positions := token.NewFileSet()
	for _, name := range keepIf(names, func(name string) bool { return !strings.HasSuffix(name, "_test.go") }) {
		file, err := goparser.ParseFile(positions, name, nil, 0)
		if err != nil {
			t.Fatal(err)
		}
		ast.Inspect(file, func(node ast.Node) bool {
			if text, ok := literal(node); ok {
				if literals[text] = true; len(text) > 1 && strings.HasSuffix(text, ".") {
					prefixes = append(prefixes, text)
				}
			}
			if key, given, ok := phraseUse(node); ok {
				if want, known := blanks[key]; !known || given != want {
					t.Errorf("%s: the phrase %q is unknown, or does not have %d blanks", positions.Position(node.Pos()), key, given)
				}
			}
			return true
		})
	}
	for key := range blanks {
		if !literals[key] && len(keepIf(prefixes, func(prefix string) bool { return strings.HasPrefix(key, prefix) })) == 0 {
			t.Errorf("the phrase %q is never used", key)
		}
	}
}

func literal(node ast.Node) (string, bool) {
	basic, ok := node.(*ast.BasicLit)
	if !ok || basic.Kind != token.STRING {
		return "", false
	}
	text, err := strconv.Unquote(basic.Value)
	return text, err == nil
}

func phraseUse(node ast.Node) (key string, blanks int, ok bool) {
	call, ok := node.(*ast.CallExpr)
	if !ok || len(call.Args) == 0 || call.Ellipsis.IsValid() {
		return "", 0, false
	}
	method, ok := call.Fun.(*ast.SelectorExpr)
	if !ok || method.Sel.Name != "say" && method.Sel.Name != "refuse" {
		return "", 0, false
	}
	key, ok = literal(call.Args[0])
	return key, len(call.Args) - 1, ok
}
