package jvm

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"
	"sync/atomic"

	"github.com/lifeboat-mr/lifeboat/internal/attempt"
	"github.com/lifeboat-mr/lifeboat/internal/attempt/preflight"
	"github.com/lifeboat-mr/lifeboat/internal/attempt/scratch"
	"github.com/lifeboat-mr/lifeboat/internal/report"
	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
	"github.com/lifeboat-mr/lifeboat/internal/report/monitor"
	"github.com/lifeboat-mr/lifeboat/internal/report/render"
	"github.com/lifeboat-mr/lifeboat/internal/storage"
	"github.com/lifeboat-mr/lifeboat/internal/storage/commit"
)

// A Job is one job that the driver has submitted: the unit of commit and of fallback.
type Job struct {
	// ID is how the runner's Submission class knows the job.
	ID   int
	Name string
	// Output is empty for a job that has no output folder.
	Output     string
	InputBytes int64
	// Fenced is true if the job's YARN application writes only to a staging folder.
	Fenced bool
	// OneAtATime is true if the job writes to folders of a file system. Unless it is
	// Fenced, two tries of such a job that ran at once would undo each other's work.
	OneAtATime bool
	Report     *monitor.Job

	session *session
	start   jobStart
	inputs  []storage.Path
	output  storage.Path
	onHDFS  []storage.Path
	opening jobDescription
	// outputs is empty if the job is not staged, and otherwise starts with the main output.
	outputs      []stagedOutput
	redirectable bool
	// custody is set if the staging on YARN may pass between attempts.
	custody *Custody
	// isWhole is true when the output needs no work.
	isWhole bool
	// wasSkipped is true once the job has succeeded with no work, and so with no counters.
	wasSkipped atomic.Bool
	// stopped ends with the cause given to stop.
	stopped context.Context
	stop    context.CancelCauseFunc
	// err is how the job failed, and isFollowed whether the driver has opened another
	// job since then. The session's mutex guards both.
	err        error
	isFollowed bool
}

// Call calls a handler in the JVM. When ctx ends, the handler is interrupted.
func (j *Job) Call(ctx context.Context, method string, request, reply any) error {
	return j.session.channel.call(ctx, method, request, reply, 0)
}

// OnHDFS returns the job's outputs on an HDFS that this process can reach by itself.
func (j *Job) OnHDFS() []storage.Path { return j.onHDFS }

// openJob registers a job and reports whether its output may be staged.
func (s *session) openJob(ctx context.Context, opening jobDescription) (bool, error) {
	j := &Job{ID: opening.ID, Name: opening.Name, session: s, opening: opening}
	j.stopped, j.stop = context.WithCancelCause(context.Background())
	s.mu.Lock()
	for _, earlier := range s.jobs {
		if earlier.err != nil && !earlier.isFollowed {
			earlier.isFollowed = true
			s.Note("the driver went on after its job %q had failed: %v", earlier.Name, earlier.err)
		}
	}
	s.jobs = append(s.jobs, j)
	s.mu.Unlock()
	err := j.locate(ctx)
	return len(j.outputs) > 0, j.fail(err)
}

// fail keeps err for the verdict, whatever the driver makes of it.
func (j *Job) fail(err error) error {
	j.session.mu.Lock()
	defer j.session.mu.Unlock()
	j.err = err
	return err
}

func (s *session) killJob(_ context.Context, id int) error {
	j, err := s.job(id)
	if err == nil {
		j.stop(failure.New(failure.DriverFailed, "%w %q", errKilledByDriver, j.Name))
	}
	return err
}

func (s *session) runJob(ctx context.Context, start jobStart) error {
	j, err := s.job(start.ID)
	if err != nil {
		return err
	}
	j.start, j.InputBytes = start, start.InputBytes
	if s.DryRun {
		return j.fail(j.printPlan())
	}
	j.Report = s.Monitor.StartJob(j.Name, report.JavaRunner)
	j.Report.OnKill(j.stop)
	j.announce()
	j.Report.Update(func(r *report.Job) {
		r.Output, r.InputBytes, r.Maps.Tasks, r.Reduces.Tasks = j.Output, j.InputBytes, start.Maps, start.Reduces
	})

	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	defer context.AfterFunc(j.stopped, func() { cancel(context.Cause(j.stopped)) })()
	if j.isWhole {
		err = commit.ErrAlreadyWhole
	} else if err = s.checkCountersWereKnown(j); err == nil {
		err = s.road(ctx, j)
	}
	if errors.Is(err, context.Canceled) && ctx.Err() != nil {
		err = context.Cause(ctx) // An interrupted call says only that it was cancelled.
	}
	if errors.Is(err, commit.ErrAlreadyWhole) {
		s.Log.Info("the output is already whole, so no task runs", "output", j.Output)
		j.wasSkipped.Store(true)
		if !s.driver.isStreaming() {
			s.Note("the job %q was skipped, so its driver reads every counter as 0", j.Name)
		}
		j.Report.Reuse()
		return nil
	}
	j.Report.Finish(err)
	return j.fail(err)
}

func (s *session) driverReadsCounters(_ context.Context, id int) error {
	j, err := s.job(id)
	if err == nil && j.wasSkipped.Load() {
		s.miscounted.Store(j)
	}
	return err
}

// checkCountersWereKnown refuses a job that the driver may have set up from the zeros of a skipped one.
func (s *session) checkCountersWereKnown(j *Job) error {
	skipped := s.miscounted.Load()
	if skipped == nil {
		return nil
	}
	return failure.New(failure.Unsupported, "the driver read the counters of a job that SkipIfComplete had skipped, so its job %q could go wrong: "+
		"remove %s, or use the output policy Replace", j.Name, skipped.Output)
}

// announce logs the job's start. A driver may pick its paths itself, so the command does not tell them.
func (j *Job) announce() {
	const shown = 3
	details := []any{"name", j.Name}
	if inputs := j.inputNames(); len(inputs) > shown {
		details = append(details, "input", fmt.Sprintf("%s and %d more", strings.Join(inputs[:shown], ", "), len(inputs)-shown))
	} else if len(inputs) > 0 {
		details = append(details, "input", strings.Join(inputs, ", "))
	}
	if j.Output != "" {
		details = append(details, "output", j.Output)
	}
	j.session.Log.Info("job started", append(details, "size", render.Bytes(j.InputBytes), "maps", j.start.Maps, "reduces", j.start.Reduces)...)
}

func (j *Job) inputNames() (names []string) {
	for _, input := range j.inputs {
		names = append(names, input.String())
	}
	return names
}

func (j *Job) printPlan() error {
	plan, err := j.preflight()
	if err != nil {
		return err
	}
	if err := plan.Print(os.Stdout); err != nil {
		return err
	}
	return attempt.ErrDryRun
}

// preflight decides how the job would run locally, and checks that there is room.
func (j *Job) preflight() (preflight.Plan, error) {
	s := j.session
	mapWorkers, reduceWorkers, err := j.workers()
	if err != nil {
		return preflight.Plan{}, err
	}
	plan := preflight.Plan{
		Job: j.Name, Where: s.where(), Inputs: strings.Join(j.inputNames(), ", "), InputBytes: j.InputBytes,
		Maps: j.start.Maps, Reduces: j.start.Reduces, MapWorkers: mapWorkers, ReduceWorkers: reduceWorkers,
		MemoryBytes: s.budget.MemoryBytes, Output: j.output, Scratch: scratch.Root(s.Settings),
	}
	if j.start.Reduces > 0 {
		plan.ScratchBytes = j.InputBytes
	}
	warnings, err := plan.CheckSpace()
	for _, warning := range warnings {
		s.Note("%s", warning)
	}
	if err != nil {
		return plan, fmt.Errorf("job %q: %w", j.Name, err)
	}
	return plan, nil
}
