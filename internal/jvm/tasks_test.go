package jvm

import (
	"testing"
	"time"
)

// A task that is asked too seldom times out although it makes progress.
func TestATaskIsAskedSeveralTimesWithinItsTimeout(t *testing.T) {
	for timeout, want := range map[time.Duration]time.Duration{
		0:                time.Second,
		time.Millisecond: 200 * time.Millisecond,
		time.Second:      200 * time.Millisecond,
		5 * time.Second:  500 * time.Millisecond,
		10 * time.Minute: time.Second,
	} {
		if got := askingInterval(timeout); got != want {
			t.Errorf("with a timeout of %s a task is asked every %s, want %s", timeout, got, want)
		}
	}
}
