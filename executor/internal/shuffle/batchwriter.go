package shuffle

import (
	"encoding/binary"
	"io"

	"github.com/klauspost/compress/s2"
)

// A compressed segment's records are cut into blocks without regard to where they
// end. Each block is in the S2 format, and follows its length.
const (
	blockHeader = 4
	// blocksInStaging leaves room for the open block and for several packed ones.
	blocksInStaging = 4
)

// packedSize is the most that a block can take in a file.
func packedSize(block int) int { return blockHeader + s2.MaxEncodedLen(block) }

// A Spill is a file to which batches are appended.
type Spill interface {
	io.Writer
	// Path is where the file can be read once the map phase is over.
	Path() string
	// Size is the offset at which the next Write lands.
	Size() int64
}

// A batchWriter builds a batch from records given in order.
type batchWriter struct {
	batch   *Batch
	segment Segment
	// pending is the whole of a resident batch, or else what awaits flush.
	pending []byte
	// packed gathers compressed blocks for the next write to spill.
	packed []byte
	spill  Spill
}

func newResidentWriter(room []byte) *batchWriter {
	return &batchWriter{batch: &Batch{resident: room[:cap(room)]}, pending: room}
}

func newSpillWriter(spill Spill, staging []byte, compress bool) *batchWriter {
	w := &batchWriter{batch: &Batch{Path: spill.Path()}, segment: Segment{Offset: spill.Size()}, pending: staging[:0], spill: spill}
	if compress {
		block := len(staging) / blocksInStaging
		w.batch.Block, w.pending, w.packed = block, staging[:0:block], staging[block:block]
	}
	return w
}

// write appends one encoded record to the open segment.
func (w *batchWriter) write(record []byte) error {
	w.segment.Length += int64(len(record))
	for len(record) > cap(w.pending)-len(w.pending) {
		room := cap(w.pending) - len(w.pending)
		w.pending, record = append(w.pending, record[:room]...), record[room:]
		if err := w.flush(false); err != nil {
			return err
		}
	}
	w.pending = append(w.pending, record...)
	return nil
}

// flush empties pending. Its block may wait in packed, unless it is the segment's last.
func (w *batchWriter) flush(last bool) error {
	data := w.pending
	w.pending = data[:0]
	if w.batch.Block > 0 {
		room := w.packed[len(w.packed):cap(w.packed)]
		size := len(s2.Encode(room[blockHeader:], data))
		binary.LittleEndian.PutUint32(room, uint32(size))
		w.packed = w.packed[:len(w.packed)+blockHeader+size]
		if !last && cap(w.packed)-len(w.packed) >= packedSize(w.batch.Block) {
			return nil
		}
		data, w.packed = w.packed, w.packed[:0]
		w.segment.Packed += int64(len(data))
	}
	w.segment.Checksum = updateChecksum(w.segment.Checksum, data)
	_, err := w.spill.Write(data)
	return err
}

// endSegment gives the records written since the last call to partition. There
// must be at least one.
func (w *batchWriter) endSegment(partition int) error {
	if w.spill != nil {
		if err := w.flush(true); err != nil {
			return err
		}
	}
	w.segment.Partition = uint32(partition)
	w.batch.Segments = append(w.batch.Segments, w.segment)
	w.segment = Segment{Offset: w.segment.Offset + w.segment.stored()}
	return nil
}
