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
	"github.com/lifeboat-mr/lifeboat/internal/settings"
	"github.com/lifeboat-mr/lifeboat/internal/storage"
	"github.com/lifeboat-mr/lifeboat/internal/storage/commit"
)

func (j *job) preflight() preflight.Plan {
	p := preflight.Plan{
		Job: j.name, Where: "this machine, with the Go engine",
		Inputs: j.attempt.Get(conf.InputPaths, "generated"), InputBytes: j.inputBytes,
		Maps: len(j.splits), MapWorkers: j.mapWorkers, Reduces: j.reducers, ReduceWorkers: j.reduceWorkers,
		MemoryBytes: j.budget.MemoryBytes, Output: j.outputPath, Scratch: scratch.Root(j.attempt.Settings),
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
	if err := probeOutput(ctx, j.Spec, j.inputPaths); errors.Is(err, commit.ErrAlreadyWhole) {
		j.attempt.Note("%s is already whole, so no task would run", j.outputPath)
	} else if err != nil {
		return err
	}
	// A rehearsal must not take over a real attempt's checkpoints.
	rehearsal := &settings.Settings{RunID: rand.Text(), ScratchDir: scratch.Root(j.attempt.Settings)}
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
	return commit.Probe(ctx, spec.FS, spec.Attempt.Settings, output, inputs, commitOptions(spec.Attempt, output))
}

func commitOptions(a *attempt.Attempt, output storage.Path) commit.Options {
	return commit.Options{Own: commit.OwnFor(a.Monitor, output, a.IsDriver)}
}
