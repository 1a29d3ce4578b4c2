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
	// besideDriverHeap covers this process and a driver's JVM that runs no task, and
	// idleDriverHeap is the least heap that such a driver is counted with.
	besideDriverHeap, idleDriverHeap = 128 * mebibyte, 48 * mebibyte
	// besideWorkerHeap covers a worker's classes, compiled code and threads.
	besideWorkerHeap = 104 * mebibyte
	// minWorkerShare leaves a worker a heap that ordinary tasks fit in.
	minWorkerShare = 192 * mebibyte
	// pairShare is allowed for two workers, so that the common pod of 512 MiB still runs tasks in parallel.
	pairShare           = 160 * mebibyte
	minMemoryForWorkers = besideDriverHeap + idleDriverHeap + minWorkerShare
	// minMemoryForSharing has slack for the archive of classes, which counts in the resident memory of each JVM.
	minMemoryForSharing = 1024 * mebibyte
	// maxBuffer bounds a task's buffer. A larger one would only miss the caches more.
	maxBuffer = 256 * mebibyte
)

// heapFor returns the driver's Java heap for a memory budget.
func heapFor(memory int64, streaming bool) (int64, error) {
	if memory < minMemory {
		return 0, failure.New(failure.InvalidJob, "the Java runner needs at least %s of memory, but has %s",
			render.Bytes(minMemory), render.Bytes(memory))
	}
	// The collector's own tables, and the classes of finished tasks, grow with the heap.
	return leaveForCommands((memory-besideHeap)/8*7, streaming), nil
}

// leaveForCommands gives half of a Streaming job's heap to its commands.
func leaveForCommands(heap int64, streaming bool) int64 {
	if streaming {
		heap = max(heap/2, min(heap, 128*mebibyte))
	}
	return heap / mebibyte * mebibyte
}

// usesWorkers is false if it is known from the start that tasks will run in the driver's JVM.
func (s *session) usesWorkers() bool {
	return s.IsolateTasks && !s.StockRunner && s.budget.MemoryBytes >= minMemoryForWorkers
}

// roomForWorkers returns the memory that a driver leaves, or 0 if no worker fits in it.
func roomForWorkers(memory, driverHeap int64) int64 {
	if room := memory - besideDriverHeap - max(driverHeap, idleDriverHeap); room >= minWorkerShare {
		return room
	}
	return 0
}

// workersWithin lowers the parallelism to the number of workers that fit in room.
func workersWithin(room int64, parallelism int) int {
	return max(1, min(parallelism, int(max(room/minWorkerShare, min(2, room/pairShare)))))
}

func workerHeap(share int64, streaming bool) int64 {
	return leaveForCommands((share-besideWorkerHeap)/16*15, streaming)
}

// workerHeapOptions leave most of the heap to what a task keeps. A worker has about
// one CPU, so a parallel collector would gain nothing.
func workerHeapOptions(heap int64) []string {
	young := min(heap/4, 128*mebibyte)
	return []string{
		fmt.Sprintf("-Xmx%d", heap), fmt.Sprintf("-Xms%d", min(heap, 4*young)), fmt.Sprintf("-Xmn%d", young),
		"-XX:+UseSerialGC", "-XX:+UseTransparentHugePages",
	}
}

// driverHeapOptions size the heap of the driver's JVM, and pick its collector.
func (s *session) driverHeapOptions() []string {
	if s.usesWorkers() {
		// The driver may use the whole budget between jobs. This collector gives back
		// what the driver no longer needs, and the workers get that.
		return []string{fmt.Sprintf("-Xmx%d", s.heap), fmt.Sprintf("-Xms%d", idleDriverHeap), "-XX:+UseSerialGC", "-XX:-ShrinkHeapInSteps", "-XX:MinHeapFreeRatio=20", "-XX:MaxHeapFreeRatio=30"}
	}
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
