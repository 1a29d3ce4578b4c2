package streaming

import (
	"strings"
	"testing"
)

func TestStandardCounters(t *testing.T) {
	long := strings.Repeat("x", 300)
	o := run(t, files{"in/1": "a\tbc\n", "in/2": long + "\n"}, "", "-mapper", "cat", "-reducer", "cat")
	o.expect(t, "a\tbc\n"+long+"\t\n")
	for _, want := range []struct {
		group, name string
		value       int64
	}{
		{"File Input Format Counters", "Bytes Read", 5 + 301},
		{"File Output Format Counters", "Bytes Written", 5 + 302},
		{"File System Counters", "FILE: Number of bytes read", 5 + 301},
		{"File System Counters", "FILE: Number of bytes written", 5 + 302},
		// Each key and value follows its length, which takes three bytes from 256 on.
		{"Map-Reduce Framework", "Map output bytes", 2 + 3 + 303 + 1},
		{"Job Counters", "Launched map tasks", 2},
		{"Job Counters", "Launched reduce tasks", 1},
	} {
		if got := o.counters[want.group][want.name]; got != want.value {
			t.Errorf("%s=%d, want %d", want.name, got, want.value)
		}
	}
}
