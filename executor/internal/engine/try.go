package engine

import (
	"context"
	"errors"
	"fmt"
	"math"
	"sync"
	"sync/atomic"
	"time"

	"github.com/lifeboat-mr/lifeboat/executor/internal/format"
	"github.com/lifeboat-mr/lifeboat/executor/internal/guard"
	"github.com/lifeboat-mr/lifeboat/internal/attempt/schedule"
	"github.com/lifeboat-mr/lifeboat/internal/hadoop/conf"
	"github.com/lifeboat-mr/lifeboat/internal/report"
	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
)

// stopGrace is how long a task may take to stop. It is well within the 30
// seconds that Kubernetes gives a pod.
const stopGrace = 10 * time.Second

// A task is one map or reduce, as a worker holds it.
type task struct {
	phase         *phase
	index, worker int
	split         format.Split // of a map
	// body does one try's work. Nothing that it makes counts until it returns nil.
	body func(*try) error
}

// A try is one call of a task's body.
type try struct {
	*task
	number int
	ctx    context.Context
	cancel context.CancelCauseFunc
	// selection, if set, narrows the input.
	selection *selection

	ownProperties func() map[string]string
	counters      counterSet
	folder        workFolder
	// records and spills are for the timeline.
	records int64
	spills  int

	// The scheduler raises both flags at every tick, and the task lowers one when
	// it next reads or emits. So the task's fast paths only load a flag, and do
	// the rest (checking for a stop, publishing progress) once a tick.
	readDue, emitDue atomic.Bool
	// inUserCode is set while silence counts against the timeout.
	inUserCode atomic.Bool
	storeCalls atomic.Int32  // those that have not yet returned
	share      atomic.Uint64 // of the input that was read, as float bits
	status     atomic.Pointer[string]
}

// runTry runs the body once and waits for it, unless it has been told to stop
// and does not.
func (k *task) runTry(ctx context.Context, order schedule.Try) (*try, schedule.Outcome, error) {
	t := &try{task: k, number: order.Number, selection: selectionOf(order)}
	t.ownProperties = sync.OnceValue(t.listOwnProperties)
	t.ctx, t.cancel = context.WithCancelCause(context.WithValue(ctx, tryKey{}, t))
	defer t.cancel(nil)
	defer k.phase.scheduler.Watch(k.worker, watchedTry{t})()

	ended := make(chan error, 1)
	go func() {
		// runtime.Goexit in a job's code skips everything but deferred calls.
		err := failure.New(failure.TaskFailed, "the task's goroutine exited")
		defer func() {
			t.removeFolder()
			ended <- err
		}()
		err = guard.Call(func() error { return k.body(t) })
	}()
	select {
	case err := <-ended:
		return t, t.outcome(), err
	case <-t.ctx.Done():
	}
	_ = t.abort(nil)
	select {
	case err := <-ended:
		return t, t.outcome(), err
	case <-time.After(stopGrace):
		k.phase.abandoned.Store(true)
		return nil, schedule.Outcome{}, errors.Join(context.Cause(t.ctx), schedule.ErrStillRunning)
	}
}

func (t *try) outcome() schedule.Outcome {
	outcome := schedule.Outcome{Records: t.records, Spills: t.spills}
	if t.selection != nil {
		outcome.Reached = t.selection.seen
	}
	return outcome
}

// callUser runs the job's own code. If the engine stopped the try meanwhile,
// that is the cause, whatever the code made of it.
func (t *try) callUser(code func() error) error {
	// A combiner runs within its mapper's call, or after it.
	outer := t.inUserCode.Swap(true)
	err := guard.Call(code)
	t.inUserCode.Store(outer)
	cause := context.Cause(t.ctx)
	switch {
	case cause == nil:
		return failure.Default(failure.TaskFailed, err)
	case err == nil || errors.Is(err, context.Canceled) || failure.ReasonOf(cause) != failure.TaskTimedOut:
		return cause
	case errors.Is(err, cause):
		return err
	}
	// What the code says on being stopped may explain its silence.
	return fmt.Errorf("%w: %w", cause, err)
}

// abort stops the try, so that an error cannot be ignored by the code that
// received it. It returns cause.
func (t *try) abort(cause error) error {
	t.cancel(cause)
	t.readDue.Store(true)
	t.emitDue.Store(true)
	return cause
}

// checkIn lowers a flag, or returns why the try has been stopped.
func (t *try) checkIn(due *atomic.Bool) error {
	due.Store(false)
	if t.ctx.Err() != nil {
		return t.abort(context.Cause(t.ctx))
	}
	return nil
}

// watchedTry is a try as the scheduler sees it.
type watchedTry struct{ *try }

func (t watchedTry) Heard() bool {
	unread, unemitted := t.readDue.Swap(true), t.emitDue.Swap(true)
	return !unread || !unemitted || !t.inUserCode.Load()
}

func (t watchedTry) TimeOut(limit time.Duration) {
	if t.storeCalls.Load() > 0 {
		_ = t.abort(schedule.StoreTimeout(limit))
		return
	}
	last := ""
	if status := t.status.Load(); status != nil {
		last = "; its last status was " + *status
	}
	_ = t.abort(failure.New(failure.TaskTimedOut, "it read, wrote and reported nothing for %s, which is %s%s", limit, conf.TaskTimeout, last))
}

func (t watchedTry) Share() float64 { return math.Float64frombits(t.share.Load()) }

func (t *try) setProgress(share float64) { t.share.Store(math.Float64bits(min(1, share))) }

func (t *try) count(name string, n int64) { t.counters.builtin(report.FrameworkGroup, name).Add(n) }
