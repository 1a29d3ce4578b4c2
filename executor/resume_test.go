package executor_test

import (
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/lifeboat-mr/lifeboat/executor"
	"github.com/lifeboat-mr/lifeboat/internal/hadoop/conf"
	"github.com/lifeboat-mr/lifeboat/internal/settings"
)

// A resumable is a job of ten maps and two reduces that can be made to fail.
type resumable struct {
	*executor.Job
	t       *testing.T
	shipped string
	// failAt is the task that fails, and ran lists those that started.
	failAt string
	ran    []string
}

func newResumable(t *testing.T) *resumable {
	r := &resumable{Job: newJob(t, strings.Fields("0 1 2 3 4 5 6 7 8 9")...), t: t, shipped: filepath.Join(t.TempDir(), "table")}
	must(t, os.WriteFile(r.shipped, []byte("one"), 0o666))
	r.Reducers, r.MapParallelism, r.ReduceParallelism = 2, 1, 1
	r.Properties[settings.ResumeProperty], r.Properties["lifeboat.retry.policy"] = "true", "BeforeStart"
	r.Properties[conf.CacheFiles] = "file:" + r.shipped
	start := func(kind string, task *executor.Task) error {
		name := fmt.Sprint(kind, task.Index())
		if r.ran = append(r.ran, name); name == r.failAt {
			return errFlaky
		}
		return nil
	}
	r.NewMapper = func(task *executor.Task) (executor.Mapper, error) {
		return executor.MapFunc(emitLine), start("m", task)
	}
	r.NewReducer = func(task *executor.Task) (executor.Reducer, error) {
		return reducerOf(func([]string) string { return "" }), start("r", task)
	}
	return r
}

func (r *resumable) attempt(failAt string) *executor.Result {
	r.t.Helper()
	r.failAt, r.ran = failAt, nil
	ctx, _ := newAttempt(slog.Default(), settings.RunIDProperty, "nightly")
	result, err := executor.Run(ctx, r.Job)
	if (err != nil) != (failAt != "") {
		r.t.Fatalf("attempt that fails at %q: %v", failAt, err)
	}
	return result
}

func (r *resumable) finishAfter(want string) {
	r.t.Helper()
	result := r.attempt("")
	if got := strings.Join(r.ran, " "); got != want {
		r.t.Errorf("ran %q, want %q", got, want)
	}
	wantCounter(r.t, result, framework, "Map input records", 10)
	wantCounter(r.t, result, framework, "Reduce output records", 10)
	wantOutput(r.t, r.Job, "1\t\n3\t\n5\t\n7\t\n9\t\n|0\t\n2\t\n4\t\n6\t\n8\t\n")
	if left, _ := os.ReadDir(r.Properties[settings.ScratchProperty]); len(left) > 0 {
		r.t.Errorf("the finished run left %v in scratch", left)
	}
}

func (r *resumable) checkpoint(name string) string {
	names, _ := filepath.Glob(filepath.Join(r.Properties[settings.ScratchProperty], "*/checkpoints/*"+name))
	if len(names) != 1 {
		r.t.Fatalf("checkpoints of %s: %v", name, names)
	}
	return names[0]
}

const everyTask = "m0 m1 m2 m3 m4 m5 m6 m7 m8 m9 r0 r1"

func TestOnlyUnfinishedTasksRunAgain(t *testing.T) {
	for failAt, want := range map[string]string{"m0": everyTask, "m9": "m9 r0 r1", "r1": "r1"} {
		r := newResumable(t)
		r.attempt(failAt)
		r.Properties[settings.MemoryProperty] = "65536" // as after an OOM kill
		r.finishAfter(want)
	}
}

func TestChangesMeanRedoingTheWork(t *testing.T) {
	for name, change := range map[string]func(r *resumable) error{
		"shipped file": func(r *resumable) error { return os.WriteFile(r.shipped, []byte("two"), 0o666) },
		"property":     func(r *resumable) error { r.Properties["my.setting"] = "new"; return nil },
		"input":        func(r *resumable) error { return os.WriteFile(filepath.Join(r.Input[0], "0000"), []byte("0\n"), 0o666) },
	} {
		t.Run(name, func(t *testing.T) {
			r := newResumable(t)
			r.attempt("r1")
			must(t, change(r))
			r.finishAfter(everyTask)
		})
	}
}

func TestADamagedMapIsRedoneWithTheReducesThatReadIt(t *testing.T) {
	for name, want := range map[string]string{"m_000004": "m4 r0 r1", "r_000000": "r0 r1"} {
		r := newResumable(t)
		r.attempt("r1")
		saved, err := os.ReadFile(r.checkpoint(name))
		must(t, err)
		saved[2] ^= 1
		must(t, os.WriteFile(r.checkpoint(name), saved, 0o666))
		r.finishAfter(want)
	}
}

func TestAPublishedRunIsNotRepeatedEvenIfItsInputHasGone(t *testing.T) {
	r := newResumable(t)
	r.attempt("")
	want := parts(t, r.Job)
	for range 2 {
		if r.attempt(""); len(r.ran) > 0 || !slices.Equal(parts(t, r.Job), want) {
			t.Errorf("ran %v again", r.ran)
		}
		must(t, os.RemoveAll(r.Input[0]))
	}
}
