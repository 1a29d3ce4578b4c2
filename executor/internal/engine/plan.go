package engine

import (
	"context"
	"fmt"
	"path/filepath"

	"github.com/lifeboat-mr/lifeboat/executor/internal/format"
	"github.com/lifeboat-mr/lifeboat/internal/attempt/budget"
	"github.com/lifeboat-mr/lifeboat/internal/hadoop/compat"
	"github.com/lifeboat-mr/lifeboat/internal/hadoop/conf"
	"github.com/lifeboat-mr/lifeboat/internal/report"
	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
	"github.com/lifeboat-mr/lifeboat/internal/storage"
)

// A plan is all that is decided before anything is written.
type plan struct {
	tuning
	input      format.Input
	output     format.Output
	outputPath storage.Path
	splits     []format.Split
	inputBytes int64
	// inputPaths holds the inputs as the job names them, and then each of their files.
	inputPaths []storage.Path

	mapWorkers, reduceWorkers int
	// readAhead is each map worker's memory for input from a bucket, or 0 if there is none.
	readAhead int
}

func newPlan(ctx context.Context, spec Spec) (_ *plan, err error) {
	p := &plan{}
	if p.tuning, err = readTuning(spec.Attempt.Settings); err != nil {
		return nil, err
	}
	// Listing many files makes enough garbage to leave a small budget.
	defer budget.LimitHeap(wholeHeap(p.budget) / 2)()
	if err := compat.Check(spec.Attempt.Conf); err != nil {
		return nil, err
	}
	if p.outputPath, err = outputPath(spec); err != nil {
		return nil, err
	}
	if p.output, err = format.NewOutput(spec.Attempt.Conf); err != nil {
		return nil, err
	}
	if p.input, err = format.NewInput(watchedFS{spec.FS}, spec.Attempt.Conf, readOptions(p.budget)); err != nil {
		return nil, err
	}
	if p.splits, err = p.input.Splits(ctx); err != nil {
		return nil, err
	}
	for _, name := range conf.SplitPaths(spec.Attempt.Get(conf.InputPaths, "")) {
		input, err := spec.FS.Resolve(name)
		if err != nil {
			return nil, err
		}
		p.inputPaths = append(p.inputPaths, input)
		if spec.FS.Bucket(input) != nil {
			p.readAhead = storage.RangesIn(p.budget.WorkerBytes()/32) * storage.RangeSize
		}
	}
	for _, split := range p.splits {
		if !readsFiles(split) {
			continue
		}
		p.inputBytes += split.Length()
		for _, piece := range split {
			if piece.Start == 0 {
				p.inputPaths = append(p.inputPaths, piece.File.Path)
			}
		}
	}
	p.mapWorkers = min(p.budget.MapParallelism, len(p.splits))
	p.reduceWorkers = min(p.budget.ReduceParallelism, p.reducers)
	return p, p.fitOpenFiles(spec.Attempt, budget.OpenFiles())
}

func outputPath(spec Spec) (storage.Path, error) {
	name := spec.Attempt.Conf.Get(conf.OutputPath, "")
	if name == "" {
		return storage.Path{}, failure.New(failure.InvalidJob, "the job names no output folder")
	}
	return spec.FS.Resolve(name)
}

func (p *plan) describe(r *report.Job) {
	r.Output, r.InputBytes, r.MemoryBytes = p.outputPath.String(), p.inputBytes, p.budget.MemoryBytes
	r.Maps = report.Phase{Tasks: len(p.splits), Workers: p.mapWorkers}
	r.Reduces = report.Phase{Tasks: p.reducers, Workers: p.reduceWorkers}
}

func (j *job) scratchPath(name string) string { return filepath.Join(j.scratch.Path, name) }

// readsFiles is false for generated input, whose length counts rows.
func readsFiles(split format.Split) bool {
	return len(split) > 0 && split[0].File.Path != storage.Path{}
}

func describeSplit(split format.Split) string {
	if len(split) == 0 {
		return ""
	}
	first := split[0]
	text := fmt.Sprintf("%s:%d+%d", first.File.Path, first.Start, first.Length)
	if !readsFiles(split) {
		text = fmt.Sprintf("rows %d+%d", first.Start, first.Length)
	}
	if len(split) > 1 {
		text += fmt.Sprintf(" and %d more", len(split)-1)
	}
	return text
}
