package jvm

import (
	"context"
	"errors"
	"maps"
	"os"
	"strconv"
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
	j.startAfresh()
	plan, err := j.planLocally()
	if err != nil {
		return err
	}
	if plan.Scratch, err = os.MkdirTemp(s.scratch, "job"); err != nil {
		return failure.OfDisk(err)
	}
	defer os.RemoveAll(plan.Scratch)
	err = j.Stage(ctx, func(output string) error {
		plan.Output = output
		return s.channel.call(ctx, "local.run", plan, nil, tasksGrace)
	})
	j.endTasks(err)
	if unlinked := s.folder.show(""); err == nil {
		err = failure.OfDisk(unlinked)
	}
	return err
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
	j.Report.Update(func(r *report.Job) {
		r.Maps.Progress, r.Maps.Done = p.MapProgress, p.MapsDone
		r.Reduces.Progress, r.Reduces.Done = p.ReduceProgress, p.ReducesDone
		r.Counters = p.Counters
	})
	return nil
}

// A taskTry names one try at a task.
type taskTry struct {
	kind       report.TaskKind
	index, try int
}

func (e taskEvent) name() taskTry { return taskTry{e.Kind, e.Index, e.Attempt} }

func (s *session) startTask(_ context.Context, e taskEvent) error {
	j, err := s.job(e.ID)
	if err != nil {
		return err
	}
	j.mu.Lock()
	defer j.mu.Unlock()
	if j.tasks == nil {
		j.tasks = map[taskTry]func(int64, int, error){}
	}
	j.tasks[e.name()] = j.Report.StartTask(report.Task{Kind: e.Kind, Index: e.Index, Try: e.Attempt, Worker: e.Worker, Input: e.Input})
	return nil
}

func (s *session) endTask(_ context.Context, e taskEvent) error {
	j, err := s.job(e.ID)
	if err != nil {
		return err
	}
	j.mu.Lock()
	defer j.mu.Unlock()
	if finish, running := j.tasks[e.name()]; running {
		if e.Error != "" {
			err = errors.New(e.Error)
		}
		finish(e.Records, e.Spills, err)
		delete(j.tasks, e.name())
	}
	return nil
}

// endTasks ends the tasks that the JVM did not live to report.
func (j *Job) endTasks(err error) {
	j.mu.Lock()
	defer j.mu.Unlock()
	for _, finish := range j.tasks {
		finish(0, 0, err)
	}
	clear(j.tasks)
}
