package main

import (
	"time"

	"github.com/prometheus/procfs"
)

// samplePause keeps the cost of looking at every process under a hundredth of a core.
const samplePause = 200 * time.Millisecond

// descendants returns the processes below one, as they are now.
func descendants(pid int) []procfs.ProcStat {
	children := map[int][]procfs.ProcStat{}
	for _, process := range must(procfs.AllProcs()) {
		if stat, err := process.Stat(); err == nil { // It may have ended since.
			children[stat.PPID] = append(children[stat.PPID], stat)
		}
	}
	found := children[pid]
	for i := 0; i < len(found); i++ {
		found = append(found, children[found[i].PID]...)
	}
	return found
}

func cpuBelow(pid int) (total time.Duration) {
	for _, process := range descendants(pid) {
		total += time.Duration(process.CPUTime() * float64(time.Second))
	}
	return total
}

// watchMemory samples the sum of the resident sets below a process, until the
// returned function is asked for its peak.
func watchMemory(pid int) (peakMiB func() int64) {
	answer := make(chan int64)
	go func() {
		for peak := 0; ; {
			select {
			case answer <- int64(peak >> 20):
				return
			case <-time.After(samplePause):
			}
			sum := 0
			for _, process := range descendants(pid) {
				sum += process.ResidentMemory()
			}
			peak = max(peak, sum)
		}
	}()
	return func() int64 { return <-answer }
}
