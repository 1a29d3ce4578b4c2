package engine

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"strings"
	"sync"

	"github.com/lifeboat-mr/lifeboat/executor/internal/shuffle"
	"github.com/lifeboat-mr/lifeboat/internal/hadoop/conf"
	"github.com/lifeboat-mr/lifeboat/internal/report"
	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
	"github.com/lifeboat-mr/lifeboat/internal/settings"
)

// ownCounters is the group for what Hadoop has no counter for.
const ownCounters = "Lifeboat"

// fingerprint stands for everything that a task's result can depend on. It
// covers every split, not just the task's own, because a driver may derive a
// partitioner from the whole input.
func (j *job) fingerprint() string {
	digest := sha256.New()
	for _, name := range j.attempt.Names() {
		if affectsResult(name) {
			fmt.Fprintf(digest, "%q=%q\n", name, j.attempt.Get(name, ""))
		}
	}
	fmt.Fprintf(digest, "shipped %q\n", j.shipped.Digest())
	for i, split := range j.splits {
		for _, p := range split {
			fmt.Fprintf(digest, "%d %q %d+%d of %d %d %q\n", i, p.File.Path, p.Start, p.Length, p.File.Size, p.File.ModTime.UnixNano(), p.File.Version)
		}
	}
	return fmt.Sprintf("%x", digest.Sum(nil))
}

// affectsResult leaves out what differs between a run's attempts, such as less
// parallelism after an OOM kill or a renewed credential.
func affectsResult(name string) bool {
	switch name {
	case settings.RunIDProperty, settings.ProgramDigestProperty:
		return true
	case conf.MapParallelism, conf.ReduceParallelism, conf.OutputPath, conf.CacheFiles, conf.CacheArchives:
		return false
	}
	return !settings.IsOwn(name) && !strings.HasPrefix(name, "fs.s3a.")
}

func (k *task) checkpointName() string {
	return fmt.Sprintf("job%d-%s", k.phase.monitor.Index(), k.name())
}

// restore takes a task's result from its checkpoint, if that is usable.
func (k *task) restore(ctx context.Context) (batches []*shuffle.Batch, restored bool, err error) {
	p := k.phase
	if p.checkpoints == nil {
		return nil, false, nil
	}
	saved, err := p.checkpoints.Load(k.checkpointName())
	if err == nil && saved.Part != "" {
		err = k.restorePart(ctx, saved.Part)
	}
	if err != nil {
		if !errors.Is(err, fs.ErrNotExist) {
			p.attempt.Log.Info("task runs again", "task", k.name(), "because", err)
		}
		return nil, false, nil
	}
	p.attempt.Log.Info(string(p.kind)+" task restored from its checkpoint", "task", k.name())
	if err := p.addCounters(saved.Counters); err != nil {
		return nil, false, err
	}
	return saved.Batches, true, p.count(ownCounters, fmt.Sprintf("Resumed %s tasks", p.kind), 1)
}

func (k *task) restorePart(ctx context.Context, name string) error {
	part, err := k.phase.staging.CreatePart(ctx, name)
	if err != nil {
		return err
	}
	if _, err = k.phase.checkpoints.Copy(k.checkpointName(), part); err == nil {
		err = part.Keep()
	}
	if err != nil {
		part.Discard()
	}
	return err
}

// reduceCheckpointEraser returns the function to call before any map runs. A
// map that runs again may send its records elsewhere, so finished reduces are
// only good together with the very map output that they read.
func (j *job) reduceCheckpointEraser() func() error {
	return sync.OnceValue(func() error {
		if j.checkpoints == nil {
			return nil
		}
		reduces := &phase{job: j, kind: report.Reduce}
		for index := range j.reducers {
			k := task{phase: reduces, index: index}
			if err := j.checkpoints.Remove(k.checkpointName()); err != nil && !errors.Is(err, fs.ErrNotExist) {
				return failure.OfDisk(fmt.Errorf("remove an outdated checkpoint: %w", err))
			}
		}
		return nil
	})
}
