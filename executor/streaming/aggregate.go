package streaming

import (
	"bytes"
	"fmt"

	"github.com/lifeboat-mr/lifeboat/executor"
	"github.com/lifeboat-mr/lifeboat/executor/streaming/internal/aggregate"
	"github.com/lifeboat-mr/lifeboat/internal/hadoop/javatext"
)

func combineAggregate(t *executor.Task, key []byte, values *executor.Values) error {
	function, _, err := gather(key, values)
	if err != nil {
		return err
	}
	for _, value := range function.Partial() {
		if err := t.Emit(key, []byte(value)); err != nil {
			return err
		}
	}
	return nil
}

func reduceAggregate(t *executor.Task, key []byte, values *executor.Values) error {
	function, id, err := gather(key, values)
	if err != nil {
		return err
	}
	return t.Emit(id, []byte(function.Result()))
}

// gather applies the function that key names, and returns the rest of the key.
func gather(key []byte, values *executor.Values) (function aggregate.Function, id []byte, err error) {
	name, id, hasName := bytes.Cut(javatext.Decode(key), []byte(":"))
	if !hasName {
		name = nil
	}
	function, err = aggregate.New(string(name))
	for err == nil && values.Next() {
		err = function.Add(javatext.Decode(values.Value()))
	}
	if err != nil {
		return nil, nil, fmt.Errorf("aggregate the key %.200q: %w", key, err)
	}
	return function, id, nil
}
