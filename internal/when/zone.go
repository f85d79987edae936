package when

import (
	_ "embed"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"
	_ "time/tzdata" // the binary must not depend on the machine's copy

	"turnpost/games"
)

// zoneNames lists the names in the tz database, which package time cannot.
//
//go:embed zones.txt
var zoneNames string

// nicknames are what people call zones beside their names in the database. An
// abbreviation stands for the zone that keeps it, summer time and all.
var nicknames = map[string][]string{
	"utc": {"UTC"}, "gmt": {"UTC"}, "z": {"UTC"}, "etc/utc": {"UTC"}, "etc/gmt": {"UTC"},
	"uk": {"Europe/London"}, "bst": {"Europe/London", "Asia/Dhaka"},
	"cet": {"Europe/Berlin"}, "cest": {"Europe/Berlin"}, "eet": {"Europe/Athens"}, "eest": {"Europe/Athens"},
	"wet": {"Europe/Lisbon"}, "msk": {"Europe/Moscow"},
	"ist": {"Asia/Kolkata", "Europe/Dublin", "Asia/Jerusalem"},
	"cst": {"America/Chicago", "Asia/Shanghai", "America/Havana"},
	"mst": {"America/Denver", "America/Phoenix"},
	"ast": {"America/Halifax", "Asia/Riyadh"},
	"est": {"America/New_York"}, "edt": {"America/New_York"}, "et": {"America/New_York"}, "eastern": {"America/New_York"},
	"cdt": {"America/Chicago"}, "central": {"America/Chicago"}, "mdt": {"America/Denver"}, "mountain": {"America/Denver"},
	"pst": {"America/Los_Angeles"}, "pdt": {"America/Los_Angeles"}, "pt": {"America/Los_Angeles"}, "pacific": {"America/Los_Angeles"},
	"jst": {"Asia/Tokyo"}, "kst": {"Asia/Seoul"}, "sgt": {"Asia/Singapore"}, "hkt": {"Asia/Hong_Kong"}, "sast": {"Africa/Johannesburg"},
	"aest": {"Australia/Sydney", "Australia/Brisbane"}, "aedt": {"Australia/Sydney"}, "awst": {"Australia/Perth"},
	"nzst": {"Pacific/Auckland"}, "nzdt": {"Pacific/Auckland"}, "wellington": {"Pacific/Auckland"}, "new zealand": {"Pacific/Auckland"},
	"india": {"Asia/Kolkata"}, "delhi": {"Asia/Kolkata"}, "new delhi": {"Asia/Kolkata"}, "mumbai": {"Asia/Kolkata"},
	"beijing": {"Asia/Shanghai"}, "china": {"Asia/Shanghai"}, "japan": {"Asia/Tokyo"}, "nepal": {"Asia/Kathmandu"},
	"germany": {"Europe/Berlin"}, "france": {"Europe/Paris"}, "san francisco": {"America/Los_Angeles"},
	"seattle": {"America/Los_Angeles"}, "boston": {"America/New_York"}, "new york city": {"America/New_York"},
}

var offset = regexp.MustCompile(`^(?:utc|gmt)? ?([-+]) ?(\d\d?)(?::?(\d\d))?$`)

// Zone reads "Europe/Berlin", "berlin", "New York" or "UTC+2", and returns the
// name under which Location finds it.
func Zone(text string) (string, error) {
	text = plain(text)
	if parts := offset.FindStringSubmatch(text); parts != nil {
		return offsetName(parts)
	}
	found := nicknames[text]
	if found == nil {
		found = lookUp(text)
	}
	switch len(found) {
	case 0:
		return "", ErrUnknown
	case 1:
		return found[0], nil
	}
	return "", Ambiguous(found)
}

func plain(name string) string {
	return strings.Join(strings.Fields(strings.ReplaceAll(games.Fold(name), "_", " ")), " ")
}

// lookUp finds the zones of that name or city, less those that keep the same time as an earlier one.
func lookUp(text string) (found []string) {
	for name := range strings.FieldsSeq(zoneNames) {
		if plain(name) == text {
			return []string{name}
		}
		if plain(path.Base(name)) == text && !slices.ContainsFunc(found, func(other string) bool { return agree(name, other) }) {
			found = append(found, name)
		}
	}
	return found
}

func agree(a, b string) bool {
	for _, month := range []time.Month{time.January, time.July} {
		if !time.Date(2025, month, 1, 0, 0, 0, 0, Location(a)).Equal(time.Date(2025, month, 1, 0, 0, 0, 0, Location(b))) {
			return false
		}
	}
	return true
}

func offsetSeconds(parts []string) int {
	seconds := number(parts[2])*3600 + number(parts[3])*60
	if parts[1] == "-" {
		return -seconds
	}
	return seconds
}

func offsetName(parts []string) (string, error) {
	name := Guess(time.Time{}.In(time.FixedZone("", offsetSeconds(parts))))
	if name == "" || number(parts[3]) > 59 {
		return "", ErrUnknown
	}
	return name, nil
}

// Guess names a zone from a time's offset alone, or returns "" if no place has such an offset.
func Guess(at time.Time) string {
	_, seconds := at.Zone()
	switch {
	case seconds < -12*3600 || seconds > 14*3600:
		return ""
	case seconds == 0:
		return "UTC"
	}
	sign, minutes := "+", seconds/60
	if seconds < 0 {
		sign, minutes = "-", -minutes
	}
	return strings.TrimSuffix(fmt.Sprintf("UTC%s%d:%02d", sign, minutes/60, minutes%60), ":00")
}

var locations sync.Map // by name, as loading one takes longer than judging a move

// Location returns the zone that Zone or Guess named. Any other name is UTC.
func Location(name string) *time.Location {
	if known, ok := locations.Load(name); ok {
		return known.(*time.Location)
	}
	location, err := time.LoadLocation(name)
	if parts := offset.FindStringSubmatch(strings.ToLower(name)); parts != nil {
		location = time.FixedZone(name, offsetSeconds(parts))
	} else if err != nil {
		location = time.UTC
	}
	locations.Store(name, location)
	return location
}
