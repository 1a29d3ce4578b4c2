package schedule

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/lifeboat-mr/lifeboat/internal/report"
	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
	"github.com/lifeboat-mr/lifeboat/internal/report/monitor"
)

// runPhase runs tasks on one worker, and returns the phase's log and error.
func runPhase(t *testing.T, rules Rules, tasks int, run func(index int, try Try) (Outcome, error)) (string, error) {
	t.Helper()
	var log bytes.Buffer
	attempt := monitor.New("run", slog.New(slog.NewTextHandler(&log, nil)))
	p := NewPhase(attempt, attempt.StartJob("job", report.GoEngine), report.Map, rules, tasks, 1)
	err := p.Run(t.Context(), func(ctx context.Context, _ int) error {
		return p.Each(ctx, func(index int) error {
			_, err := p.Complete(ctx, Task{Index: index, Label: fmt.Sprint("map ", index), Run: func(_ context.Context, try Try) (Outcome, error) {
				return run(index, try)
			}})
			return err
		})
	})
	return log.String(), err
}

func TestOnlyTheJobsOwnFailuresAreLeftOut(t *testing.T) {
	because := func(reason failure.Reason) error { return failure.New(reason, "%s", reason) }
	for _, c := range []struct {
		cause   error
		tries   int
		leftOut bool
	}{
		{because(failure.TaskFailed), 3, true},
		{because(failure.TaskTimedOut), 3, true},
		{because(failure.InputCorrupt), 1, true},
		{because(failure.DiskFull), 1, false},
		{because(failure.InputChanged), 1, false},
		{because(failure.HDFSUnavailable), 1, false},
		{because(failure.HDFSMissingBlock), 1, false},
		{because(failure.StoreUnavailable), 1, false},
		{because(failure.OutOfMemory), 3, false},
		{StoreTimeout(time.Second), 3, false},
		{errors.Join(because(failure.TaskTimedOut), ErrStillRunning), 1, false},
	} {
		tries := 0
		_, err := runPhase(t, Rules{Tries: 3, FailurePercent: 100}, 1, func(int, Try) (Outcome, error) {
			tries++
			return Outcome{}, c.cause
		})
		if tries != c.tries || (err == nil) != c.leftOut || err != nil && !errors.Is(err, c.cause) {
			t.Errorf("%v: %d tries ended with %v", c.cause, tries, err)
		}
	}
}

func TestEachDistinctFailureIsLoggedOnce(t *testing.T) {
	log, err := runPhase(t, Rules{Tries: 4}, 3, func(index int, try Try) (Outcome, error) {
		switch {
		case index == 2:
			return Outcome{Records: 17, Trace: "the second trace"}, failure.New(failure.TaskFailed, "bad record")
		case try.Number < 2:
			return Outcome{Trace: "the first trace"}, failure.New(failure.TaskFailed, "cannot write attempt_1_m_%d_%d", index, try.Number)
		}
		return Outcome{}, nil
	})
	for _, once := range []string{"the first trace", "the second trace", "4 tries of 2 tasks, first map 0, met the same failure"} {
		if strings.Count(log, once) != 1 {
			t.Errorf("want %q once in:\n%s", once, log)
		}
	}
	if want := "map 2 failed 4 times: bad record\nthe task had read up to its record 17"; fmt.Sprint(err) != want || strings.Count(log, "\n") != 3 {
		t.Errorf("got %v after:\n%s", err, log)
	}
}

func TestSkippingLeavesOutExactlyTheBadRecords(t *testing.T) {
	bad := []int64{0, 41, 42, 99}
	var skipped []Span
	_, err := runPhase(t, Rules{Tries: 3, SkipWidth: 1, SkipAfter: 2}, 1, func(_ int, try Try) (Outcome, error) {
		skipped = try.Bad
		for _, record := range bad {
			holds := func(s Span) bool { return s.From <= record && record < s.To }
			if (try.Probe == nil || holds(*try.Probe)) && !slices.ContainsFunc(try.Bad, holds) {
				// The code has been fed a few more records by the time it fails.
				return Outcome{Reached: record + 5}, failure.New(failure.TaskFailed, "bad record")
			}
		}
		return Outcome{}, nil
	})
	if want := []Span{{0, 1}, {41, 42}, {42, 43}, {99, 100}}; err != nil || !slices.Equal(skipped, want) {
		t.Errorf("skipped %v, and got %v", skipped, err)
	}
}
