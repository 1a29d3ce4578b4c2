package jvm

import (
	"cmp"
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

var (
	errAbandoned      = errors.New("the driver has failed")
	errKilledByDriver = errors.New("the driver killed its job")
)

// verdict says how the attempt went, given how the JVM exited. A driver's exit 0
// stands unless its last job failed, which many drivers ignore.
func (s *session) verdict(ctx context.Context, exit error) error {
	if ctx.Err() != nil {
		return failure.Default(failure.Interrupted, context.Cause(ctx))
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.recordExitCode(exit)
	var excused []*Job
	for _, job := range s.jobs {
		switch {
		case job.err == nil, errors.Is(job.err, errJVMGone), errors.Is(job.err, errAbandoned):
		case job.isExcused():
			excused = append(excused, job)
		default:
			return firstCause(job.err, excused)
		}
	}
	if s.driverError != nil {
		return firstCause(s.driverError, excused)
	}
	if !s.saidGoodbye {
		return s.explainDeath(exit)
	}
	if last := len(s.jobs) - 1; last >= 0 && s.jobs[last].Report == nil {
		return firstCause(s.jobs[last].explainUnsubmitted(ctx), excused)
	}
	switch {
	case exit != nil && len(excused) > 0:
		// The job's own error says more than the exit code does.
		return excused[0].err
	case exit != nil && s.driver.isStreaming() && len(s.jobs) == 0:
		return failure.New(failure.InvalidJob, "Hadoop Streaming refused its options; it says why above")
	case exit != nil:
		return failure.New(failure.DriverFailed, "the driver %s ended with %w", s.mainClass, exit)
	case s.inspectsOnly():
		return s.printDriverPlan()
	}
	s.noteUnfinishedJobs()
	return nil
}

// firstCause blames a missing input on an earlier job that failed, which was most
// likely to write it. That job's reason then decides whether the attempt is retried.
func firstCause(err error, failedEarlier []*Job) error {
	if failure.ReasonOf(err) == failure.InputMissing && len(failedEarlier) > 0 {
		return fmt.Errorf("%w; later, %s", failedEarlier[0].err, err.Error())
	}
	return err
}

// isExcused reports whether the driver has dealt with the job's failure: it killed
// the job itself, or went on to another. No driver can excuse being taken over.
func (j *Job) isExcused() bool {
	return errors.Is(j.err, errKilledByDriver) || j.isFollowed && failure.ReasonOf(j.err) != failure.Fenced
}

// noteUnfinishedJobs says what an exit 0 that stands does not cover.
func (s *session) noteUnfinishedJobs() {
	if len(s.jobs) == 0 {
		s.Note("the driver %s exited with 0 without submitting a job", s.mainClass)
	}
	for _, job := range s.jobs {
		switch {
		case errors.Is(job.err, errKilledByDriver):
			s.Note("%v, and exited with 0", job.err)
		case job.err == nil && job.Report == nil:
			s.Note("the driver went on after Hadoop's client would not submit its job %q", job.Name)
		}
	}
}

// recordExitCode keeps the exit code of a driver that ended by itself, which a script may test.
func (s *session) recordExitCode(exit error) {
	code := 0
	if status, ok := errors.AsType[*exec.ExitError](exit); ok {
		code = status.ExitCode()
	}
	if s.saidGoodbye && (exit == nil || code > 0) {
		s.Update(func(r *report.Report) { r.DriverExitCode = &code })
	}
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
`, report.OneLine(s.mainClass), report.OneLine(cmp.Or(s.driver.Jar, "Hadoop's class path")), s.where(), s.budget.MapParallelism, s.budget.ReduceParallelism,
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
