package engine

import (
	"context"
	"sync"
	"sync/atomic"

	"github.com/lifeboat-mr/lifeboat/executor/internal/shuffle"
	"github.com/lifeboat-mr/lifeboat/internal/attempt"
)

type sinkFunc func(key, value []byte) error

func (f sinkFunc) Collect(key, value []byte) error { return f(key, value) }

// discard is the sink of a probe.
func discard(_, _ []byte) error { return nil }

// A Task is a try as the job's code sees it. A combiner has a Task of its own
// within its map's try.
type Task struct {
	*try
	out     shuffle.Sink
	emitted int64
	// lock is set when threads share the task.
	lock *sync.Mutex
}

// Emit passes a record on. Its error also fails the try.
func (t *Task) Emit(key, value []byte) error {
	if t.lock != nil {
		return t.emitLocked(key, value)
	}
	if t.emitDue.Load() {
		if err := t.checkIn(&t.emitDue); err != nil {
			return err
		}
	}
	t.emitted++
	if err := t.out.Collect(key, value); err != nil {
		return t.abort(err)
	}
	return nil
}

func (t *Task) emitLocked(key, value []byte) error {
	t.lock.Lock()
	defer t.lock.Unlock()
	unlocked := Task{try: t.try, out: t.out}
	t.emitted++
	return unlocked.Emit(key, value)
}

// Share makes Emit safe for concurrent use.
func (t *Task) Share() { t.lock = &sync.Mutex{} }

// Abort fails the try with cause, unless it has already been stopped.
func (t *Task) Abort(cause error) { _ = t.abort(cause) }

// Context ends when the try should stop.
func (t *Task) Context() context.Context { return t.ctx }

// Attempt is the attempt that the job belongs to.
func (t *Task) Attempt() *attempt.Attempt { return t.phase.attempt }

// Counter finds or makes a counter. Passing a limit fails the try.
func (t *Task) Counter(group, name string) *atomic.Int64 {
	t.Progress()
	counter, err := t.counters.find(group, name)
	if err != nil {
		t.Abort(err)
		return new(atomic.Int64)
	}
	return counter
}

// Progress restarts the timeout.
func (t *Task) Progress() {
	if t.emitDue.Load() {
		_ = t.checkIn(&t.emitDue) // a stop is reported by the next read or emit
	}
}

// SetStatus is Progress, and keeps text for the message of a timeout.
func (t *Task) SetStatus(text string) {
	t.Progress()
	text = text[:min(len(text), maxName)]
	t.status.Store(&text)
}
