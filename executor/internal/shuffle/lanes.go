package shuffle

import (
	"bytes"
	"context"
	"io"
	"sync"

	"github.com/lifeboat-mr/lifeboat/executor/internal/arena"
	"github.com/lifeboat-mr/lifeboat/executor/internal/guard"
	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
)

const (
	// A slice of cachedSlice bytes is still in the cache when it is merged.
	cachedSlice = 1 << 20
	// stepsPerInput makes the steps on offer, whose keys are compared one by one,
	// a small part of a slice.
	stepsPerInput = 4
	// With many inputs a slice grows to give each a goodStep. Below minStep, cutting
	// would cost as much as merging.
	goodStep, minStep = 4 << 10, 1 << 10
	// A second output lets a lane merge on while its last slice waits to be read. More, where there is
	// memory for them, keep it busy while the reader waits for a CPU.
	minOutputs, maxOutputs = 2, 4
	minBuffersPerLane      = 1 + minOutputs
)

// lanes merge one partition on several CPUs. Each lane cuts a slice and merges it
// into a buffer, again and again. They take turns only to cut. One reader gets
// the buffers in order from refill.
type lanes struct {
	count int
	// A lane has a buffer for each of its outputs and one for copies. Each holds a whole slice.
	outputs    int
	buffers    []byte
	bufferSize int
	inputs     []cursor
	// tree is the empty tree that each lane starts from.
	tree loserTree

	// Set by start.
	ctx     context.Context
	cancel  context.CancelCauseFunc
	running sync.WaitGroup
	// order has a channel for each slice, which carries its output.
	order chan chan chunk

	cutting sync.Mutex
	slicer  slicer
	// ended is set after the last cut, or one that failed.
	ended bool

	// These belong to the reader.
	reading chan chunk
	lent    chunk
}

// A chunk is some of a slice's output. Its buffer goes back to home once read.
type chunk struct {
	output []byte
	home   chan []byte
}

// newLanes returns nil if the inputs are too small to share out, or the memory
// too small for a slice of them.
func (m Merge) newLanes(inputs []input, cursors []cursor) (*lanes, error) {
	if m.Limits.Lanes == 0 || len(inputs) == 0 {
		return nil, nil
	}
	total, largest, steps := int64(0), 0, stepsPerInput*len(inputs)
	for _, in := range inputs {
		total += in.segment.Length
		largest = max(largest, in.batch.Largest)
	}
	affordable := m.Limits.LaneMemory / m.Limits.Lanes / minBuffersPerLane / (stepsPerInput + 1) * stepsPerInput
	size := max(minStep*steps, min(affordable, max(cachedSlice, goodStep*steps)))
	l := &lanes{inputs: cursors, tree: m.newTree(inputs), bufferSize: max(size, largest) + size/stepsPerInput}
	l.count = min(m.Limits.Lanes, m.Limits.LaneMemory/minBuffersPerLane/l.bufferSize, int(total/int64(l.bufferSize)))
	if l.count == 0 {
		return nil, nil
	}
	l.outputs = min(maxOutputs, m.Limits.LaneMemory/l.count/l.bufferSize-1)
	l.slicer = slicer{compare: l.tree.compare, size: size, stepSize: size / steps}
	if l.tree.compare == nil {
		l.slicer.compare = bytes.Compare
	}
	var err error
	l.buffers, err = arena.Alloc(l.count * (1 + l.outputs) * l.bufferSize)
	return l, err
}

// start has merge called for every slice. The first error stops all lanes.
func (l *lanes) start(ctx context.Context, merge func(*slice) error) {
	l.ctx, l.cancel = context.WithCancelCause(ctx)
	// A slice has a buffer before it is cut, so there is always room for it here.
	l.order = make(chan chan chunk, l.count*l.outputs)
	unused := l.buffers
	buffer := func() (b []byte) {
		b, unused = unused[:0:l.bufferSize], unused[l.bufferSize:]
		return b
	}
	for range l.count {
		s := &slice{
			ctx: l.ctx, tree: l.tree, pieces: make([]pieces, len(l.inputs)),
			copies: buffer(), empty: make(chan []byte, l.outputs),
		}
		for range l.outputs {
			s.empty <- buffer()
		}
		l.running.Go(func() {
			// runtime.Goexit in a job's code skips everything but deferred calls.
			err := failure.New(failure.TaskFailed, "a goroutine of the merge exited")
			defer func() {
				if err != io.EOF {
					l.cancel(err)
				}
			}()
			err = guard.Call(func() error { return l.runLane(s, merge) })
		})
	}
}

// runLane returns io.EOF when no slice is left.
func (l *lanes) runLane(s *slice, merge func(*slice) error) error {
	for {
		if err := s.clear(); err != nil {
			return err
		}
		if err := l.cut(s); err != nil {
			return err
		}
		s.startMerge()
		if err := merge(s); err != nil {
			return err
		}
		s.send()
		close(s.chunks)
	}
}

// cut fills s with the next slice. It returns io.EOF after the last, and after
// another lane's cut has failed, which that lane reports.
func (l *lanes) cut(s *slice) error {
	l.cutting.Lock()
	defer l.cutting.Unlock()
	if l.ended {
		return io.EOF
	}
	l.ended = true
	if l.slicer.bound != nil {
		s.before = copyKey(s.before, l.slicer.bound)
	} else if err := l.slicer.start(l.inputs); err != nil {
		return err
	}
	err := l.slicer.cut(s.add)
	if err == io.EOF {
		close(l.order)
	}
	if err != nil {
		return err
	}
	s.chunks = make(chan chunk, l.outputs)
	l.order <- s.chunks
	l.ended = false
	return nil
}

// refill implements source. rest is empty, because a chunk holds whole records.
func (l *lanes) refill([]byte) ([]byte, error) {
	if l.lent.home != nil {
		l.lent.home <- l.lent.output[:0]
		l.lent = chunk{}
	}
	for {
		var err error
		if l.reading == nil {
			if l.reading, err = receive(l.ctx, l.order); err != nil {
				return nil, err
			}
		}
		if l.lent, err = receive(l.ctx, l.reading); err != io.EOF {
			return l.lent.output, err
		}
		l.reading = nil
	}
}

// close returns the buffers once the lanes have ended.
func (l *lanes) close() {
	if l.cancel != nil {
		l.cancel(nil)
		l.running.Wait()
	}
	arena.Free(l.buffers)
}

// receive returns io.EOF from a closed channel.
func receive[T any](ctx context.Context, from <-chan T) (T, error) {
	select {
	case value, open := <-from:
		if !open {
			return value, io.EOF
		}
		return value, nil
	case <-ctx.Done():
		var none T
		return none, context.Cause(ctx)
	}
}
