package jvm

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"

	"github.com/lifeboat-mr/lifeboat/internal/attempt"
	"github.com/lifeboat-mr/lifeboat/internal/attempt/scratch"
	"github.com/lifeboat-mr/lifeboat/internal/report"
	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
	"github.com/lifeboat-mr/lifeboat/internal/report/render"
	"github.com/lifeboat-mr/lifeboat/internal/settings"
	"github.com/lifeboat-mr/lifeboat/internal/storage"
)

// outOfMemoryExit is how a JVM exits under -XX:+ExitOnOutOfMemoryError.
const outOfMemoryExit = 3

func (s *session) driverStarts(_ context.Context, mainClass string) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.mainClass = mainClass
	if !s.driver.isStreaming() && !s.DryRun {
		s.Monitor.Update(func(r *report.Report) { r.WorkBegun = true })
	}
	return nil
}

// driverFails also stops the jobs that still run: nobody is left to want them.
func (s *session) driverFails(_ context.Context, c cause) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.driverError == nil {
		s.driverError = c.err()
	}
	for _, job := range s.jobs {
		job.stop(errAbandoned)
	}
	return nil
}

func (s *session) driverExits(context.Context, struct{}) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.saidGoodbye = true
	return nil
}

var errAbandoned = errors.New("the driver has failed")

// verdict says how the run went, given how the JVM exited. The exit code alone
// proves little: drivers ignore failures, and a job's own error says more.
func (s *session) verdict(ctx context.Context, exit error) error {
	if ctx.Err() != nil {
		return failure.Default(failure.Interrupted, context.Cause(ctx))
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, job := range s.jobs {
		if job.err != nil && !errors.Is(job.err, errJVMGone) && !errors.Is(job.err, errAbandoned) {
			return job.err
		}
	}
	if s.driverError != nil {
		return s.driverError
	}
	if !s.saidGoodbye {
		return s.explainDeath(exit)
	}
	for _, job := range s.jobs {
		if job.Report == nil {
			return job.explainUnsubmitted(ctx)
		}
	}
	switch {
	case exit != nil && s.driver.isStreaming() && len(s.jobs) == 0:
		return failure.New(failure.InvalidJob, "Hadoop Streaming refused its options; it says why above")
	case exit != nil:
		return failure.New(failure.DriverFailed, "the driver %s ended with %w", s.mainClass, exit)
	case s.inspectsOnly():
		return s.printDriverPlan()
	case len(s.jobs) == 0:
		return failure.New(failure.DriverFailed, "the driver %s exited without submitting a job", s.mainClass)
	}
	return nil
}

// explainDeath covers a JVM that never reached its shutdown hook.
func (s *session) explainDeath(exit error) error {
	if status, ok := errors.AsType[*exec.ExitError](exit); ok && status.ExitCode() == outOfMemoryExit {
		return failure.New(failure.OutOfMemory,
			"the Java heap of %s ran out: raise --memory from %s, or lower the parallelism",
			render.Bytes(s.heap), render.Bytes(s.budget.MemoryBytes))
	}
	switch {
	case failure.ReasonOf(exit) != failure.Unknown:
		return exit
	case exit == nil:
		return failure.New(failure.DriverFailed, "the JVM was halted before the driver had ended")
	case s.mainClass == "":
		return failure.New(failure.DriverFailed, "the JVM did not start (%w); it says why above", exit)
	}
	return failure.New(failure.DriverFailed, "the JVM died: %w", exit)
}

// explainUnsubmitted covers a job whose submission threw an exception that the
// driver caught.
func (j *Job) explainUnsubmitted(ctx context.Context) error {
	for _, input := range j.inputs {
		if matches, err := storage.Glob(ctx, j.session.fs, input); len(matches) == 0 && (err == nil || errors.Is(err, fs.ErrNotExist)) {
			return failure.New(failure.InputMissing, "the input %s does not exist", input)
		}
	}
	return failure.New(failure.DriverFailed, "Hadoop's client would not submit the job %q, and the driver caught its exception", j.Name)
}

// inspectsOnly reports whether this is a dry run of a user's driver, which must
// not be started: many delete their output before they submit anything.
func (s *session) inspectsOnly() bool {
	return s.DryRun && !s.driver.isStreaming()
}

func (s *session) printDriverPlan() error {
	_, err := fmt.Fprintf(os.Stdout, `Driver:   %s in %s
Runs on:  %s
Input:    the driver decides, and a dry run does not start it
Maps:     %d at once
Reduces:  %d at once
Memory:   %s, of which %s is Java heap
Scratch:  %s (writable)
`, s.mainClass, s.driver.Jar, s.where(), s.budget.MapParallelism, s.budget.ReduceParallelism,
		render.Bytes(s.budget.MemoryBytes), render.Bytes(s.heap), scratch.Root(s.Settings))
	if err != nil {
		return err
	}
	return attempt.ErrDryRun
}

func (s *session) where() string {
	if s.Placement != settings.Local {
		return "placement " + s.Placement + ", YARN first"
	}
	return "the Java runner"
}
