package budget

import (
	"cmp"
	"runtime"
	"runtime/debug"
	"sync"
	"sync/atomic"
)

const maxBallast = 96 << 20

// ownedCPUs is GOMAXPROCS as OwnRuntime found it. It is 0 in a program that only
// embeds the engine: the Go runtime's settings are then that program's, and stay.
var ownedCPUs atomic.Int64

// OwnRuntime allows LimitHeap, CollectSeldom and AddWaitingThreads to take effect.
func OwnRuntime() { ownedCPUs.Store(int64(runtime.GOMAXPROCS(0))) }

func usableCPUs() int { return cmp.Or(int(ownedCPUs.Load()), runtime.GOMAXPROCS(0)) }

// LimitHeap makes the garbage collector keep to a size until restore is called.
func LimitHeap(size int64) (restore func()) {
	previous := debug.SetMemoryLimit(-1)
	if previous <= size || ownedCPUs.Load() == 0 {
		return func() {}
	}
	debug.SetMemoryLimit(size)
	return func() { debug.SetMemoryLimit(previous) }
}

// CollectSeldom spends an eighth of a heap, until restore is called, on fewer garbage collections. The engine
// keeps so little there that a store's client, which allocates each packet, would start one every few megabytes.
func CollectSeldom(heap int64) (restore func()) {
	if ownedCPUs.Load() == 0 {
		return func() {}
	}
	// The collector paces itself by what is live. These pages count as that, but are never touched.
	ballast := make([]byte, min(heap/8, maxBallast))
	return func() { runtime.KeepAlive(ballast) }
}

var changingThreads sync.Mutex

// AddWaitingThreads raises GOMAXPROCS until restore is called. While workers keep
// every P busy, a goroutine that only starts a read or a write can wait 10 ms for
// one, and the disk idles meanwhile. Spare Ps slow a garbage collector that is short
// of room, so add them only for as long as such a goroutine runs.
func AddWaitingThreads(count int) (restore func()) {
	add := func(count int) {
		changingThreads.Lock()
		defer changingThreads.Unlock()
		if ownedCPUs.Load() > 0 {
			runtime.GOMAXPROCS(runtime.GOMAXPROCS(0) + count)
		}
	}
	add(count)
	return func() { add(-count) }
}
