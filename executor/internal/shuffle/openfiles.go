package shuffle

import (
	"io"

	"github.com/lifeboat-mr/lifeboat/executor/internal/arena"
	"github.com/lifeboat-mr/lifeboat/internal/attempt/scratch"
)

const (
	// A file's read-ahead is two reads. Below minAhead they would be too short for
	// a disk, and beyond maxAhead they get no faster.
	minAhead, maxAhead = 128 << 10, 2 << 20
	// readsAtOnce hides a network disk's latency.
	readsAtOnce = 4
	// aheadWindow keeps the windows of a wide merge in the CPU's cache. Filling one
	// from what was read ahead takes no system call.
	aheadWindow = 16 << 10
)

// openFiles holds the files of one merge.
//
// The kernel reads ahead of each file by a fixed amount. For hundreds of files
// that is more than a pod's page cache holds, so the merge reads ahead for itself.
type openFiles struct {
	disk    scratch.Disk
	files   []scratch.File
	readers []*scratch.ReadAhead
	queue   *scratch.Queue
	// buffers has ahead bytes for each reader. Both are zero if there are to be none.
	buffers []byte
	ahead   int
}

// isLong is false for a segment that is best read with its neighbours, which the
// page cache then keeps for the next reducers.
func (in input) isLong() bool { return in.batch.Spilled() && in.segment.stored() >= minAhead }

func (m Merge) newOpenFiles(inputs []input) (f openFiles, err error) {
	f.disk = m.Disk
	long := 0
	for _, in := range inputs {
		if in.isLong() {
			long++
		}
	}
	if long > 0 && m.Limits.Ahead/long >= minAhead {
		f.ahead = min(maxAhead, m.Limits.Ahead/long) / scratch.MinReadAheadBuffer * scratch.MinReadAheadBuffer
		f.queue = scratch.NewQueue(readsAtOnce)
		f.buffers, err = arena.Alloc(long * f.ahead)
	}
	return f, err
}

func (f *openFiles) readsAhead(in input) bool { return f.ahead > 0 && in.isLong() }

// open returns the bytes of a spilled segment.
func (f *openFiles) open(in input) (io.Reader, error) {
	file, _, err := f.disk.Open(in.batch.Path)
	if err != nil {
		return nil, scratchError(err)
	}
	f.files = append(f.files, file)
	if !f.readsAhead(in) {
		return io.NewSectionReader(file, in.segment.Offset, in.segment.stored()), nil
	}
	reader := scratch.NewReadAhead(file, in.segment.Offset, in.segment.stored(), f.buffers[len(f.readers)*f.ahead:][:f.ahead], f.queue)
	f.readers = append(f.readers, reader)
	return reader, nil
}

func (f *openFiles) close() {
	for _, reader := range f.readers {
		reader.Stop()
	}
	for _, file := range f.files {
		_ = file.Close() // it was only read
	}
	if f.queue != nil {
		f.queue.Close()
	}
	arena.Free(f.buffers)
}
