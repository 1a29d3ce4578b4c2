// Package schedule runs the tasks of a job for both engines. It hands tasks to
// workers, times out silent ones, and decides whether a failed one is tried again,
// has its bad records skipped, is left out, or ends the job. An engine supplies
// only the way to make one try.
package schedule

import (
	"context"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/lifeboat-mr/lifeboat/internal/report"
	"github.com/lifeboat-mr/lifeboat/internal/report/monitor"
)

// tickInterval is how often progress is published and silence is measured.
const tickInterval = 100 * time.Millisecond

// A Phase is a job's maps or its reduces.
type Phase struct {
	Rules
	Kind           report.TaskKind
	Tasks, Workers int

	attempt *monitor.Monitor
	job     *monitor.Job
	// running holds each worker's current try, or nil.
	running    []atomic.Pointer[watch]
	next, done atomic.Int64
	// allClaimed ends once every task has been given to a worker.
	allClaimed     context.Context
	markAllClaimed context.CancelFunc
	// leftOut counts the tasks whose failure was allowed.
	leftOut  atomic.Int64
	failures failureLog
}

// NewPhase prepares a phase that logs to attempt and shows its progress in job.
func NewPhase(attempt *monitor.Monitor, job *monitor.Job, kind report.TaskKind, rules Rules, tasks, workers int) *Phase {
	p := &Phase{
		Rules: rules, Kind: kind, Tasks: tasks, Workers: workers,
		attempt: attempt, job: job, running: make([]atomic.Pointer[watch], workers), failures: failureLog{log: attempt.Log},
	}
	if p.allClaimed, p.markAllClaimed = context.WithCancel(context.Background()); tasks == 0 {
		p.markAllClaimed()
	}
	return p
}

// Run calls work once for each worker, all at once, and waits for them. The first
// error stops the rest.
func (p *Phase) Run(ctx context.Context, work func(ctx context.Context, worker int) error) error {
	finished := make(chan struct{})
	var watching sync.WaitGroup
	watching.Go(func() { p.watchUntil(finished) })
	workers, ctx := errgroup.WithContext(ctx)
	for worker := range p.Workers {
		workers.Go(func() error { return work(ctx, worker) })
	}
	err := workers.Wait()
	close(finished)
	watching.Wait()
	p.publishProgress()
	p.failures.summarize(err)
	return err
}

// Next calls run with the next unclaimed task. It reports false if none is left.
func (p *Phase) Next(ctx context.Context, run func(index int) error) (ran bool, err error) {
	if ctx.Err() != nil {
		return false, context.Cause(ctx)
	}
	claimed := int(p.next.Add(1))
	if claimed >= p.Tasks {
		p.markAllClaimed()
	}
	if claimed > p.Tasks {
		return false, nil
	}
	if err := run(claimed - 1); err != nil {
		return false, err
	}
	p.done.Add(1)
	return true, nil
}

// Each calls Next until no task is left.
func (p *Phase) Each(ctx context.Context, run func(index int) error) error {
	for {
		if ran, err := p.Next(ctx, run); !ran {
			return err
		}
	}
}

// WhileUnclaimed returns a context that also ends when the last task is claimed. A
// worker that is slow to start uses it to give up once it is no longer needed.
func (p *Phase) WhileUnclaimed(ctx context.Context) (context.Context, context.CancelFunc) {
	ctx, cancel := context.WithCancel(ctx)
	if p.allClaimed.Err() != nil {
		cancel()
	}
	stop := context.AfterFunc(p.allClaimed, cancel)
	return ctx, func() { stop(); cancel() }
}

// LeftOut is the number of tasks that the job goes on without.
func (p *Phase) LeftOut() int { return int(p.leftOut.Load()) }

// A Running is a try as the phase watches it. The methods are called on a goroutine
// of the phase's, and must not block.
type Running interface {
	// Share is how much of its work the try has done, from 0 to 1.
	Share() float64
	// Heard reports whether the try has shown a sign of life since the last call.
	Heard() bool
	// TimeOut stops a try that has been silent for limit.
	TimeOut(limit time.Duration)
}

type watch struct {
	Running
	silence time.Duration
}

// Watch follows a worker's try until the returned function is called.
func (p *Phase) Watch(worker int, try Running) (unwatch func()) {
	p.running[worker].Store(&watch{Running: try})
	return func() { p.running[worker].Store(nil) }
}

// watchUntil counts ticks rather than reading the clock, so that time for which the
// whole process was frozen is not held against a task.
func (p *Phase) watchUntil(finished <-chan struct{}) {
	ticker := time.NewTicker(tickInterval)
	defer ticker.Stop()
	for {
		select {
		case <-finished:
			return
		case <-ticker.C:
		}
		for i := range p.running {
			switch w := p.running[i].Load(); {
			case w == nil:
			case w.Heard():
				w.silence = 0
			default:
				if w.silence += tickInterval; p.Timeout > 0 && w.silence >= p.Timeout {
					w.TimeOut(p.Timeout)
				}
			}
		}
		p.publishProgress()
	}
}

// publishProgress never goes back, although a failed try's share is lost.
func (p *Phase) publishProgress() {
	done := p.done.Load()
	sum := float64(done)
	for i := range p.running {
		if w := p.running[i].Load(); w != nil {
			sum += w.Share()
		}
	}
	progress := 1.0
	if p.Tasks > 0 {
		progress = min(1, sum/float64(p.Tasks))
	}
	p.job.Update(func(r *report.Job) {
		shown := &r.Maps
		if p.Kind == report.Reduce {
			shown = &r.Reduces
		}
		shown.Done, shown.Progress = int(done), max(shown.Progress, progress)
	})
}
