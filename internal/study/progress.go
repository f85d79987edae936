package study

import (
	"maps"

	"turnpost/internal/club"
	"turnpost/internal/say"
)

// Set is an Item: an exercise that is put to its reader.
type Set struct {
	Problem
	// Again leaves out the idea, which the reader has just had.
	Again bool
	// Daily marks one that was not asked for just now.
	Daily bool
}

// News implements club.Item.
func (Set) News() {}

// Subject ends in the exercise's name, by which a reply is known to be about it.
func (e Exercise) Subject(words say.Value) say.Value {
	return say.Sentences(words, say.Text("("+e.String()+")"))
}

// Put sets a member an exercise, in a letter that must show no game.
func Put(c *club.Club, m *club.Member, set Set) {
	m.Study.Open = set.String()
	d := c.News.To(m)
	d.Add(set)
	if d.Subject = set.Subject(set.Title); set.Kind == Puzzle {
		d.Subject = set.Subject(set.Ask)
	}
}

// Open returns the exercise that a member was last set, unless they have finished it.
func Open(m *club.Member) (Exercise, bool) { return Called(m.Study.Open) }

// Done counts the exercises of a course that a member has got past.
func Done(m *club.Member, c Course) int { return min(m.Study.Done[c.String()], c.Len()) }

// Place is where a member goes on in a course, which after its end is its beginning.
func Place(m *club.Member, c Course) Exercise { return Exercise{c, Done(m, c)%c.Len() + 1} }

// Pass notes that a member has got past an exercise. Going back to an earlier one does not lose their place, unless they had finished.
func Pass(m *club.Member, e Exercise) {
	if m.Study.Open == e.String() {
		m.Study.Open = ""
	}
	if done := Done(m, e.Course); e.Number > done || done == e.Len() && e.Number == 1 {
		// The copy that tells whether the member has changed shares the map.
		passed := map[string]int{}
		maps.Copy(passed, m.Study.Done)
		passed[e.Course.String()] = e.Number
		m.Study.Done = passed
	}
}
