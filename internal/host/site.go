package host

import (
	"context"
	"fmt"
	"regexp"
	"strings"
	"time"

	"turnpost/games"
	"turnpost/internal/config"
	"turnpost/store"
	"turnpost/templates"
)

// Site is the club as the public may see it. It can change nothing, and its
// reports hold no address. What is private is ErrUnknown, like what does not exist.
type Site struct {
	Name, Address string // the club's own
	Membership    config.Membership

	host  *Host
	turns chan struct{}
}

// publicReaders is fewer than the store has, so that a crowd of visitors holds up no mail.
const publicReaders = 2

// Site returns the public's view of the club.
func (h *Host) Site() Site {
	return Site{h.config.Name, h.config.Address, h.config.Membership, h, make(chan struct{}, publicReaders)}
}

func (s Site) read(ctx context.Context, work func(*post) error) error {
	select {
	case s.turns <- struct{}{}:
		defer func() { <-s.turns }()
	case <-ctx.Done():
		return ctx.Err()
	}
	return s.host.read(ctx, func(p *post) error {
		p.public = true
		return work(p)
	})
}

// Rules returns a game's rules page.
func (s Site) Rules(game *games.Game) templates.Page { return s.host.book.Rules(game) }

// listed reports whether the public may look a member up.
func (m *member) listed() bool { return m.known() && m.Standing != store.Forgotten }

// Listing is a line in the list of members.
type Listing struct {
	Handle string    `json:"handle"`
	Name   string    `json:"name"`
	Joined time.Time `json:"joined"`
}

// Members lists the members by handle, from one on, and gives the handle with which the next page begins, if any.
func (s Site) Members(ctx context.Context, from string, limit int) (members []Listing, next string, err error) {
	err = s.read(ctx, func(p *post) error {
		for i, m := range p.tx.MembersFrom(games.Fold(from), limit+1) {
			if i == limit {
				next = m.Handle
			} else {
				members = append(members, Listing{m.Handle, m.Name, m.Joined})
			}
		}
		return nil
	})
	return members, next, err
}

// Profile is a member's page.
type Profile struct {
	Listing
	GameList
	Ratings []Rating
}

// Member reports on a member, with a page of their games, as Games does, and the latest steps of their ratings.
func (s Site) Member(ctx context.Context, handle string, below int64, limit, steps int) (profile Profile, err error) {
	err = s.read(ctx, func(p *post) error {
		m := p.keep(p.tx.MemberCalled(games.Fold(handle)))
		if m == nil || !m.listed() {
			return fmt.Errorf("the member %.40q %w", handle, ErrUnknown)
		}
		profile = Profile{Listing: Listing{m.Handle, m.Name, m.Joined}, GameList: p.gameList(p.tx.PublicGamesOf(m.ID, below, limit+1), limit)}
		for _, stored := range p.tx.RatingsOf(m.ID) {
			profile.Ratings = append(profile.Ratings, p.ratingWithHistory(stored, steps))
		}
		return nil
	})
	return profile, err
}

// Ratings lists a page of one game's ratings, each with its latest steps, and reports whether more follow.
func (s Site) Ratings(ctx context.Context, game *games.Game, offset, limit, steps int) (ratings []Rating, more bool, err error) {
	err = s.read(ctx, func(p *post) error {
		page := p.tx.Ratings(game.Name, offset, limit+1)
		more = len(page) > limit
		for i, stored := range page[:min(len(page), limit)] {
			ratings = append(ratings, p.ratingWithHistory(stored, steps))
			ratings[i].Rank = offset + i + 1
		}
		return nil
	})
	return ratings, more, err
}

// Events lists a page of the events, unfinished ones first, and reports whether more follow.
func (s Site) Events(ctx context.Context, offset, limit int) (events []EventSummary, more bool, err error) {
	err = s.read(ctx, func(p *post) error {
		for _, e := range p.tx.PublicEvents(offset, limit+1) {
			events = append(events, summariseEvent(e, p.tx.CountEntrants(e.ID)))
		}
		return nil
	})
	return events[:min(len(events), limit)], len(events) > limit, err
}

// Event reports on an event.
func (s Site) Event(ctx context.Context, name string) (report EventReport, err error) {
	err = s.read(ctx, func(p *post) error {
		e := p.keepEvent(p.tx.EventCalled(games.Fold(name)))
		if e == nil || !onSite(e.Event) {
			return fmt.Errorf("the event %.40q %w", name, ErrUnknown)
		}
		report = p.reportOn(e)
		return nil
	})
	return report, err
}

func onSite(e store.Event) bool { return !e.Private && e.Phase != store.Cancelled }

var addressLike = regexp.MustCompile(`[^\s@"(<]+@[^\s@]*[\pL\pN]`)

// published is a game's text for the public. Riddles and a referee's story are
// in players' own words, where an address or a quoted token may have slipped in.
func published(text string, names games.Names) string {
	if strings.Contains(text, "@") {
		text = addressLike.ReplaceAllString(text, "…")
	}
	if strings.Contains(text, "-") {
		text = tokenCode.ReplaceAllString(text, "…")
	}
	return names.Fill(text)
}
