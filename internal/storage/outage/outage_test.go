package outage_test

import (
	"context"
	"errors"
	"log/slog"
	"testing"
	"testing/synctest"
	"time"

	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
	"github.com/lifeboat-mr/lifeboat/internal/report/monitor"
	"github.com/lifeboat-mr/lifeboat/internal/storage/outage"
	"github.com/lifeboat-mr/lifeboat/internal/storage/storetest"
)

// inBubble runs test on a fake clock, with a limit of one minute.
func inBubble(t *testing.T, test func(context.Context, *testing.T, *outage.Waiter)) {
	synctest.Test(t, func(t *testing.T) {
		test(monitor.With(t.Context(), monitor.New("run", slog.New(slog.DiscardHandler))), t, outage.NewWaiter(time.Minute))
	})
}

func downFor(d time.Duration) func() error {
	end := time.Now().Add(d)
	return func() error {
		if time.Now().Before(end) {
			return failure.New(failure.HDFSSafeMode, "in safe mode")
		}
		return nil
	}
}

func TestWaitIsShownUntilTheLastCallGetsThrough(t *testing.T) {
	inBubble(t, func(ctx context.Context, t *testing.T, waiter *outage.Waiter) {
		done := make(chan error)
		for _, d := range []time.Duration{10 * time.Second, 40 * time.Second} {
			go func() { done <- waiter.Do(ctx, downFor(d)) }()
		}
		storetest.Must(t, <-done)
		if cause := monitor.From(ctx).Snapshot().Waiting; cause == nil || cause.Reason != failure.HDFSSafeMode {
			t.Errorf("while one call still waits, the report says %v", cause)
		}
		storetest.Must(t, <-done)
		if cause := monitor.From(ctx).Snapshot().Waiting; cause != nil {
			t.Errorf("afterwards, the report says %v", cause)
		}
	})
}

func TestLimitIsSpentOnlyOnce(t *testing.T) {
	inBubble(t, func(ctx context.Context, t *testing.T, waiter *outage.Waiter) {
		start := time.Now()
		for range 4 {
			storetest.WantReason(t, waiter.Do(ctx, downFor(time.Hour)), failure.HDFSSafeMode)
		}
		if waited := time.Since(start); waited < time.Minute || waited > 80*time.Second {
			t.Errorf("four tries waited %s in all", waited)
		}
	})
}

func TestOtherErrorsAndSignalsEndTheWait(t *testing.T) {
	inBubble(t, func(ctx context.Context, t *testing.T, waiter *outage.Waiter) {
		calls := 0
		err := waiter.Do(ctx, func() error { calls++; return failure.New(failure.Forbidden, "no") })
		if storetest.WantReason(t, err, failure.Forbidden); calls != 1 {
			t.Errorf("tried %d times", calls)
		}
		ctx, cancel := context.WithTimeout(ctx, 5*time.Second)
		defer cancel()
		if err := waiter.Do(ctx, downFor(time.Hour)); !errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("got %v", err)
		}
	})
}
