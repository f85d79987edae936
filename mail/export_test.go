package mail

import (
	"testing"
	"time"
)

// BeImpatient makes a silent server count as dead within a test's time.
func BeImpatient(tb testing.TB, patience time.Duration) {
	greeting, reply := greetingPatience, replyPatience
	greetingPatience, replyPatience = patience, patience
	tb.Cleanup(func() { greetingPatience, replyPatience = greeting, reply })
}
