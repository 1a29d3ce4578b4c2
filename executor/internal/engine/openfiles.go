package engine

import (
	"github.com/lifeboat-mr/lifeboat/internal/attempt"
	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
)

const (
	// processFiles covers the standard streams, the runtime's own files and connections.
	processFiles = 16
	// workerFiles covers a task's input, output, spill and checkpoint, and the pipes of
	// a Streaming mapper and combiner that run at once.
	workerFiles = 30
	// mergeFiles bounds the spill files that all reducers hold open together.
	mergeFiles = 600
	// minMergeWidth is the narrowest merge that makes headway.
	minMergeWidth = 2
)

// fitOpenFiles lowers the parallelism and the width of a merge until the job keeps
// within the process's limit on open files. Neither changes the output.
func (p *plan) fitOpenFiles(a *attempt.Attempt, limit int) error {
	workers := (limit - processFiles) / (workerFiles + minMergeWidth)
	if workers < 1 {
		return failure.New(failure.LimitExceeded, "the limit on open files is %d, and a job needs %d; raise ulimit -n",
			limit, processFiles+workerFiles+minMergeWidth)
	}
	if workers < max(p.mapWorkers, p.reduceWorkers) {
		a.Note("the limit of %d open files allows a parallelism of only %d; raise ulimit -n for more", limit, workers)
	}
	p.mapWorkers, p.reduceWorkers = min(p.mapWorkers, workers), min(p.reduceWorkers, workers)
	if p.reduceWorkers > 0 {
		spare := min(mergeFiles, limit-processFiles-p.reduceWorkers*workerFiles)
		p.mergeWidth = max(minMergeWidth, min(p.mergeWidth, spare/p.reduceWorkers))
	}
	return nil
}
