package streaming

import (
	"context"
	"errors"
	"os"
	"sync"
	"time"

	"github.com/lifeboat-mr/lifeboat/executor"
	"github.com/lifeboat-mr/lifeboat/internal/attempt/process"
	"github.com/lifeboat-mr/lifeboat/internal/attempt/schedule"
	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
)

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

	// dir is the task's working folder.
	dir string

	stdin  inputPipe
	buffer *[bufferSize]byte
	// pending is input that has not been written yet.
	pending []byte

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
	dir, err := t.Dir()
	if err != nil {
		return nil, err
	}
	var reading, writing [3]*os.File
	for i := 0; i < len(reading) && err == nil; i++ {
		reading[i], writing[i], err = os.Pipe()
	}
	defer closeAll(writing[1], writing[2])
	k := &child{
		command: c, protocol: p, dir: dir, stdin: inputPipe{ours: writing[0], theirs: reading[0]},
		stdout:   outputPipe{File: reading[1], ended: make(chan struct{})},
		stderr:   outputPipe{File: reading[2], ended: make(chan struct{})},
		messages: stderrReader{runner: c.runner, task: t, muted: muted, counters: map[string]*executor.Counter{}},
	}
	k.ctx, k.cancel = context.WithCancelCause(t.Context())
	if err == nil {
		enlarge(k.stdin.ours)
		enlarge(k.stdout.File)
		k.process, err = c.spawn(k.ctx, t, dir, reading[0], writing[1], writing[2])
	} else {
		err = c.explainStart("", err)
	}
	if err != nil {
		k.release()
		return nil, err
	}
	k.buffer = buffers.Get().(*[bufferSize]byte)
	k.pending = k.buffer[:0]
	k.helpers.Go(k.await)
	k.helpers.Go(func() {
		defer close(k.stderr.ended)
		k.failOn(k.messages.readAll(&k.stderr))
	})
	k.helpers.Go(func() {
		defer close(k.stdout.ended)
		k.failOn(k.emitAll(t, muted))
	})
	return k, nil
}

func closeAll(files ...*os.File) {
	for _, file := range files {
		_ = file.Close() // A pipe has nothing to flush, and nil is allowed.
	}
}

func (k *child) release() {
	k.cancel(nil)
	closeAll(k.stdin.ours, k.stdin.theirs, k.stdout.File, k.stderr.File)
}

func (k *child) failOn(err error) {
	if err != nil {
		k.cancel(err)
	}
}

// await waits for the command and its own pipeline, and then ends all reads and writes.
func (k *child) await() {
	if k.exit = k.process.Wait(); k.exit == nil || !k.exitMatters {
		k.awaitEnd(&k.stdout, k.idleLimit)
		k.awaitEnd(&k.stderr, lingerTime)
	}
	_ = k.stdin.ours.SetDeadline(time.Now()) // It may be closed by now.
	for _, pipe := range []*os.File{k.stdout.File, k.stderr.File} {
		_ = pipe.SetDeadline(time.Now())
	}
	if k.exit != nil && k.exitMatters || k.ctx.Err() != nil {
		k.process.Close()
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

func (k *child) flush() {
	k.stdin.write(k.pending)
	k.pending = k.buffer[:0]
}

// finish ends the input and waits for the command and all of its output.
func (k *child) finish() error {
	if k.ctx.Err() == nil {
		k.flush()
	}
	// A command that is being stopped must not take its input for complete.
	if k.ctx.Err() == nil {
		closeAll(k.stdin.ours)
	}
	k.helpers.Wait()
	k.process.Close()
	defer buffers.Put(k.buffer)
	defer k.release()

	if k.ctx.Err() != nil {
		return context.Cause(k.ctx)
	}
	taken, tookAll := k.stdin.drain(k.buffer[:])
	switch {
	case k.ranOutOfSpace():
		return failure.New(failure.DiskFull, "%q ran out of disk space (its folder is %s) and %s%s",
			k.text, k.dir, describeExit(k.exit), k.messages.lastLines())
	case metSIGKILL(k.exit):
		return schedule.Doubtful(k.explainExit(taken, tookAll))
	case k.exit != nil && k.exitMatters:
		return k.explainExit(taken, tookAll)
	case k.exit != nil:
		k.Note("%q %s, which stream.non.zero.exit.is.failure=false accepts", k.text, describeExit(k.exit))
	case !tookAll:
		k.Note("%q exited with 0 and left input unread on its stdin; those records had no part in the result", k.text)
	}
	if complaint := k.messages.spaceComplaint; complaint != "" {
		k.Note("%q spoke of a full disk, though scratch has room, and exited with 0: %.200q", k.text, complaint)
	}
	if k.stdout.heldOpen {
		k.Note("%q left a process running that held its output open; it was cut off once it had been idle for %s, which %s changes",
			k.text, k.idleLimit, idleLimitProperty)
	}
	return nil
}
