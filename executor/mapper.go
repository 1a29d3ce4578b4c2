package executor

import (
	"github.com/lifeboat-mr/lifeboat/executor/internal/engine"
)

// A Mapper turns input records into any number of output records. It may also
// be a [Closer] and a [MapRunner].
type Mapper interface {
	// Map handles one record. A line of text is a value with a nil key, and
	// [Task.Offset] says where it starts. An error or a panic fails the try.
	Map(t *Task, key, value []byte) error
}

// MapFunc is a Mapper that has no state.
type MapFunc func(t *Task, key, value []byte) error

// Map calls f.
func (f MapFunc) Map(t *Task, key, value []byte) error { return f(t, key, value) }

// New returns f, and so serves as [Job.NewMapper].
func (f MapFunc) New(*Task) (Mapper, error) { return f, nil }

// A MapRunner is a Mapper that owns its record loop, as one that overrides
// Hadoop's Mapper.run does. Run is called once, in place of Map, and need not
// read every record. It starts any threads itself.
type MapRunner interface {
	Mapper
	Run(t *Task, records *Records) error
}

// Records is the input of a [MapRunner].
type Records struct{ records *engine.Records }

// Next moves to the next record. It returns false at the end, and when the try
// has failed or been stopped.
func (r *Records) Next() bool { return r.records.Next() }

// Key returns the current record's key.
func (r *Records) Key() []byte { return r.records.Key }

// Value returns the current record's value.
func (r *Records) Value() []byte { return r.records.Value }

// Err returns why Next stopped early, or nil. The try fails with that error
// whether or not Run returns it.
func (r *Records) Err() error { return r.records.Err() }

func mapTask(newMapper func(*Task) (Mapper, error), threads int) func(*engine.Task, *engine.Records) error {
	if newMapper == nil {
		newMapper = MapFunc(passOn).New
	}
	return func(task *engine.Task, records *engine.Records) error {
		t := &Task{task: task, position: records}
		mapper, err := newMapper(t)
		if err != nil {
			return err
		}
		return runThenClose(t, mapper, func() error {
			runner, ownsLoop := mapper.(MapRunner)
			switch {
			case ownsLoop && threads > 0:
				task.Attempt().Note("the mapper reads its own input, so mapper threads do not apply")
				fallthrough
			case ownsLoop:
				return runner.Run(t, &Records{records})
			case threads > 0:
				return mapInThreads(task, records, mapper, threads)
			}
			for records.Next() {
				if err := mapper.Map(t, records.Key, records.Value); err != nil {
					return err
				}
			}
			return records.Err()
		})
	}
}

func passOn(t *Task, key, value []byte) error {
	if key == nil {
		return t.Emit(value, nil)
	}
	return t.Emit(key, value)
}
