package engine

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/lifeboat-mr/lifeboat/executor/internal/guard"
	"github.com/lifeboat-mr/lifeboat/executor/internal/shuffle"
	"github.com/lifeboat-mr/lifeboat/internal/report"
)

// runMaps returns the map output in split order.
func (j *job) runMaps(ctx context.Context, resident *shuffle.Resident) ([]*shuffle.Batch, error) {
	p := j.newPhase(report.Map, j.maps, len(j.splits), j.mapWorkers)
	// One place for each task, then one for each worker's folded totals.
	batches := make([][]*shuffle.Batch, len(j.splits)+j.mapWorkers)
	forgetReduces := j.reduceCheckpointEraser()
	totals, err := shuffle.NewTotals(j.Order, j.memory.collector, j.mapWorkers)
	if err != nil {
		return nil, err
	}
	defer j.free(totals.Free)
	err = p.scheduler.Run(ctx, func(ctx context.Context, number int) error {
		w, err := p.newMapWorker(number, resident, totals)
		if err != nil {
			return err
		}
		defer j.free(w.free)
		err = p.scheduler.Each(ctx, func(index int) (err error) {
			k := &task{phase: p, index: index, worker: number, split: j.splits[index]}
			var restored bool
			if batches[index], restored, err = k.restore(ctx); restored || err != nil {
				return err
			}
			if err := forgetReduces(); err != nil {
				return err
			}
			batches[index], err = w.run(ctx, k)
			return err
		})
		if err == nil {
			batches[len(j.splits)+number], err = w.finish()
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	all := slices.Concat(batches...)
	return all, j.countBatches(all)
}

func (j *job) countBatches(batches []*shuffle.Batch) error {
	var sorted, spilled int64
	for _, batch := range batches {
		sorted += batch.Records
		if batch.Spilled() {
			spilled += batch.Records
		}
	}
	counts := map[string]int64{report.SpilledRecords: spilled}
	if j.Order.Fold != nil && j.reducers > 0 {
		counts[report.CombineInputRecords] = j.counters[report.FrameworkGroup][report.MapOutputRecords]
		counts[report.CombineOutputRecords] = sorted
	}
	return j.addCounters(report.Counters{report.FrameworkGroup: counts})
}

// A mapWorker owns the buffers that its tasks use in turn.
type mapWorker struct {
	*phase
	// collector and spill are nil when there are no reducers.
	collector *shuffle.Collector
	spill     *shuffle.SpillFile
	totals    *shuffle.Totals
}

func (p *phase) newMapWorker(number int, resident *shuffle.Resident, totals *shuffle.Totals) (w *mapWorker, err error) {
	w = &mapWorker{phase: p, totals: totals}
	if p.reducers > 0 {
		w.spill = shuffle.NewSpillFile(p.Disk, p.scratchPath(fmt.Sprint("spill-", number)))
		w.spill.BypassCache(p.memory.spillBehind)
		w.collector, err = shuffle.NewCollector(p.Order, p.memory.collector, resident, p.compressSpills)
	}
	return w, err
}

func (w *mapWorker) free() {
	if w.collector != nil {
		w.collector.Free()
		_ = w.spill.Close() // finish has reported its error, unless the job failed first
	}
}

func (w *mapWorker) run(ctx context.Context, k *task) (batches []*shuffle.Batch, err error) {
	var made []*shuffle.Batch
	k.body = func(t *try) (err error) {
		made, err = w.mapOnce(t)
		return err
	}
	if succeeded, err := k.run(ctx); !succeeded || err != nil {
		return nil, err
	}
	if w.collector == nil {
		return nil, nil
	}
	err = guard.Call(func() (err error) {
		batches, err = w.collector.Keep(w.totals)
		return err
	})
	return append(made, batches...), err
}

func (w *mapWorker) finish() (batches []*shuffle.Batch, err error) {
	if w.collector == nil {
		return nil, nil
	}
	w.collector.Begin(w.spill, nil)
	err = guard.Call(func() (err error) {
		batches, err = w.collector.Drain(w.totals)
		return err
	})
	return batches, errors.Join(err, w.spill.Close())
}

func (w *mapWorker) mapOnce(t *try) (batches []*shuffle.Batch, err error) {
	reader, err := w.input.Open(t.ctx, t.split)
	if err != nil {
		return nil, err
	}
	defer reader.Close()
	records := &Records{try: t, reader: reader, length: t.split.Length()}
	task := &Task{try: t, out: sinkFunc(discard)}
	mapAll := func() error { return w.Map(task, records) }
	if t.selection != nil && t.selection.probe {
		return nil, t.callUser(mapAll)
	}

	results := t.newResults()
	defer results.discard()
	if task.out, err = w.sinkFor(t, results); err != nil {
		return nil, err
	}
	err = t.callUser(mapAll)
	t.records = records.count
	if err == nil && w.collector != nil {
		batches, err = w.collector.Finish(results.checkpoint != nil)
	}
	if err != nil {
		return nil, err
	}
	for _, batch := range batches {
		if batch.Spilled() {
			t.spills++
		}
	}
	t.count(report.MapInputRecords, records.count)
	t.count(report.MapOutputRecords, task.emitted)
	t.countBytesRead(records)
	t.countSkipping(records.count)
	return batches, results.commit(batches)
}

func (w *mapWorker) sinkFor(t *try, results *results) (shuffle.Sink, error) {
	switch {
	case w.collector == nil:
		return results.partSink()
	case results.checkpoint != nil:
		return w.collector.Begin(results.checkpoint, w.combiner(t)), nil
	}
	return w.collector.Begin(w.spill, w.combiner(t)), nil
}

func (w *mapWorker) combiner(t *try) shuffle.Combiner {
	if w.Combine == nil {
		return nil
	}
	return func(records shuffle.Stream, emit func(key, value []byte) error) error {
		task := &Task{try: t, out: sinkFunc(emit)}
		groups := newGroups(t, records, w.Order.Compare)
		if err := t.callUser(func() error { return w.Combine(task, groups) }); err != nil {
			return fmt.Errorf("combiner: %w", err)
		}
		t.count(report.CombineInputRecords, groups.records)
		t.count(report.CombineOutputRecords, task.emitted)
		return nil
	}
}
