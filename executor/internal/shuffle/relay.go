package shuffle

import (
	"slices"
	"sync"

	"github.com/lifeboat-mr/lifeboat/executor/internal/guard"
	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
)

// relayChunks lets either side go on while the other waits for a CPU.
const relayChunks = 8

// A Relay is a Sink that feeds another on a goroutine of its own, so that a map with
// a CPU to spare does not wait for it. That sink's error comes back some records later.
type Relay struct {
	to          Sink
	chunkSize   int
	closing     sync.Once
	filling     []byte
	full, empty chan []byte
	// ended is closed, with err set, once the goroutine has left the other sink.
	ended chan struct{}
	err   error
}

// StartRelay holds about size bytes of records. It must be closed.
func StartRelay(to Sink, size int) *Relay {
	r := &Relay{
		to: to, chunkSize: size / relayChunks,
		full: make(chan []byte, relayChunks), empty: make(chan []byte, relayChunks), ended: make(chan struct{}),
	}
	// A small task never needs a second chunk, so they are made on demand.
	for range relayChunks - 1 {
		r.empty <- nil
	}
	// This stands if the job's code calls runtime.Goexit.
	r.err = failure.New(failure.TaskFailed, "the task's goroutine exited")
	go func() {
		defer close(r.ended)
		r.err = guard.Call(r.feed)
	}()
	return r
}

func (r *Relay) feed() error {
	for chunk := range r.full {
		for rest := chunk; len(rest) > 0; {
			keyAt, valueAt, end := shortRecordBounds(rest)
			if !isShort(rest) {
				keyAt, valueAt, end = longRecordBounds(rest)
			}
			if err := r.to.Collect(rest[keyAt:valueAt:valueAt], rest[valueAt:end:end]); err != nil {
				return err
			}
			rest = rest[end:]
		}
		r.empty <- chunk[:0]
	}
	return nil
}

// Collect implements Sink.
func (r *Relay) Collect(key, value []byte) error {
	if size := maxHeader + len(key) + len(value); size > r.chunkSize {
		return r.collectLarge(key, value)
	} else if len(r.filling)+size > r.chunkSize {
		if err := r.pass(); err != nil {
			return err
		}
		r.filling = slices.Grow(r.filling, r.chunkSize)
	}
	r.filling = appendRecord(r.filling, key, value)
	return nil
}

// collectLarge makes no copy. Chunks come back in order, so the other sink has had
// every earlier record, and is free, once the one that is filling has gone round.
func (r *Relay) collectLarge(key, value []byte) error {
	for range relayChunks {
		if err := r.pass(); err != nil {
			return err
		}
	}
	return r.to.Collect(key, value)
}

// pass exchanges the chunk that is filling for an empty one.
func (r *Relay) pass() error {
	r.send()
	select {
	case r.filling = <-r.empty:
		return nil
	case <-r.ended:
		return r.err
	}
}

func (r *Relay) send() {
	select {
	case r.full <- r.filling:
	case <-r.ended:
	}
	r.filling = nil
}

// Close returns once the other sink has had every record, or has failed. It may be called again.
func (r *Relay) Close() error {
	r.closing.Do(func() {
		r.send()
		close(r.full)
	})
	<-r.ended
	return r.err
}
