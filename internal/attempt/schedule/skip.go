package schedule

import (
	"context"
	"errors"
	"math"

	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
)

// maxBadSpans stops the search in a task whose code fails on most of its input.
const maxBadSpans = 1000

// A Span is a range of a task's records, or of its groups, by their number. It
// includes From and excludes To.
type Span struct{ From, To int64 }

// findBadRecords runs the task on ever smaller parts of its input, and returns a
// try that leaves out those on which it fails. Unlike Hadoop's narrowing, it uses
// up none of the task's tries and needs no help from the code.
func (k *taskRun) findBadRecords(ctx context.Context) (Try, error) {
	k.attempt.Log.Info("looking for bad records in " + k.Label)
	search := badRecordSearch{taskRun: k}
	if _, failed, err := search.probe(ctx, Span{}); failed || err != nil {
		// The code fails with no input at all, so no record is to blame.
		return Try{}, err
	}
	err := search.narrow(ctx, Span{0, math.MaxInt64})
	return Try{Skipping: true, Bad: search.bad}, err
}

type badRecordSearch struct {
	*taskRun
	bad []Span
	// cause is the latest probe's failure.
	cause error
}

// probe returns how far the code had read when it failed.
func (s *badRecordSearch) probe(ctx context.Context, only Span) (reached int64, failed bool, err error) {
	outcome, err := s.try(ctx, Try{Probe: &only})
	if !BlamesTask(err) || errors.Is(err, ErrStillRunning) || ctx.Err() != nil {
		return 0, false, err
	}
	s.cause = err
	return outcome.Reached, true, nil
}

func (s *badRecordSearch) narrow(ctx context.Context, within Span) error {
	for within.From < within.To {
		reached, failed, err := s.probe(ctx, within)
		if !failed {
			return err
		}
		if reached <= within.From {
			return nil
		}
		// A child process is fed far ahead of what it has dealt with, so all that
		// is known is that the cause came before reached.
		suspect := Span{within.From, min(reached, within.To)}
		if suspect.To-suspect.From <= s.SkipWidth {
			err = s.blame(suspect)
		} else {
			middle := suspect.From + (suspect.To-suspect.From)/2
			if err = s.narrow(ctx, Span{suspect.From, middle}); err == nil {
				err = s.narrow(ctx, Span{middle, suspect.To})
			}
		}
		if err != nil {
			return err
		}
		within.From = suspect.To
	}
	return nil
}

func (s *badRecordSearch) blame(bad Span) error {
	if len(s.bad) == maxBadSpans {
		return failure.New(failure.LimitExceeded, "it has more than the limit of %d bad records, the last of which gave: %w", maxBadSpans, s.cause)
	}
	s.bad = append(s.bad, bad)
	return nil
}
