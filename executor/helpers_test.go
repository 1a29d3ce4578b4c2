package executor_test

import (
	"context"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/lifeboat-mr/lifeboat/executor"
	"github.com/lifeboat-mr/lifeboat/internal/attempt"
	"github.com/lifeboat-mr/lifeboat/internal/hadoop/conf"
	"github.com/lifeboat-mr/lifeboat/internal/proptest"
	"github.com/lifeboat-mr/lifeboat/internal/report"
	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
	"github.com/lifeboat-mr/lifeboat/internal/settings"
)

func TestMain(m *testing.M) {
	if os.Getenv(asDriver) != "" {
		executor.MainFunc(chainTwoJobs)
	}
	slog.SetDefault(slog.New(slog.DiscardHandler))
	proptest.Main(m)
}

type fatalist interface {
	Helper()
	Fatal(...any)
}

func must(t fatalist, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// newJob returns a job over one input file for each text.
func newJob(t *testing.T, texts ...string) *executor.Job {
	return newJobIn(t, t.TempDir(), texts...)
}

func newJobIn(t fatalist, dir string, texts ...string) *executor.Job {
	must(t, os.Mkdir(filepath.Join(dir, "in"), 0o777))
	for i, text := range texts {
		must(t, os.WriteFile(filepath.Join(dir, "in", fmt.Sprintf("%04d", i)), []byte(text), 0o666))
	}
	return &executor.Job{
		Input: []string{filepath.Join(dir, "in")}, Output: filepath.Join(dir, "out"),
		Properties: map[string]string{settings.ScratchProperty: filepath.Join(dir, "scratch"), settings.MemoryProperty: "268435456"},
	}
}

func run(t fatalist, job *executor.Job) *executor.Result {
	t.Helper()
	result, err := executor.Run(context.Background(), job)
	must(t, err)
	return result
}

// newAttempt returns a context as Main would make it, with the given -D pairs.
func newAttempt(log *slog.Logger, pairs ...string) (context.Context, *attempt.Attempt) {
	c := conf.New()
	for i := 0; i < len(pairs); i += 2 {
		c.Set(pairs[i], pairs[i+1])
	}
	a, _ := attempt.New(c, log) // Run reads the settings again, and returns the error.
	return attempt.With(context.Background(), a), a
}

// parts returns the part files' contents in order.
func parts(t fatalist, job *executor.Job) (texts []string) {
	t.Helper()
	names, err := filepath.Glob(filepath.Join(job.Output, "part-*"))
	must(t, err)
	for _, name := range names {
		text, err := os.ReadFile(name)
		must(t, err)
		texts = append(texts, string(text))
	}
	return texts
}

func wantOutput(t *testing.T, job *executor.Job, want string) {
	t.Helper()
	if got := strings.Join(parts(t, job), "|"); got != want {
		t.Errorf("output %q, want %q", got, want)
	}
}

func wantCounter(t *testing.T, result *executor.Result, group, name string, want int64) {
	t.Helper()
	if got := result.Counters[group][name]; got != want {
		t.Errorf("counter %s is %d, want %d", name, got, want)
	}
}

const framework = report.FrameworkGroup

// wantFailure runs job, and expects a failure that names its cause and leaves
// neither output nor staging.
func wantFailure(t *testing.T, job *executor.Job, reason failure.Reason, texts ...string) {
	t.Helper()
	_, err := executor.Run(context.Background(), job)
	if err == nil || failure.ReasonOf(err) != reason {
		t.Fatalf("got %v (%s), want %s", err, failure.ReasonOf(err), reason)
	}
	for _, text := range texts {
		if !strings.Contains(err.Error(), text) {
			t.Errorf("%q does not mention %q", err, text)
		}
	}
	staged, _ := filepath.Glob(filepath.Join(filepath.Dir(job.Output), ".lifeboat-*"))
	if _, err := os.Stat(job.Output); err == nil || len(staged) > 0 {
		t.Errorf("the failed job left output or staging: %v", staged)
	}
}

// hooked is a mapper with a Close.
type hooked struct {
	executor.MapFunc
	onClose func(*executor.Task) error
}

func (m hooked) Close(t *executor.Task) error { return m.onClose(t) }

func (m hooked) New(*executor.Task) (executor.Mapper, error) { return m, nil }

func emitLine(t *executor.Task, _, line []byte) error { return t.Emit(line, nil) }
