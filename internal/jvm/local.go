package jvm

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"os"
	"strconv"
	"sync"
	"sync/atomic"
	"time"

	"github.com/lifeboat-mr/lifeboat/internal/attempt"
	"github.com/lifeboat-mr/lifeboat/internal/attempt/budget"
	"github.com/lifeboat-mr/lifeboat/internal/hadoop/conf"
	"github.com/lifeboat-mr/lifeboat/internal/report"
	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
	"github.com/lifeboat-mr/lifeboat/internal/settings"
)

// tasksGrace is how long interrupted tasks get to stop before their folders go.
const tasksGrace = 5 * time.Second

// RunLocally is the Road that runs a job on this machine and publishes its output.
func RunLocally(ctx context.Context, j *Job) error {
	s := j.session
	select {
	case s.localTurn <- struct{}{}:
		defer func() { <-s.localTurn }()
	case <-ctx.Done():
		return context.Cause(ctx)
	}
	s.tidying.Wait()
	j.startAfresh()
	plan, err := j.planLocally()
	if err != nil {
		return err
	}
	if plan.Scratch, err = os.MkdirTemp(s.scratch, "job"); err != nil {
		return failure.OfDisk(err)
	}
	err = j.Stage(ctx, func(string) error {
		err := j.runInDriverAndWorkers(ctx, plan)
		// A later attempt takes the scratch folder, and tasks that failed of that must not pass for the job's own failures.
		return cmp.Or(s.space.Check(), err)
	})
	// Gigabytes of map output take a while to remove, and the driver need not wait for that.
	s.tidying.Go(func() { _ = os.RemoveAll(plan.Scratch) })
	s.workers.startSpare(spareDelay)
	if unlinked := s.folder.show(""); err == nil {
		err = failure.OfDisk(unlinked)
	}
	return err
}

// A localRun joins the call that starts a job in the driver's JVM to that JVM's call
// for the job's tasks.
type localRun struct {
	job   *Job
	tasks func(scheduleRequest) error
	// scheduled is set once the scheduler keeps the job's progress.
	scheduled atomic.Bool
}

// runInDriverAndWorkers has the driver's JVM set the job up, runs the tasks when it
// asks, and waits while it commits or aborts.
func (j *Job) runInDriverAndWorkers(ctx context.Context, plan localPlan) error {
	s := j.session
	tasksCtx, stopTasks := context.WithCancelCause(ctx)
	var running sync.Mutex
	var tasksErr error
	s.local.Store(&localRun{job: j, tasks: func(request scheduleRequest) error {
		running.Lock()
		defer running.Unlock()
		if tasksErr = context.Cause(tasksCtx); tasksErr == nil {
			tasksErr = j.runTasks(tasksCtx, plan, request)
		}
		return tasksErr
	}})
	defer s.local.Store(nil)
	err := s.channel.call(ctx, "local.run", plan, nil, tasksGrace)
	stopTasks(err)
	running.Lock()
	defer running.Unlock()
	if errors.Is(err, errJVMGone) {
		return err
	}
	// The error that came back from the JVM is only a copy of the tasks' own.
	return cmp.Or(tasksErr, err)
}

func (s *session) scheduleTasks(_ context.Context, request scheduleRequest) error {
	local := s.local.Load()
	if local == nil || local.job.ID != request.ID {
		return errors.New("the job has been stopped")
	}
	local.scheduled.Store(true)
	return local.tasks(request)
}

// startAfresh drops from the report whatever progress the job had made on YARN.
func (j *Job) startAfresh() {
	j.Report.Update(func(r *report.Job) {
		r.Engine, r.Counters = report.JavaRunner, report.Counters{}
		r.Maps, r.Reduces = report.Phase{Tasks: j.start.Maps}, report.Phase{Tasks: j.start.Reduces}
	})
}

// HandOver returns the attempt in which another engine is to run the job: it has
// the memory that the idle JVM leaves, and continues the job's entry in the report.
func (j *Job) HandOver() (*attempt.Attempt, error) {
	j.startAfresh()
	j.Report.HandOver()
	c, memory := j.session.Clone(), j.session.budget.MemoryBytes
	c.Pin(settings.MemoryProperty, strconv.FormatInt(max(memory-idleJVM, memory/4), 10))
	return j.session.ForJob(c)
}

// workers applies the precedence: a flag, then the driver, then the default.
func (j *Job) workers() (maps, reduces int, err error) {
	c := j.session.Conf.Clone()
	for name, value := range map[string]string{conf.MapParallelism: j.start.MapParallelism, conf.ReduceParallelism: j.start.ReduceParallelism} {
		if value != "" {
			c.Set(name, value)
		}
	}
	job, err := settings.Read(c)
	if err != nil {
		return 0, 0, err
	}
	b, err := budget.Of(job)
	return max(1, min(b.MapParallelism, j.start.Maps)), max(1, min(b.ReduceParallelism, j.start.Reduces)), err
}

func (j *Job) planLocally() (localPlan, error) {
	s := j.session
	checked, err := j.preflight()
	if err != nil {
		return localPlan{}, err
	}
	j.Report.Update(func(r *report.Job) {
		r.MemoryBytes, r.Maps.Workers, r.Reduces.Workers = checked.MemoryBytes, checked.MapWorkers, checked.ReduceWorkers
	})
	plan := localPlan{
		ID: j.ID,
		Settings: map[string]string{
			conf.MapParallelism:    strconv.Itoa(checked.MapWorkers),
			conf.ReduceParallelism: strconv.Itoa(checked.ReduceWorkers),
		},
		MapBufferBytes:    bufferFor(s.heap, checked.MapWorkers),
		ReduceBufferBytes: bufferFor(s.heap, checked.ReduceWorkers),
		StockRunner:       s.StockRunner,
		IsolateTasks:      s.IsolateTasks,
		mapWorkers:        checked.MapWorkers,
		reduceWorkers:     checked.ReduceWorkers,
	}
	maps.Copy(plan.Settings, s.TaskOverrides())
	// The stock runner does not tell of its tasks.
	s.Monitor.Update(func(r *report.Report) { r.WorkBegun = true })
	return plan, nil
}

func (s *session) recordProgress(_ context.Context, p jobProgress) error {
	j, err := s.job(p.ID)
	if err != nil {
		return err
	}
	local := s.local.Load()
	j.Report.Update(func(r *report.Job) {
		if local == nil || local.job != j || !local.scheduled.Load() {
			r.Maps.Progress, r.Maps.Done = p.MapProgress, p.MapsDone
			r.Reduces.Progress, r.Reduces.Done = p.ReduceProgress, p.ReducesDone
		}
		r.Counters = p.Counters
	})
	return nil
}
