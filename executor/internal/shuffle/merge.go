package shuffle

import (
	"context"
	"io"
	"slices"

	"github.com/lifeboat-mr/lifeboat/executor/internal/arena"
	"github.com/lifeboat-mr/lifeboat/internal/attempt/scratch"
)

// MergeLimits bound one reducer's merge.
type MergeLimits struct {
	// Width is how many files are read at once, at least 2.
	Width int
	// Memory holds the windows into those files, each of Window bytes unless a
	// record needs more or its batch is compressed.
	Memory, Window int
	// Ahead is further memory, with which files are read past the page cache.
	Ahead int
	// Lanes is how many CPUs may merge ahead of the reader, and LaneMemory holds
	// their buffers.
	Lanes, LaneMemory int
}

// A Merge says how to read partitions of a job's batches.
type Merge struct {
	Order  Order
	Limits MergeLimits
	Disk   scratch.Disk
	// Compress is for the files of passes.
	Compress bool
	// Batches is in split order.
	Batches []*Batch
}

// A Merger is the Stream of one partition.
type Merger struct {
	tree loserTree
	// lanes is nil when only Next can merge.
	lanes    *lanes
	files    openFiles
	windows  []byte
	passes   *passes
	size     int64
	consumed int64
}

// Open starts to merge a partition. If its segments cannot all be read at once,
// it first merges some of them into files whose names start with tempPrefix.
func (m Merge) Open(ctx context.Context, partition int, tempPrefix string) (*Merger, error) {
	var inputs []input
	for _, batch := range m.Batches {
		if segment, ok := batch.segment(partition); ok {
			inputs = append(inputs, input{batch, segment})
		}
	}
	passes := &passes{Merge: m, tempPrefix: tempPrefix}
	inputs, err := passes.narrow(ctx, inputs)
	if err != nil {
		passes.removeUnused(nil)
		return nil, err
	}
	merger, err := m.open(inputs)
	if err != nil {
		passes.removeUnused(nil)
		return nil, err
	}
	merger.passes = passes
	return merger, nil
}

// An input is one sorted sequence to merge.
type input struct {
	batch   *Batch
	segment Segment
}

func (m Merge) window(in input) int {
	switch {
	case !in.batch.Spilled():
		return 0
	case in.batch.Block == 0:
		return int(min(in.segment.Length, int64(max(m.Limits.Window, in.batch.Largest))))
	}
	return int(min(in.segment.Length, int64(in.batch.Largest+in.batch.Block)))
}

// packedRoom returns a buffer for the largest compressed block of any input. A merge
// reads one block at a time, so all its files share this one.
func packedRoom(inputs []input) []byte {
	size := 0
	for _, in := range inputs {
		size = max(size, int(min(in.segment.Packed+blockHeader, int64(packedSize(in.batch.Block)))))
	}
	return make([]byte, size)
}

func (m Merge) open(inputs []input) (_ *Merger, err error) {
	merger := &Merger{}
	if merger.windows, err = arena.Alloc(m.loadOf(inputs).memory); err != nil {
		return nil, err
	}
	if merger.files, err = m.newOpenFiles(inputs); err != nil {
		merger.Close()
		return nil, err
	}
	cursors, windows := make([]cursor, len(inputs)), merger.windows
	packed := packedRoom(inputs)
	for i, in := range inputs {
		merger.size += in.segment.Length
		if !in.batch.Spilled() {
			cursors[i].unread = in.batch.resident[in.segment.Offset:][:in.segment.Length]
			continue
		}
		from, err := merger.files.open(in)
		if err != nil {
			merger.Close()
			return nil, err
		}
		size := m.window(in)
		if merger.files.readsAhead(in) && in.batch.Block == 0 {
			size = min(size, max(aheadWindow, in.batch.Largest))
		}
		source := &fileSource{segmentReader: segmentReader{path: in.batch.Path, from: from, segment: in.segment}, window: windows[:size:size]}
		if in.batch.Block > 0 {
			source.packed = packed
		}
		cursors[i].source, windows = source, windows[size:]
	}
	merger.tree = m.newTree(inputs)
	merger.tree.cursors = cursors
	if merger.lanes, err = m.newLanes(inputs, cursors); err != nil {
		merger.Close()
		return nil, err
	}
	return merger, nil
}

// newTree returns a tree with no cursors yet, in the fastest order that inputs allow.
func (m Merge) newTree(inputs []input) loserTree {
	if haveSortKeys(inputs) {
		return loserTree{compare: m.Order.compare(), sortKey: m.Order.sortKey()}
	}
	return loserTree{compare: m.Order.compare()}
}

func haveSortKeys(inputs []input) bool {
	return !slices.ContainsFunc(inputs, func(in input) bool { return !in.batch.HasSortKeys })
}

// MergeAhead lets the lanes, if there are any, merge ahead of Next.
func (m *Merger) MergeAhead(ctx context.Context) {
	if m.lanes != nil {
		m.lanes.start(ctx, (*slice).copyRecords)
		m.tree = loserTree{cursors: []cursor{{source: m.lanes}}}
	}
}

// Next implements Stream.
func (m *Merger) Next() (key, value []byte, err error) {
	c, err := m.tree.next()
	if err != nil {
		return nil, nil, err
	}
	m.consumed += int64(c.end)
	return c.key(), c.value(), nil
}

// Progress is the share of the partition that Next has returned.
func (m *Merger) Progress() float64 { return float64(m.consumed) / float64(max(1, m.size)) }

// Close releases the merger's memory and files.
func (m *Merger) Close() {
	if m.lanes != nil {
		m.lanes.close()
	}
	m.files.close()
	arena.Free(m.windows)
	if m.passes != nil {
		m.passes.removeUnused(nil)
	}
}

// copyTo writes all remaining records to a batch.
func (m *Merger) copyTo(ctx context.Context, w *batchWriter) error {
	m.MergeAhead(ctx)
	for n := 0; ; n++ {
		if n%4096 == 0 && ctx.Err() != nil {
			return context.Cause(ctx)
		}
		c, err := m.tree.next()
		if err == io.EOF {
			return nil
		}
		if err == nil {
			err = w.write(c.unread[:c.end])
		}
		if err != nil {
			return err
		}
	}
}
