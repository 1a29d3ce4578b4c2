package scratch

import (
	"sync"

	"github.com/lifeboat-mr/lifeboat/internal/attempt/budget"
)

// Alignment is what direct I/O asks of offsets, lengths and addresses.
const Alignment = 4 << 10

func alignDown[N int | int64](n N) N { return n &^ (Alignment - 1) }
func alignUp[N int | int64](n N) N   { return alignDown(n + Alignment - 1) }

// A Queue bounds how many transfers wait for the disk at once, since each holds
// a thread.
type Queue struct {
	turns         chan struct{}
	returnThreads func()
}

// NewQueue lets depth transfers run at once, until Close.
func NewQueue(depth int) *Queue {
	return &Queue{make(chan struct{}, depth), budget.AddWaitingThreads(depth)}
}

// Close follows the end of the last transfer.
func (q *Queue) Close() { q.returnThreads() }

// A transfer is one read or write in the background. Its fields may be used
// only before start and after running.Wait.
type transfer struct {
	data    []byte
	offset  int64
	moved   int
	err     error
	running sync.WaitGroup
}

func (t *transfer) start(queue *Queue, move func(data []byte, offset int64) (int, error)) {
	t.running.Go(func() {
		queue.turns <- struct{}{}
		t.moved, t.err = move(t.data, t.offset)
		<-queue.turns
	})
}
