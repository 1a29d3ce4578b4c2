package history

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"runtime/debug"
	"strings"
	"sync"
	"time"

	"golang.org/x/sys/unix"
)

// A log's start says what ran, and its end what went wrong. The memory belongs to the job.
const headBytes, tailBytes = 256 << 10, 1 << 20

// lingerWait is how long a child that still holds our output may delay the end of a recording.
const lingerWait = time.Second

// A transcript holds the start and the end of all that is written to it. It is safe for concurrent use.
type transcript struct {
	mu         sync.Mutex
	head, tail []byte
	dropped    int
}

func (t *transcript) Write(p []byte) (int, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	n := min(len(p), headBytes-len(t.head))
	t.head, t.tail = append(t.head, p[:n]...), append(t.tail, p[n:]...)
	// Dropping in large steps keeps the copying cheap.
	if extra := len(t.tail) - tailBytes; extra > tailBytes/2 {
		t.tail, t.dropped = t.tail[:copy(t.tail, t.tail[extra:])], t.dropped+extra
	}
	return len(p), nil
}

// all returns the text. It cuts only between lines, since half of a secret would escape redaction.
func (t *transcript) all() string {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.dropped == 0 {
		return string(t.head) + string(t.tail)
	}
	head := t.head[:bytes.LastIndexByte(t.head, '\n')+1]
	_, tail, _ := bytes.Cut(t.tail, []byte("\n"))
	return fmt.Sprintf("%s[%d bytes are left out]\n%s", head, t.dropped+len(t.head)-len(head)+len(t.tail)-len(tail), tail)
}

// wholeLines leaves out a line that is still being written.
func (t *transcript) wholeLines() string {
	text := t.all()
	return text[:strings.LastIndexByte(text, '\n')+1]
}

// record copies standard output and standard error to log, until stop. It replaces the
// descriptors, because drivers and scripts inherit them and write past any logger.
func record(log io.Writer) (stop func(), err error) {
	_, stopOutput, err := tap(unix.Stdout, log)
	if err != nil {
		return nil, err
	}
	realErrors, stopErrors, err := tap(unix.Stderr, log)
	if err != nil {
		stopOutput()
		return nil, err
	}
	// A crash would otherwise end in a pipe that nothing is left to read.
	_ = debug.SetCrashOutput(realErrors, debug.CrashOptions{})
	return func() {
		stopOutput()
		stopErrors()
		_ = debug.SetCrashOutput(nil, debug.CrashOptions{})
	}, nil
}

// tap puts a pipe in the place of fd, and copies from it to log and to what fd was.
func tap(fd int, log io.Writer) (original *os.File, stop func(), err error) {
	saved, err := unix.FcntlInt(uintptr(fd), unix.F_DUPFD_CLOEXEC, 0)
	if err != nil {
		return nil, nil, err
	}
	original = os.NewFile(uintptr(saved), "original")
	r, w, err := os.Pipe()
	if err == nil {
		defer w.Close()
		// Fd also makes the pipe block, as children expect of their output.
		if err = unix.Dup2(int(w.Fd()), fd); err != nil {
			r.Close()
		}
	}
	if err != nil {
		original.Close()
		return nil, nil, err
	}
	drained := make(chan struct{})
	go func() {
		defer close(drained)
		defer r.Close()
		_, _ = io.Copy(io.MultiWriter(log, tolerant{original}), r) // Neither writer fails.
	}()
	return original, func() {
		_ = unix.Dup2(saved, fd) // Both are open.
		select {
		case <-drained:
			original.Close()
		case <-time.After(lingerWait):
		}
	}, nil
}

// A tolerant writer ignores errors, since a job outlives its log's reader.
type tolerant struct{ io.Writer }

func (t tolerant) Write(p []byte) (int, error) {
	_, _ = t.Writer.Write(p)
	return len(p), nil
}
