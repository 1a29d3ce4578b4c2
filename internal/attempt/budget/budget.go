// Package budget decides how many tasks run at once and how much memory they share.
package budget

import (
	"cmp"

	"github.com/KimMachineGun/automemlimit/memlimit"

	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
	"github.com/lifeboat-mr/lifeboat/internal/settings"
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
func Of(s *settings.Settings) (b Budget, err error) {
	// The runtime has already lowered GOMAXPROCS to the CPU limit. In a pod the
	// operator states the number, because the runtime never goes below two.
	b.CPUs = cmp.Or(s.DefaultCPUs, usableCPUs())
	b.MapParallelism = max(1, cmp.Or(s.MapParallelism, b.CPUs)>>s.Halvings)
	b.ReduceParallelism = max(1, cmp.Or(s.ReduceParallelism, b.CPUs)>>s.Halvings)
	b.MemoryBytes, err = memory(s)
	return b, err
}

// WorkerBytes is one running task's share of the memory.
func (b Budget) WorkerBytes() int {
	return int(b.MemoryBytes) / max(b.MapParallelism, b.ReduceParallelism)
}

// MaxRecord lets every worker hold a few copies of its largest record: as it is
// read, as it is emitted and as it is merged.
func (b Budget) MaxRecord() int { return max(1<<20, min(1<<30, b.WorkerBytes()/16)) }

func memory(s *settings.Settings) (int64, error) {
	if s.Memory > 0 {
		return s.Memory, nil
	}
	machine, err := memlimit.FromSystem()
	if err != nil {
		return 0, failure.New(failure.InvalidJob, "cannot tell how much memory there is, so give --memory: %w", err)
	}
	if limit, err := memlimit.FromCgroup(); err == nil && limit < machine {
		return int64(limit), nil
	}
	// A machine has other tenants, and the page cache speeds the job too.
	return cmp.Or(s.DefaultMemory, int64(machine/2)), nil
}
