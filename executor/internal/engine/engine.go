// Package engine runs a job: it plans the splits, schedules map and reduce
// tasks on two pools of workers, retries them, and publishes their output.
package engine

import (
	"context"
	"errors"
	"sync"
	"sync/atomic"

	"github.com/lifeboat-mr/lifeboat/executor/internal/checkpoint"
	"github.com/lifeboat-mr/lifeboat/executor/internal/shuffle"
	"github.com/lifeboat-mr/lifeboat/internal/attempt"
	"github.com/lifeboat-mr/lifeboat/internal/attempt/budget"
	"github.com/lifeboat-mr/lifeboat/internal/attempt/scratch"
	"github.com/lifeboat-mr/lifeboat/internal/attempt/shipping"
	"github.com/lifeboat-mr/lifeboat/internal/hadoop/conf"
	"github.com/lifeboat-mr/lifeboat/internal/report"
	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
	"github.com/lifeboat-mr/lifeboat/internal/report/monitor"
	"github.com/lifeboat-mr/lifeboat/internal/storage"
	"github.com/lifeboat-mr/lifeboat/internal/storage/commit"
)

// A Spec is a job's code and settings. Map, Reduce and Combine each run one
// whole task, from setup to close.
type Spec struct {
	Attempt *attempt.Attempt
	Map     func(*Task, *Records) error
	Reduce  func(*Task, *Groups) error
	Combine func(*Task, *Groups) error // may be nil
	// PassesOn says that Reduce emits each record as it is, which the engine may
	// then do in its place.
	PassesOn bool
	// Order needs no Partitions, which come from the settings.
	Order shuffle.Order
	// Group decides which neighbouring keys share a call of the reducer. Nil
	// means identical ones.
	Group func(a, b []byte) int

	FS   storage.FS
	Disk scratch.Disk
}

// A job is one call of Run.
type job struct {
	Spec
	*plan
	attempt *attempt.Attempt
	monitor *monitor.Job
	// id is the part that Hadoop's job, task and attempt ids share.
	id string

	memory  memoryPlan
	staging *commit.Staging
	scratch *scratch.Folder
	shipped *shipping.Set
	// checkpoints is nil when the run cannot resume.
	checkpoints *checkpoint.Store

	// abandoned is set once a task has ignored the request to stop. It may still
	// touch the job's memory, which therefore is never freed.
	abandoned atomic.Bool

	mu       sync.Mutex
	counters report.Counters
}

// Run runs a job to its end and returns the counters of its successful tasks.
func Run(ctx context.Context, spec Spec) (report.Counters, error) {
	a := spec.Attempt
	j := &job{Spec: spec, attempt: a, counters: report.Counters{}}
	// A job that is refused here may yet go to the Java runner, so it enters the
	// report only afterwards.
	var err error
	if j.plan, err = newPlan(ctx, spec); err != nil {
		if errors.Is(probeOutput(ctx, spec, nil), commit.ErrAlreadyWhole) {
			// The input of finished work need not be there any more.
			a.Monitor.StartJob(a.Get(conf.JobName, ""), report.GoEngine).Reuse()
			return j.counters, nil
		}
		return nil, err
	}
	j.Order.Partitions = j.reducers
	if a.DryRun {
		return nil, j.dryRun(ctx)
	}
	j.monitor = a.Monitor.StartJob(j.name, report.GoEngine)
	j.id = jobID(a.RunID, j.monitor.Index())
	j.monitor.Update(j.describe)
	err = j.run(ctx)
	if errors.Is(err, commit.ErrAlreadyWhole) {
		a.Log.Info("the output is already whole, so no task runs", "output", j.outputPath)
		j.monitor.Reuse()
		j.dropScratch()
		return j.counters, nil
	}
	j.monitor.Finish(err)
	return j.counters, err
}

func (j *job) run(ctx context.Context) (err error) {
	options := commitOptions(j.attempt, j.outputPath)
	options.PartMemory = j.partMemory()
	if j.staging, err = commit.Begin(ctx, j.FS, j.attempt.Settings, j.outputPath, j.inputPaths, options); err != nil {
		return err
	}
	defer func() {
		if err != nil {
			j.noteLeftover(j.staging.Abort(ctx))
		}
	}()
	if j.scratch, err = scratch.Open(j.attempt.Settings, j.outputPath.String()); err != nil {
		return err
	}
	defer func() {
		if err == nil || failure.ReasonOf(err).Permanent() {
			j.noteLeftover(j.scratch.Remove())
		} else {
			j.noteLeftover(j.scratch.Leave())
		}
	}()
	if err := j.prepare(ctx, j.staging.PartBuffer()); err != nil {
		return err
	}
	j.attempt.Log.Info("job started", "job", j.name, "maps", len(j.splits), "mapWorkers", j.mapWorkers,
		"reduces", j.reducers, "reduceWorkers", j.reduceWorkers, "memoryMiB", j.budget.MemoryBytes>>20)
	if err := j.runTasks(ctx); err != nil {
		return err
	}
	if err := j.scratch.Check(); err != nil {
		return err
	}
	return j.staging.Publish(ctx)
}

// prepare divides the memory, checks for room and stages the shipped files.
func (j *job) prepare(ctx context.Context, partBuffer int) error {
	j.memory = planMemory(j.plan, j.Spec, partBuffer)
	warnings, err := j.preflight().CheckSpace()
	if err != nil {
		return err
	}
	if int64(j.memory.files) > wholeHeap(j.budget) {
		j.attempt.Note("the open files and their codecs need %d MiB at this parallelism, so the job will use more memory than its budget", j.memory.files/mib)
	}
	for _, warning := range warnings {
		j.attempt.Note("%s", warning)
	}
	if j.shipped, err = shipping.Stage(ctx, j.FS, j.attempt.Settings, j.scratchPath("shipped")); err != nil {
		return err
	}
	if j.scratch.Checkpoints != "" {
		j.checkpoints = &checkpoint.Store{Disk: j.Disk, Dir: j.scratch.Checkpoints, Fingerprint: j.fingerprint()}
	}
	return nil
}

func (j *job) runTasks(ctx context.Context) error {
	defer budget.LimitHeap(j.memory.heap)()
	defer budget.CollectSeldom(j.memory.heap)()
	resident, err := shuffle.NewResident(j.memory.resident)
	if err != nil {
		return err
	}
	defer j.free(resident.Free)
	batches, err := j.runMaps(ctx, resident)
	if err != nil || j.reducers == 0 {
		return err
	}
	return j.runReduces(ctx, batches)
}

// dropScratch clears what an attempt left if it died just after publishing.
func (j *job) dropScratch() {
	if folder, err := scratch.Open(j.attempt.Settings, j.outputPath.String()); err == nil {
		j.noteLeftover(folder.Remove())
	}
}

func (j *job) noteLeftover(err error) {
	if err != nil {
		j.attempt.Note("temporary files were left behind: %v", err)
	}
}

func (j *job) free(release func()) {
	if !j.abandoned.Load() {
		release()
	}
}
