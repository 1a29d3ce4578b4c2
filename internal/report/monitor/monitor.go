// Package monitor keeps the log and the live report of an attempt. Engines write
// to it, and the progress endpoint and the terminal read from it.
package monitor

import (
	"context"
	"fmt"
	"log/slog"
	"slices"
	"sync"
	"time"

	"github.com/lifeboat-mr/lifeboat/internal/report"
	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
)

// maxTasks bounds each job's timeline, so that 100,000 inputs do not put the
// report outside the memory budget.
const maxTasks = 5000

// maxNotes keeps a warning that every task repeats in new words from growing
// the report without bound.
const maxNotes = 50

// A Monitor is safe for concurrent use.
type Monitor struct {
	Log *slog.Logger

	mu     sync.Mutex
	report report.Report
	// handedOver is the entry that the next StartJob takes instead of a new one.
	handedOver *Job
	// killers holds the function that stops each job, by the job's index.
	killers map[int]func(cause error)
}

// New starts the report of an attempt at run.
func New(run string, log *slog.Logger) *Monitor {
	return &Monitor{Log: log, killers: map[int]func(error){}, report: report.Report{
		Version: report.Version, Outcome: report.Running, Run: run, Started: time.Now(),
	}}
}

type contextKey struct{}

// With returns a context that carries m, so that a store can say what it waits for.
func With(ctx context.Context, m *Monitor) context.Context {
	return context.WithValue(ctx, contextKey{}, m)
}

// From returns the monitor that ctx carries, or else one that only logs.
func From(ctx context.Context) *Monitor {
	if m, ok := ctx.Value(contextKey{}).(*Monitor); ok {
		return m
	}
	return New("", slog.Default())
}

// Note logs a warning and keeps it in the report, once.
func (m *Monitor) Note(format string, args ...any) {
	note, known := fmt.Sprintf(format, args...), false
	m.Update(func(r *report.Report) {
		known = slices.Contains(r.Notes, note)
		if !known && len(r.Notes) < maxNotes {
			r.Notes = append(r.Notes, note)
		}
	})
	if !known {
		m.Log.Warn(note)
	}
}

// Waiting says what the attempt waits for. Nil says that the wait is over.
func (m *Monitor) Waiting(cause *report.Cause) {
	m.Update(func(r *report.Report) { r.Waiting = cause })
}

// Update changes the report. change must not keep its argument.
func (m *Monitor) Update(change func(*report.Report)) {
	m.mu.Lock()
	defer m.mu.Unlock()
	change(&m.report)
}

// Snapshot returns a copy of the report as it stands.
func (m *Monitor) Snapshot() report.Report {
	m.mu.Lock()
	defer m.mu.Unlock()
	snapshot := m.report
	snapshot.Notes = slices.Clone(snapshot.Notes)
	snapshot.Jobs = slices.Clone(snapshot.Jobs)
	for i, job := range m.report.Jobs {
		snapshot.Jobs[i].Tasks = slices.Clone(job.Tasks)
		snapshot.Jobs[i].Counters = report.Counters{}
		snapshot.Jobs[i].Counters.Merge(job.Counters)
	}
	return snapshot
}

// A Job is one job's part of the report.
type Job struct {
	monitor *Monitor
	index   int
}

// StartJob adds a running job to the report.
func (m *Monitor) StartJob(name string, engine report.Engine) *Job {
	job := &Job{monitor: m}
	m.Update(func(r *report.Report) {
		if m.handedOver != nil {
			job, m.handedOver = m.handedOver, nil
			r.Jobs[job.index].Engine = engine
			return
		}
		job.index = len(r.Jobs)
		r.Jobs = append(r.Jobs, report.Job{
			Name: name, Engine: engine, Outcome: report.Running, Started: time.Now(), Counters: report.Counters{},
		})
	})
	return job
}

// HandOver makes the next StartJob continue this entry, for a job that moves to
// another engine.
func (j *Job) HandOver() {
	j.monitor.Update(func(*report.Report) { j.monitor.handedOver = j })
}

// OnKill names the function that stops this job and leaves its driver running.
func (j *Job) OnKill(stop func(cause error)) {
	j.monitor.Update(func(*report.Report) { j.monitor.killers[j.index] = stop })
}

// Kill stops the job at index. It reports false if that job cannot be stopped alone.
func (m *Monitor) Kill(index int, cause error) bool {
	var stop func(error)
	m.Update(func(*report.Report) { stop = m.killers[index] })
	if stop != nil {
		stop(cause)
	}
	return stop != nil
}

// Index is the job's place among the attempt's jobs, from 0.
func (j *Job) Index() int { return j.index }

// Update changes the job. change must not keep its argument.
func (j *Job) Update(change func(*report.Job)) {
	j.monitor.Update(func(r *report.Report) { change(&r.Jobs[j.index]) })
}

// Finish records how the job ended.
func (j *Job) Finish(err error) {
	j.Update(func(job *report.Job) {
		job.Outcome, job.Finished = outcomeOf(err), time.Now()
		if job.Failure = nil; err != nil {
			job.Failure = &report.Cause{Reason: failure.ReasonOf(err), Message: err.Error()}
		}
	})
	j.NoteIfEmpty()
}

// Reuse records that the job's output was already whole.
func (j *Job) Reuse() {
	j.Update(func(job *report.Job) { job.Reused = true })
	j.Finish(nil)
}

// StartTask puts a running task on the timeline, and returns the function that
// records its end.
func (j *Job) StartTask(task report.Task) (finish func(records int64, spills int, err error)) {
	task.Outcome, task.Started = report.Running, time.Now()
	at := -1
	j.monitor.Update(func(r *report.Report) {
		r.WorkBegun = true
		job := &r.Jobs[j.index]
		// Reduces come last and show the skew, so maps must not crowd them out.
		if len(job.Tasks) >= maxTasks && (task.Kind == report.Map || len(job.Tasks) >= 2*maxTasks) {
			r.Truncated = true
			return
		}
		at = len(job.Tasks)
		job.Tasks = append(job.Tasks, task)
	})
	return func(records int64, spills int, err error) {
		if at < 0 {
			return
		}
		task.Outcome, task.Finished, task.Records, task.Spills = outcomeOf(err), time.Now(), records, spills
		if err != nil {
			task.Error = err.Error()
		}
		j.Update(func(job *report.Job) { job.Tasks[at] = task })
	}
}

func outcomeOf(err error) report.Outcome {
	if err != nil {
		return report.Failed
	}
	return report.Succeeded
}
