package placement

import (
	"regexp"
	"slices"
	"strings"
	"testing"
)

func TestStale(t *testing.T) {
	pod := func(resource, run string, attempt int64) identity {
		return identity{resource: resource, run: run, attempt: attempt, process: []byte{0, byte(attempt)}}
	}
	shell := func(run string, process byte) identity {
		return identity{run: run, attempt: 1, process: []byte{process}}
	}
	me := pod("uid", "r2", 2)
	for name, test := range map[string]struct {
		me    identity
		tags  []string
		stale bool
	}{
		"an earlier attempt":            {me, pod("uid", "r2", 1).tags(0, "/other"), true},
		"an earlier run":                {me, pod("uid", "r1", 1).tags(0, "/out"), true},
		"a successor":                   {me, pod("uid", "r2", 3).tags(0, "/out"), false},
		"another resource":              {me, pod("uid2", "r2", 1).tags(0, "/out"), false},
		"a job of mine":                 {me, me.tags(0, "/out"), false},
		"a job that I abandoned":        {me, me.tags(7, "/other"), true},
		"a stranger who copied one tag": {me, []string{me.family(), "nightly"}, false},
		"the same command again":        {shell("r", 2), shell("r", 1).tags(0, "/out"), true},
		"one run id, another output":    {shell("r", 2), shell("r", 1).tags(0, "/other"), false},
		"a run id in another case":      {shell("R", 2), shell("r", 1).tags(0, "/out"), false},
	} {
		if got := test.me.stale(test.tags, "/out", []int{7}); got != test.stale {
			t.Errorf("%s: stale is %t for %q", name, got, test.tags)
		}
	}
}

func TestTagsSurviveYARN(t *testing.T) {
	accepted := regexp.MustCompile(`^[a-z0-9._-]{1,100}$`)
	var seen []string
	for _, value := range []string{"", "r", "R", "a,b", "a b", "aÉa", "${x}", strings.Repeat("x", 80), strings.Repeat("x", 81)} {
		got := tag("resource", value)
		if !accepted.MatchString(got) || slices.Contains(seen, got) {
			t.Errorf("%q gives %q", value, got)
		}
		seen = append(seen, got)
	}
}
