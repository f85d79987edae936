package templates

import (
	"regexp"
	"strings"
)

var (
	bullet  = regexp.MustCompile(`^(?:[-*]|(\d+\.)) +`)
	unmarks = strings.NewReplacer("**", "", "`", `"`)
	italics = regexp.MustCompile(`\*(\pL[^*]*\S)\*`)
)

// markdown reads the little Markdown that rules pages use: headings,
// paragraphs, lists and indented blocks.
func markdown(lines []string) (page Page) {
	afterBlank := true
	for _, line := range lines {
		text := strings.TrimSpace(line)
		if text == "" {
			afterBlank = true
			continue
		}
		last := &Block{}
		if len(page) > 0 {
			last = &page[len(page)-1]
		}
		text = italics.ReplaceAllString(unmarks.Replace(text), "$1")
		indented, isIndented := strings.CutPrefix(line, "    ")
		mark := bullet.FindStringSubmatch(text)
		switch {
		case isIndented && last.Kind == Verbatim && afterBlank:
			last.Text += "\n\n" + indented
		case isIndented && last.Kind == Verbatim:
			last.Text += "\n" + indented
		case isIndented && (afterBlank || last.Kind == Heading):
			page.Add(Verbatim, indented)
		case line[0] == '#':
			page.Add(Heading, strings.TrimLeft(text, "# "))
		case mark != nil && (last.Kind == List || afterBlank || last.Kind == Heading || mark[1] == "" || mark[1] == "1."):
			item := Item{Label: mark[1], Text: text[len(mark[0]):]}
			if last.Kind == List {
				last.Items = append(last.Items, item)
			} else {
				page.AddItems(List, []Item{item})
			}
		case !afterBlank && last.Kind == List:
			last.Items[len(last.Items)-1].Text += " " + text
		case !afterBlank && last.Kind == Paragraph:
			last.Text += " " + text
		default:
			page.Add(Paragraph, text)
		}
		afterBlank = false
	}
	return page
}
