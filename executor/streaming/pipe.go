package streaming

import (
	"errors"
	"io"
	"os"
	"sync"
	"sync/atomic"
	"syscall"
)

const (
	// bufferSize is how much is read or written at once. It stays in a core's cache.
	bufferSize = 128 << 10
	// pipeSize lets a command work on while a buffer is filled or emptied. Linux
	// gives each user 64 MiB for pipes, and tiny pipes after that.
	pipeSize = 256 << 10
	// maxPipeSize is the most that a command can have made a pipe hold.
	maxPipeSize = 1 << 20
)

var buffers = sync.Pool{New: func() any { return new([bufferSize]byte) }}

// An outputPipe is our end of a command's stdout or stderr. Once its deadline has
// passed it yields what the pipe still holds and then ends, whoever keeps it open.
type outputPipe struct {
	*os.File
	// ended is closed once all that the pipe gave has been dealt with.
	ended chan struct{}
	// reads counts the calls of Read, and emitting is set between them.
	reads    atomic.Int64
	emitting atomic.Bool

	late      bool
	lateBytes int
	// heldOpen says that the end was not a true one.
	heldOpen bool
}

func (p *outputPipe) Read(buffer []byte) (n int, err error) {
	p.reads.Add(1)
	p.emitting.Store(false)
	defer func() { p.emitting.Store(n > 0) }()
	if !p.late {
		if n, err = p.File.Read(buffer); !errors.Is(err, os.ErrDeadlineExceeded) {
			return n, err
		}
		p.late = true
	}
	raw, err := p.SyscallConn()
	if err != nil {
		return 0, err
	}
	var readErr error
	if err := raw.Control(func(fd uintptr) { n, readErr = syscall.Read(int(fd), buffer) }); err != nil {
		return 0, err
	}
	if p.heldOpen = errors.Is(readErr, syscall.EAGAIN) || p.lateBytes > maxPipeSize; p.heldOpen || n == 0 {
		return 0, io.EOF
	}
	p.lateBytes += n
	return max(n, 0), readErr
}
