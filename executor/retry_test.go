package executor_test

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/lifeboat-mr/lifeboat/executor"
	"github.com/lifeboat-mr/lifeboat/internal/hadoop/conf"
	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
	"github.com/lifeboat-mr/lifeboat/internal/settings"
)

var errFlaky = errors.New("flaky")

func TestOnlyTheSuccessfulTryCounts(t *testing.T) {
	fold := func(_, total, value []byte) []byte { return append(total, value...) }
	for name, prepare := range map[string]func(*executor.Job){
		"sorted":   func(*executor.Job) {},
		"spilled":  func(job *executor.Job) { job.Properties[settings.MemoryProperty] = "16384" },
		"folded":   func(job *executor.Job) { job.Fold = fold },
		"map-only": func(job *executor.Job) { job.MapOnly = true },
	} {
		t.Run(name, func(t *testing.T) {
			job := newJob(t, strings.Repeat("word\n", 500))
			lastTry := func(task *executor.Task) error {
				task.Counter("Test", "Tries").Add(1)
				if !strings.HasSuffix(task.ID(), "_3") {
					return errFlaky
				}
				return nil
			}
			job.NewMapper = hooked{func(task *executor.Task, _, line []byte) error { return task.Emit(line, []byte("*")) }, lastTry}.New
			job.NewReducer = executor.ReduceFunc(func(task *executor.Task, key []byte, values *executor.Values) error {
				return errors.Join(reducerOf(func(all []string) string { return strings.Join(all, "") })(task, key, values), lastTry(task))
			}).New
			prepare(job)
			result := run(t, job)
			wantCounter(t, result, framework, "Map output records", 500)
			wantCounter(t, result, "Job Counters", "Failed map tasks", 3)
			if job.MapOnly {
				wantCounter(t, result, "Test", "Tries", 1)
				wantOutput(t, job, strings.Repeat("word\t*\n", 500))
			} else {
				wantCounter(t, result, "Test", "Tries", 2)
				wantOutput(t, job, "word\t"+strings.Repeat("*", 500)+"\n")
			}
		})
	}
}

func TestTriesFollowTheSettings(t *testing.T) {
	for want, properties := range map[int64][2]string{
		4: {"unrelated", ""},
		2: {"mapred.map.max.attempts", "2"},
		1: {"lifeboat.retry.policy", "BeforeStart"},
	} {
		var tries atomic.Int64
		job := newJob(t, "line\n")
		job.Properties[properties[0]] = properties[1]
		job.NewMapper = func(*executor.Task) (executor.Mapper, error) {
			tries.Add(1)
			return nil, errFlaky
		}
		wantFailure(t, job, failure.TaskFailed, "m_000000", filepath.Join(job.Input[0], "0000"), "flaky")
		if tries.Load() != want {
			t.Errorf("%v: %d tries, want %d", properties, tries.Load(), want)
		}
	}
}

func failOn(bad string) executor.MapFunc {
	return func(t *executor.Task, key, line []byte) error {
		if err := emitLine(t, key, line); err != nil || !strings.HasPrefix(string(line), bad) {
			return err
		}
		return errFlaky
	}
}

func TestAllowedShareOfTasksMayFail(t *testing.T) {
	job := newJob(t, "a\n", "b\n", "c\n", "d\nbad\n")
	job.NewMapper = failOn("bad").New
	job.Properties["mapreduce.map.failures.maxpercent"] = "24"
	wantFailure(t, job, failure.TaskFailed, "flaky")
	job.Properties["mapreduce.map.failures.maxpercent"] = "25"
	run(t, job)
	wantOutput(t, job, "a\t\nb\t\nc\t\n")
}

func TestAnIgnoredEmitErrorStillFailsTheJob(t *testing.T) {
	job := newJob(t, "line\n")
	job.Partition = func([]byte, []byte, int) int { return -1 }
	job.NewMapper = executor.MapFunc(func(t *executor.Task, key, line []byte) error {
		_ = emitLine(t, key, line)
		return nil
	}).New
	wantFailure(t, job, failure.TaskFailed, "partitioner chose reducer -1")
}

func TestPanicInAComparatorFailsTheJobWhereverItRuns(t *testing.T) {
	for _, cpus := range []string{"1", "8"} {
		job := newJob(t, "a\n", "b\n", "c\n")
		job.Properties[settings.DefaultCPUsProperty] = cpus
		job.Sort = func(_, _ []byte) int { panic("no order") }
		wantFailure(t, job, failure.TaskFailed, "no order")
	}
}

func TestSilenceTimesOutButProgressDoesNot(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		job := newJob(t, "line\n")
		job.Properties[conf.TaskTimeout] = "1000"
		job.NewMapper = executor.MapFunc(func(task *executor.Task, _, _ []byte) error {
			task.SetStatus("calling home")
			<-task.Context().Done()
			return nil
		}).New
		wantFailure(t, job, failure.TaskTimedOut, conf.TaskTimeout, "4 times", "calling home")

		job.NewMapper = executor.MapFunc(func(task *executor.Task, key, line []byte) error {
			for range 20 {
				time.Sleep(700 * time.Millisecond)
				task.Progress()
			}
			return emitLine(task, key, line)
		}).New
		run(t, job)
		wantOutput(t, job, "line\t\n")
	})
}

func TestATaskThatWillNotStopCannotHangTheJob(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		release, late := make(chan struct{}), make(chan error)
		job := newJob(t, "line\n")
		job.Properties[conf.TaskTimeout] = "1000"
		job.NewMapper = executor.MapFunc(func(task *executor.Task, key, line []byte) error {
			<-release
			late <- emitLine(task, key, line)
			return nil
		}).New
		wantFailure(t, job, failure.TaskTimedOut, "did not stop")
		close(release)
		if <-late == nil {
			t.Error("an abandoned task could still emit")
		}
	})
}

func TestCancellingStopsABusyTaskAndPublishesNothing(t *testing.T) {
	ctx, cancel := context.WithCancelCause(t.Context())
	job := newJob(t, "line\n")
	job.NewMapper = executor.MapFunc(func(task *executor.Task, _, _ []byte) (err error) {
		cancel(errFlaky)
		for err == nil {
			err = task.Emit(nil, nil)
		}
		return nil
	}).New
	if _, err := executor.Run(ctx, job); !errors.Is(err, errFlaky) {
		t.Errorf("got %v, want the cause of the cancellation", err)
	}
	if _, err := os.Stat(job.Output); err == nil {
		t.Error("the output was published")
	}
}
