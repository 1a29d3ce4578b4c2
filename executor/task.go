package executor

import (
	"cmp"
	"context"
	"iter"
	"sync/atomic"

	"github.com/lifeboat-mr/lifeboat/executor/internal/engine"
	"github.com/lifeboat-mr/lifeboat/executor/internal/guard"
	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
)

// A Task is one try at a map or reduce task. Only the output and counters of a
// task's successful try are kept.
//
// Its methods may be called from any goroutine until the mapper or reducer has
// been closed. Calls of Emit must not overlap, except under [Job.MapperThreads].
type Task struct {
	task *engine.Task
	// position is nil in a reducer or combiner.
	position position
}

// A position says where a mapper's current record lies.
type position interface {
	File() string
	Offset() int64
}

// Emit writes a record. In a part file, a nil key or value is left out together
// with the separator, as Hadoop's NullWritable is. After an error the try has
// failed, whether or not the error is returned.
func (t *Task) Emit(key, value []byte) error { return t.task.Emit(key, value) }

// Context ends when the try has failed or timed out, or the job is stopping.
// Code that waits for anything should watch it.
func (t *Task) Context() context.Context { return t.task.Context() }

// ID is Hadoop's name for the try, such as attempt_local7_0001_m_000003_0.
func (t *Task) ID() string { return t.task.ID() }

// Index counts a job's maps, or its reduces, from 0.
func (t *Task) Index() int { return t.task.Index() }

// InputFile names the file that a mapper's current record came from. Call it
// from the goroutine that was handed the record.
func (t *Task) InputFile() string {
	if t.position == nil {
		return ""
	}
	return t.position.File()
}

// Offset is where a mapper's current record starts in its file, which is the
// key that Hadoop gives a line. Call it from the goroutine that was handed the
// record.
func (t *Task) Offset() int64 {
	if t.position == nil {
		return 0
	}
	return t.position.Offset()
}

// Property returns a Hadoop property and whether it is set. Those that Hadoop
// sets for each task, such as mapreduce.task.partition, are included.
func (t *Task) Property(name string) (string, bool) { return t.task.Property(name) }

// Properties yields the name and value of every property.
func (t *Task) Properties() iter.Seq2[string, string] { return t.task.Properties() }

// Dir returns a working folder of the try's own, which holds the files shipped
// with -files and -archives. It is deleted when the try ends.
func (t *Task) Dir() (string, error) { return t.task.Dir() }

// Progress says that the task is alive. A try fails if it does not read, emit,
// count or report for mapreduce.task.timeout.
func (t *Task) Progress() { t.task.Progress() }

// SetStatus is Progress, with a text that is shown if the try times out later.
func (t *Task) SetStatus(text string) { t.task.SetStatus(text) }

// Counter returns the try's counter of that group and name. In a hot loop, keep
// the result rather than looking it up each time.
func (t *Task) Counter(group, name string) *Counter {
	return &Counter{t.task, t.task.Counter(group, name)}
}

// A Counter adds up over a job's successful tasks. It is safe for concurrent use.
type Counter struct {
	task  *engine.Task
	value *atomic.Int64
}

// Add raises the counter by n.
func (c *Counter) Add(n int64) {
	c.task.Progress()
	c.value.Add(n)
}

// A Closer is a Mapper or Reducer with work to do at the end of its task. Close
// is called exactly once, after all other calls have returned, and may emit. It
// is also called when the try has failed, and [Task.Context] has then ended.
type Closer interface {
	Close(t *Task) error
}

func runThenClose(t *Task, code any, run func() error) error {
	err := guard.Call(run)
	if err != nil {
		t.task.Abort(failure.Default(failure.TaskFailed, err))
	}
	if closer, ok := code.(Closer); ok {
		// The try keeps its first error, and a later one only adds to a timeout's.
		err = cmp.Or(closer.Close(t), err)
	}
	return err
}
