package engine

import (
	"context"

	"github.com/lifeboat-mr/lifeboat/executor/internal/shuffle"
	"github.com/lifeboat-mr/lifeboat/internal/report"
)

func (j *job) runReduces(ctx context.Context, runs []*shuffle.Run) error {
	p := j.newPhase(report.Reduce, j.reduces, j.reducers, j.reduceWorkers)
	merge := shuffle.Merge{Order: j.Order, Limits: j.memory.merge, Disk: j.Disk, Runs: runs}
	return p.run(ctx, func(ctx context.Context, worker int) error {
		return p.each(ctx, func(index int) error {
			k := &task{phase: p, index: index, worker: worker, body: func(t *try) error { return j.reduceOnce(t, merge) }}
			_, restored, err := k.restore(ctx)
			if !restored && err == nil {
				_, err = k.run(ctx)
			}
			return err
		})
	})
}

func (j *job) reduceOnce(t *try, merge shuffle.Merge) error {
	merger, err := merge.Open(t.ctx, t.index, j.scratchPath("merge-"+t.name()))
	if err != nil {
		return err
	}
	defer merger.Close()
	groups := newGroups(t, merger, j.Group)
	groups.progress, groups.selection = merger.Progress, t.selection
	task := &Task{try: t, out: sinkFunc(discard)}
	reduceAll := func() error { return j.Reduce(task, groups) }
	if t.selection != nil && t.selection.probe {
		return t.callUser(reduceAll)
	}

	results := t.newResults()
	defer results.discard()
	if task.out, err = results.partSink(); err != nil {
		return err
	}
	err = t.callUser(reduceAll)
	t.records = groups.records
	if err != nil {
		return err
	}
	t.count(report.ReduceInputGroups, groups.groups)
	t.count(report.ReduceInputRecords, groups.records)
	t.count(report.ReduceOutputRecords, task.emitted)
	t.countSkipping(groups.groups)
	return results.commit(nil)
}
