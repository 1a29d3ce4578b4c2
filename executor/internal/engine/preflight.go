package engine

import (
	"context"
	"crypto/rand"
	"errors"
	"os"

	"github.com/lifeboat-mr/lifeboat/internal/attempt"
	"github.com/lifeboat-mr/lifeboat/internal/attempt/preflight"
	"github.com/lifeboat-mr/lifeboat/internal/attempt/scratch"
	"github.com/lifeboat-mr/lifeboat/internal/hadoop/conf"
	"github.com/lifeboat-mr/lifeboat/internal/report"
	"github.com/lifeboat-mr/lifeboat/internal/storage"
	"github.com/lifeboat-mr/lifeboat/internal/storage/commit"
)

func (j *job) preflight() preflight.Plan {
	p := preflight.Plan{
		Job: j.name, Where: "this machine, with the Go engine",
		Inputs: j.Conf.Get(conf.InputPaths, "generated"), InputBytes: j.inputBytes,
		Maps: len(j.splits), MapWorkers: j.mapWorkers, Reduces: j.reducers, ReduceWorkers: j.reduceWorkers,
		MemoryBytes: j.budget.MemoryBytes, Output: j.outputPath, Scratch: scratch.Root(j.Conf),
	}
	switch {
	case j.resume:
		p.ScratchBytes = j.inputBytes * int64(1+min(1, j.reducers))
	case j.reducers > 0:
		p.ScratchBytes = max(0, j.inputBytes-int64(j.memory.resident))
	}
	return p
}

func (j *job) dryRun(ctx context.Context) (err error) {
	if err := probeOutput(ctx, j.Spec, j.inputPaths()); errors.Is(err, commit.ErrAlreadyWhole) {
		j.attempt.Note("%s is already whole, so no task would run", j.outputPath)
	} else if err != nil {
		return err
	}
	// A rehearsal must not take over a real attempt's checkpoints.
	rehearsal := conf.New()
	rehearsal.Set(conf.RunID, rand.Text())
	rehearsal.Set(conf.ScratchDir, scratch.Root(j.Conf))
	if j.scratch, err = scratch.Open(rehearsal); err != nil {
		return err
	}
	if err := errors.Join(j.prepare(ctx, 0), j.scratch.Remove()); err != nil {
		return err
	}
	if err := j.preflight().Print(os.Stdout); err != nil {
		return err
	}
	return attempt.ErrDryRun
}

func probeOutput(ctx context.Context, spec Spec, inputs []storage.Path) error {
	output, err := outputPath(spec)
	if err != nil {
		return err
	}
	return commit.Probe(ctx, spec.FS, spec.Conf, output, inputs, commitOptions(ctx, spec.Conf, output))
}

// commitOptions says what an output that this run has published means. To a
// single job it is the finished work. A driver may use one path for several
// jobs, so there it could be another job's.
func commitOptions(ctx context.Context, c *conf.Conf, output storage.Path) commit.Options {
	for _, earlier := range attempt.From(ctx).Monitor.Snapshot().Jobs {
		if earlier.Outcome == report.Succeeded && earlier.Output == output.String() {
			return commit.Options{Own: commit.Respect}
		}
	}
	if c.Bool(conf.Driver, false) {
		return commit.Options{Own: commit.Redo}
	}
	return commit.Options{Own: commit.Reuse}
}
