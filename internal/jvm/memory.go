package jvm

import (
	"fmt"

	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
	"github.com/lifeboat-mr/lifeboat/internal/report/render"
)

const (
	mebibyte = 1 << 20
	// besideHeap covers this process, and the JVM's classes, compiled code and threads.
	besideHeap = 176 * mebibyte
	// minMemory leaves Hadoop's client a heap that it can start in.
	minMemory = 256 * mebibyte
	// idleJVM is what a driver holds while the Go engine runs its job.
	idleJVM = 200 * mebibyte
	// maxBuffer bounds a task's buffer. A larger one would only miss the caches more.
	maxBuffer = 256 * mebibyte
)

// heapFor returns the Java heap that fits a memory budget. Streaming leaves half
// of it to its commands.
func heapFor(memory int64, streaming bool) (int64, error) {
	if memory < minMemory {
		return 0, failure.New(failure.InvalidJob, "the Java runner needs at least %s of memory, but has %s",
			render.Bytes(minMemory), render.Bytes(memory))
	}
	// The collector's own tables, and the classes of finished tasks, grow with the heap.
	heap := (memory - besideHeap) / 8 * 7
	if streaming {
		heap = max(heap/2, min(heap, 128*mebibyte))
	}
	return heap / mebibyte * mebibyte, nil
}

// driverHeapOptions size the heap of the driver's JVM, and pick its collector.
func (s *session) driverHeapOptions() []string {
	return []string{
		fmt.Sprintf("-Xmx%d", s.heap),
		fmt.Sprintf("-Xms%d", min(s.heap, 256*mebibyte)),
		// Throughput is all that counts, and this collector has the cheapest barriers.
		"-XX:+UseParallelGC",
		"-XX:+UseTransparentHugePages",
	}
}

// bufferFor returns one task's share of the third of the heap that is for
// buffers. Another third is the young generation, and the rest is the user's.
func bufferFor(heap int64, workers int) int64 {
	return min(heap/3/int64(max(1, workers)), maxBuffer)
}
