package executor_test

import (
	"bytes"
	"context"
	"fmt"
	"log"
	"os"
	"path/filepath"

	"github.com/lifeboat-mr/lifeboat/executor"
)

// runOn runs job on one file of text and prints its part files.
func runOn(text string, job *executor.Job) {
	dir, err := os.MkdirTemp("", "example")
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(dir)
	job.Input, job.Output = []string{filepath.Join(dir, "in")}, filepath.Join(dir, "out")
	if err := os.WriteFile(job.Input[0], []byte(text), 0o666); err != nil {
		log.Fatal(err)
	}
	if _, err := executor.Run(context.Background(), job); err != nil {
		log.Fatal(err)
	}
	names, _ := filepath.Glob(filepath.Join(job.Output, "part-*"))
	for _, name := range names {
		part, _ := os.ReadFile(name)
		fmt.Printf("%s\n%s", filepath.Base(name), part)
	}
}

// The longest line for each first letter, found while the maps run.
func ExampleJob_fold() {
	longer := func(_, total, value []byte) []byte {
		if len(value) > len(total) || len(value) == len(total) && bytes.Compare(value, total) > 0 {
			return append(total[:0], value...)
		}
		return total
	}
	runOn("ant\nbee\nantelope\n", &executor.Job{
		NewMapper: executor.MapFunc(func(t *executor.Task, _, line []byte) error {
			return t.Emit(line[:min(1, len(line))], line)
		}).New,
		Fold: longer,
		NewReducer: executor.ReduceFunc(func(t *executor.Task, letter []byte, lines *executor.Values) error {
			var longest []byte
			for lines.Next() {
				longest = longer(letter, longest, lines.Value())
			}
			return t.Emit(letter, longest)
		}).New,
	})
	// Output:
	// part-r-00000
	// a	antelope
	// b	bee
}

// A secondary sort: each user's visits reach the reducer in order of time.
func ExampleJob_secondarySort() {
	user := func(key []byte) []byte {
		name, _, _ := bytes.Cut(key, []byte(" "))
		return name
	}
	runOn("bo 09:30\nal 11:00\nbo 08:15\nal 10:45\n", &executor.Job{
		Reducers: 2,
		Partition: func(key, value []byte, reducers int) int {
			return executor.HashPartition(user(key), value, reducers)
		},
		Group: func(a, b []byte) int { return bytes.Compare(user(a), user(b)) },
		NewReducer: executor.ReduceFunc(func(t *executor.Task, first []byte, _ *executor.Values) error {
			return t.Emit(first, nil)
		}).New,
	})
	// Output:
	// part-r-00000
	// al 10:45
	// bo 08:15
	// part-r-00001
}

type head struct{ executor.MapFunc }

func (h head) Run(t *executor.Task, records *executor.Records) error {
	for n := 0; n < 2 && records.Next(); n++ {
		if err := h.Map(t, records.Key(), records.Value()); err != nil {
			return err
		}
	}
	return records.Err()
}

// A mapper that owns its loop can stop early.
func ExampleMapRunner() {
	withOffset := func(t *executor.Task, _, line []byte) error { return t.Emit(fmt.Append(nil, t.Offset()), line) }
	runOn("one\ntwo\nthree\n", &executor.Job{
		MapOnly:   true,
		NewMapper: func(*executor.Task) (executor.Mapper, error) { return head{withOffset}, nil },
	})
	// Output:
	// part-m-00000
	// 0	one
	// 4	two
}

// A whole program, which removes repeated lines: dedup --memory 1Gi in out
func ExampleMain() {
	executor.Main(&executor.Job{
		Name: "dedup",
		NewReducer: executor.ReduceFunc(func(t *executor.Task, line []byte, _ *executor.Values) error {
			return t.Emit(line, nil)
		}).New,
	})
}
