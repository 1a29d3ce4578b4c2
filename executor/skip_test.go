package executor_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/lifeboat-mr/lifeboat/executor"
	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
)

// readAhead reads everything before it maps anything, as a pipe to a child does.
type readAhead struct{ executor.MapFunc }

func (r readAhead) Run(t *executor.Task, records *executor.Records) error {
	var lines []string
	for records.Next() {
		lines = append(lines, string(records.Value()))
	}
	for _, line := range lines {
		if err := r.Map(t, nil, []byte(line)); err != nil {
			return err
		}
	}
	return nil
}

func wantSaved(t *testing.T, pattern, want string) {
	t.Helper()
	names, _ := filepath.Glob(pattern)
	if len(names) != 1 {
		t.Fatalf("%s matches %v", pattern, names)
	}
	if saved, err := os.ReadFile(names[0]); string(saved) != want {
		t.Errorf("saved %q (%v), want %q", saved, err, want)
	}
}

func TestBadRecordsAreSkippedCountedAndSaved(t *testing.T) {
	for name, mapper := range map[string]executor.Mapper{"in step": failOn("bad"), "reading ahead": readAhead{failOn("bad")}} {
		t.Run(name, func(t *testing.T) {
			job := newJob(t, "bad0\na\nb\nbad1\nbad2\nc\nd\ne\nbad3\n")
			job.NewMapper = func(*executor.Task) (executor.Mapper, error) { return mapper, nil }
			wantFailure(t, job, failure.TaskFailed, "flaky")

			job.Properties["mapreduce.map.skip.maxrecords"] = "1"
			result := run(t, job)
			wantOutput(t, job, "a\t\nb\t\nc\t\nd\t\ne\t\n")
			wantCounter(t, result, framework, "Map skipped records", 4)
			wantCounter(t, result, "SkippingTaskCounters", "MapProcessedRecords", 5)
			wantSaved(t, filepath.Join(job.Output, "_logs/skip/*"), fmt.Sprintf(
				"%[1]s:0\tbad0\n%[1]s:9\tbad1\n%[1]s:14\tbad2\n%[1]s:25\tbad3\n", "file:"+filepath.Join(job.Input[0], "0000")))
		})
	}
}

func TestBadGroupsAreSkippedToo(t *testing.T) {
	job := newJob(t, "a\nbad\nc\nbad\n")
	saved := filepath.Join(t.TempDir(), "skipped")
	job.Properties["mapreduce.reduce.skip.maxgroups"], job.Properties["mapreduce.job.skip.outdir"] = "1", saved
	job.NewReducer = executor.ReduceFunc(func(t *executor.Task, key []byte, _ *executor.Values) error {
		return failOn("bad")(t, nil, key)
	}).New
	result := run(t, job)
	wantOutput(t, job, "a\nc\n")
	wantCounter(t, result, framework, "Reduce skipped groups", 1)
	wantCounter(t, result, framework, "Reduce skipped records", 2)
	wantCounter(t, result, framework, "Reduce input records", 2)
	wantSaved(t, filepath.Join(saved, "*"), "bad\t\nbad\t\n")
}

func TestBrokenCodeIsNotMistakenForBadRecords(t *testing.T) {
	job := newJob(t, "a\nb\n")
	job.Properties["mapreduce.map.skip.maxrecords"] = "1"
	job.NewMapper = hooked{emitLine, func(*executor.Task) error { return errFlaky }}.New
	wantFailure(t, job, failure.TaskFailed, "flaky")

	job = newJob(t, strings.Repeat("bad\n", 1001))
	job.Properties["mapreduce.map.skip.maxrecords"] = "1"
	job.NewMapper = failOn("bad").New
	wantFailure(t, job, failure.LimitExceeded, "1000 bad records", "flaky")
}
