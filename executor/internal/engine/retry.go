package engine

import (
	"context"
	"fmt"

	"github.com/lifeboat-mr/lifeboat/internal/report"
	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
)

// run tries a task until it succeeds or may not be tried again. It reports
// false, with no error, for a failure that the job's settings allow.
func (k *task) run(ctx context.Context) (succeeded bool, err error) {
	p := k.phase
	var skip *selection
	for failures := 1; ; failures++ {
		if err := p.count(report.JobGroup, fmt.Sprintf("Launched %s tasks", p.kind), 1); err != nil {
			return false, err
		}
		var t *try
		if t, err = k.runLogged(ctx, skip); err == nil {
			return true, p.addCounters(t.counters.values())
		}
		if ctx.Err() != nil {
			return false, context.Cause(ctx)
		}
		if err := p.count(report.JobGroup, fmt.Sprintf("Failed %s tasks", p.kind), 1); err != nil {
			return false, err
		}
		if t == nil || failures >= p.tries || !worthRetrying(err) {
			return false, k.giveUp(err, failures, t != nil)
		}
		p.attempt.Log.Warn("task failed and will be tried again", "task", k.name(), "error", err)
		if p.skipWidth > 0 && failures >= p.skipAfter && blamesTask(err) {
			if skip, err = k.findBadRecords(ctx); err != nil {
				return false, k.giveUp(err, failures, false)
			}
		}
	}
}

func (k *task) runLogged(ctx context.Context, skip *selection) (*try, error) {
	p, input := k.phase, describeSplit(k.split)
	details := []any{"task", k.name(), "worker", k.worker}
	if input != "" {
		details = append(details, "input", input)
	}
	p.attempt.Log.Info(string(p.kind)+" task started", details...)
	finish := p.monitor.StartTask(report.Task{Kind: p.kind, Index: k.index, Try: k.started, Worker: k.worker, Input: input})
	t, err := k.runTry(ctx, skip)
	if t == nil {
		finish(0, 0, err)
	} else {
		finish(t.records, t.spills, err)
	}
	return t, err
}

// blamesTask tells a failure of the job's own code from one of the machine.
func blamesTask(err error) bool {
	reason := failure.ReasonOf(err)
	return reason == failure.TaskFailed || reason == failure.TaskTimedOut
}

// worthRetrying leaves out named outages, for which the stores have already waited.
func worthRetrying(err error) bool {
	return blamesTask(err) || failure.ReasonOf(err) == failure.Unknown
}

// giveUp returns the job's error, or nil if the job may go on without the task.
// Only bad code or bad data may be left out: a failing disk must never pass for
// a smaller result.
func (k *task) giveUp(cause error, failures int, mayLeaveOut bool) error {
	p := k.phase
	what := fmt.Sprintf("%s task %s", p.kind, k.name())
	if input := describeSplit(k.split); input != "" {
		what += " on " + input
	}
	if failures > 1 {
		cause = fmt.Errorf("%s failed %d times: %w", what, failures, cause)
	} else {
		cause = fmt.Errorf("%s failed: %w", what, cause)
	}
	mayLeaveOut = mayLeaveOut && (blamesTask(cause) || failure.ReasonOf(cause) == failure.InputCorrupt)
	if !mayLeaveOut || 100*p.lost.Add(1) > int64(p.failurePercent*p.tasks) {
		return cause
	}
	p.attempt.Note("the output lacks a task, as mapreduce.%s.failures.maxpercent allows: %v", p.kind, cause)
	return nil
}
