package host

import (
	"flag"
	"fmt"
	"os"
	"strings"
	"testing"

	"turnpost/templates"
)

var update = flag.Bool("update", false, "write docs/commands.md from the help")

func TestTheCommandReferenceIsTheHelp(t *testing.T) {
	const path = "../../docs/commands.md"
	c := newClub(t, t.TempDir())
	page := c.reference(true)
	page.Add(templates.Heading, c.say("group.options"))
	page.AddItems(templates.Terms, c.optionHelp())

	var want strings.Builder
	want.WriteString("# Mail commands\n\n<!-- Made from the help by: go test ./internal/host -run CommandReference -update -->\n")
	for _, block := range page {
		switch block.Kind {
		case templates.Heading:
			fmt.Fprintf(&want, "\n## %s\n| Write | |\n|---|---|\n", block.Text)
		case templates.Terms:
			for _, item := range block.Items {
				fmt.Fprintf(&want, "| `%s` | %s |\n", strings.ReplaceAll(item.Label, "|", `\|`), item.Text)
			}
		default:
			fmt.Fprintf(&want, "\n%s\n", block.Text)
		}
	}
	if *update {
		c.check(os.WriteFile(path, []byte(want.String()), 0o644))
	}
	if got, err := os.ReadFile(path); err != nil || string(got) != want.String() {
		t.Errorf("docs/commands.md differs from the help; run this test with -update (%v)", err)
	}
}
