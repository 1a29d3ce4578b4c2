package streaming

import (
	"errors"
	"sync"
	"sync/atomic"
	"time"

	"github.com/lifeboat-mr/lifeboat/internal/attempt"
	"github.com/lifeboat-mr/lifeboat/internal/attempt/budget"
	"github.com/lifeboat-mr/lifeboat/internal/attempt/shipping"
	"github.com/lifeboat-mr/lifeboat/internal/hadoop/conf"
	"github.com/lifeboat-mr/lifeboat/internal/storage/router"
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

	// submitted holds the properties that Hadoop sets when a job is submitted.
	submitted map[string]string
	// stagedOutput is the output's path within its store, or empty for an unstaged job.
	stagedOutput string
	// idleLimit and timeout bound the wait for what a command leaves running.
	idleLimit, timeout time.Duration

	loggedLines atomic.Int64
	badReport   sync.Once
}

func newRunner(a *attempt.Attempt) (*runner, error) {
	shipped, badFiles := shipping.Items(a.Conf)
	maxValue, badLimit := a.Conf.Int("stream.jobconf.truncate.limit", -1)
	limits, badBudget := budget.Of(a.Settings)
	idleLimit, badDelay := idleLimitOf(a.Conf)
	timeout, badTimeout := a.Int(conf.TaskTimeout, 600_000)
	if err := errors.Join(badFiles, badLimit, badBudget, badDelay, badTimeout); err != nil {
		return nil, err
	}
	r := &runner{
		Attempt: a, shipped: shipped, maxValue: maxValue, maxLine: limits.MaxRecord(),
		idleLimit: idleLimit, timeout: milliseconds(timeout),
		exitMatters:    a.Bool("stream.non.zero.exit.is.failure", true),
		reporterPrefix: a.Get("stream.stderr.reporter.prefix", "reporter:"),
	}
	return r, r.resolvePaths()
}

// resolvePaths only spells paths, and so connects to no store.
func (r *runner) resolvePaths() error {
	store, err := router.Open(r.Settings)
	if err != nil {
		return err
	}
	defer store.Close()
	output, err := store.Resolve(r.Get(conf.OutputPath, ""))
	if err != nil {
		return err
	}
	if r.Staging {
		r.stagedOutput = output.Name
	}
	r.submitted, err = submissionProperties(r.Settings, store, r.shipped)
	return err
}
