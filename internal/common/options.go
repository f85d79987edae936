// Package common names the options that every game has, which the server reads
// and a game's rules never see. Package play gives each its meaning.
package common

// The options of every game.
const (
	First      = "first"
	Deadline   = "deadline"
	Bank       = "bank"
	Increment  = "increment"
	Grace      = "grace"
	Moves      = "moves"
	Weekends   = "weekends"
	Private    = "private"
	Rated      = "rated"
	Rating     = "rating"
	Players    = "players"
	Games      = "games"
	Match      = "match"
	MatchOrder = "match_order"
	Level      = "level"
)

// OfOneGame are those that say how a single game is timed and shown. A record may name them.
var OfOneGame = []string{Deadline, Bank, Increment, Grace, Moves, Weekends, Private, Rated}

// Options are all of them. No game may have an option of its own by one of these names.
var Options = append([]string{First, Rating, Players, Games, Match, MatchOrder, Level}, OfOneGame...)
