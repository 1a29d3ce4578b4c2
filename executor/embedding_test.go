package executor_test

import (
	"errors"
	"runtime"
	"runtime/debug"
	"testing"

	"github.com/lifeboat-mr/lifeboat/executor"
)

func TestRunLeavesTheRuntimeToItsCaller(t *testing.T) {
	runtimeSettings := func() [2]int64 { return [2]int64{int64(runtime.GOMAXPROCS(0)), debug.SetMemoryLimit(-1)} }
	before, job := runtimeSettings(), newJob(t, "a\n")
	// Spare CPUs give the reducer a thread that writes behind it.
	job.Properties["lifeboat.default.cpus"] = "4"
	job.NewReducer = executor.ReduceFunc(func(task *executor.Task, key []byte, _ *executor.Values) error {
		if during := runtimeSettings(); during != before {
			t.Errorf("GOMAXPROCS and the memory limit went from %v to %v", before, during)
		}
		return task.Emit(key, nil)
	}).New
	run(t, job)
	wantOutput(t, job, "a\n")
}

func TestATaskCanEndTheJobWithoutARetry(t *testing.T) {
	tries, job := 0, newJob(t, "a\n")
	job.NewMapper = func(*executor.Task) (executor.Mapper, error) {
		tries++
		return nil, executor.Errorf(executor.ErrUnsupported, "no %s today", "maps")
	}
	if _, err := executor.Run(t.Context(), job); !errors.Is(err, executor.ErrUnsupported) || errors.Is(err, executor.ErrInvalidJob) || tries != 1 {
		t.Errorf("got %v after %d tries", err, tries)
	}
}
