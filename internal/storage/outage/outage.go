// Package outage waits, for a bounded time and in plain view, for a store that
// is down to come back.
package outage

import (
	"context"
	"fmt"
	"math/rand/v2"
	"sync"
	"time"

	"github.com/lifeboat-mr/lifeboat/internal/report"
	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
	"github.com/lifeboat-mr/lifeboat/internal/report/monitor"
)

const (
	// hiccup is how long trouble may last before it is shown as a wait.
	hiccup = time.Second

	firstPause   = 10 * time.Millisecond
	longestPause = 3 * time.Second
)

// A Waiter retries calls during an outage. It is safe for concurrent use.
type Waiter struct {
	limit time.Duration

	mu      sync.Mutex
	waiting int // calls whose wait is shown
	shown   failure.Reason
	// spent holds the outages that have used up the limit, so that each retry of
	// a task does not wait all over again.
	spent map[failure.Reason]bool
}

// NewWaiter returns a Waiter that waits out each outage for up to limit.
func NewWaiter(limit time.Duration) *Waiter {
	return &Waiter{limit: limit, spent: map[failure.Reason]bool{}}
}

// Is reports whether err is one that a Waiter waits out.
func Is(err error) bool { return failure.ReasonOf(err).Outage() }

// Do calls try until it returns anything but an outage, or the limit has passed
// since it first failed.
func (w *Waiter) Do(ctx context.Context, try func() error) error {
	err := try()
	if !Is(err) || w.limit == 0 {
		return err
	}
	began, shown := time.Now(), false
	for pause := firstPause; ; pause = min(pause*3/2, longestPause) {
		reason, waited := failure.ReasonOf(err), time.Since(began)
		if w.giveUp(reason, waited) {
			return fmt.Errorf("%w (still so after the %s of lifeboat.storage.wait)", err, w.limit)
		}
		if waited >= hiccup {
			w.show(ctx, err, !shown)
			if !shown {
				shown = true
				defer w.hide(ctx)
			}
		}
		select {
		case <-ctx.Done():
			return context.Cause(ctx)
		case <-time.After(pause/2 + rand.N(pause/2)):
		}
		if err = try(); !Is(err) {
			w.mu.Lock()
			delete(w.spent, reason)
			w.mu.Unlock()
			return err
		}
	}
}

func (w *Waiter) giveUp(reason failure.Reason, waited time.Duration) bool {
	w.mu.Lock()
	defer w.mu.Unlock()
	if waited >= w.limit {
		w.spent[reason] = true
		return true
	}
	return w.spent[reason] && waited >= hiccup
}

func (w *Waiter) show(ctx context.Context, err error, first bool) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if first {
		w.waiting++
	}
	if reason := failure.ReasonOf(err); reason != w.shown {
		w.shown = reason
		a := monitor.From(ctx)
		a.Log.Warn(fmt.Sprintf("waiting up to %s: %s: %v", w.limit, reason, err))
		a.Waiting(&report.Cause{Reason: reason, Message: err.Error()})
	}
}

func (w *Waiter) hide(ctx context.Context) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.waiting--; w.waiting == 0 {
		w.shown = ""
		monitor.From(ctx).Waiting(nil)
	}
}
