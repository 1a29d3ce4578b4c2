package engine

import (
	"sync"
	"sync/atomic"

	"github.com/lifeboat-mr/lifeboat/internal/report"
	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
)

// Hadoop's own limits are 120 counters and names of 64 characters.
const (
	maxCounters = 10_000
	maxName     = 1024
)

func tooManyCounters() error {
	return failure.New(failure.LimitExceeded, "the job has more than the limit of %d counters", maxCounters)
}

type counterName struct{ group, name string }

// A counterSet holds one try's counters. It is safe for concurrent use.
type counterSet struct {
	mu       sync.Mutex
	counters map[counterName]*atomic.Int64
}

// builtin returns one of the engine's own counters, to which no limit applies.
func (s *counterSet) builtin(group, name string) *atomic.Int64 {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.get(counterName{group, name})
}

func (s *counterSet) find(group, name string) (*atomic.Int64, error) {
	if max(len(group), len(name)) > maxName {
		return nil, failure.New(failure.LimitExceeded, "counter %.40q in group %.40q has a name over the limit of %d bytes", name, group, maxName)
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if len(s.counters) > maxCounters {
		return nil, tooManyCounters()
	}
	return s.get(counterName{group, name}), nil
}

func (s *counterSet) get(name counterName) *atomic.Int64 {
	counter := s.counters[name]
	if counter == nil {
		if s.counters == nil {
			s.counters = map[counterName]*atomic.Int64{}
		}
		counter = new(atomic.Int64)
		s.counters[name] = counter
	}
	return counter
}

func (s *counterSet) values() report.Counters {
	s.mu.Lock()
	defer s.mu.Unlock()
	values := report.Counters{}
	for name, counter := range s.counters {
		values.Add(name.group, name.name, counter.Load())
	}
	return values
}

// addCounters keeps the counters of a task that has succeeded.
func (j *job) addCounters(counters report.Counters) error {
	j.mu.Lock()
	defer j.mu.Unlock()
	j.counters.Merge(counters)
	names := 0
	for _, group := range j.counters {
		names += len(group)
	}
	if names > maxCounters {
		return tooManyCounters()
	}
	j.monitor.Update(func(r *report.Job) { r.Counters.Merge(counters) })
	return nil
}

func (j *job) count(group, name string, n int64) error {
	return j.addCounters(report.Counters{group: {name: n}})
}
