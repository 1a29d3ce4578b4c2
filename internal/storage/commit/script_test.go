package commit

import "testing"

func TestOnlyALaterAttemptOfTheSameScriptSupersedes(t *testing.T) {
	own := CommandRunID("night.script.ly", 10)
	for other, want := range map[string]bool{
		CommandRunID("night.script.ly", 9):  true,
		CommandRunID("night.script.ly", 10): false,
		CommandRunID("night.script.ly", 11): false,
		CommandRunID("night", 9):            false,
		"night.script.ly":                   false,
		own:                                 false,
		"":                                  false,
	} {
		if got := supersedes(own, other); got != want {
			t.Errorf("supersedes(%q, %q) = %t", own, other, got)
		}
	}
}
