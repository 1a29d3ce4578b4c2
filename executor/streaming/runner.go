package streaming

import (
	"errors"
	"sync"
	"sync/atomic"

	"github.com/lifeboat-mr/lifeboat/internal/attempt"
	"github.com/lifeboat-mr/lifeboat/internal/attempt/budget"
	"github.com/lifeboat-mr/lifeboat/internal/attempt/shipping"
)

// A runner holds what all of a job's commands share.
type runner struct {
	*attempt.Attempt
	shipped []shipping.Item
	// exitMatters is false if a command may exit with any code.
	exitMatters    bool
	reporterPrefix string
	// maxValue is where to cut a property in the environment, or negative.
	maxValue int64
	// maxLine bounds a line of a command's output.
	maxLine int

	loggedLines atomic.Int64
	badReport   sync.Once
}

func newRunner(a *attempt.Attempt) (*runner, error) {
	shipped, badFiles := shipping.Items(a.Conf)
	maxValue, badLimit := a.Conf.Int("stream.jobconf.truncate.limit", -1)
	limits, badBudget := budget.Of(a.Settings)
	if err := errors.Join(badFiles, badLimit, badBudget); err != nil {
		return nil, err
	}
	return &runner{
		Attempt: a, shipped: shipped, maxValue: maxValue, maxLine: limits.MaxRecord(),
		exitMatters:    a.Conf.Bool("stream.non.zero.exit.is.failure", true),
		reporterPrefix: a.Conf.Get("stream.stderr.reporter.prefix", "reporter:"),
	}, nil
}
