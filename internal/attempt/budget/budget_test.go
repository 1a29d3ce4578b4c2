package budget

import (
	"runtime"
	"strings"
	"testing"

	"github.com/lifeboat-mr/lifeboat/internal/hadoop/conf"
)

func confOf(pairs ...string) *conf.Conf {
	c := conf.New()
	for i := 0; i < len(pairs); i += 2 {
		c.Set(pairs[i], pairs[i+1])
	}
	return c
}

func TestSettingsBeatDefaultsAndAreHalvedAfterOOM(t *testing.T) {
	for halvings, want := range map[string]Budget{
		"0":  {MemoryBytes: 1000, CPUs: 3, MapParallelism: 8, ReduceParallelism: 3},
		"1":  {MemoryBytes: 1000, CPUs: 3, MapParallelism: 4, ReduceParallelism: 1},
		"99": {MemoryBytes: 1000, CPUs: 3, MapParallelism: 1, ReduceParallelism: 1},
	} {
		got, err := Of(confOf(conf.DefaultCPUs, "3", conf.MapParallelism, "8", conf.Memory, "1000",
			conf.DefaultMemory, "5", conf.ParallelismHalvings, halvings))
		if got != want || err != nil {
			t.Errorf("%s halvings: got %+v, %v; want %+v", halvings, got, err, want)
		}
	}
}

func TestBelowOneIsRefusedByName(t *testing.T) {
	for _, name := range []string{conf.MapParallelism, conf.ReduceParallelism, conf.Memory} {
		if _, err := Of(confOf(name, "0")); err == nil || !strings.Contains(err.Error(), name) {
			t.Errorf("%s=0: got %v", name, err)
		}
	}
}

func TestWaitingThreadsAreNotTakenForCPUs(t *testing.T) {
	cpus := runtime.GOMAXPROCS(0)
	first, second := AddWaitingThreads(3), AddWaitingThreads(4)
	first()
	if b, err := Of(conf.New()); err != nil || b.CPUs != cpus || runtime.GOMAXPROCS(0) != cpus+4 {
		t.Errorf("%d CPUs became %d, with a GOMAXPROCS of %d: %v", cpus, b.CPUs, runtime.GOMAXPROCS(0), err)
	}
	if second(); runtime.GOMAXPROCS(0) != cpus {
		t.Errorf("GOMAXPROCS stayed at %d", runtime.GOMAXPROCS(0))
	}
}
