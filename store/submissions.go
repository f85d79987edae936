package store

import "time"

// Submission is a form that has been carried out.
type Submission struct {
	Key      string
	Member   int64
	At       time.Time
	Location string // the page that followed, or "" for the form's own
	Answer   []byte // what its sender was told
}

const submissionColumns = "key, member, at, location, answer"

var insertSubmission = insertion("submissions", submissionColumns)

func (s *Submission) fields() []any {
	return []any{&s.Key, &s.Member, moment{&s.At}, &s.Location, &s.Answer}
}

// AddSubmission remembers a form.
func (tx *Tx) AddSubmission(s Submission) { tx.exec(insertSubmission, s.fields()...) }

// Submission finds one of a member's forms.
func (tx *Tx) Submission(member int64, key string) (Submission, bool) {
	return first(tx, (*Submission).fields, "SELECT "+submissionColumns+" FROM submissions WHERE key = ? AND member = ?", key, member)
}

// PruneSubmissions forgets those from before a time.
func (tx *Tx) PruneSubmissions(before time.Time) {
	tx.exec("DELETE FROM submissions WHERE at < ?", millis(before))
}
