package executor_test

import (
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/lifeboat-mr/lifeboat/executor"
	"github.com/lifeboat-mr/lifeboat/internal/hadoop/conf"
	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
	"github.com/lifeboat-mr/lifeboat/internal/settings"
)

func TestRefusalsNameTheirCause(t *testing.T) {
	set := func(name, value string) func(*executor.Job) {
		return func(job *executor.Job) { job.Properties[name] = value }
	}
	mapping := func(f executor.MapFunc) func(*executor.Job) {
		return func(job *executor.Job) { job.NewMapper = f.New }
	}
	for text, c := range map[string]struct {
		reason  failure.Reason
		prepare func(*executor.Job)
	}{
		conf.MapParallelism:            {failure.InvalidJob, func(job *executor.Job) { job.MapParallelism = -1 }},
		conf.ReduceParallelism:         {failure.InvalidJob, set(conf.ReduceParallelism, "0")},
		settings.MapperThreadsProperty: {failure.InvalidJob, set(settings.MapperThreadsProperty, "0")},
		"MapOnly":                      {failure.InvalidJob, func(job *executor.Job) { job.MapOnly, job.Reducers = true, 2 }},
		"nowhere":                      {failure.InputMissing, func(job *executor.Job) { job.Input[0] += "/nowhere" }},
		"limit of 100000":              {failure.LimitExceeded, set(conf.Reducers, "100001")},
		"record size limit": {failure.LimitExceeded, mapping(func(t *executor.Task, _, _ []byte) error {
			return t.Emit(nil, make([]byte, 17<<20))
		})},
		"10000 counters": {failure.LimitExceeded, mapping(func(t *executor.Task, _, _ []byte) error {
			for i := range 20_000 {
				t.Counter("Runaway", fmt.Sprint(i)).Add(1)
			}
			return nil
		})},
	} {
		t.Run(text, func(t *testing.T) {
			job := newJob(t, "line\n")
			c.prepare(job)
			wantFailure(t, job, c.reason, text)
		})
	}
}

func TestCommandLineBeatsFieldsButNotProperties(t *testing.T) {
	for want, forced := range map[int]bool{3: false, 4: true} {
		ctx, _ := newAttempt(slog.Default(), conf.Reducers, "3")
		job := newJob(t, "line\n")
		job.Reducers = 2
		if forced {
			job.Properties[conf.Reducers] = "4"
		}
		_, err := executor.Run(ctx, job)
		must(t, err)
		if got := len(parts(t, job)); got != want {
			t.Errorf("%d parts, want %d", got, want)
		}
	}
}

func TestASecondJobDoesNotMistakeTheFirstOnesOutputForItsOwn(t *testing.T) {
	ctx, _ := newAttempt(slog.Default())
	job := newJob(t, "line\n")
	_, err := executor.Run(ctx, job)
	must(t, err)
	if _, err = executor.Run(ctx, job); failure.ReasonOf(err) != failure.OutputExists {
		t.Errorf("got %v, want a refusal", err)
	}
	wantOutput(t, job, "line\t\n")
}

func TestDryRunRunsNothingAndLeavesNothing(t *testing.T) {
	job := newJob(t, "line\n")
	job.Properties["lifeboat.dry.run"] = "true"
	job.NewMapper = func(*executor.Task) (executor.Mapper, error) { return nil, errFlaky }
	if _, err := executor.Run(t.Context(), job); !errors.Is(err, executor.ErrDryRun) {
		t.Fatalf("got %v", err)
	}
	left, _ := filepath.Glob(filepath.Join(filepath.Dir(job.Output), "*"))
	if inScratch, _ := os.ReadDir(job.Properties[settings.ScratchProperty]); len(left) != 2 || len(inScratch) > 0 {
		t.Errorf("left %v and %v", left, inScratch)
	}
}

func TestSideFilesOfTheSuccessfulTryJoinTheOutput(t *testing.T) {
	job := newJob(t, "line\n")
	job.NewMapper = executor.MapFunc(func(task *executor.Task, _, _ []byte) error {
		_, err := task.Dir()
		side, _ := task.Property("mapred.work.output.dir")
		try := task.ID()[len(task.ID())-1:]
		err = errors.Join(err, os.WriteFile(filepath.Join(strings.TrimPrefix(side, "file:"), "side-"+try), []byte("kept"), 0o666))
		if try == "0" {
			return errFlaky
		}
		return err
	}).New
	run(t, job)
	wantSaved(t, filepath.Join(job.Output, "side-*"), "kept")
}

func TestEmptyInputStillGivesEveryPart(t *testing.T) {
	job := newJob(t)
	job.Reducers = 2
	run(t, job)
	wantOutput(t, job, "|")
}
