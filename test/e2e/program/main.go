// Command program is a user's job on the public API, for the cluster tests. It
// counts words, and gives words from a to m to the first reducer.
//
// With -D gate=FILE, each map task first waits for that file, which holds the
// job in mid-run. With -D ballast=BYTES, it holds that much memory meanwhile.
package main

import (
	"bytes"
	"fmt"
	"os"
	"runtime"
	"runtime/debug"
	"strconv"
	"time"

	"github.com/lifeboat-mr/lifeboat/executor"
)

func main() {
	executor.Main(&executor.Job{
		Name:       "halves",
		NewMapper:  newMapper,
		NewReducer: executor.ReduceFunc(count).New,
		Partition: func(key, _ []byte, reducers int) int {
			if key[0] <= 'm' {
				return 0
			}
			return reducers - 1
		},
	})
}

func newMapper(t *executor.Task) (executor.Mapper, error) {
	text, _ := t.Property("ballast")
	size, _ := strconv.Atoi(text)
	ballast := bytes.Repeat([]byte{1}, size)
	if gate, ok := t.Property("gate"); ok {
		if err := await(t, gate); err != nil {
			return nil, err
		}
	}
	runtime.KeepAlive(ballast)
	debug.FreeOSMemory()
	return executor.MapFunc(split), nil
}

// await tells the test that it has arrived by creating the file gate.ATTEMPT.
func await(t *executor.Task, gate string) error {
	attempt, _ := t.Property("lifeboat.attempt")
	if err := os.WriteFile(fmt.Sprintf("%s.%s", gate, attempt), nil, 0o666); err != nil {
		return err
	}
	for {
		if _, err := os.Stat(gate); err == nil {
			return nil
		}
		select {
		case <-t.Context().Done():
			return t.Context().Err()
		case <-time.After(100 * time.Millisecond):
			t.Progress()
		}
	}
}

func split(t *executor.Task, _, line []byte) error {
	for word := range bytes.FieldsSeq(line) {
		if err := t.Emit(word, nil); err != nil {
			return err
		}
	}
	return nil
}

func count(t *executor.Task, word []byte, values *executor.Values) error {
	n := 0
	for values.Next() {
		n++
	}
	t.Counter("Program", "Words").Add(int64(n))
	return t.Emit(word, []byte(strconv.Itoa(n)))
}
