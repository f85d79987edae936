package games

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// Option is something that players may choose about a game. It takes one of
// its Values or, if Max is set, a number. With neither it takes any text.
type Option struct {
	Name     string
	Default  string // empty leaves the choice to the game
	Help     string
	Values   []string
	Several  bool // Values may be combined, with commas between them
	Min, Max int
	// Former, if set, is the value in a set-up that does not name the option,
	// and Default is what Current gives a new game.
	Former string
}

// Switch returns an option that is on or off.
func Switch(name string, on bool, help string) Option {
	option := Option{Name: name, Default: "off", Help: help, Values: []string{"on", "off"}}
	if on {
		option.Default = "on"
	}
	return option
}

// Setting is an option's chosen value.
type Setting struct {
	Name  string `json:"name"`
	Value string `json:"value"`
}

func (s Setting) String() string { return s.Name + "=" + s.Value }

// Text returns an option's value.
func (s Setup) Text(name string) string {
	for _, setting := range s.Settings {
		if setting.Name == name {
			return setting.Value
		}
	}
	return ""
}

// Number returns a numeric option's value, or 0 if it has none.
func (s Setup) Number(name string) int {
	number, _ := strconv.Atoi(s.Text(name))
	return number
}

// On reports whether a Switch is on.
func (s Setup) On(name string) bool { return s.Text(name) == "on" }

// Includes reports whether a value is among the several that an option was given.
func (s Setup) Includes(name, value string) bool {
	return slices.Contains(strings.Split(s.Text(name), ","), value)
}

// Range words the values that an option takes.
func (o Option) Range() string {
	switch {
	case o.Several:
		return "any of " + List(o.Values, "and") + ", with commas between them"
	case o.Max > 0:
		return List(append([]string{fmt.Sprintf("a number from %d to %d", o.Min, o.Max)}, o.Values...), "or")
	case len(o.Values) > 0:
		return List(o.Values, "or")
	}
	return "text"
}

// Check returns a value in its usual spelling, or a Refusal.
func (o Option) Check(value string) (string, error) {
	value = strings.TrimSpace(value)
	refusal := Refusef("The option %s takes %s, not %q.", o.Name, o.Range(), value)
	switch number, err := strconv.Atoi(value); {
	case o.Max > 0 && err == nil && number >= o.Min && number <= o.Max:
		return strconv.Itoa(number), nil
	case len(o.Values) > 0:
		words := strings.Split(Fold(value), ",")
		for i, word := range words {
			words[i] = o.spelling(strings.TrimSpace(word))
			if !slices.Contains(o.Values, words[i]) || i > 0 && !o.Several {
				return "", refusal
			}
		}
		return strings.Join(words, ","), nil
	case o.Max > 0:
		return "", refusal
	}
	return value, nil
}

// spelling lets a value have a hyphen in it, and a switch be set in the words that people use for one.
func (o Option) spelling(word string) string {
	switch joined := strings.ReplaceAll(word, "-", ""); {
	case slices.Contains(o.Values, word):
		return word
	case slices.Contains(o.Values, joined):
		return joined
	case word == "yes", word == "true":
		return "on"
	case word == "no", word == "false":
		return "off"
	}
	return word
}

// Option finds one of the game's options, or refuses and lists them.
func (g *Game) Option(name string) (Option, error) {
	names := []string{"first"}
	for _, option := range g.Options {
		if option.Name == Fold(name) {
			return option, nil
		}
		names = append(names, option.Name)
	}
	return Option{}, Refusef("%s has no option %q. It has %s.", g.Title, name, List(names, "and"))
}

// settle checks the chosen settings and adds the defaults, or the former values, of the others.
func (g *Game) settle(chosen []Setting) ([]Setting, error) {
	var settled []Setting
	has := func(name string) bool {
		return slices.ContainsFunc(settled, func(s Setting) bool { return s.Name == name })
	}
	for _, setting := range chosen {
		option, err := g.Option(setting.Name)
		if err != nil {
			return nil, err
		}
		value, err := option.Check(setting.Value)
		if err != nil {
			return nil, err
		}
		if has(option.Name) {
			return nil, Refusef("The option %s is given twice.", option.Name)
		}
		settled = append(settled, Setting{option.Name, value})
	}
	for _, option := range g.Options {
		if !has(option.Name) {
			settled = append(settled, Setting{option.Name, cmp.Or(option.Former, option.Default)})
		}
	}
	return settled, nil
}
