package executor

import "github.com/lifeboat-mr/lifeboat/executor/internal/engine"

// A Reducer turns a key and its values into any number of output records. It
// may also be a [Closer].
type Reducer interface {
	// Reduce handles one group. key stays valid for the whole call. It need not
	// read every value. An error or a panic fails the try.
	Reduce(t *Task, key []byte, values *Values) error
}

// ReduceFunc is a Reducer that has no state.
type ReduceFunc func(t *Task, key []byte, values *Values) error

// Reduce calls f.
func (f ReduceFunc) Reduce(t *Task, key []byte, values *Values) error { return f(t, key, values) }

// New returns f, and so serves as [Job.NewReducer] or [Job.NewCombiner].
func (f ReduceFunc) New(*Task) (Reducer, error) { return f, nil }

// Values streams one group's values, so a group may be larger than memory.
type Values struct{ groups *engine.Groups }

// Next moves to the next value. It returns false after the last, and when the
// try has failed or been stopped, in which case its output is thrown away.
func (v *Values) Next() bool { return v.groups.NextValue() }

// Value returns the current value.
func (v *Values) Value() []byte { return v.groups.Value }

// Key returns the key that the current value was emitted with. Under
// [Job.Group] or [Job.Sort] it may differ from the group's first key.
func (v *Values) Key() []byte { return v.groups.Key }

func reduceTask(newReducer func(*Task) (Reducer, error)) func(*engine.Task, *engine.Groups) error {
	if newReducer == nil {
		newReducer = ReduceFunc(passAllOn).New
	}
	return func(task *engine.Task, groups *engine.Groups) error {
		t, values := &Task{task: task}, &Values{groups}
		reducer, err := newReducer(t)
		if err != nil {
			return err
		}
		return runThenClose(t, reducer, func() error {
			for groups.NextGroup() {
				if err := reducer.Reduce(t, groups.First, values); err != nil {
					return err
				}
			}
			return groups.Err()
		})
	}
}

func passAllOn(t *Task, _ []byte, values *Values) error {
	for values.Next() {
		if err := t.Emit(values.Key(), values.Value()); err != nil {
			return err
		}
	}
	return nil
}
