package engine

import (
	"fmt"
	"io"
	"strings"

	"github.com/lifeboat-mr/lifeboat/internal/attempt/schedule"
	"github.com/lifeboat-mr/lifeboat/internal/report"
)

const skippingCounters = "SkippingTaskCounters"

// A selection gives a try part of its input. A probe gets one span and its
// output is thrown away. Any other try gets all but the bad spans.
type selection struct {
	probe bool
	only  schedule.Span
	bad   []schedule.Span // in order

	// seen counts the records or groups met so far.
	seen                        int64
	skippedItems, skippedValues int64
	// open returns where skipped records go. It is called at the first of them.
	open  func() (io.Writer, error)
	saved io.Writer
}

// selectionOf returns nil for a try that reads all of its input.
func selectionOf(order schedule.Try) *selection {
	switch {
	case order.Probe != nil:
		return &selection{probe: true, only: *order.Probe}
	case order.Skipping:
		return &selection{bad: order.Bad}
	}
	return nil
}

type verdict int

const (
	take verdict = iota
	pass         // not part of this probe
	skip
	stop
)

// decide judges the next record or group.
func (s *selection) decide() verdict {
	at := s.seen
	if s.probe && at >= s.only.To {
		return stop
	}
	s.seen++
	for len(s.bad) > 0 && s.bad[0].To <= at {
		s.bad = s.bad[1:]
	}
	switch {
	case s.probe && at < s.only.From:
		return pass
	case len(s.bad) > 0 && s.bad[0].From <= at:
		s.skippedItems++
		return skip
	}
	return take
}

// save writes a skipped record as a line: where it was, its key and its value.
func (s *selection) save(file string, offset int64, key, value []byte) (err error) {
	s.skippedValues++
	if s.saved == nil {
		if s.saved, err = s.open(); err != nil {
			return err
		}
	}
	var fields []string
	if offset >= 0 {
		fields = append(fields, fmt.Sprintf("%s:%d", file, offset))
	}
	if key != nil {
		fields = append(fields, string(key))
	}
	_, err = fmt.Fprintln(s.saved, strings.Join(append(fields, string(value)), "\t"))
	return err
}

// countSkipping keeps Hadoop's counters for a try that processed n items.
func (t *try) countSkipping(n int64) {
	if t.phase.rules.SkipWidth == 0 {
		return
	}
	processed, unit := "MapProcessedRecords", "records"
	if t.phase.kind == report.Reduce {
		processed, unit = "ReduceProcessedGroups", "groups"
	}
	// Code that was told to keep this counter, but does not, still gets it.
	if counter := t.counters.builtin(skippingCounters, processed); t.phase.countProcessed || counter.Load() == 0 {
		counter.Add(n)
	}
	s := t.selection
	if s == nil || s.skippedItems == 0 {
		return
	}
	if t.phase.kind == report.Map {
		t.count("Map skipped records", s.skippedItems)
	} else {
		t.count("Reduce skipped groups", s.skippedItems)
		t.count("Reduce skipped records", s.skippedValues)
	}
	t.phase.attempt.Note("%s task %s skipped bad %s: %d", t.phase.kind, t.name(), unit, s.skippedItems)
}
