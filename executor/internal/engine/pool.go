package engine

import (
	"context"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/lifeboat-mr/lifeboat/internal/report"
)

// tickInterval is how often progress is published and silence is measured. It
// also bounds how long a busy task takes to notice that its job has stopped.
const tickInterval = 100 * time.Millisecond

// A phase is a job's maps or its reduces.
type phase struct {
	*job
	phaseSettings
	kind  report.TaskKind
	tasks int
	// running holds each worker's current try, or nil.
	running    []atomic.Pointer[try]
	next, done atomic.Int64
	// lost counts the tasks whose failure was allowed.
	lost atomic.Int64
}

func (j *job) newPhase(kind report.TaskKind, settings phaseSettings, tasks, workers int) *phase {
	return &phase{job: j, phaseSettings: settings, kind: kind, tasks: tasks, running: make([]atomic.Pointer[try], workers)}
}

// run starts the workers and waits for them. The first error stops the rest.
func (p *phase) run(ctx context.Context, work func(ctx context.Context, worker int) error) error {
	finished := make(chan struct{})
	var watching sync.WaitGroup
	watching.Go(func() { p.watch(finished) })
	workers, ctx := errgroup.WithContext(ctx)
	for worker := range p.running {
		workers.Go(func() error { return work(ctx, worker) })
	}
	err := workers.Wait()
	close(finished)
	watching.Wait()
	p.publishProgress()
	return err
}

// each hands a worker the next unclaimed task until none is left.
func (p *phase) each(ctx context.Context, run func(index int) error) error {
	for ctx.Err() == nil {
		index := int(p.next.Add(1)) - 1
		if index >= p.tasks {
			return nil
		}
		if err := run(index); err != nil {
			return err
		}
		p.done.Add(1)
	}
	return context.Cause(ctx)
}

func (p *phase) watch(finished <-chan struct{}) {
	ticker := time.NewTicker(tickInterval)
	defer ticker.Stop()
	for {
		select {
		case <-finished:
			return
		case <-ticker.C:
		}
		for i := range p.running {
			if t := p.running[i].Load(); t != nil {
				t.tick()
			}
		}
		p.publishProgress()
	}
}

func (p *phase) publishProgress() {
	done := p.done.Load()
	sum := float64(done)
	for i := range p.running {
		if t := p.running[i].Load(); t != nil {
			sum += t.progress()
		}
	}
	progress := 1.0
	if p.tasks > 0 {
		progress = min(1, sum/float64(p.tasks))
	}
	p.monitor.Update(func(r *report.Job) {
		shown := &r.Maps
		if p.kind == report.Reduce {
			shown = &r.Reduces
		}
		shown.Done, shown.Progress = int(done), max(shown.Progress, progress)
	})
}
