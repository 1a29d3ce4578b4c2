package shuffle

import (
	"encoding/binary"
	"io"
	"unsafe"

	"github.com/lifeboat-mr/lifeboat/executor/internal/arena"
)

// An entry stands for a buffered record while it is sorted.
type entry struct {
	prefix    prefix
	offset    uint32
	partition uint32
}

const entrySize = 16

// A buffer holds unsorted records in one block. Records grow from the front and
// their entries from the back, so any mix of sizes fills it. The gap between
// them always has room for a second copy of the entries, which sorting needs.
type buffer struct {
	block   []byte
	records []byte  // the used front of block
	slots   []entry // all of block, seen as entries
	count   int
	largest int
	starts  []int // for each partition, where its entries begin once sorted

	compare func(a, b []byte) int // nil for the order of bytes
	sortKey func(to, key []byte) ([]byte, bool)
	// While hasSortKeys is set, each record is followed by the length and the bytes of
	// its sort key. Those take sortKeyBytes in all.
	hasSortKeys  bool
	sortKeyBytes int
	lastSortKey  []byte
}

const sortKeyHeader = 4

func newBuffer(size int, order Order) (*buffer, error) {
	block, err := arena.Alloc(size &^ (entrySize - 1))
	if err != nil {
		return nil, err
	}
	b := &buffer{
		block: block, records: block[:0], slots: arena.View[entry](block), starts: make([]int, order.Partitions+1),
		compare: order.compare(), sortKey: order.sortKey(),
	}
	b.reset()
	return b, nil
}

// add reports false if the record does not fit.
func (b *buffer) add(partition int, key, value []byte) bool {
	size, extra, orderedBy := maxHeader+len(key)+len(value), 0, key
	if b.hasSortKeys {
		if b.hasSortKeys = b.makeSortKey(key); b.hasSortKeys {
			extra, orderedBy = sortKeyHeader+len(b.lastSortKey), b.lastSortKey
		}
	}
	if len(b.records)+size+extra+2*entrySize*(b.count+1) > len(b.block) {
		return false
	}
	b.count++
	b.slots[len(b.slots)-b.count] = entry{prefixOf(orderedBy), uint32(len(b.records)), uint32(partition)}
	b.records = appendRecord(b.records, key, value)
	if extra > 0 {
		b.records = append(binary.LittleEndian.AppendUint32(b.records, uint32(len(orderedBy))), orderedBy...)
		b.sortKeyBytes += extra
	}
	b.largest = max(b.largest, size)
	return true
}

func (b *buffer) makeSortKey(key []byte) (ok bool) {
	b.lastSortKey, ok = b.sortKey(b.lastSortKey[:0], key)
	return ok
}

func (b *buffer) reset() {
	b.records, b.count, b.largest = b.records[:0], 0, 0
	b.hasSortKeys, b.sortKeyBytes = b.sortKey != nil, 0
}

// key returns the bytes that a record is ordered by: its sort key, or else its key.
func (b *buffer) key(e entry) []byte {
	record := b.records[e.offset:]
	keyAt, valueAt, end := recordBounds(record)
	if b.hasSortKeys {
		return record[end+sortKeyHeader:][:binary.LittleEndian.Uint32(record[end:])]
	}
	return record[keyAt:valueAt]
}

// eachPartition sorts the records and visits each partition that has any.
func (b *buffer) eachPartition(visit func(partition int, sorted []entry) error) error {
	added := b.slots[len(b.slots)-b.count:]
	sorted := b.slots[len(b.slots)-2*b.count:][:b.count]
	clear(b.starts)
	for _, e := range added {
		b.starts[e.partition]++
	}
	for p := 1; p < len(b.starts); p++ {
		b.starts[p] += b.starts[p-1]
	}
	// Entries lie newest first, so filling each partition from its end restores
	// the order of emission.
	for _, e := range added {
		b.starts[e.partition]--
		sorted[b.starts[e.partition]] = e
	}
	for p := range len(b.starts) - 1 {
		entries := sorted[b.starts[p]:b.starts[p+1]]
		if len(entries) == 0 {
			continue
		}
		if b.compare == nil || b.hasSortKeys {
			b.radixSort(entries, added, 0)
		} else {
			b.comparisonSort(entries, b.compare)
		}
		if err := visit(p, entries); err != nil {
			return err
		}
	}
	return nil
}

// gatherAhead is how many records ahead of the copy to prefetch.
const gatherAhead = 24

// gather appends the records of entries to a batch.
func (b *buffer) gather(entries []entry, to *batchWriter) error {
	for i, e := range entries {
		if i+gatherAhead < len(entries) {
			prefetchRecord(unsafe.Pointer(&b.records[entries[i+gatherAhead].offset]))
		}
		record := b.records[e.offset:]
		_, _, end := recordBounds(record)
		if err := to.write(record[:end]); err != nil {
			return err
		}
	}
	return nil
}

// A bufferStream reads sorted entries in place.
type bufferStream struct {
	records []byte
	entries []entry
}

func (s *bufferStream) Next() (key, value []byte, err error) {
	if len(s.entries) == 0 {
		return nil, nil, io.EOF
	}
	record := s.records[s.entries[0].offset:]
	s.entries = s.entries[1:]
	keyAt, valueAt, end := recordBounds(record)
	return record[keyAt:valueAt:valueAt], record[valueAt:end:end], nil
}
