package shuffle

import (
	"io"
	"sync"

	"github.com/lifeboat-mr/lifeboat/executor/internal/guard"
)

// batchesPerHelper lets a helper fill one batch while the reducer reads another
// and a third waits, which rides out uneven speeds.
const batchesPerHelper = 3

// helpers merge ahead of a reducer on spare CPUs. Each takes a stretch of
// neighbouring cursors and hands over batches of merged records, which leaves
// the reducer a merge of only as many cursors as there are helpers.
type helpers struct {
	done    chan struct{}
	running sync.WaitGroup
}

// A helper is the source of one of the reducer's cursors.
type helper struct {
	full, empty chan []byte
	lent        []byte
	// err says why full was closed.
	err error
}

func startHelpers(cursors []cursor, compare func(a, b []byte) int, limits MergeLimits) (*helpers, []cursor) {
	all := &helpers{done: make(chan struct{})}
	merged := make([]cursor, min(limits.Helpers, len(cursors)/2))
	for i := range merged {
		tree := &loserTree{cursors: cursors[i*len(cursors)/len(merged) : (i+1)*len(cursors)/len(merged)], compare: compare}
		h := &helper{full: make(chan []byte, batchesPerHelper), empty: make(chan []byte, batchesPerHelper)}
		for range batchesPerHelper {
			h.empty <- make([]byte, 0, limits.Window)
		}
		merged[i].source = h
		all.running.Go(func() {
			defer close(h.full)
			h.err = guard.Call(func() error { return h.fill(tree, all.done) })
		})
	}
	return all, merged
}

func (h *helpers) stop() {
	close(h.done)
	h.running.Wait()
}

func (h *helper) fill(tree *loserTree, done <-chan struct{}) error {
	c, err := tree.next()
	for err == nil {
		var batch []byte
		select {
		case batch = <-h.empty:
		case <-done:
			return io.ErrClosedPipe
		}
		for err == nil && (len(batch) == 0 || len(batch)+c.end <= cap(batch)) {
			batch = append(batch, c.unread[:c.end]...)
			c, err = tree.next()
		}
		h.full <- batch
	}
	return err
}

// refill ignores rest, which is empty because batches hold whole records.
func (h *helper) refill([]byte) ([]byte, error) {
	if h.lent != nil {
		h.empty <- h.lent[:0]
	}
	var ok bool
	if h.lent, ok = <-h.full; !ok {
		return nil, h.err
	}
	return h.lent, nil
}
