package budget

import (
	"runtime"
	"runtime/debug"
	"sync"
	"sync/atomic"
)

// ownsRuntime is false in a program that only embeds the engine. The Go
// runtime's settings are then that program's, and stay as they are.
var ownsRuntime atomic.Bool

// OwnRuntime allows LimitHeap and AddWaitingThreads to take effect.
func OwnRuntime() { ownsRuntime.Store(true) }

// LimitHeap makes the garbage collector keep to a size until restore is called.
func LimitHeap(size int64) (restore func()) {
	previous := debug.SetMemoryLimit(-1)
	if previous <= size || !ownsRuntime.Load() {
		return func() {}
	}
	debug.SetMemoryLimit(size)
	return func() { debug.SetMemoryLimit(previous) }
}

// waiting counts the threads that were added to GOMAXPROCS, so that they are not
// taken for CPUs.
var waiting struct {
	sync.Mutex
	threads int
}

// AddWaitingThreads raises GOMAXPROCS until restore is called. While workers keep
// every P busy, a goroutine that only starts a read or a write can wait 10 ms for
// one, and the disk idles meanwhile. Spare Ps slow a garbage collector that is short
// of room, so add them only for as long as such a goroutine runs.
func AddWaitingThreads(count int) (restore func()) {
	if !ownsRuntime.Load() {
		return func() {}
	}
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
