package engine

import (
	"io"
	"sync"
)

const writeBehindBuffers = 3

// A writeBehind writes on a goroutine of its own, so that a reducer with CPUs
// to spare does not wait for its store.
type writeBehind struct {
	full, empty chan []byte
	// failed is closed, with err set, at the first failed write.
	failed  chan struct{}
	err     error
	running sync.WaitGroup
	closing sync.Once
}

func startWriteBehind(to io.Writer) *writeBehind {
	w := &writeBehind{
		full: make(chan []byte, writeBehindBuffers), empty: make(chan []byte, writeBehindBuffers), failed: make(chan struct{}),
	}
	for range writeBehindBuffers {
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
	select {
	case buffer := <-w.empty:
		w.full <- append(buffer, data...)
		return len(data), nil
	case <-w.failed:
		return 0, w.err
	}
}

// Close waits for all writes, and may be called again.
func (w *writeBehind) Close() error {
	w.closing.Do(func() { close(w.full) })
	w.running.Wait()
	return w.err
}
