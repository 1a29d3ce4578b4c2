package jobspec

import (
	"strings"
	"testing"

	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
)

func TestNoObjectIsLost(t *testing.T) {
	other := strings.Replace(jobText(wordCount), "words", "more", 1)
	for between, want := range map[string]int{"...\n": 2, "... # the end\r\n---\n": 2, "---\n" + other + "---\n": 2} {
		if jobs := load(t, jobText(wordCount)+between+other).Jobs; len(jobs) != want {
			t.Errorf("%q: %d jobs, want %d", between, len(jobs), want)
		}
	}
	const configMap = "kind: ConfigMap\nmetadata: {name: a}\ndata: {k: v}\n---\n"
	for text, want := range map[string]string{
		`{"kind": "Namespace"}` + "\n" + `{"kind": "Namespace"}`:              "follows the first object",
		configMap + strings.Replace(configMap, "k: v", "k: w", 1):             `ConfigMap "a": a different object`,
		jobText(wordCount) + "---\n" + jobText(wordCount+", reducers: 2"):     `"words": a different object`,
		configMap + strings.Replace(configMap, "a}", "a, namespace: etl}", 1): "a different object",
	} {
		if err := new(Manifest).Load(strings.NewReader(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s\n got %v\nwant %s", text, err, want)
		}
	}
}

func TestOversizedManifestsGetAShortRefusal(t *testing.T) {
	numbers := func(n int) string {
		return jobText("builtin: {name: wordcount}, output: o, input: [" + strings.Repeat("1,", n) + "1]")
	}
	for name, c := range map[string]struct {
		text   string
		reason failure.Reason
	}{
		"aliases":       {jobText(wordCount) + "a: &a " + strings.Repeat("x", 1<<20) + "\nb: [" + strings.Repeat("*a,", 900) + "]", failure.LimitExceeded},
		"many values":   {numbers(20_000), failure.LimitExceeded},
		"many mistakes": {numbers(500), failure.InvalidJob},
		"a long text":   {jobText(wordCount + ", rerun: " + strings.Repeat("x", maxDocument)), failure.LimitExceeded},
		"a long name":   {jobText(wordCount + ", outputPolicy: " + strings.Repeat("x", 1<<20)), failure.InvalidJob},
	} {
		if err := new(Manifest).Load(strings.NewReader(c.text)); failure.ReasonOf(err) != c.reason || len(err.Error()) > 5000 {
			t.Errorf("%s: got %.300v, want a short %s", name, err, c.reason)
		}
	}
}
