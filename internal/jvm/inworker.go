package jvm

import (
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/lifeboat-mr/lifeboat/internal/attempt/schedule"
	"github.com/lifeboat-mr/lifeboat/internal/report"
	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
	"github.com/lifeboat-mr/lifeboat/internal/report/render"
)

const (
	// headStart is how long the workers that are there have a phase to themselves. A short one
	// ends sooner if no other JVM starts meanwhile, and takes their CPU time.
	headStart = 500 * time.Millisecond
	// No job with this much input, or this many tasks, is that short.
	longInput, manyTasks = 64 * mebibyte, 64
)

// A workerSlot runs one task after another, each in a worker.
type workerSlot struct {
	*taskPhase
	pool   *workerPool
	number int
	// next is the worker for the next try, or nil.
	next *worker
}

// runOnWorkers claims a task only when it has a worker ready, so that a short job ends
// on the workers that it has, and does not wait for more to start.
func (p *taskPhase) runOnWorkers(ctx context.Context, number int) error {
	slot := &workerSlot{taskPhase: p, pool: p.tasks.workers, number: number}
	defer slot.release()
	wanted, cancel := p.WhileUnclaimed(ctx)
	defer cancel()
	if number >= p.warmWorkers && p.tasks.reuse.Load() && p.tasks.job.InputBytes < longInput && p.Tasks < manyTasks {
		select {
		case <-wanted.Done():
		case <-time.After(headStart):
		}
	}
	if number >= p.warmWorkers {
		p.load.awaitRoom(wanted, number+1)
	}
	for {
		slot.awaitWorker(wanted)
		if ran, err := p.Next(ctx, func(index int) error { return p.complete(ctx, index, number, slot.try) }); !ran {
			return err
		}
	}
}

// awaitWorker reports no error, because the try that needs the worker will meet it again.
func (s *workerSlot) awaitWorker(ctx context.Context) {
	if s.hold(ctx, s.need(!s.tasks.reuse.Load())) == nil && s.next.awaitReady(ctx) != nil && ctx.Err() == nil {
		s.pool.retire(s.next, (*worker).kill)
		s.next = nil
	}
}

func (s *workerSlot) need(unused bool) workerNeed {
	room, least := s.tasks.room, s.leastShare.Load()
	workers := int64(s.Workers)
	if least > 0 {
		workers = min(workers, room/least)
	}
	return workerNeed{options: s.options, room: room, least: least, share: room / workers, unused: unused}
}

// hold makes next a worker that meets need.
func (s *workerSlot) hold(ctx context.Context, need workerNeed) (err error) {
	if s.next == nil || !need.fits(s.next) {
		s.release()
		if s.next, err = s.pool.take(ctx, need); err != nil {
			return err
		}
		s.load.pids[s.number].Store(int64(s.next.pid))
	}
	return nil
}

func (s *workerSlot) release() {
	if s.next != nil {
		s.pool.keep(s.next)
		s.next = nil
	}
}

// try runs a try, and repeats it at no cost to the task if the cause of its failure may
// be a choice of Lifeboat's: too small a heap, or a JVM that was not the task's alone.
func (s *workerSlot) try(ctx context.Context, try *runningTry) error {
	t := s.tasks
	alone, suspectsReuse := !t.reuse.Load() || try.Number > 0 && try.Probe == nil, false
	for {
		w, err := s.runOnce(ctx, try, alone)
		isOutOfMemory := failure.ReasonOf(err) == failure.OutOfMemory
		switch {
		case err == nil && suspectsReuse && t.reuse.Swap(false):
			t.Log.Info("a task succeeded only in a JVM of its own, so every later task of this job gets one", "job", t.job.Name)
			return nil
		case err == nil || w == nil || ctx.Err() != nil || !t.MayRepeatWork():
			return err
		case isOutOfMemory && w.share < t.room:
			s.enlargeWorkers(w)
		case !alone && try.Probe == nil && (isOutOfMemory || schedule.BlamesTask(err)) &&
			(w.tries > 1 || try.result.Failure != nil && try.result.Failure.ConcernsClasses):
			t.Log.Info("a task failed in a shared JVM, and runs again in one of its own", "task", try.order.ID, "error", err)
			alone, suspectsReuse = true, true
		default:
			return err
		}
	}
}

// enlargeWorkers doubles the memory of workers like w, which halves their number.
func (s *workerSlot) enlargeWorkers(w *worker) {
	t := s.tasks
	larger := t.room / max(1, t.room/w.share/2)
	if least := s.leastShare.Load(); least < larger && s.leastShare.CompareAndSwap(least, larger) {
		workers := min(s.Workers, int(t.room/larger))
		t.Log.Warn("a task exhausted its heap, so it runs again in a larger worker", "heap", render.Bytes(w.heap), "workers", workers)
		t.job.Report.Update(func(r *report.Job) {
			if s.Kind == report.Map {
				r.Maps.Workers = workers
			} else {
				r.Reduces.Workers = workers
			}
		})
	}
}

// runOnce returns the worker that ran the try, or nil if none got as far.
func (s *workerSlot) runOnce(ctx context.Context, try *runningTry, alone bool) (*worker, error) {
	t, need := s.tasks, s.need(alone)
	need.options.java = slices.Clone(need.options.java)
	for i, option := range need.options.java {
		need.options.java[i] = strings.ReplaceAll(option, "@taskid@", try.order.ID)
	}
	if err := s.hold(ctx, need); err != nil {
		return nil, err
	}
	w := s.next
	s.next = nil
	if err := w.prepare(ctx, t.path, t.links); err != nil {
		s.pool.retire(w, (*worker).kill)
		if errors.Is(err, errJVMGone) {
			err = errors.New("a worker's JVM ended before it was given its task")
		}
		return nil, err
	}

	w.tries++
	try.order.Folder, try.order.BufferBytes, try.order.Isolate = w.local(), bufferFor(w.heap, 1), !alone
	err := try.runOn(ctx, w.channel, 0)
	leftover := try.result.Leftover
	if err == nil && !alone && leftover == "" && w.hasChildren() {
		leftover = "a process"
	}
	switch {
	case err == nil && !alone && leftover == "":
		s.next = w
	case err == nil:
		if leftover != "" {
			t.toldOfLeftovers.Do(func() { t.Log.Info("a task left "+leftover+" behind, so its JVM is not used again", "job", t.job.Name) })
		}
		s.pool.retire(w, (*worker).exitInOrder)
	default:
		if errors.Is(err, errJVMGone) {
			err = w.explainDeath(t.budget.MemoryBytes)
		}
		// The worker must be dead before its files are discarded, and its folder still full when the disk is judged.
		w.kill()
		err = t.blameFullDisk(err)
		s.pool.retire(w, (*worker).kill)
		if left := try.discardOutput(ctx); left != nil {
			return nil, errors.Join(left, err)
		}
	}
	return w, err
}
