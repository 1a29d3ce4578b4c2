// Package harness is the process around a job: its log, signals, progress,
// reports and exit code.
package harness

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"os"
	"runtime"
	"syscall"
	"time"

	"github.com/lifeboat-mr/lifeboat/internal/attempt"
	"github.com/lifeboat-mr/lifeboat/internal/attempt/budget"
	"github.com/lifeboat-mr/lifeboat/internal/attempt/history"
	"github.com/lifeboat-mr/lifeboat/internal/attempt/process"
	"github.com/lifeboat-mr/lifeboat/internal/attempt/standby"
	"github.com/lifeboat-mr/lifeboat/internal/hadoop/conf"
	"github.com/lifeboat-mr/lifeboat/internal/report"
	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
	"github.com/lifeboat-mr/lifeboat/internal/report/monitor"
	"github.com/lifeboat-mr/lifeboat/internal/report/render"
)

type harness struct {
	*attempt.Attempt
	console *render.Console
	redact  func(string) string
	// cpuAtStart was used before the report's clock began, so the report leaves it out.
	cpuAtStart time.Duration
	// word carries what a poll says about a successor.
	word chan string
	// stopHistory saves the log for the last time.
	stopHistory func()
}

// Run runs work as one attempt with the settings in c, unless reading them gave
// the error badOption, which is then reported as the work's would be. It returns
// the code to exit with. The caller must then exit, because Run has taken over
// the process, and work that ignores a signal is abandoned.
func Run(c *conf.Conf, badOption error, work func(context.Context, *attempt.Attempt) error) (exitCode int) {
	h := newHarness(c)
	final, dryRun, err := h.run(c, render.NewLog(h.console, h.redact), badOption, work, h.showProgress)
	if !dryRun {
		h.summarise(final)
	}
	h.stopHistory()
	return ExitCode(err)
}

func newHarness(c *conf.Conf) *harness {
	budget.OwnRuntime()
	return &harness{
		console: render.NewConsole(os.Stderr), redact: redactor(c, append(os.Environ(), os.Args[1:]...)), cpuAtStart: cpuTime(), word: make(chan string),
	}
}

func (h *harness) run(c *conf.Conf, log *slog.Logger, badOption error, work func(context.Context, *attempt.Attempt) error,
	showProgress func() (stop func()),
) (final report.Report, dryRun bool, err error) {
	h.Attempt, err = attempt.New(c, log)
	h.stopHistory = history.Keep(h.Attempt, h.redact)
	signals := catchSignals()
	defer signals.release()
	defer h.serve(h.ProgressAddress)()

	if err = cmp.Or(h.checkReportFile(), badOption, err); err == nil {
		stopProgress := showProgress()
		process.ReapDuring(func() {
			err = signals.supervise(monitor.With(context.Background(), h.Monitor), h.Log, h.explainStop, func(ctx context.Context) error {
				return standby.Run(ctx, h.Attempt, func(ctx context.Context, a *attempt.Attempt) error { return blameHDFS(ctx, a, work(ctx, a)) })
			})
		})
		stopProgress()
	}
	if dryRun = errors.Is(err, attempt.ErrDryRun); dryRun {
		err = nil
	}
	h.finish(err)
	final = h.snapshot()
	h.writeFiles(final)
	return final, dryRun, err
}

// snapshot returns the report in the form in which it may leave the process.
func (h *harness) snapshot() report.Report { return h.Monitor.Snapshot().Rewrite(h.redact) }

func (h *harness) finish(err error) {
	h.Monitor.Update(func(r *report.Report) {
		r.Outcome, r.Finished, r.Waiting = report.Succeeded, time.Now(), nil
		r.CPUSeconds, r.CPUs = (cpuTime() - h.cpuAtStart).Seconds(), runtime.GOMAXPROCS(0)
		if err == nil {
			return
		}
		r.Outcome, r.Failure = report.Failed, &report.Cause{Reason: failure.ReasonOf(err), Message: err.Error()}
		for i := range r.Jobs {
			if job := &r.Jobs[i]; job.Outcome == report.Running {
				job.Outcome, job.Finished, job.Failure = report.Failed, r.Finished, r.Failure
			}
		}
	})
}

func cpuTime() (total time.Duration) {
	for _, who := range []int{syscall.RUSAGE_SELF, syscall.RUSAGE_CHILDREN} {
		var usage syscall.Rusage
		_ = syscall.Getrusage(who, &usage) // Fails only for a bad argument.
		total += time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
	}
	return total
}

// summarise ends the log with each job's counters and then the verdict.
func (h *harness) summarise(r report.Report) {
	for _, job := range r.Jobs {
		if job.Outcome == report.Succeeded {
			h.Log.Info("Job "+job.Name+" completed successfully", "took", job.Finished.Sub(job.Started), "output", job.Output)
		}
		if len(job.Counters) > 0 {
			h.console.Print(render.Counters(job.Counters))
		}
	}
	if r.Failure != nil {
		h.Log.Error(string(r.Failure.Reason) + ": " + r.Failure.Message)
	}
}
