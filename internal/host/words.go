package host

import (
	"fmt"
	"strconv"
	"strings"
	"time"
	"unicode"

	"turnpost/games"
	"turnpost/internal/when"
)

// plain keeps a player's text to one line of visible characters. It drops the
// private-use ones that stand for names, and those that turn text around.
func plain(text string) string {
	return strings.TrimSpace(strings.Map(func(r rune) rune {
		switch {
		case r >= ' ' && r <= '~':
			return r
		case unicode.IsSpace(r):
			return ' '
		case unicode.In(r, unicode.Cc, unicode.Co, unicode.Bidi_Control):
			return -1
		}
		return r
	}, text))
}

func clipped(text string, characters int) string {
	for i := range text {
		if characters--; characters < 0 {
			return text[:i] + "..."
		}
	}
	return text
}

// quoted gives a player's own words back to them.
func quoted(text string) string { return `"` + clipped(text, 60) + `"` }

func figure[N int | int64](n N) string { return strconv.FormatInt(int64(n), 10) }

func (h *Host) and(words []string) string { return games.List(words, h.say("and")) }
func (h *Host) or(words []string) string  { return games.List(words, h.say("or")) }

// each words every item of a list.
func each[T any](items []T, word func(T) string) []string {
	words := make([]string, len(items))
	for i, item := range items {
		words[i] = word(item)
	}
	return words
}

// timeFor words a moment in the reader's own zone.
func (p *post) timeFor(reader *member, at time.Time) string {
	layout := p.say("layout.time")
	if at.Sub(p.now).Abs() < 10*time.Minute {
		layout = p.say("layout.near-time")
	}
	return p.say("time-in-zone", at.In(reader.zone()).Format(layout), reader.zone().String())
}

func timeOfDay(minutes int) string { return fmt.Sprintf("%02d:%02d", minutes/60, minutes%60) }

// length words a duration in its two largest units.
func (h *Host) length(d time.Duration) string {
	var parts []string
	for _, unit := range []struct {
		size time.Duration
		name string
	}{{when.Day, "day"}, {time.Hour, "hour"}, {time.Minute, "minute"}, {time.Second, "second"}} {
		count := int(d / unit.size)
		d %= unit.size
		last := len(parts) == 1
		switch {
		case count == 1:
			parts = append(parts, h.say("length."+unit.name))
		case count > 1, unit.size == time.Second && len(parts) == 0:
			parts = append(parts, h.say("length."+unit.name+"s", figure(count)))
		}
		if last {
			break
		}
	}
	return strings.Join(parts, " ")
}
