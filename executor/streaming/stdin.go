package streaming

import (
	"bytes"
	"os"
	"sync/atomic"
)

// An inputPipe is a command's stdin. Lifeboat keeps the command's end open too, so
// that it can count afterwards what the command never read.
type inputPipe struct {
	ours, theirs *os.File
	// lines counts the line ends that the pipe has taken.
	lines atomic.Int64
	// deaf is set once the command has taken no more input.
	deaf bool
}

var lineEnd = []byte{'\n'}

// write takes a failure to mean that the command has ended. Whether that fails the
// task is for its exit code to say.
func (p *inputPipe) write(data []byte) {
	if !p.deaf && len(data) > 0 {
		n, err := p.ours.Write(data)
		p.lines.Add(int64(bytes.Count(data[:n], lineEnd)))
		p.deaf = err != nil
	}
}

// drain empties the pipe once nothing reads it any more. It returns how many whole
// lines the command took, and whether those were all that were meant for it.
func (p *inputPipe) drain(buffer []byte) (taken int64, all bool) {
	closeAll(p.ours)
	taken, all = p.lines.Load(), !p.deaf
	for {
		n, err := p.theirs.Read(buffer)
		taken, all = taken-int64(bytes.Count(buffer[:n], lineEnd)), all && n == 0
		if err != nil {
			return taken, all
		}
	}
}
