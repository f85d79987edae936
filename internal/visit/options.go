package visit

import (
	"maps"
	"slices"
	"strings"

	"turnpost/games"
	"turnpost/internal/say"
)

// optionPrefix begins the name of a field that stands for an option of a game or an event.
const optionPrefix = "option."

// OptionField is what the template "option" is given.
type OptionField struct {
	games.Option
	Value string // as it stands, or "" for the default
}

// Field is the name under which it is sent.
func (o OptionField) Field() string { return optionPrefix + o.Name }

// Label is its name in words.
func (o OptionField) Label() string {
	return strings.ToUpper(o.Name[:1]) + strings.ReplaceAll(o.Name[1:], "_", " ")
}

// OptionFields makes fields of some options, with the values that have been chosen and the club's help where they have none.
func (v *Visit) OptionFields(options []games.Option, chosen []games.Setting) (fields []OptionField) {
	for _, option := range options {
		if option.Help == "" {
			option.Help = v.Word(say.Help(say.Option, option.Name))
		}
		fields = append(fields, OptionField{option, games.Setup{Settings: chosen}.Text(option.Name)})
	}
	return fields
}

// Settings returns the options that a form has sent, where they differ from some that stand. A blank is the default.
func (v *Visit) Settings(standing []games.Setting) (changed []games.Setting) {
	for _, field := range slices.Sorted(maps.Keys(v.Request.PostForm)) {
		name, isOption := strings.CutPrefix(field, optionPrefix)
		if value := v.Field(field); isOption && value != (games.Setup{Settings: standing}).Text(name) {
			changed = append(changed, games.Setting{Name: name, Value: value})
		}
	}
	return changed
}

// People reads a field that names several, with commas, semicolons or lines between them.
func (v *Visit) People(name string) (names []string) {
	for _, typed := range strings.FieldsFunc(v.Text(name), func(r rune) bool { return r == ',' || r == ';' || r == '\n' }) {
		// In "Ana Ríos <ana@example.org>", or a row of addresses, only the addresses count.
		if strings.Contains(typed, "@") {
			names = append(names, slices.DeleteFunc(strings.Fields(typed), func(word string) bool { return !strings.Contains(word, "@") })...)
		} else if typed = strings.TrimSpace(typed); typed != "" {
			names = append(names, typed)
		}
	}
	return names
}
