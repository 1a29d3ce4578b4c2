package scratch

import (
	"cmp"
	"io"
)

// MinReadAheadBuffer is the least that NewReadAhead takes.
const MinReadAheadBuffer = 2 * Alignment

// A ReadAhead reads a section of a file past the page cache. One half of its
// buffer is filled in the background while the other is read.
type ReadAhead struct {
	file   File
	queue  *Queue
	halves [2]transfer
	// current is the half that holds offset, or will.
	current int
	// offset is the next byte for Read, and asked the next for the disk.
	offset, asked, end int64
}

// NewReadAhead owns buffer, which starts at an aligned address, until Stop returns.
func NewReadAhead(file File, offset, length int64, buffer []byte, queue *Queue) *ReadAhead {
	file.BypassCache()
	r := &ReadAhead{file: file, queue: queue, offset: offset, asked: alignDown(offset), end: offset + length}
	size := alignDown(len(buffer) / 2)
	for i := range r.halves {
		r.halves[i].data = buffer[i*size:][:size:size]
		r.fill(&r.halves[i])
	}
	return r
}

func (r *ReadAhead) fill(half *transfer) {
	if r.asked >= r.end {
		return
	}
	half.offset, half.data = r.asked, half.data[:min(int64(cap(half.data)), alignUp(r.end)-r.asked)]
	r.asked += int64(len(half.data))
	half.start(r.queue, r.file.ReadAt)
}

// Read returns io.EOF at the end of the section, or of the file if that is sooner.
func (r *ReadAhead) Read(to []byte) (int, error) {
	if r.offset == r.end {
		return 0, io.EOF
	}
	half := &r.halves[r.current]
	half.running.Wait()
	from, until := r.offset-half.offset, min(int64(half.moved), r.end-half.offset)
	if from >= until {
		return 0, cmp.Or(half.err, io.EOF)
	}
	n := copy(to, half.data[from:until])
	if r.offset += int64(n); r.offset == half.offset+int64(len(half.data)) {
		r.fill(half)
		r.current = 1 - r.current
	}
	return n, nil
}

// Stop waits for the reads that were begun.
func (r *ReadAhead) Stop() {
	for i := range r.halves {
		r.halves[i].running.Wait()
	}
}
