package committest

import (
	"errors"
	"fmt"
	"maps"
	"strings"
	"testing"

	"github.com/lifeboat-mr/lifeboat/internal/storage/commit"
	"github.com/lifeboat-mr/lifeboat/internal/storage/faulty"
	"github.com/lifeboat-mr/lifeboat/internal/storage/storetest"
)

// Faults are all that a commit tells apart.
var Faults = []faulty.Fault{faulty.Error, faulty.LostReply, faulty.Crash}

// Sweep runs j once for each fault at each of its operations, with an output of
// its own that prepare sets up, and passes the result to check.
func Sweep(t *testing.T, j Job, faults []faulty.Fault, prepare func(Job), check func(j Job, fault faulty.Fault, err error)) {
	t.Helper()
	base := j.Output
	run := func(fault faulty.Fault, at int) (ops []string) {
		j.Output = base.Join(fmt.Sprint(fault, at), "out")
		prepare(j)
		injected, fs := j, faulty.New(j.FS, fault, at)
		injected.FS = fs
		err := injected.Do(t)
		check(j, fault, err)
		if t.Failed() {
			t.Fatalf("after %v at operation %d, which gave %v:\n%s", fault, at, err, strings.Join(fs.Ops(), "\n"))
		}
		return fs.Ops()
	}
	for at, op := range run(faulty.Error, faulty.Never) {
		// At a read, a lost reply is an error, and a crash is one at the next change.
		reads := strings.HasPrefix(op, "stat ") || strings.HasPrefix(op, "list ")
		for _, fault := range faults {
			if !reads || fault == faulty.Error {
				run(fault, at)
			}
		}
	}
}

// WantRetryFinishes runs the next attempt, and checks that one whole output is
// all that remains.
func (j Job) WantRetryFinishes(t *testing.T) {
	t.Helper()
	if err := j.Retry().Do(t); err != nil && !errors.Is(err, commit.ErrAlreadyWhole) {
		t.Errorf("the retry failed: %v", err)
	}
	j.WantOnly(t, j.Whole(), j.Retry().Whole())
}

func faultAtEachStep(t *testing.T, j Job, faults []faulty.Fault) {
	Sweep(t, j, faults, func(Job) {}, func(j Job, fault faulty.Fault, err error) {
		got := storetest.Tree(t, j.FS, j.Output)
		_, marked := got["_SUCCESS"]
		renames := j.FS.Bucket(j.Output) == nil
		switch {
		case (err == nil || marked || renames && len(got) > 0) && !maps.Equal(got, j.Whole()):
			t.Errorf("the output is not whole: %q", got)
		case err != nil && renames && fault != faulty.Crash && len(got) > 0:
			t.Errorf("the attempt failed, but left an output")
		}
		j.WantRetryFinishes(t)
	})
}

func replaceInterruptedAtEachStep(t *testing.T, j Job, faults []faulty.Fault) {
	j.Policy = "Replace"
	old := map[string]string{"part-r-00000": "last night's", "_SUCCESS": ""}
	prepare := func(j Job) { storetest.Write(t, j.FS, j.Output, old) }
	Sweep(t, j, faults, prepare, func(j Job, fault faulty.Fault, err error) {
		switch {
		case fault == faulty.Crash:
			// A successor that gets nowhere must still leave one of the two in place.
			if staging, err := j.Retry().Begin(t); err == nil {
				must(t, staging.Abort(j.context(t)))
			}
			j.WantOnly(t, old, j.Whole())
		case err != nil && !maps.Equal(storetest.Tree(t, j.FS, j.Output), old):
			t.Errorf("the attempt failed, but the old output is not in place")
		case err == nil && !maps.Equal(storetest.Tree(t, j.FS, j.Output), j.Whole()):
			t.Errorf("the attempt succeeded, but the new output is not in place")
		}
		j.WantRetryFinishes(t)
	})
}
