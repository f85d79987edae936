package say

import (
	"errors"
	"fmt"

	"turnpost/games"
)

// refusal is a person's mistake, yet to be worded for them.
type refusal struct{ phrase }

func (r refusal) Error() string { return "refused: " + r.key }

// Refuse returns a person's mistake as an error. An act that does so has changed nothing.
func Refuse(key string, blanks ...Value) error { return refusal{phrase{key, blanks}} }

// Refused returns the reason, if an error is a person's mistake: one of ours, or a game's.
// For any other error, and for nil, it returns nil.
func Refused(err error) Value {
	if ours, ok := errors.AsType[refusal](err); ok {
		return ours.phrase
	}
	if theirs, ok := errors.AsType[games.Refusal](err); ok {
		return Text(theirs)
	}
	return nil
}

// OurFault keeps an error from passing for a person's mistake. A refusal of
// something that nobody asked for is a bug, and the work must be rolled back.
func OurFault(err error) error {
	if Refused(err) != nil {
		return fmt.Errorf("a step of the server's own was refused: %s", err.Error())
	}
	return err
}

// Refusal words a person's mistake for somebody who is not a reader of mail, and leaves any other error as it is.
func (v Voice) Refusal(err error) error {
	if why := Refused(err); why != nil {
		return games.Refusal(v.Word(why))
	}
	return err
}
