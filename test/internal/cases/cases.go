// Package cases holds the conformance cases: small jobs, each with the result
// that Hadoop gave. test/conformance/README.md describes their layout.
package cases

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/lifeboat-mr/lifeboat/test/internal/lifeboat"
	"github.com/lifeboat-mr/lifeboat/test/internal/results"
)

// A Case is one folder of test/conformance/testdata.
type Case struct {
	Name       string `json:"-"`
	About      string
	Program    string
	Args       []string
	Counters   map[string]int64
	ValueOrder string
	Fails      string

	dir string
}

// All returns every case, by name.
func All(t *testing.T) []Case {
	t.Helper()
	root := lifeboat.Root(t, "test", "conformance", "testdata")
	entries, err := os.ReadDir(root)
	if err != nil || len(entries) == 0 {
		t.Fatalf("no cases in %s: %v", root, err)
	}
	all := make([]Case, len(entries))
	for i, entry := range entries {
		c := &all[i]
		c.Name, c.dir = entry.Name(), filepath.Join(root, entry.Name())
		text, err := os.ReadFile(filepath.Join(c.dir, "case.json"))
		if err != nil {
			t.Fatal(err)
		}
		decoder := json.NewDecoder(strings.NewReader(string(text)))
		decoder.DisallowUnknownFields()
		if err := decoder.Decode(c); err != nil {
			t.Fatalf("%s: %v", c.Name, err)
		}
	}
	return all
}

// Prepare returns a new working folder with the case's inputs, and without its answer.
func (c Case) Prepare(t *testing.T) string {
	t.Helper()
	work := t.TempDir()
	if err := os.CopyFS(work, os.DirFS(c.dir)); err != nil {
		t.Fatal(err)
	}
	for _, name := range []string{"expected", "case.json"} {
		if err := os.RemoveAll(filepath.Join(work, name)); err != nil {
			t.Fatal(err)
		}
	}
	return work
}

// Check fails the test unless the job that ran in work gave the recorded result.
// What a failure says is the caller's to check.
func (c Case) Check(t *testing.T, work string, run lifeboat.Result) {
	t.Helper()
	out := filepath.Join(work, "out")
	_, err := os.Stat(filepath.Join(out, "_SUCCESS"))
	if mustSucceed := c.Fails == ""; (run.ExitCode == 0) != mustSucceed || (err == nil) != mustSucceed {
		t.Fatalf("%s\nexit code %d and _SUCCESS %t, want success %t\n%s", c.About, run.ExitCode, err == nil, mustSucceed, run.Stderr)
	}
	expected := filepath.Join(c.dir, "expected")
	if c.Fails != "" {
		// An output that was there before must be untouched.
		expected = filepath.Join(c.dir, "out")
		if _, err := os.Stat(expected); err != nil {
			return
		}
	}
	got, want := results.ReadParts(t, out), results.ReadParts(t, expected)
	if c.ValueOrder == "any" {
		got, want = got.WithoutValueOrder(), want.WithoutValueOrder()
	}
	if diff := got.Diff(want); diff != "" {
		t.Errorf("%s\n%s", c.About, diff)
	}
	counters := results.Counters(run.Stderr)
	for name, want := range c.Counters {
		if counters[name] != want {
			t.Errorf("counter %q is %d, want %d", name, counters[name], want)
		}
	}
}
