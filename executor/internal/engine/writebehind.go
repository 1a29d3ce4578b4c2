package engine

import (
	"io"
	"slices"
	"sync"
)

// writeBehindBuffers is enough for a reducer to work on through the pauses of
// its store, and of a CPU that has to be woken.
const writeBehindBuffers = 8

// A writeBehind writes on a goroutine of its own, so that a reducer with CPUs
// to spare does not wait for its store.
type writeBehind struct {
	bufferSize  int
	filling     []byte
	full, empty chan []byte
	// failed is closed, with err set, at the first failed write.
	failed  chan struct{}
	err     error
	running sync.WaitGroup
	closing sync.Once
}

// startWriteBehind holds at most size bytes that are not yet written.
func startWriteBehind(to io.Writer, size int) *writeBehind {
	w := &writeBehind{
		bufferSize: size / writeBehindBuffers,
		full:       make(chan []byte, writeBehindBuffers), empty: make(chan []byte, writeBehindBuffers), failed: make(chan struct{}),
	}
	// A small part never needs a second buffer, so they are made on demand.
	for range writeBehindBuffers - 1 {
		w.empty <- nil
	}
	w.running.Go(func() {
		for data := range w.full {
			if _, w.err = to.Write(data); w.err != nil {
				close(w.failed)
				return
			}
			w.empty <- data[:0]
		}
	})
	return w
}

func (w *writeBehind) Write(data []byte) (int, error) {
	rest := data
	for len(w.filling)+len(rest) >= w.bufferSize {
		room := w.bufferSize - len(w.filling)
		var next []byte
		select {
		case next = <-w.empty:
		case <-w.failed:
			return 0, w.err
		}
		w.full <- append(w.filling, rest[:room]...)
		w.filling, rest = slices.Grow(next, w.bufferSize), rest[room:]
	}
	w.filling = append(w.filling, rest...)
	return len(data), nil
}

// Close waits for all writes, and may be called again.
func (w *writeBehind) Close() error {
	w.closing.Do(func() {
		if len(w.filling) > 0 {
			w.full <- w.filling
		}
		close(w.full)
	})
	w.running.Wait()
	return w.err
}
