package jvm

import (
	"context"
	"os"
	"slices"
	"sync"
	"time"

	"github.com/lifeboat-mr/lifeboat/internal/report"
	"github.com/lifeboat-mr/lifeboat/internal/settings"
)

// spareDelay is long enough for a driver to exit after its last job, which then
// starts no worker in vain.
const spareDelay = 500 * time.Millisecond

// A workerPool starts a session's workers, and keeps their memory within the budget.
type workerPool struct {
	session   *session
	java      string
	classPath []string
	orders    launch

	mu sync.Mutex
	// taken is the sum of the shares of all workers that have not yet exited.
	taken int64
	idle  []*worker
	// changed is closed and replaced whenever a worker becomes idle or exits.
	changed  chan struct{}
	spare    *time.Timer
	retiring sync.WaitGroup
}

func (s *session) newWorkerPool(installed installation, orders launch) *workerPool {
	return &workerPool{session: s, java: installed.java, classPath: s.classPath(installed), orders: orders, changed: make(chan struct{})}
}

// A workerNeed describes the workers that suit a try.
type workerNeed struct {
	options taskOptions
	// room is the memory of all workers together. A new one gets share of it, and an
	// existing one will do if it has from least to share.
	room, least, share int64
	// unused rules out a worker that has run a task.
	unused bool
}

func (n workerNeed) fits(w *worker) bool {
	select {
	case <-w.exited:
		return false
	default:
		return n.least <= w.share && w.share <= n.share && (!n.unused || w.tries == 0) && n.options.equal(w.options)
	}
}

// take returns a worker, which may still be starting. The caller passes it to keep or to retire.
func (p *workerPool) take(ctx context.Context, need workerNeed) (*worker, error) {
	for ctx.Err() == nil {
		w, changed, err := p.takeNow(need)
		if w != nil || err != nil {
			return w, err
		}
		select {
		case <-changed:
		case <-ctx.Done():
		}
	}
	return nil, context.Cause(ctx)
}

// takeNow returns a worker, or else a channel that tells when to ask again.
func (p *workerPool) takeNow(need workerNeed) (*worker, <-chan struct{}, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	// The worker that has run the most tasks is the warmest.
	slices.SortStableFunc(p.idle, func(a, b *worker) int { return b.tries - a.tries })
	if at := slices.IndexFunc(p.idle, need.fits); at >= 0 {
		w := p.idle[at]
		p.idle = slices.Delete(p.idle, at, at+1)
		return w, nil, nil
	}
	if p.taken+need.share > need.room {
		p.retireIdle(func(*worker) bool { return true })
		return nil, p.changed, nil
	}
	w, err := p.startWorker(need.options, need.share)
	if err == nil {
		p.taken += w.share
	}
	return w, nil, err
}

func (p *workerPool) countIdle() int {
	p.mu.Lock()
	defer p.mu.Unlock()
	return len(p.idle)
}

// keep takes a worker back for a later task of the same job.
func (p *workerPool) keep(w *worker) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.idle = append(p.idle, w)
	p.announceChange()
}

// retire ends a worker in the background. Its memory is free once it has exited.
func (p *workerPool) retire(w *worker, end func(*worker)) {
	p.retiring.Go(func() {
		end(w)
		_ = os.RemoveAll(w.home) // What is left goes with the scratch folder.
		p.mu.Lock()
		defer p.mu.Unlock()
		p.taken -= w.share
		p.announceChange()
	})
}

// retireIdle and announceChange need p.mu to be held.
func (p *workerPool) retireIdle(unwanted func(*worker) bool) {
	p.idle = slices.DeleteFunc(p.idle, func(w *worker) bool {
		if !unwanted(w) {
			return false
		}
		p.retire(w, (*worker).kill)
		return true
	})
}

func (p *workerPool) announceChange() {
	close(p.changed)
	p.changed = make(chan struct{})
}

// startSpare starts one worker for the next job, unless a job begins within delay. It
// guesses that the job will keep the options of the command line and the site.
func (p *workerPool) startSpare(delay time.Duration) {
	s := p.session
	options, err := readTaskOptions(s.Conf, report.Map, nil)
	if err != nil || !s.usesWorkers() || s.DryRun || s.Placement != settings.Local {
		return
	}
	room := roomForWorkers(s.budget.MemoryBytes, 0)
	share := room / int64(workersWithin(room, s.budget.MapParallelism))
	p.mu.Lock()
	defer p.mu.Unlock()
	var timer *time.Timer
	timer = time.AfterFunc(delay, func() {
		p.mu.Lock()
		defer p.mu.Unlock()
		if p.spare != timer || p.taken > 0 {
			return
		}
		// If the worker cannot start, the job will try again and say why.
		if w, err := p.startWorker(options, share); err == nil {
			p.taken, p.idle = share, append(p.idle, w)
		}
	})
	p.spare = timer
}

// drain ends the idle workers that are unwanted, and starts no spare. It waits until
// every retired worker has exited.
func (p *workerPool) drain(unwanted func(*worker) bool) {
	p.mu.Lock()
	p.spare = nil
	p.retireIdle(unwanted)
	p.mu.Unlock()
	p.retiring.Wait()
}

// endUsed ends the workers that belong to a job, and keeps the rest for the next one.
func (p *workerPool) endUsed() { p.drain(func(w *worker) bool { return w.hasJob }) }

func (p *workerPool) endAll() { p.drain(func(*worker) bool { return true }) }
