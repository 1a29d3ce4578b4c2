package budget

import (
	"runtime"
	"testing"

	"github.com/lifeboat-mr/lifeboat/internal/settings"
)

func TestSettingsBeatDefaultsAndAreHalvedAfterOOM(t *testing.T) {
	for halvings, want := range map[int]Budget{
		0:  {MemoryBytes: 1000, CPUs: 3, MapParallelism: 8, ReduceParallelism: 3},
		1:  {MemoryBytes: 1000, CPUs: 3, MapParallelism: 4, ReduceParallelism: 1},
		99: {MemoryBytes: 1000, CPUs: 3, MapParallelism: 1, ReduceParallelism: 1},
	} {
		got, err := Of(&settings.Settings{DefaultCPUs: 3, MapParallelism: 8, Memory: 1000, DefaultMemory: 5, Halvings: halvings})
		if got != want || err != nil {
			t.Errorf("%d halvings: got %+v, %v; want %+v", halvings, got, err, want)
		}
	}
}

func TestWaitingThreadsAreNotTakenForCPUs(t *testing.T) {
	OwnRuntime()
	cpus := runtime.GOMAXPROCS(0)
	first, second := AddWaitingThreads(3), AddWaitingThreads(4)
	first()
	if b, err := Of(&settings.Settings{}); err != nil || b.CPUs != cpus || runtime.GOMAXPROCS(0) != cpus+4 {
		t.Errorf("%d CPUs became %d, with a GOMAXPROCS of %d: %v", cpus, b.CPUs, runtime.GOMAXPROCS(0), err)
	}
	if second(); runtime.GOMAXPROCS(0) != cpus {
		t.Errorf("GOMAXPROCS stayed at %d", runtime.GOMAXPROCS(0))
	}
}
