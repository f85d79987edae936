package letter

import (
	"strings"

	"turnpost/templates"
)

// Paragraphs lays out a person's own text, in which an empty line parts paragraphs.
func Paragraphs(text string) (page templates.Page) {
	for paragraph := range strings.SplitSeq(text, "\n\n") {
		page.Add(templates.Paragraph, strings.TrimSpace(paragraph))
	}
	return page
}
