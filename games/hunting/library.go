package hunting

import (
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"
	"sync"

	"turnpost/games"
)

// Stored games and old records refer to these, so a scenario that has shipped
// may change only in its words. One that is redesigned is kept under edition1.
//
//go:embed scenarios
var shippedFiles embed.FS

const (
	folder        = "scenarios"
	firstScenario = "targ"
	largestFile   = 128 << 10
)

var shipped, firstEdition = shelf(folder), shelf(folder + "/edition1")

func shelf(dir string) func() map[string]*scenario {
	return sync.OnceValue(func() map[string]*scenario {
		all := map[string]*scenario{}
		for name, file := range scenarioFiles(shippedFiles, dir) {
			// A test reads each of these, so none fails here.
			all[name], _ = readScenario(shippedFiles, file)
		}
		return all
	})
}

// scenarioFiles gives the path of each scenario by name, whatever the case of its file's name.
func scenarioFiles(files fs.FS, dir string) map[string]string {
	paths := map[string]string{}
	if files == nil {
		return paths
	}
	entries, _ := fs.ReadDir(files, dir) // a club need not have any
	for _, entry := range entries {
		if name, ok := strings.CutSuffix(games.Fold(entry.Name()), ".txt"); ok && !entry.IsDir() {
			paths[name] = path.Join(dir, entry.Name())
		}
	}
	return paths
}

func readScenario(files fs.FS, name string) (*scenario, error) {
	file, err := files.Open(name)
	if err != nil {
		return nil, games.Refusef("The scenario file %s cannot be opened: %v.", name, errors.Unwrap(err))
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, largestFile+1))
	switch {
	case err != nil:
		return nil, fmt.Errorf("read %s: %w", name, err)
	case len(data) > largestFile:
		return nil, games.Refusef("The scenario file %s is larger than %d KB.", name, largestFile>>10)
	}
	script, err := parseScenario(data)
	if err != nil {
		return nil, games.Refusef("The scenario file %s has a fault at %v", name, err)
	}
	return script, nil
}

// story is a scenario under way.
type story struct {
	// Shipped names one of ours. A club's file may change while a hunt runs, so
	// what is left of it is kept in Own.
	Shipped  string     `json:"shipped,omitempty"`
	Own      *scenario  `json:"own,omitempty"`
	At       string     `json:"at"`
	Champion games.Seat `json:"champion,omitempty"`
	Revised  bool       `json:"revised,omitempty"` // it is not of the first edition
	Attempts int        `json:"attempts,omitempty"`
	Setbacks int        `json:"setbacks,omitempty"`
}

// UnmarshalJSON refuses a story that names what this release lacks.
func (st *story) UnmarshalJSON(data []byte) error {
	type plain story
	if err := json.Unmarshal(data, (*plain)(st)); err != nil {
		return err
	}
	if st.script() == nil || st.script().find(st.At) < 0 {
		return fmt.Errorf("the scenario %q has no scene %q", st.Shipped, st.At)
	}
	return nil
}

func (st *story) script() *scenario {
	if st.Own != nil {
		return st.Own
	}
	if old := firstEdition()[st.Shipped]; old != nil && !st.Revised {
		return old
	}
	return shipped()[st.Shipped]
}

func (st *story) sceneNamed(name string) *scene { return &st.script().Scenes[st.script().find(name)] }
func (st *story) scene() *scene                 { return st.sceneNamed(st.At) }

// openStory finds the hunt for this round of a campaign, which starts again
// after its last.
func openStory(first string, setup games.Setup) (*story, error) {
	own := scenarioFiles(setup.Files, folder)
	var campaign []*story
	var seen []string
	for name := games.Fold(first); name != "" && len(campaign) < setup.Round && !slices.Contains(seen, name); {
		st := &story{Revised: setup.Edition() > 1}
		var err error
		switch {
		case own[name] != "":
			st.Own, err = readScenario(setup.Files, own[name])
		case shipped()[name] != nil:
			st.Shipped = name
		default:
			err = unknownScenario(name, own)
		}
		if err != nil {
			return nil, err
		}
		st.At = st.script().Scenes[0].Name
		campaign, seen, name = append(campaign, st), append(seen, name), st.script().Next
	}
	return campaign[(setup.Round-1)%len(campaign)], nil
}

func unknownScenario(name string, own map[string]string) error {
	var known []string
	for name := range own {
		known = append(known, name)
	}
	for name := range shipped() {
		known = append(known, name)
	}
	slices.Sort(known)
	return games.Refusef("There is no scenario %.30q. Choose %s.", name, games.List(slices.Compact(known), "or"))
}
