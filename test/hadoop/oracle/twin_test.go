//go:build hadoop

package oracle_test

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/lifeboat-mr/lifeboat/internal/report"
	"github.com/lifeboat-mr/lifeboat/test/internal/lifeboat"
	"github.com/lifeboat-mr/lifeboat/test/internal/oracle"
	"github.com/lifeboat-mr/lifeboat/test/internal/results"
)

// A twin is two working folders, in which Hadoop and Lifeboat run the same jobs.
type twin struct{ hadoop, ours string }

func newTwin(t *testing.T) twin { return twin{t.TempDir(), t.TempDir()} }

func (w twin) write(t *testing.T, name string, data []byte) {
	t.Helper()
	for _, dir := range []string{w.hadoop, w.ours} {
		path := filepath.Join(dir, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, data, 0o644)); err != nil {
			t.Fatal(err)
		}
	}
}

// share gives both sides a file that one of them wrote.
func (w twin) share(t *testing.T, path, name string) {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	w.write(t, name, data)
}

func (w twin) runOurs(t *testing.T, program string, args ...string) lifeboat.Result {
	t.Helper()
	verb := []string{"builtin", program}
	if program == "streaming" {
		verb = verb[1:]
	}
	cmd := lifeboat.Command(t, slices.Concat(verb, args)...)
	cmd.Dir = w.ours
	return lifeboat.Run(t, cmd)
}

// run runs a job on both sides, and returns what each wrote to the folder out.
func (w twin) run(t *testing.T, out, program string, args ...string) (ours, hadoops results.Parts) {
	t.Helper()
	theirs, run := oracle.Succeed(t, w.hadoop, program, args...), w.runOurs(t, program, args...)
	if run.ExitCode != 0 {
		t.Fatalf("%s %q: exit code %d\n%s", program, args, run.ExitCode, run.Stderr)
	}
	names := []string{report.MapInputRecords, report.MapOutputRecords, report.ReduceInputGroups, report.ReduceOutputRecords, "CHECKSUM"}
	if program == "grep" {
		// The log ends with Hadoop's second job, and ours has only one.
		names = []string{report.ReduceOutputRecords}
	}
	got, want := results.Counters(run.Stderr), results.Counters(theirs.Stderr)
	for _, name := range names {
		if got[name] != want[name] {
			t.Errorf("%s %q: counter %q is %d, want %d", program, args, name, got[name], want[name])
		}
	}
	return results.ReadParts(t, filepath.Join(w.ours, out)), results.ReadParts(t, filepath.Join(w.hadoop, out))
}

// agree is run, for a job whose part files must be the same.
func (w twin) agree(t *testing.T, out, program string, args ...string) results.Parts {
	t.Helper()
	got, want := w.run(t, out, program, args...)
	if diff := got.Diff(want); diff != "" {
		t.Errorf("%s %q: %s", program, args, diff)
	}
	return want
}

// defines turns name=value words into -D options.
func defines(properties ...string) (args []string) {
	for _, property := range properties {
		args = append(args, "-D", property)
	}
	return args
}
