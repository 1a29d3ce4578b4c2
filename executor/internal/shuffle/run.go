package shuffle

import (
	"cmp"
	"hash/crc32"
	"io"
	"slices"
	"sync/atomic"

	"github.com/lifeboat-mr/lifeboat/executor/internal/arena"
)

// A Run is a sorted batch of map output. Checkpoints store its exported fields.
type Run struct {
	// Segments lists the partitions that have records, in order.
	Segments []Segment `json:"segments"`
	// Largest is at least the encoded size of every record.
	Largest int   `json:"largest"`
	Records int64 `json:"records"`
	// Path is the file that holds the run, unless it is resident.
	Path     string `json:"-"`
	resident []byte
}

// A Segment is one partition's records within a run.
type Segment struct {
	Partition uint32 `json:"partition"`
	// Checksum is the CRC-32C of a segment that lies in a file.
	Checksum uint32 `json:"checksum"`
	Offset   int64  `json:"offset"`
	Length   int64  `json:"length"`
}

// Spilled reports whether the run went to a file.
func (r *Run) Spilled() bool { return r.Path != "" }

func (r *Run) segment(partition int) (Segment, bool) {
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

// Resident is the memory in which runs stay while they fit. Nothing is evicted:
// every byte is read once, so no run deserves the room more than another.
type Resident struct {
	block []byte
	used  atomic.Int64
}

// NewResident reserves size bytes, which cost nothing until runs fill them.
func NewResident(size int) (*Resident, error) {
	block, err := arena.Alloc(size)
	return &Resident{block: block}, err
}

// Free ends the life of every resident run.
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

// A Spill is a file to which runs are appended.
type Spill interface {
	io.Writer
	// Path is where the file can be read once the map phase is over.
	Path() string
	// Size is the offset at which the next Write lands.
	Size() int64
}

// A runWriter builds a run from records given in order.
type runWriter struct {
	run     *Run
	segment Segment
	// pending is the whole of a resident run, or else what awaits the next
	// write to spill.
	pending []byte
	spill   Spill
}

func newResidentWriter(room []byte) *runWriter {
	return &runWriter{run: &Run{resident: room[:cap(room)]}, pending: room}
}

func newSpillWriter(spill Spill, staging []byte) *runWriter {
	return &runWriter{run: &Run{Path: spill.Path()}, segment: Segment{Offset: spill.Size()}, pending: staging[:0], spill: spill}
}

// write appends one encoded record to the open segment.
func (w *runWriter) write(record []byte) error {
	w.segment.Length += int64(len(record))
	if len(record) > cap(w.pending)-len(w.pending) {
		return w.writeThrough(record)
	}
	w.pending = append(w.pending, record...)
	return nil
}

func (w *runWriter) writeThrough(record []byte) error {
	if err := w.flush(); err != nil {
		return err
	}
	if len(record) > cap(w.pending) {
		return w.send(record)
	}
	w.pending = append(w.pending, record...)
	return nil
}

func (w *runWriter) flush() error {
	if w.spill == nil || len(w.pending) == 0 {
		return nil
	}
	data := w.pending
	w.pending = data[:0]
	return w.send(data)
}

func (w *runWriter) send(data []byte) error {
	w.segment.Checksum = updateChecksum(w.segment.Checksum, data)
	_, err := w.spill.Write(data)
	return err
}

// endSegment gives the records written since the last call to partition.
func (w *runWriter) endSegment(partition int) error {
	if err := w.flush(); err != nil {
		return err
	}
	w.segment.Partition = uint32(partition)
	w.run.Segments = append(w.run.Segments, w.segment)
	w.segment = Segment{Offset: w.segment.Offset + w.segment.Length}
	return nil
}
