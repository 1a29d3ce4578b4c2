package jvm

import (
	"cmp"
	"context"
	"encoding/binary"
	"math"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"github.com/lifeboat-mr/lifeboat/internal/attempt/preflight"
	"github.com/lifeboat-mr/lifeboat/internal/attempt/schedule"
	"github.com/lifeboat-mr/lifeboat/internal/hadoop/conf"
	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
	"github.com/lifeboat-mr/lifeboat/internal/report/monitor"
)

// commandKilled is how Hadoop Streaming reports a command that met SIGKILL.
const commandKilled = "subprocess failed with code 137"

// A runningTry is one try at a task, in a worker or in the driver's JVM.
type runningTry struct {
	phase       *taskPhase
	index, slot int
	schedule.Try
	order  taskOrder
	result taskResult

	// The scheduler reads and calls these while the try runs.
	mu     sync.Mutex
	status taskStatus
	heard  bool
	stop   context.CancelCauseFunc
}

func (p *taskPhase) newTry(index, slot int, try schedule.Try) *runningTry {
	id := p.tryID(index, try.Number)
	order := taskOrder{ID: id, BatchFile: filepath.Join(p.tasks.plan.Scratch, id+".batches"), MapOutputFile: p.tasks.mapOutputFile()}
	if p.tasks.checkpoints != nil && !p.feedsReduces() {
		order.SavedFiles = order.BatchFile + ".files"
	}
	if try.Skipping {
		order.Skip = [][2]int64{}
	}
	for _, bad := range try.Bad {
		order.Skip = append(order.Skip, [2]int64{bad.From, bad.To})
	}
	if only := try.Probe; only != nil {
		order.Skip, order.ProbeFile = [][2]int64{{0, only.From}, {only.To, math.MaxInt64}}, order.BatchFile+".probe"
	}
	return &runningTry{phase: p, index: index, slot: slot, Try: try, order: order}
}

// runOn sends the try to a JVM and follows it until it ends, fails or times out. A try
// that is stopped gets linger to end.
func (r *runningTry) runOn(ctx context.Context, jvm *channel, linger time.Duration) error {
	ctx, stop := context.WithCancelCause(ctx)
	r.mu.Lock()
	r.status, r.result, r.stop = taskStatus{}, taskResult{}, stop
	r.mu.Unlock()
	defer r.phase.Watch(r.slot, r)()
	stopAsking := monitor.Every(askingInterval(r.phase.Timeout), func() { r.askStatus(ctx, jvm) })
	err := jvm.call(ctx, "task.run", r.order, &r.result, linger)
	stop(nil)
	stopAsking()
	switch failed := r.result.Failure; {
	case err != nil || failed == nil:
		return err
	case failed.ConcernsFiles || strings.Contains(failed.Message, commandKilled):
		return schedule.Doubtful(failed.err())
	default:
		return failed.err()
	}
}

func (r *runningTry) askStatus(ctx context.Context, jvm *channel) {
	var status *taskStatus
	if jvm.call(ctx, "task.status", r.order.ID, &status, 0) != nil || status == nil {
		return // The call that runs the task reports a JVM that has gone.
	}
	r.mu.Lock()
	r.heard, r.status = r.heard || status.Pulse != r.status.Pulse, *status
	r.mu.Unlock()
	if t := r.phase.tasks; r.Probe == nil {
		t.countersMu.Lock()
		defer t.countersMu.Unlock()
		t.running[r] = status.Counters
	}
}

// Share implements schedule.Running.
func (r *runningTry) Share() float64 {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.status.Progress
}

// Heard implements schedule.Running.
func (r *runningTry) Heard() (heard bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	heard, r.heard = r.heard, false
	return heard
}

// TimeOut implements schedule.Running.
func (r *runningTry) TimeOut(limit time.Duration) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.status.WaitsForAStore {
		r.stop(schedule.StoreTimeout(limit))
	} else {
		r.stop(failure.New(failure.TaskTimedOut, "no progress for %d ms (%s)%s", limit.Milliseconds(), conf.TaskTimeout, r.status.Where))
	}
}

func (r *runningTry) outcome() schedule.Outcome {
	outcome := schedule.Outcome{Records: max(r.result.Records, r.status.Records), Spills: len(r.result.Batches)}
	if r.result.Failure != nil {
		outcome.Trace = r.result.Failure.Trace
	}
	if r.Probe != nil {
		if place, _ := os.ReadFile(r.order.ProbeFile); len(place) == 8 { // A probe that met no record writes nothing.
			outcome.Reached = int64(binary.BigEndian.Uint64(place))
		}
	}
	return outcome
}

// discardOutput has the job's committer drop the files of a try that could not do so itself.
func (r *runningTry) discardOutput(ctx context.Context) error {
	if r.result.Failure != nil || ctx.Err() != nil {
		return nil
	}
	return r.phase.tasks.channel.call(ctx, "local.abortTask", r.order.ID, nil, 0)
}

// settle keeps the counters and the map output of a try that succeeded, and removes
// what any other wrote. It returns the try's error.
func (r *runningTry) settle(ctx context.Context, err error) error {
	t, kind := r.phase.tasks, r.phase.Kind
	t.countersMu.Lock()
	delete(t.running, r)
	if r.Probe == nil {
		t.finished.add(oneTry("TOTAL_LAUNCHED_", "Launched", kind))
		if err == nil {
			t.finished.add(r.result.Counters...)
		} else if ctx.Err() == nil {
			t.finished.add(oneTry("NUM_FAILED_", "Failed", kind))
		}
	}
	t.countersMu.Unlock()

	kept := ""
	if err == nil && r.Probe == nil {
		kept, err = r.keep()
	}
	for _, file := range []string{r.order.BatchFile, r.order.SavedFiles, r.order.ProbeFile} {
		if file != kept {
			_ = os.RemoveAll(file) // It goes with the job's folder at the latest.
		}
	}
	return err
}

// keep saves the checkpoint of a try that succeeded, and returns the file of its map output, if it has any.
func (r *runningTry) keep() (file string, err error) {
	p, t := r.phase, r.phase.tasks
	file = cmp.Or(r.order.SavedFiles, r.order.BatchFile)
	if t.checkpoints != nil && r.result.MayResume {
		file, err = t.checkpoints.save(p.Kind, r.index, file, r.result)
	}
	if !p.feedsReduces() {
		return "", err
	}
	t.mapOutput[r.index] = mapOutput{file, r.result.Batches}
	return file, err
}

// blameFullDisk gives a failure of the job's code the reason DiskFull if the scratch
// disk has no room left, since code reports a full disk in words of its own.
func (t *jobTasks) blameFullDisk(err error) error {
	const full = 64 << 10
	if !schedule.BlamesTask(err) {
		return err
	}
	// The message of a Streaming command's failure ends with its stderr.
	if free, known := preflight.FreeBytes(t.scratch); known && free < full || strings.Contains(err.Error(), "No space left on device") {
		return failure.New(failure.DiskFull, "a disk is full: %w", err)
	}
	return err
}
