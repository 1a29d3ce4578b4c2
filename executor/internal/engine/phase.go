package engine

import (
	"cmp"
	"context"
	"fmt"

	"github.com/lifeboat-mr/lifeboat/internal/attempt/schedule"
	"github.com/lifeboat-mr/lifeboat/internal/report"
)

// A phase is a job's maps or its reduces.
type phase struct {
	*job
	phaseSettings
	kind      report.TaskKind
	scheduler *schedule.Phase
}

func (j *job) newPhase(kind report.TaskKind, settings phaseSettings, tasks, workers int) *phase {
	return &phase{j, settings, kind, schedule.NewPhase(j.attempt.Monitor, j.monitor, kind, settings.rules, tasks, workers)}
}

// run has the scheduler see a task through. It reports false, with no error, for a
// failure that the job's settings allow.
func (k *task) run(ctx context.Context) (succeeded bool, err error) {
	task := schedule.Task{Index: k.index, Worker: k.worker, Input: describeSplit(k.split), Run: k.runCounted}
	if task.Label = fmt.Sprintf("%s task %s", k.phase.kind, k.name()); task.Input != "" {
		task.Label += " on " + task.Input
	}
	return k.phase.scheduler.Complete(ctx, task)
}

// runCounted makes one try, and keeps the job's counters and log of it.
func (k *task) runCounted(ctx context.Context, order schedule.Try) (schedule.Outcome, error) {
	p := k.phase
	if order.Probe != nil {
		_, outcome, err := k.runTry(ctx, order)
		return outcome, err
	}
	details := []any{"task", k.name(), "worker", k.worker}
	if input := describeSplit(k.split); input != "" {
		details = append(details, "input", input)
	}
	p.attempt.Log.Info(string(p.kind)+" task started", details...)
	if err := p.count(report.JobGroup, fmt.Sprintf("Launched %s tasks", p.kind), 1); err != nil {
		return schedule.Outcome{}, err
	}
	t, outcome, err := k.runTry(ctx, order)
	switch {
	case err == nil:
		err = p.addCounters(t.counters.values())
	case ctx.Err() == nil:
		err = cmp.Or(p.count(report.JobGroup, fmt.Sprintf("Failed %s tasks", p.kind), 1), err)
	}
	return outcome, err
}
