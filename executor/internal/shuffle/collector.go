package shuffle

import (
	"bytes"
	"cmp"

	"github.com/lifeboat-mr/lifeboat/executor/internal/arena"
	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
)

// An Order is how a job arranges its map output.
type Order struct {
	Partitions int
	Partition  func(key, value []byte, partitions int) int
	// Compare is nil for the order of bytes.
	Compare func(a, b []byte) int
	// SortKey, if set, appends bytes that order as Compare orders the keys, so that the
	// radix sort applies. After a false, the key's whole batch is left to Compare.
	SortKey func(to, key []byte) ([]byte, bool)
	// Fold, if set, combines a key's values before they are sorted.
	Fold Fold
}

// compare is the order of batches. Folding loses the order in which keys were
// emitted, so different keys that Compare holds equal are ordered by their bytes.
func (o Order) compare() func(a, b []byte) int {
	if o.Compare == nil || o.Fold == nil {
		return o.Compare
	}
	return func(a, b []byte) int { return cmp.Or(o.Compare(a, b), bytes.Compare(a, b)) }
}

// sortKey is nil under a Fold, whose order is finer than Compare's.
func (o Order) sortKey() func(to, key []byte) ([]byte, bool) {
	if o.Compare == nil || o.Fold != nil {
		return nil
	}
	return o.SortKey
}

// Sizes is a Collector's memory, in bytes.
type Sizes struct {
	Sort int
	// Combined receives a combiner's output. It is 0 without a combiner.
	Combined int
	// Table is for folding, and is also the size of each table of the job's Totals. It is 0 without a Fold.
	Table int
	// Staging gathers writes to a spill file.
	Staging int
	// MaxRecord bounds a key and value together.
	MaxRecord int
}

// A Sink takes records.
type Sink interface {
	// Collect keeps neither slice.
	Collect(key, value []byte) error
}

// A Combiner reads one partition's sorted records and emits what replaces them.
type Combiner func(records Stream, emit func(key, value []byte) error) error

// A Collector turns one worker's map output into batches, task after task. It is
// not safe for concurrent use.
type Collector struct {
	order            Order
	sizes            Sizes
	resident         *Resident
	compress         bool
	staging          []byte
	sorted, combined *buffer
	folder           *folder

	// Set by Begin.
	spill   Spill
	combine Combiner
	batches []*Batch
}

// NewCollector reserves a worker's memory, which Free returns. compress is for
// the batches that do not fit in resident.
func NewCollector(order Order, sizes Sizes, resident *Resident, compress bool) (c *Collector, err error) {
	c = &Collector{order: order, sizes: sizes, resident: resident, compress: compress}
	if c.staging, err = arena.Alloc(sizes.Staging); err == nil {
		c.sorted, err = newBuffer(sizes.Sort, order)
	}
	if err == nil && sizes.Combined > 0 {
		c.combined, err = newBuffer(sizes.Combined, order)
	}
	if err == nil && order.Fold != nil {
		c.folder, err = newFolder(sizes, order.Fold, c.Collect)
	}
	if err != nil {
		c.Free()
		return nil, err
	}
	return c, nil
}

// Free returns the collector's memory. Its batches stay valid.
func (c *Collector) Free() {
	arena.Free(c.staging)
	for _, b := range []*buffer{c.sorted, c.combined} {
		if b != nil {
			arena.Free(b.block)
		}
	}
	if c.folder != nil {
		c.folder.task.free()
	}
}

// Begin starts a try at a task, and forgets any records of an unfinished one.
// It returns where the try's records go. combine may be nil.
func (c *Collector) Begin(spill Spill, combine Combiner) Sink {
	c.spill, c.combine, c.batches = spill, combine, nil
	c.sorted.reset()
	if c.combined != nil {
		c.combined.reset()
	}
	if c.folder == nil {
		return c
	}
	c.folder.discard()
	return c.folder
}

// Finish returns the task's batches, in order. Unless whole is set, folded totals
// stay behind, for Keep.
func (c *Collector) Finish(whole bool) ([]*Batch, error) {
	if c.folder != nil {
		err := c.folder.foldWaiting()
		if err == nil && whole {
			err = c.folder.empty(c.folder.task)
		}
		if err != nil {
			return nil, err
		}
	}
	return c.takeBatches()
}

// Keep adds the totals of the task just finished to the job's, and returns the
// batches that this pushed out. An error here or in Drain loses finished tasks'
// records, so no retry can mend it.
func (c *Collector) Keep(totals *Totals) ([]*Batch, error) {
	if c.folder == nil {
		return nil, nil
	}
	if err := c.folder.keep(totals); err != nil {
		return nil, err
	}
	return c.takeBatches()
}

// Drain returns this worker's share of totals, once it has no more tasks. Call Begin first.
func (c *Collector) Drain(totals *Totals) ([]*Batch, error) {
	kept := totals.leave()
	if kept == nil {
		return nil, nil
	}
	defer kept.free()
	if err := c.folder.empty(kept); err != nil {
		return nil, err
	}
	return c.takeBatches()
}

func (c *Collector) takeBatches() ([]*Batch, error) {
	err := c.flush(c.sorted)
	batches := c.batches
	c.batches = nil
	return batches, err
}

func checkSize(key, value []byte, limit int) error {
	if size := len(key) + len(value); size > limit {
		return recordTooLarge(size, limit)
	}
	return nil
}

func recordTooLarge(size, limit int) error {
	return failure.New(failure.LimitExceeded,
		"a record of %d bytes is over the record size limit of %d bytes: raise --memory or lower the parallelism", size, limit)
}

// Collect implements Sink for a job without a Fold.
func (c *Collector) Collect(key, value []byte) error {
	partition := c.order.Partition(key, value, c.order.Partitions)
	if uint(partition) >= uint(c.order.Partitions) {
		return failure.New(failure.TaskFailed, "the partitioner chose reducer %d, but there are %d, numbered from 0", partition, c.order.Partitions)
	}
	return c.put(c.sorted, partition, key, value)
}

func (c *Collector) put(b *buffer, partition int, key, value []byte) error {
	if err := checkSize(key, value, c.sizes.MaxRecord); err != nil {
		return err
	}
	if b.add(partition, key, value) {
		return nil
	}
	if err := c.flush(b); err != nil || b.add(partition, key, value) {
		return err
	}
	// A record larger than the buffer is a batch by itself.
	record := appendRecord(nil, key, value)
	w := c.newBatch(len(record), len(record), 1)
	w.batch.HasSortKeys = b.hasSortKeys && b.makeSortKey(key)
	if err := w.write(record); err != nil {
		return err
	}
	return w.endSegment(partition)
}

func (c *Collector) flush(b *buffer) error {
	defer b.reset()
	if b.count == 0 {
		return nil
	}
	if b == c.sorted && c.combine != nil {
		return c.flushThroughCombiner()
	}
	w := c.newBatch(len(b.records)-b.sortKeyBytes, b.largest, b.count)
	w.batch.HasSortKeys = b.hasSortKeys
	return b.eachPartition(func(partition int, sorted []entry) error {
		if err := b.gather(sorted, w); err != nil {
			return err
		}
		return w.endSegment(partition)
	})
}

// flushThroughCombiner sorts the combiner's output again, so that one which
// emits out of order cannot corrupt the merge.
func (c *Collector) flushThroughCombiner() error {
	err := c.sorted.eachPartition(func(partition int, sorted []entry) error {
		return c.combine(&bufferStream{c.sorted.records, sorted}, func(key, value []byte) error {
			return c.put(c.combined, partition, key, value)
		})
	})
	if err != nil {
		return err
	}
	return c.flush(c.combined)
}

func (c *Collector) newBatch(size, largest, records int) (w *batchWriter) {
	if room := c.resident.take(size); room != nil {
		w = newResidentWriter(room)
	} else {
		w = newSpillWriter(c.spill, c.staging, c.compress)
	}
	w.batch.Largest, w.batch.Records = largest, int64(records)
	c.batches = append(c.batches, w.batch)
	return w
}
