package executor_test

import (
	"bytes"
	"errors"
	"fmt"
	"log/slog"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"

	"github.com/lifeboat-mr/lifeboat/executor"
	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
	"github.com/lifeboat-mr/lifeboat/internal/settings"
)

// atOnce runs job with its code held at a gate, and returns how many callers
// stand there once nothing in the process can move. So the number is exact:
// no further caller could ever arrive.
func atOnce(t *testing.T, job *executor.Job, install func(gate func())) (held int64) {
	synctest.Test(t, func(t *testing.T) {
		var arrived atomic.Int64
		open := make(chan struct{})
		install(func() {
			arrived.Add(1)
			<-open
		})
		var running sync.WaitGroup
		running.Go(func() {
			if _, err := executor.Run(t.Context(), job); err != nil {
				t.Error(err)
			}
		})
		synctest.Wait()
		held = arrived.Load()
		close(open)
		running.Wait()
	})
	return held
}

func gatedMapper(job *executor.Job) func(func()) {
	return func(gate func()) {
		job.NewMapper = executor.MapFunc(func(*executor.Task, []byte, []byte) error {
			gate()
			return nil
		}).New
	}
}

func TestManyWorkersFoldIntoFewTotals(t *testing.T) {
	const tasks, keys = 24, 3000
	job := newJob(t, slices.Repeat([]string{"line\n"}, tasks)...)
	var begun sync.WaitGroup
	begun.Add(tasks)
	job.MapParallelism = tasks
	job.NewMapper = executor.MapFunc(func(task *executor.Task, _, _ []byte) (err error) {
		begun.Done()
		begun.Wait()
		for key := 0; key < keys && err == nil; key++ {
			err = task.Emit(fmt.Appendf(nil, "%0*d", 4+key%20, key), []byte{1})
		}
		return err
	}).New
	job.Fold = func(_, total, value []byte) []byte { return append(total[:0], total[0]+value[0]) }
	job.NewReducer = reducerOf(func(totals []string) string {
		sum := 0
		for _, total := range totals {
			sum += int(total[0])
		}
		return fmt.Sprint(sum)
	}).New

	sorted := run(t, job).Counters[framework]["Combine output records"]
	if whole := strings.Count(strings.Join(parts(t, job), ""), fmt.Sprintf("\t%d\n", tasks)); whole != keys || sorted > 3*keys {
		t.Errorf("%d of %d keys have their whole count, and %d totals were sorted", whole, keys, sorted)
	}
}

func TestPoolsRunExactlyTheirParallelism(t *testing.T) {
	const tasks = 5
	for setting, want := range map[int]int64{1: 1, 3: 3, 9: tasks} {
		job := newJob(t, slices.Repeat([]string{"line\n"}, tasks)...)
		job.MapParallelism, job.ReduceParallelism = setting, 2
		if got := atOnce(t, job, gatedMapper(job)); got != want {
			t.Errorf("map parallelism %d: %d maps at once, want %d", setting, got, want)
		}

		job = newJob(t, "line\n")
		job.Reducers, job.MapParallelism, job.ReduceParallelism = tasks, 2, setting
		got := atOnce(t, job, func(gate func()) {
			job.NewReducer = func(*executor.Task) (executor.Reducer, error) {
				gate()
				return reducerOf(func([]string) string { return "" }), nil
			}
		})
		if got != want {
			t.Errorf("reduce parallelism %d: %d reduces at once, want %d", setting, got, want)
		}
	}
}

func TestExactlyTheConfiguredThreadsShareAMapper(t *testing.T) {
	const runner = "org.apache.hadoop.mapred.lib.MultithreadedMapRunner"
	for want, properties := range map[int64]map[string]string{
		1:  {},
		3:  {settings.MapperThreadsProperty: "3"},
		4:  {"mapred.map.runner.class": runner, "mapred.map.multithreadedrunner.threads": "4"},
		10: {"mapred.map.runner.class": runner},
	} {
		job := newJob(t, strings.Repeat("line\n", 100))
		for name, value := range properties {
			job.Properties[name] = value
		}
		if got := atOnce(t, job, gatedMapper(job)); got != want {
			t.Errorf("%v: %d threads at once, want %d", properties, got, want)
		}
	}
}

func TestThreadsSeeEveryRecordWithItsOwnOffset(t *testing.T) {
	var text, want strings.Builder
	for i := range 2000 {
		fmt.Fprintf(&want, "%05d\t%d\n", i, text.Len())
		fmt.Fprintf(&text, "%05d\n", i)
	}
	job := newJob(t, text.String())
	job.MapperThreads = 8
	job.NewMapper = executor.MapFunc(func(t *executor.Task, _, line []byte) error {
		return t.Emit(line, fmt.Append(nil, t.Offset()))
	}).New
	wantCounter(t, run(t, job), framework, "Map output records", 2000)
	wantOutput(t, job, want.String())
}

func TestFirstFailureStopsTheThreadsAndThenClosesTheMapperOnce(t *testing.T) {
	for name, fail := range map[string]func() error{
		"broken record": func() error { return errors.New("broken record") },
		"panic: wild":   func() error { panic("wild") },
	} {
		const threads = 4
		var calls, busy, closes atomic.Int64
		var allBusy sync.WaitGroup
		allBusy.Add(threads)
		job := newJob(t, strings.Repeat("line\n", 1000))
		job.MapperThreads, job.Properties["mapreduce.map.maxattempts"] = threads, "1"
		job.NewMapper = hooked{
			MapFunc: func(task *executor.Task, _, _ []byte) error {
				calls.Add(1)
				busy.Add(1)
				defer busy.Add(-1)
				allBusy.Done()
				allBusy.Wait()
				if task.Offset() == 0 {
					return fail()
				}
				<-task.Context().Done()
				return errors.New("a later error")
			},
			onClose: func(*executor.Task) error {
				closes.Add(1)
				if busy.Load() != 0 {
					t.Error("closed while a thread was mapping")
				}
				return nil
			},
		}.New
		wantFailure(t, job, failure.TaskFailed, name)
		if calls.Load() != threads || closes.Load() != 1 {
			t.Errorf("%s: %d calls and %d closes, want %d and 1", name, calls.Load(), closes.Load(), threads)
		}
	}
}

func TestLogNamesTheWorkerOfEachTask(t *testing.T) {
	var log bytes.Buffer
	ctx, _ := newAttempt(slog.New(slog.NewTextHandler(&log, nil)))
	job := newJob(t, "a\n", "b\n")
	job.MapParallelism = 1
	_, err := executor.Run(ctx, job)
	must(t, err)
	for _, want := range []string{"task=m_000000 worker=0", "task=m_000001 worker=0", "task=r_000000 worker=0"} {
		if !strings.Contains(log.String(), want) {
			t.Errorf("the log lacks %q:\n%s", want, &log)
		}
	}
}
