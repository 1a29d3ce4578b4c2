package jvm

import (
	"context"
	"sync/atomic"
	"time"

	"github.com/prometheus/procfs"
)

const (
	// loadInterval is long enough for the kernel's count of CPU time, which moves in steps of 10 ms.
	loadInterval = 300 * time.Millisecond
	// mostLoad is the share of the CPUs that more workers may be expected to fill. The
	// rest allows for the driver, and for a worker's short waits.
	mostLoad = 0.75
)

// A loadGauge holds back the workers that would find no CPU. A JVM takes seconds of CPU
// time to start and warm up, so more of them than CPUs pay only if their tasks wait.
type loadGauge struct {
	cpus int
	// pids holds the process of each slot's latest worker, or 0.
	pids []atomic.Int64
}

// awaitRoom returns once the CPUs have room for that many workers, each as busy as
// the present ones, or when ctx ends.
func (g *loadGauge) awaitRoom(ctx context.Context, workers int) {
	for workers > g.cpus {
		before, began := g.cpuSeconds(), time.Now()
		select {
		case <-ctx.Done():
			return
		case <-time.After(loadInterval):
		}
		var used, measured float64
		for pid, now := range g.cpuSeconds() {
			if earlier, known := before[pid]; known && now >= earlier {
				used, measured = used+now-earlier, measured+1
			}
		}
		if measured > 0 && float64(workers)*used/measured <= mostLoad*float64(g.cpus)*time.Since(began).Seconds() {
			return
		}
	}
}

// cpuSeconds gives 0 for a worker that it cannot read, so none is held back where there is no /proc.
func (g *loadGauge) cpuSeconds() map[int]float64 {
	seconds := map[int]float64{}
	for i := range g.pids {
		if pid := int(g.pids[i].Load()); pid != 0 {
			var stat procfs.ProcStat
			if process, err := procfs.NewProc(pid); err == nil {
				stat, _ = process.Stat()
			}
			seconds[pid] = stat.CPUTime()
		}
	}
	return seconds
}
