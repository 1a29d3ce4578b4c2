package engine

import (
	"cmp"

	"github.com/lifeboat-mr/lifeboat/executor/internal/format"
	"github.com/lifeboat-mr/lifeboat/executor/internal/shuffle"
	"github.com/lifeboat-mr/lifeboat/internal/attempt/budget"
)

const (
	kib = 1 << 10
	mib = 1 << 20

	// binaryBytes is what the program's own code and tables occupy.
	binaryBytes = 44 * mib
	// minHeap is what the Go heap needs for a job whose code holds nothing.
	minHeap = 12 * mib
	// bytesPerTask covers a split and the index of its batches.
	bytesPerTask = 512

	// maxSortBuffer holds a whole 32 MiB split. A larger buffer sorts no faster,
	// since it falls out of the cache.
	maxSortBuffer = 64 * mib
	maxTable      = 128 * mib
	// maxIOBuffer stays within a core's own cache, and makes the cost of a
	// system call vanish.
	maxIOBuffer = 256 * kib
	minBuffer   = kib
	// maxWriteBehind outlasts the pause in which a disk takes on more work.
	maxWriteBehind = 8 * mib
	// maxSpillBehind holds a split's batch, which is written while the next is sorted.
	// Below minSpillBehind, the writes would be too short for a disk.
	minSpillBehind, maxSpillBehind = 2 * mib, 32 * mib
	// inputPerDirectByte gives the batch of a 32 MiB split 2 MiB to be read ahead into.
	inputPerDirectByte = 16

	// maxLanes is where cutting slices, or taking them in, becomes the slowest stage.
	maxLanes = 8
)

// A memoryPlan divides the budget. The engine's arenas get three quarters of
// what the process and its open files leave. The rest is for the job's own code, be that
// on the Go heap or in child processes.
//
// Within the arenas, workers' buffers come first and resident batches get the
// remainder. The phases do not overlap, so reducers reuse the maps' share.
type memoryPlan struct {
	collector shuffle.Sizes
	merge     shuffle.MergeLimits
	resident  int
	heap      int64
	// files is what the readers and writers hold, codecs included.
	files int
	// compressLanes is how many blocks of a part file are compressed at once.
	compressLanes int
	// writeBehind, if above 0, gives each part file a goroutine of its own and
	// that many bytes of buffers.
	writeBehind int
	// spillBehind, if above 0, is each map worker's buffer for spills that bypass
	// the page cache.
	spillBehind int
}

func planMemory(p *plan, spec Spec, partBuffer int) (m memoryPlan) {
	total := int(p.budget.MemoryBytes)
	m.compressLanes = p.compressLanes()
	reader, writer := int(p.input.ReaderMemory())+p.readAhead, m.compressLanes*int(p.output.WriterMemory())+partBuffer
	m.heap = wholeHeap(p.budget)
	if p.reducers == 0 {
		m.files = p.mapWorkers * (reader + writer)
		return m
	}
	spareCPUs := max(0, p.budget.CPUs/p.reduceWorkers-1)
	if spareCPUs > 0 {
		m.writeBehind = max(minBuffer, min(maxWriteBehind, total/64/p.reduceWorkers))
	}
	m.files = max(p.mapWorkers*reader, p.reduceWorkers*(writer+m.writeBehind))
	arenas := max(total/8, (total-binaryBytes-minHeap-m.files-bytesPerTask*len(p.splits))/4*3)
	m.heap = max(minHeap, m.heap-int64(arenas))

	mapWorkers, reduceWorkers := max(1, p.mapWorkers), p.reduceWorkers
	direct := p.directBuffers(arenas)
	arenas -= direct
	m.spillBehind = min(maxSpillBehind, direct/mapWorkers)
	m.collector = collectorSizes(arenas/4*3/mapWorkers, mapWorkers, spec)
	m.collector.MaxRecord = p.budget.MaxRecord()
	sizes := m.collector
	ofMaps := mapWorkers*(sizes.Sort+sizes.Combined+sizes.Table+sizes.Staging) + shuffle.SharedTables(mapWorkers)*sizes.Table
	workers := max(ofMaps, min(arenas/2, reduceWorkers*maxSortBuffer))
	// A checkpoint holds its task's batches, so there are no others to keep.
	if !p.resume {
		m.resident = max(0, arenas-workers)
	}

	// A reducer needs its own CPU, and gains more from a second that writes than
	// from one that merges. A job with no reducer of its own only copies
	// records, so its lanes get every CPU.
	lanes := max(0, spareCPUs-1)
	if p.copies(spec) {
		lanes = 1 + spareCPUs
	}
	m.merge = mergeLimits(workers/reduceWorkers, p.mergeWidth, min(maxLanes, lanes))
	m.merge.Ahead = direct / reduceWorkers
	return m
}

// writers is how many part files are open at once.
func (p *plan) writers() int { return max(1, cmp.Or(p.reduceWorkers, p.mapWorkers)) }

// partMemory lets the open part files take a sixteenth of the budget.
func (p *plan) partMemory() int { return int(p.budget.MemoryBytes) / 16 / p.writers() }

// compressLanes gives a part file a block for each of its CPUs and one to fill, within
// an eighth of the budget.
func (p *plan) compressLanes() int {
	cpus := p.budget.CPUs / p.writers()
	if cpus < 2 {
		return 1
	}
	return max(1, min(cpus+1, int(p.budget.MemoryBytes/8/p.output.WriterMemory())/p.writers()))
}

// directBuffers is the memory that takes the page cache's place for spills, first
// to write them and then to read them. It is 0 for input that fits the budget,
// whose spills the cache may spare the disk, and where checkpoints hold the batches.
func (p *plan) directBuffers(arenas int) int {
	size := min(arenas/4, int(p.inputBytes/inputPerDirectByte))
	if p.inputBytes <= p.budget.MemoryBytes || p.resume || size < p.mapWorkers*minSpillBehind {
		return 0
	}
	return size
}

func mergeLimits(share, width, lanes int) shuffle.MergeLimits {
	limits := shuffle.MergeLimits{Width: width, Lanes: lanes}
	if lanes > 0 {
		limits.LaneMemory = share / 4
	}
	limits.Memory = share - limits.LaneMemory
	limits.Window = ioBuffer(max(limits.Memory/width, min(32*kib, limits.Memory/8)))
	return limits
}

func collectorSizes(share, workers int, spec Spec) (s shuffle.Sizes) {
	s.Staging = ioBuffer(share / 16)
	share -= s.Staging
	switch {
	case spec.Order.Fold != nil:
		s.Sort = min(maxSortBuffer, share/4)
		s.Table = max(minBuffer, min(maxTable, (share-s.Sort)*workers/(workers+shuffle.SharedTables(workers))))
	case spec.Combine != nil:
		s.Sort = min(maxSortBuffer, share/3*2)
		s.Combined = max(minBuffer, s.Sort/2)
	default:
		s.Sort = min(maxSortBuffer, share)
	}
	s.Sort = max(minBuffer, s.Sort)
	return s
}

func ioBuffer(size int) int { return max(minBuffer, min(maxIOBuffer, size)) }

func readOptions(b budget.Budget) format.Options {
	return format.Options{MaxRecord: b.MaxRecord(), BufferSize: max(4*kib, ioBuffer(b.WorkerBytes()/64)), CacheLimit: b.MemoryBytes, DecodeAhead: b.CPUs > 1}
}

// wholeHeap is the heap's share while there are no arenas.
func wholeHeap(b budget.Budget) int64 { return max(minHeap, b.MemoryBytes-binaryBytes) }
