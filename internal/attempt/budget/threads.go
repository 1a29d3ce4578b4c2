package budget

import (
	"runtime"
	"sync"
)

// waiting is the part of GOMAXPROCS that stands for no CPU.
var waiting struct {
	sync.Mutex
	threads int
}

// AddWaitingThreads raises GOMAXPROCS until restore is called. While workers keep
// every P busy, a goroutine that only starts a read or a write can wait 10 ms for
// one, and the disk idles meanwhile. Spare Ps slow a garbage collector that is short
// of room, so add them only for as long as such a goroutine runs.
func AddWaitingThreads(count int) (restore func()) {
	addThreads(count)
	return func() { addThreads(-count) }
}

func addThreads(count int) {
	waiting.Lock()
	defer waiting.Unlock()
	waiting.threads += count
	runtime.GOMAXPROCS(runtime.GOMAXPROCS(0) + count)
}

func usableCPUs() int {
	waiting.Lock()
	defer waiting.Unlock()
	return max(1, runtime.GOMAXPROCS(0)-waiting.threads)
}
