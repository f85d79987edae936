package host

import (
	"fmt"
	"log/slog"

	"turnpost/games"
	"turnpost/internal/picture"
	"turnpost/mail"
	"turnpost/templates"
)

// illustration is a picture that is yet to be drawn.
type illustration struct {
	File    string        `json:"file"`
	Picture games.Picture `json:"picture"`
}

// queued is a letter as the outbox keeps it. Drawing takes longer than all the
// rest of a move, so it waits until the letter leaves, outside any transaction.
type queued struct {
	mail.Letter
	Pictures []illustration `json:"pictures,omitempty"`
}

// drawn returns the letter with its pictures. It is complete without one that fails.
func (q queued) drawn(log *slog.Logger) mail.Letter {
	for _, i := range q.Pictures {
		if data, err := picture.PNG(i.Picture); err != nil {
			log.Error("a mail goes without its picture", "file", i.File, "error", err)
		} else {
			q.Inline = append(q.Inline, mail.Attachment{Name: i.File, Type: "image/png", Data: data})
		}
	}
	return q.Letter
}

// illustrate adds the reader's picture of the game, if the mail has room.
func (s *section) illustrate(state games.State) {
	illustrator, ok := state.(games.Illustrator)
	if !ok || !s.pictured {
		return
	}
	// Each position has its own name, as some programs cache a thread's pictures by name.
	s.picture = &illustration{fmt.Sprintf("game-%d-%d.png", s.Number, s.Entries), illustrator.Picture(s.seat)}
	s.page = append(s.page, templates.Block{
		Kind: templates.Figure, File: s.picture.File, Text: s.picture.Picture.Title, Caption: s.names.Fill(s.picture.Picture.Key),
	})
}

// include adds a section's page and its picture.
func (c *composition) include(s *section, page templates.Page) {
	for _, block := range page {
		block.Game = s.Number
		c.page = append(c.page, block)
	}
	if s.picture != nil {
		c.pictures = append(c.pictures, *s.picture)
	}
}

// wholeMoves lists, by row of a menu, the items that stand for a whole move.
func wholeMoves(menu []games.Group, handles games.Names) [][]templates.Item {
	rows := make([][]templates.Item, len(menu))
	for row, group := range menu {
		for i, move := range group.Moves {
			rows[row] = append(rows[row], templates.Item{Label: handles.Fill(group.Items[i]), Text: handles.Fill(move)})
		}
	}
	return rows
}

// answering says what a letter's buttons write. Such a mail has no In-Reply-To,
// so the token travels in its subject. In its address, it would fill the player's address book.
func (p *post) answering(letter mail.Letter, token string, c composition) templates.Answer {
	return templates.Answer{
		To: letter.From, Subject: letter.Subject + " " + mail.Code(token),
		Several: len(c.shown) > 1, Brief: len(c.pictures) > 1, Obeyed: p.obeyed(c.rules),
	}
}
