package schedule

import (
	"context"
	"errors"
	"fmt"

	"github.com/lifeboat-mr/lifeboat/internal/report"
)

// ErrStillRunning is part of the error of a try that was told to stop and did not.
// Its task is neither tried again nor left out.
var ErrStillRunning = errors.New("the task did not stop when asked, so it cannot be tried again")

// A Task is one map or reduce.
type Task struct {
	Index, Worker int
	// Input says what a map reads, if that is known.
	Input string
	// Label names the task and its input in messages.
	Label string
	// Run makes one try. Nothing that a try writes counts unless it returns nil.
	Run func(ctx context.Context, try Try) (Outcome, error)
}

// A Try says how a task is to be run once.
type Try struct {
	// Number counts a task's tries from 0, probes included.
	Number int
	// Probe, if set, is the only part of the input to read. The output is thrown away.
	Probe *Span
	// Skipping is true once bad records have been looked for. Bad lists them in order.
	Skipping bool
	Bad      []Span
}

// An Outcome is what is known of a try, whether or not it succeeded.
type Outcome struct {
	// Records counts what the job's code has read.
	Records int64
	Spills  int
	// Reached counts the records or groups that a probe met, in its span or before it.
	Reached int64
	// Trace says more about a failure than its message does. It is only logged.
	Trace string
}

// taskRun is a task from its first try to its last.
type taskRun struct {
	*Phase
	Task
	started int
}

// Complete tries a task until it succeeds or may not be tried again. It reports
// false, with no error, for a failure that the job's rules allow.
func (p *Phase) Complete(ctx context.Context, task Task) (succeeded bool, err error) {
	k := &taskRun{Phase: p, Task: task}
	var try Try
	for failures := 1; ; failures++ {
		finish := p.job.StartTask(report.Task{Kind: p.Kind, Index: k.Index, Try: k.started, Worker: k.Worker, Input: k.Input})
		outcome, err := k.try(ctx, try)
		finish(outcome.Records, outcome.Spills, err)
		if err == nil {
			return true, nil
		}
		if ctx.Err() != nil {
			return false, context.Cause(ctx)
		}
		stopped := !errors.Is(err, ErrStillRunning)
		again := stopped && failures < p.Tries && worthRetrying(err)
		p.failures.add(k.Label, err, outcome.Trace, again)
		if !again {
			return false, k.giveUp(err, failures, outcome.Records, stopped && mayBeLeftOut(err))
		}
		if p.SkipWidth > 0 && failures >= p.SkipAfter && BlamesTask(err) {
			if try, err = k.findBadRecords(ctx); err != nil {
				return false, k.giveUp(err, failures, 0, false)
			}
		}
	}
}

func (k *taskRun) try(ctx context.Context, try Try) (Outcome, error) {
	try.Number = k.started
	k.started++
	return k.Task.Run(ctx, try)
}

// giveUp returns the job's error, or nil if the job may go on without the task.
func (k *taskRun) giveUp(cause error, failures int, records int64, mayLeaveOut bool) error {
	times := "once"
	if failures > 1 {
		times = fmt.Sprint(failures, " times")
	}
	cause = fmt.Errorf("%s failed %s: %w", k.Label, times, cause)
	if records > 0 {
		cause = fmt.Errorf("%w\nthe task had read up to its record %d", cause, records)
	}
	if !mayLeaveOut || 100*k.leftOut.Add(1) > int64(k.FailurePercent*k.Tasks) {
		return cause
	}
	k.attempt.Note("the output lacks a task, as mapreduce.%s.failures.maxpercent lets the job go on without it: %v", k.Kind, cause)
	return nil
}
