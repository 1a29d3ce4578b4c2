package streaming

import (
	"strconv"

	"github.com/lifeboat-mr/lifeboat/executor"
	"github.com/lifeboat-mr/lifeboat/internal/report"
)

// A commandMapper feeds a map task's records to a command.
type commandMapper struct {
	*child
	ignoreKey bool
	// shuffles is false in a map-only job, for which Hadoop counts no map output bytes.
	shuffles bool
	offset   []byte
}

// Run stops reading when the command does.
func (m *commandMapper) Run(t *executor.Task, records *executor.Records) error {
	for !m.stdin.deaf && records.Next() {
		_ = m.Map(t, records.Key(), records.Value())
	}
	return records.Err()
}

func (m *commandMapper) Map(t *executor.Task, key, value []byte) error {
	switch {
	case m.ignoreKey:
		m.sendLine(value)
	case key == nil:
		m.offset = strconv.AppendInt(m.offset[:0], t.Offset(), 10)
		m.sendRecord(m.offset, value)
	default:
		m.sendRecord(key, value)
	}
	return nil
}

func (m *commandMapper) Close(t *executor.Task) error {
	err := m.finish()
	if m.shuffles {
		t.Counter(report.FrameworkGroup, report.MapOutputBytes).Add(m.emittedBytes)
	}
	return err
}

// A commandReducer feeds a command the records of a reduce task, or one batch of
// a combiner's.
type commandReducer struct {
	command  *command
	protocol *protocol
	// nullValues is set if the mapper wrote keys alone.
	nullValues bool
	// child is started by the first group.
	child *child
	// ended is set once the command has failed to start, or has been waited for.
	ended bool
}

func (r *commandReducer) Reduce(t *executor.Task, key []byte, values *executor.Values) (err error) {
	if r.ended {
		return nil
	}
	if r.child == nil {
		if r.child, err = r.command.start(t, r.protocol); err != nil {
			r.ended = true
			return err
		}
	}
	for !r.child.stdin.deaf && values.Next() {
		if r.nullValues {
			r.child.sendRecord(key, []byte("(null)"))
		} else {
			r.child.sendRecord(key, values.Value())
		}
	}
	if r.child.stdin.deaf {
		return r.Close(t)
	}
	return nil
}

func (r *commandReducer) Close(t *executor.Task) (err error) {
	if r.ended {
		return nil
	}
	r.ended = true
	if r.child == nil {
		// Hadoop runs a reducer that gets no input too, but keeps only its exit code.
		if r.child, err = r.command.startWith(t, r.protocol, true); err != nil {
			return err
		}
	}
	return r.child.finish()
}
