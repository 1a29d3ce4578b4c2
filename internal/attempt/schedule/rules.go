package schedule

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"time"

	"github.com/lifeboat-mr/lifeboat/internal/hadoop/conf"
	"github.com/lifeboat-mr/lifeboat/internal/report"
	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
)

// Rules are what a job's properties say about failures of one kind of task.
type Rules struct {
	Tries int
	// FailurePercent of the tasks may fail without failing the job.
	FailurePercent int
	// Timeout is how long a try may be silent. Zero is no limit.
	Timeout time.Duration
	// SkipWidth is how many records or groups may be skipped with a bad one. At 0
	// none is ever skipped.
	SkipWidth int64
	// SkipAfter is how many tries fail before bad records are looked for.
	SkipAfter int
}

// ReadRules reads the rules for one kind of task.
func ReadRules(c *conf.Conf, kind report.TaskKind) (rules Rules, err error) {
	number := func(name string, fallback, lowest, highest int64) int64 {
		n, problem := c.IntWithin(name, fallback, lowest, highest)
		err = cmp.Or(err, problem)
		return n
	}
	prefix, skipped := "mapreduce."+string(kind)+".", "maxrecords"
	if kind == report.Reduce {
		skipped = "maxgroups"
	}
	rules = Rules{
		Tries:          int(number(prefix+"maxattempts", 4, 1, math.MaxInt32)),
		FailurePercent: int(number(prefix+"failures.maxpercent", 0, 0, 100)),
		// The upper bound keeps the duration from overflowing.
		Timeout:   time.Duration(max(0, min(number(conf.TaskTimeout, 600_000, math.MinInt64, math.MaxInt64), 1<<40))) * time.Millisecond,
		SkipWidth: number(prefix+"skip."+skipped, 0, 0, math.MaxInt64),
		SkipAfter: int(number("mapreduce.task.skip.start.attempts", 2, 0, math.MaxInt32)),
	}
	return rules, err
}

// BlamesTask tells a failure of the job's own code from one of the machine or a store.
func BlamesTask(err error) bool {
	reason := failure.ReasonOf(err)
	return reason == failure.TaskFailed || reason == failure.TaskTimedOut
}

// worthRetrying leaves out named outages, for which the stores have already waited.
func worthRetrying(err error) bool {
	reason := failure.ReasonOf(err)
	return BlamesTask(err) || reason == failure.OutOfMemory || reason == failure.Unknown
}

// mayBeLeftOut allows only bad code and bad data. A full disk, a dead store, a changed
// input or a heap that Lifeboat chose must never pass for a smaller result.
func mayBeLeftOut(err error) bool {
	_, doubtful := errors.AsType[doubtfulError](err)
	return !doubtful && (BlamesTask(err) || failure.ReasonOf(err) == failure.InputCorrupt)
}

// Doubtful marks a task's failure that may well be the machine's doing. The task is tried
// again as for a failure of its own, but is never left out.
func Doubtful(err error) error { return doubtfulError{err} }

type doubtfulError struct{ error }

func (e doubtfulError) Unwrap() error { return e.error }

// StoreTimeout is the error of a try that was silent for limit because a store did
// not answer. The task is tried again, but is never left out.
func StoreTimeout(limit time.Duration) error {
	return fmt.Errorf("the store of its input or output did not answer for %s (%s)", limit, conf.TaskTimeout)
}
