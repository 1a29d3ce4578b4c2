package shuffle

import (
	"cmp"
	"hash/crc32"
	"slices"
	"sync/atomic"

	"github.com/lifeboat-mr/lifeboat/executor/internal/arena"
)

// A Batch is map output that was sorted together. Checkpoints store its exported fields.
type Batch struct {
	// Segments lists the partitions that have records, in order.
	Segments []Segment `json:"segments"`
	// Largest is at least the encoded size of every record.
	Largest int   `json:"largest"`
	Records int64 `json:"records"`
	// Block is the most bytes of records in one compressed block. It is 0 in a batch
	// that is not compressed.
	Block int `json:"block,omitempty"`
	// HasSortKeys says that Order.SortKey accepts every key.
	HasSortKeys bool `json:"hasSortKeys,omitempty"`
	// Path is the file that holds the batch, unless it is resident.
	Path     string `json:"-"`
	resident []byte
}

// A Segment is one partition's records within a batch.
type Segment struct {
	Partition uint32 `json:"partition"`
	// Checksum is the CRC-32C of a segment that lies in a file.
	Checksum uint32 `json:"checksum"`
	Offset   int64  `json:"offset"`
	// Length is the size of the records, and Packed that of their blocks, if any.
	Length int64 `json:"length"`
	Packed int64 `json:"packed,omitempty"`
}

func (s Segment) stored() int64 { return cmp.Or(s.Packed, s.Length) }

// Spilled reports whether the batch went to a file.
func (r *Batch) Spilled() bool { return r.Path != "" }

func (r *Batch) segment(partition int) (Segment, bool) {
	at, found := slices.BinarySearchFunc(r.Segments, uint32(partition), func(s Segment, p uint32) int {
		return cmp.Compare(s.Partition, p)
	})
	if !found {
		return Segment{}, false
	}
	return r.Segments[at], true
}

func updateChecksum(checksum uint32, data []byte) uint32 {
	return crc32.Update(checksum, crc32.MakeTable(crc32.Castagnoli), data)
}

// Resident is the memory in which batches stay while they fit. Nothing is evicted:
// every byte is read once, so no batch deserves the room more than another.
type Resident struct {
	block []byte
	used  atomic.Int64
}

// NewResident reserves size bytes, which cost nothing until batches fill them.
func NewResident(size int) (*Resident, error) {
	block, err := arena.Alloc(size)
	return &Resident{block: block}, err
}

// Free releases the memory. No resident batch may be used afterwards.
func (r *Resident) Free() { arena.Free(r.block) }

// take returns an empty slice with room for size bytes, or nil.
func (r *Resident) take(size int) []byte {
	for {
		used := r.used.Load()
		end := used + int64(size)
		if end > int64(len(r.block)) {
			return nil
		}
		if r.used.CompareAndSwap(used, end) {
			return r.block[used:used:end]
		}
	}
}
