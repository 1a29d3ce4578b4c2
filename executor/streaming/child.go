package streaming

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"sync"
	"syscall"
	"time"

	"golang.org/x/sys/unix"

	"github.com/lifeboat-mr/lifeboat/executor"
	"github.com/lifeboat-mr/lifeboat/internal/attempt/process"
	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
)

// lingerTime is how long, after a command has exited, its pipes stay open for
// what it left running, such as the last stage of a process substitution.
const lingerTime = time.Second

// A child is a command that runs for one task. The task's goroutine feeds it,
// while one goroutine each reads its stdout, reads its stderr and waits for it, so
// that no pipe can fill up and block another.
type child struct {
	*command
	protocol *protocol
	// ctx ends when the task does, or when the child's output cannot be taken.
	ctx     context.Context
	cancel  context.CancelCauseFunc
	process *process.Process

	stdin  *os.File
	buffer *[bufferSize]byte
	// pending is input that has not been written yet.
	pending []byte
	// deaf is set once the command takes no more input.
	deaf bool

	stdout, stderr outputPipe
	messages       stderrReader
	helpers        sync.WaitGroup
	exit           error
	// emittedBytes is the size of the command's records as Hadoop serialises them.
	emittedBytes int64
}

// start runs the command, and emits what it writes.
func (c *command) start(t *executor.Task, p *protocol) (*child, error) {
	return c.startWith(t, p, false)
}

// startWith is start, but if muted it drops the command's output and counters.
func (c *command) startWith(t *executor.Task, p *protocol, muted bool) (*child, error) {
	var reading, writing [3]*os.File
	var err error
	for i := 0; i < len(reading) && err == nil; i++ {
		reading[i], writing[i], err = os.Pipe()
	}
	defer closeAll(reading[0], writing[1], writing[2])
	k := &child{
		command: c, protocol: p, stdin: writing[0], stdout: outputPipe{File: reading[1]}, stderr: outputPipe{File: reading[2]},
		messages: stderrReader{runner: c.runner, task: t, muted: muted, counters: map[string]*executor.Counter{}},
	}
	k.ctx, k.cancel = context.WithCancelCause(t.Context())
	if err == nil {
		enlarge(k.stdin)
		enlarge(k.stdout.File)
		k.process, err = c.spawn(k.ctx, t, reading[0], writing[1], writing[2])
	}
	if err != nil {
		k.release()
		return nil, err
	}
	k.buffer = buffers.Get().(*[bufferSize]byte)
	k.pending = k.buffer[:0]
	k.helpers.Go(k.await)
	k.helpers.Go(func() { k.failOn(k.messages.readAll(&k.stderr)) })
	k.helpers.Go(func() { k.failOn(k.emitAll(t, muted)) })
	return k, nil
}

func closeAll(files ...*os.File) {
	for _, file := range files {
		_ = file.Close() // A pipe has nothing to flush, and nil is allowed.
	}
}

func (k *child) release() {
	k.cancel(nil)
	closeAll(k.stdin, k.stdout.File, k.stderr.File)
}

func (k *child) failOn(err error) {
	if err != nil {
		k.cancel(err)
	}
}

func (k *child) await() {
	k.exit = k.process.Wait()
	if k.exit != nil && k.exitMatters || k.ctx.Err() != nil {
		k.process.Close()
	}
	deadline := time.Now().Add(lingerTime)
	for _, pipe := range []*os.File{k.stdin, k.stdout.File, k.stderr.File} {
		_ = pipe.SetDeadline(deadline) // stdin may be closed by now.
	}
}

func (k *child) emitAll(t *executor.Task, muted bool) error {
	buffer := buffers.Get().(*[bufferSize]byte)
	defer buffers.Put(buffer)
	var emittedBytes int64
	defer func() { k.emittedBytes = emittedBytes }()
	emit := func(line []byte) error {
		key, value := k.protocol.split(line)
		emittedBytes += textSize(key) + textSize(value)
		return t.Emit(key, value)
	}
	if muted {
		emit = func([]byte) error { t.Progress(); return nil }
	}
	err := eachLine(&k.stdout, buffer[:], k.maxLine, emit)
	if errors.Is(err, errLongLine) {
		return failure.New(failure.LimitExceeded, "%q wrote a line of more than %d bytes, the limit on a record "+
			"with this memory and parallelism", k.text, k.maxLine)
	}
	return err
}

// makeRoom writes the pending input unless size more bytes fit behind it.
func (k *child) makeRoom(size int) {
	if len(k.pending)+size > bufferSize {
		k.flush()
	}
}

// sendRecord gives the command a key and a value.
func (k *child) sendRecord(key, value []byte) {
	k.makeRoom(len(key) + len(k.protocol.inputSeparator) + len(value) + 1)
	k.pending = k.protocol.appendLine(k.pending, key, value)
}

// sendLine gives the command a value alone.
func (k *child) sendLine(line []byte) {
	k.makeRoom(len(line) + 1)
	k.pending = append(append(k.pending, line...), '\n')
}

// flush takes a failed write to mean that the command has stopped reading. Whether
// that is a failure is for its exit code to say.
func (k *child) flush() {
	if !k.deaf && len(k.pending) > 0 {
		_, err := k.stdin.Write(k.pending)
		k.deaf = err != nil
	}
	k.pending = k.buffer[:0]
}

// finish ends the input and waits for the command and all of its output.
func (k *child) finish() error {
	if k.ctx.Err() == nil {
		k.flush()
	}
	// A command that is being stopped must not take its input for complete.
	if k.ctx.Err() == nil {
		closeAll(k.stdin)
	}
	k.helpers.Wait()
	k.process.Close()
	buffers.Put(k.buffer)
	defer k.release()

	if k.ctx.Err() != nil {
		return context.Cause(k.ctx)
	}
	if k.exit != nil && k.exitMatters {
		return fmt.Errorf("%q %s%s", k.text, describeExit(k.exit), k.messages.lastLines())
	}
	if k.stdout.heldOpen {
		k.Note("%q left a process running that held its output open; it was cut off %s after the command had exited", k.text, lingerTime)
	}
	return nil
}

func describeExit(err error) string {
	exit, ok := errors.AsType[*exec.ExitError](err)
	if !ok {
		return "was lost (" + err.Error() + ")"
	}
	status := exit.Sys().(syscall.WaitStatus)
	switch {
	case !status.Signaled():
		return fmt.Sprintf("exited with code %d", status.ExitStatus())
	case status.Signal() == syscall.SIGKILL:
		return "was killed by SIGKILL (often a sign of too little memory)"
	}
	return "was killed by " + unix.SignalName(status.Signal())
}
