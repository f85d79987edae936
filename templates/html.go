package templates

import (
	"fmt"
	"strings"
)

// HTML lays a page out as the HTML part of a mail.
func (b *Book) HTML(page Page) (string, error) {
	var html strings.Builder
	if err := b.mail.Execute(&html, page); err != nil {
		return "", fmt.Errorf("lay out a mail: %w", err)
	}
	return html.String(), nil
}
