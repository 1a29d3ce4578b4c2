package executor

import (
	"bytes"
	"strings"
	"sync"

	"github.com/lifeboat-mr/lifeboat/executor/internal/engine"
	"github.com/lifeboat-mr/lifeboat/executor/internal/guard"
	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
	"github.com/lifeboat-mr/lifeboat/internal/settings"
)

const (
	// defaultThreads is Hadoop's.
	defaultThreads = 10
	maxThreads     = 10_000
)

// mapperThreads returns how many threads share a mapper, or 0 for the plain loop.
func mapperThreads(s *settings.Settings) (_ int, err error) {
	name, n := settings.MapperThreadsProperty, int64(s.MapperThreads)
	if n == 0 {
		if strings.TrimSpace(s.Get("mapred.map.runner.class", "")) != "org.apache.hadoop.mapred.lib.MultithreadedMapRunner" {
			return 0, nil
		}
		name = "mapreduce.mapper.multithreadedmapper.threads"
		if _, set := s.Lookup(name); !set {
			// Older jobs use this name, which Hadoop does not list as deprecated.
			name = "mapred.map.multithreadedrunner.threads"
		}
		n, err = s.Int(name, defaultThreads)
	}
	if err == nil && (n < 1 || n > maxThreads) {
		err = failure.New(failure.InvalidJob, "%s is %d, but must be from 1 to %d", name, n, maxThreads)
	}
	return int(n), err
}

// A queuedRecord owns its bytes, since the reader moves on.
type queuedRecord struct {
	key, value []byte
	file       string
	offset     int64
}

func (r *queuedRecord) File() string  { return r.file }
func (r *queuedRecord) Offset() int64 { return r.offset }

// mapInThreads returns once every thread has stopped. As in Hadoop, the queue
// holds one record for each thread, and the reader waits when it is full.
func mapInThreads(task *engine.Task, records *engine.Records, mapper Mapper, threads int) error {
	task.Share()
	queue, stopped := make(chan queuedRecord, threads), task.Context().Done()
	var running sync.WaitGroup
	defer running.Wait()
	defer close(queue)
	for range threads {
		running.Go(func() {
			var record queuedRecord
			t := &Task{task: task, position: &record}
			for record = range queue {
				if task.Context().Err() != nil {
					return
				}
				if err := guard.Call(func() error { return mapper.Map(t, record.key, record.value) }); err != nil {
					task.Abort(failure.Default(failure.TaskFailed, err))
				}
				task.Progress()
			}
		})
	}
	for records.Next() {
		select {
		case queue <- queuedRecord{bytes.Clone(records.Key), bytes.Clone(records.Value), records.File(), records.Offset()}:
		case <-stopped:
		}
	}
	return records.Err()
}
