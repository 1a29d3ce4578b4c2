package scratch

import "cmp"

// appenderChunks lets the disk work on some chunks while others are filled.
const appenderChunks = 8

// MinAppenderBuffer is the least that NewAppender takes.
const MinAppenderBuffer = appenderChunks * Alignment

// An Appender fills a new file past the page cache, in the background.
//
// It keeps a chunk until that is written. So an error loses nothing that Write
// has accepted, and a later call tries the chunk again.
type Appender struct {
	file   File
	queue  *Queue
	chunks [appenderChunks]transfer
	// size is all that Write has accepted. It tells which chunk is being filled.
	size, chunkSize int64
}

// NewAppender owns buffer, which starts at an aligned address, until Flush returns.
func NewAppender(file File, buffer []byte) *Appender {
	file.BypassCache()
	size := alignDown(len(buffer) / appenderChunks)
	a := &Appender{file: file, queue: NewQueue(1), chunkSize: int64(size)}
	for i := range a.chunks {
		a.chunks[i].data = buffer[i*size:][:size:size]
	}
	return a
}

func (a *Appender) open() (chunk *transfer, filled int64) {
	return &a.chunks[a.size/a.chunkSize%appenderChunks], a.size % a.chunkSize
}

func (a *Appender) Write(data []byte) (n int, err error) {
	for n < len(data) {
		chunk, filled := a.open()
		if filled == 0 {
			if err := a.settle(chunk); err != nil {
				return n, err
			}
			chunk.offset = a.size
		}
		copied := copy(chunk.data[filled:], data[n:])
		n += copied
		if a.size += int64(copied); a.size%a.chunkSize == 0 {
			chunk.start(a.queue, a.file.WriteAt)
		}
	}
	return n, nil
}

// settle returns nil once a chunk is in the file.
func (a *Appender) settle(chunk *transfer) error {
	if chunk.running.Wait(); chunk.err != nil {
		_, chunk.err = a.file.WriteAt(chunk.data, chunk.offset)
	}
	return chunk.err
}

// Flush ends writing. It pads the file with zeros to a multiple of Alignment.
func (a *Appender) Flush() (err error) {
	defer a.queue.Close()
	if chunk, filled := a.open(); filled > 0 {
		chunk.data = chunk.data[:alignUp(filled)]
		clear(chunk.data[filled:])
		chunk.start(a.queue, a.file.WriteAt)
	}
	for i := range a.chunks {
		err = cmp.Or(err, a.settle(&a.chunks[i]))
	}
	return err
}
