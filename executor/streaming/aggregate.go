package streaming

import (
	"bytes"
	"context"
	"fmt"

	"github.com/lifeboat-mr/lifeboat/executor"
	"github.com/lifeboat-mr/lifeboat/executor/streaming/internal/aggregate"
	"github.com/lifeboat-mr/lifeboat/internal/hadoop/javatext"
	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
)

// An aggregator is the combiner or the reducer of "-reducer aggregate", for one task.
type aggregator struct {
	room     aggregate.Room
	combines bool
}

func (r *runner) newAggregator(combines bool) func(*executor.Task) (executor.Reducer, error) {
	return func(t *executor.Task) (executor.Reducer, error) {
		progress := func() error {
			t.Progress()
			return context.Cause(t.Context())
		}
		// One key's values may take as much memory as one record.
		return &aggregator{aggregate.Room{Bytes: r.maxLine, Dir: t.Dir, Progress: progress}, combines}, nil
	}
}

func (a *aggregator) Reduce(t *executor.Task, key []byte, values *executor.Values) error {
	name, id, hasName := bytes.Cut(javatext.Decode(key), []byte(":"))
	if !hasName {
		name = nil
	}
	for more := values.Next(); more; {
		function, err := aggregate.New(string(name), &a.room)
		if err == nil {
			// A combiner may emit several times for one key, so it needs no disk.
			for err == nil && more && (!a.combines || !function.Full()) {
				err = function.Add(javatext.Decode(values.Value()))
				more = err == nil && values.Next()
			}
			if err == nil {
				err = a.emit(t, key, id, function)
			}
			function.Close()
		}
		if err != nil {
			return failure.OfDisk(fmt.Errorf("aggregate the key %.200q: %w", key, err))
		}
	}
	return nil
}

func (a *aggregator) emit(t *executor.Task, key, id []byte, function aggregate.Function) error {
	if !a.combines {
		result, err := function.Result()
		if err != nil {
			return err
		}
		return t.Emit(id, []byte(result))
	}
	for _, value := range function.Partial() {
		if err := t.Emit(key, []byte(value)); err != nil {
			return err
		}
	}
	return nil
}
