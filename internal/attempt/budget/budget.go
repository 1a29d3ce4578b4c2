// Package budget decides how many tasks run at once and how much memory they share.
package budget

import (
	"github.com/KimMachineGun/automemlimit/memlimit"

	"github.com/lifeboat-mr/lifeboat/internal/hadoop/conf"
	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
)

// A Budget is what a job may use.
type Budget struct {
	// MemoryBytes covers the whole process tree.
	MemoryBytes int64
	CPUs        int
	// MapParallelism and ReduceParallelism are at least 1. A pool holds no more
	// workers than it has tasks.
	MapParallelism, ReduceParallelism int
}

// Of applies the precedence: a setting, else the container's limit, else the
// pod's request, else the machine.
func Of(c *conf.Conf) (b Budget, err error) {
	// The runtime has already lowered GOMAXPROCS to the CPU limit. In a pod the
	// operator states the number, because the runtime never goes below two.
	cpus, err := positive(c, conf.DefaultCPUs, int64(usableCPUs()))
	if err != nil {
		return b, err
	}
	b.CPUs = int(cpus)
	if b.MapParallelism, err = parallelism(c, conf.MapParallelism, cpus); err != nil {
		return b, err
	}
	if b.ReduceParallelism, err = parallelism(c, conf.ReduceParallelism, cpus); err != nil {
		return b, err
	}
	b.MemoryBytes, err = memory(c)
	return b, err
}

// WorkerBytes is one running task's share of the memory.
func (b Budget) WorkerBytes() int {
	return int(b.MemoryBytes) / max(b.MapParallelism, b.ReduceParallelism)
}

// MaxRecord lets every worker hold a few copies of its largest record: as it is
// read, as it is emitted and as it is merged.
func (b Budget) MaxRecord() int { return max(1<<20, min(1<<30, b.WorkerBytes()/16)) }

func parallelism(c *conf.Conf, name string, cpus int64) (int, error) {
	n, err := positive(c, name, cpus)
	if err != nil {
		return 0, err
	}
	halvings, err := c.Int(conf.ParallelismHalvings, 0)
	return int(max(1, n>>max(0, halvings))), err
}

func memory(c *conf.Conf) (int64, error) {
	if _, set := c.Lookup(conf.Memory); set {
		return positive(c, conf.Memory, 0)
	}
	machine, err := memlimit.FromSystem()
	if err != nil {
		return 0, failure.New(failure.InvalidJob, "cannot tell how much memory there is, so give --memory: %w", err)
	}
	if limit, err := memlimit.FromCgroup(); err == nil && limit < machine {
		return int64(limit), nil
	}
	// A machine has other tenants, and the page cache speeds the job too.
	return positive(c, conf.DefaultMemory, int64(machine/2))
}

func positive(c *conf.Conf, name string, fallback int64) (int64, error) {
	n, err := c.Int(name, fallback)
	if err == nil && n < 1 {
		err = failure.New(failure.InvalidJob, "%s is %d, but must be at least 1", name, n)
	}
	return n, err
}
