// Package executor runs MapReduce jobs written in Go inside one process, in
// parallel, and with Hadoop's splits, partitions, part files and counters.
//
// Describe a [Job], and pass it to [Main] to get a program that takes Hadoop's
// command line and runs as a MapReduceJob's spec.program. [MainFunc] and [Run]
// serve drivers that run several jobs.
//
// Keys and values are byte slices. Those handed to a job's code are valid only
// until it returns or asks for the next, and must not be changed: copy what you
// keep. [Task.Emit] copies its arguments, so a buffer can be reused at once.
//
// A key's values reach the reducer in the order of their splits, and then in
// the order in which they were emitted. Parallelism, memory, retries and
// resuming never change the output of a deterministic job.
package executor

import (
	"context"

	"github.com/lifeboat-mr/lifeboat/executor/internal/engine"
	"github.com/lifeboat-mr/lifeboat/internal/attempt"
	"github.com/lifeboat-mr/lifeboat/internal/attempt/scratch"
	"github.com/lifeboat-mr/lifeboat/internal/report/monitor"
	"github.com/lifeboat-mr/lifeboat/internal/storage/router"
)

// ErrDryRun is what [Run] returns under --dry-run, once it has printed the
// job's plan. A driver passes it up like any other error, and exits with 0.
var ErrDryRun = attempt.ErrDryRun

// A Result describes a job that has succeeded.
type Result struct {
	// Counters holds values by group and then by name, as Hadoop displays them.
	// It is empty if the output was already whole and no task ran.
	Counters map[string]map[string]int64
}

// Run runs job and publishes its output, which appears whole or not at all.
// Under [Main] or [MainFunc], ctx brings the command line's settings with it.
// Each call takes the whole memory budget. Outside those two, Run leaves the Go
// runtime's settings alone, so the heap is the caller's to limit.
func Run(ctx context.Context, job *Job) (*Result, error) {
	a, err := job.attempt(ctx)
	if err != nil {
		return nil, err
	}
	spec, err := job.spec(a)
	if err != nil {
		return nil, err
	}
	if spec.FS, err = router.Open(a.Settings); err != nil {
		return nil, err
	}
	defer spec.FS.Close()
	spec.Disk = scratch.OS{}
	counters, err := engine.Run(monitor.With(ctx, a.Monitor), spec)
	if err != nil {
		return nil, err
	}
	return &Result{Counters: counters}, nil
}

// Sample reads keys from job's input, from which to choose the boundaries of a
// total order. Like Hadoop's TeraSort, it takes the first records of evenly
// spaced splits: about records in all, from at most splits of them. A line has
// no key, so the line itself is returned.
func Sample(ctx context.Context, job *Job, splits, records int) ([][]byte, error) {
	a, err := job.attempt(ctx)
	if err != nil {
		return nil, err
	}
	fs, err := router.Open(a.Settings)
	if err != nil {
		return nil, err
	}
	defer fs.Close()
	return engine.Sample(ctx, fs, a, splits, records)
}
