package engine

import (
	"context"
	"fmt"
	"io"
	"math"
	"strings"

	"github.com/lifeboat-mr/lifeboat/internal/report"
	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
)

// maxBadSpans stops the search in a task whose code fails on most of its input.
const maxBadSpans = 1000

const skippingCounters = "SkippingTaskCounters"

// A span is a range of a task's records, or of its groups, by their number.
type span struct{ from, to int64 }

// A selection gives a try part of its input. A probe gets one span and its
// output is thrown away. Any other try gets all but the bad spans.
type selection struct {
	probe bool
	only  span
	bad   []span // in order

	// seen counts the records or groups met so far.
	seen                        int64
	skippedItems, skippedValues int64
	// open returns where skipped records go. It is called at the first of them.
	open  func() (io.Writer, error)
	saved io.Writer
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
	if s.probe && at >= s.only.to {
		return stop
	}
	s.seen++
	for len(s.bad) > 0 && s.bad[0].to <= at {
		s.bad = s.bad[1:]
	}
	switch {
	case s.probe && at < s.only.from:
		return pass
	case len(s.bad) > 0 && s.bad[0].from <= at:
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

// findBadRecords runs the task on ever smaller parts of its input, and returns
// the selection that leaves out those on which it fails. Unlike Hadoop's
// narrowing, it uses up none of the task's tries and needs no help from the code.
func (k *task) findBadRecords(ctx context.Context) (*selection, error) {
	k.phase.attempt.Log.Info("looking for bad records", "task", k.name())
	search := badRecordSearch{task: k}
	if _, failed, err := search.probe(ctx, span{}); failed || err != nil {
		// The code fails with no input at all, so no record is to blame.
		return nil, err
	}
	if err := search.narrow(ctx, span{0, math.MaxInt64}); err != nil {
		return nil, err
	}
	return &selection{bad: search.bad}, nil
}

type badRecordSearch struct {
	*task
	bad []span
	// cause is the latest probe's failure.
	cause error
}

// probe returns how far the code had read when it failed.
func (s *badRecordSearch) probe(ctx context.Context, only span) (reached int64, failed bool, err error) {
	probe := &selection{probe: true, only: only}
	t, err := s.runTry(ctx, probe)
	if err == nil || t == nil || !blamesTask(err) || ctx.Err() != nil {
		return 0, false, err
	}
	s.cause = err
	return probe.seen, true, nil
}

func (s *badRecordSearch) narrow(ctx context.Context, within span) error {
	for within.from < within.to {
		reached, failed, err := s.probe(ctx, within)
		if !failed {
			return err
		}
		if reached <= within.from {
			return nil
		}
		// A child process is fed far ahead of what it has dealt with, so all that
		// is known is that the cause came before reached.
		suspect := span{within.from, reached}
		if suspect.to-suspect.from <= s.phase.skipWidth {
			err = s.blame(suspect)
		} else {
			middle := suspect.from + (suspect.to-suspect.from)/2
			if err = s.narrow(ctx, span{suspect.from, middle}); err == nil {
				err = s.narrow(ctx, span{middle, suspect.to})
			}
		}
		if err != nil {
			return err
		}
		within.from = reached
	}
	return nil
}

func (s *badRecordSearch) blame(bad span) error {
	if len(s.bad) == maxBadSpans {
		return failure.New(failure.LimitExceeded, "it has more than the limit of %d bad records, the last of which gave: %w", maxBadSpans, s.cause)
	}
	s.bad = append(s.bad, bad)
	return nil
}

// countSkipping keeps Hadoop's counters for a try that processed n items.
func (t *try) countSkipping(n int64) {
	if t.phase.skipWidth == 0 {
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
