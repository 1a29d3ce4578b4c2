package engine

import (
	"context"

	"github.com/lifeboat-mr/lifeboat/executor/internal/shuffle"
	"github.com/lifeboat-mr/lifeboat/internal/attempt/budget"
	"github.com/lifeboat-mr/lifeboat/internal/report"
)

func (j *job) runReduces(ctx context.Context, batches []*shuffle.Batch) error {
	p := j.newPhase(report.Reduce, j.reduces, j.reducers, j.reduceWorkers)
	merge := shuffle.Merge{Order: j.Order, Limits: j.memory.merge, Disk: j.Disk, Compress: j.compressSpills, Batches: batches}
	return p.scheduler.Run(ctx, func(ctx context.Context, worker int) error {
		return p.scheduler.Each(ctx, func(index int) error {
			k := &task{phase: p, index: index, worker: worker, body: func(t *try) error { return j.reduceOnce(t, merge) }}
			_, restored, err := k.restore(ctx)
			if !restored && err == nil {
				_, err = k.run(ctx)
			}
			return err
		})
	})
}

// A tally is what a reducer has read and written.
type tally struct{ groups, records, emitted int64 }

func (j *job) reduceOnce(t *try, merge shuffle.Merge) error {
	merger, err := merge.Open(t.ctx, t.index, j.scratchPath("merge-"+t.name()))
	if err != nil {
		return err
	}
	defer merger.Close()
	if t.selection != nil && t.selection.probe {
		_, err := j.callReducer(t, merger, sinkFunc(discard))
		return err
	}

	results := t.newResults()
	defer results.discard()
	done, err := j.reduceInto(t, merger, results)
	t.records = done.records
	if err != nil {
		return err
	}
	t.count(report.ReduceInputGroups, done.groups)
	t.count(report.ReduceInputRecords, done.records)
	t.count(report.ReduceOutputRecords, done.emitted)
	t.countSkipping(done.groups)
	return results.commit(nil)
}

func (j *job) reduceInto(t *try, merger *shuffle.Merger, results *results) (tally, error) {
	// Skipping counts groups from the partition's start, which a copy does not.
	if j.copies(j.Spec) && merger.CanCopy() && t.selection == nil {
		return j.copyInto(t, merger, results)
	}
	out, err := results.partSink()
	if err != nil {
		return tally{}, err
	}
	return j.callReducer(t, merger, out)
}

func (j *job) callReducer(t *try, merger *shuffle.Merger, out shuffle.Sink) (tally, error) {
	merger.MergeAhead(t.ctx)
	task, groups := &Task{try: t, out: out}, newGroups(t, merger, j.Group)
	groups.progress, groups.selection = merger.Progress, t.selection
	err := t.callUser(func() error { return j.Reduce(task, groups) })
	return tally{groups.groups, groups.records, task.emitted}, err
}

// copies reports whether a part file is its partition's records, each encoded alone.
func (p *plan) copies(spec Spec) bool { return spec.PassesOn && p.output.Appender() != nil }

func (j *job) copyInto(t *try, merger *shuffle.Merger, results *results) (done tally, err error) {
	file, err := results.createPart()
	if err != nil {
		return done, err
	}
	part := j.output.NewStream(file, j.memory.compressLanes)
	// The lanes take every CPU, and this goroutine only writes.
	defer budget.AddWaitingThreads(1)()
	c := shuffle.Copy{Append: j.output.Appender(), Group: j.Group, Write: func(encoded []byte, progress float64) error {
		t.setProgress(progress)
		if err := t.checkIn(&t.readDue); err != nil {
			return err
		}
		if _, err := part.Write(encoded); err != nil {
			return t.abort(err)
		}
		return nil
	}}
	err = t.callUser(func() (err error) {
		done.records, done.groups, err = merger.Copy(t.ctx, c)
		return err
	})
	if err != nil {
		return done, err
	}
	done.emitted = done.records
	return done, part.Close()
}
