package placement

import (
	"context"
	"fmt"
	"time"

	"github.com/lifeboat-mr/lifeboat/internal/report"
	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
)

// An unstaged application writes to the job's real output. If it lived on beside
// a local try, each would overwrite and delete the other's files. So such a job
// falls back only once its application is known to have ended.

// containerAllowance lets the nodes stop the containers of an application that has
// ended. One that has lost its ResourceManager calls it again every 30 seconds.
const containerAllowance = 45 * time.Second

// mustOutlast reports whether the job may fall back, but only after its application has ended.
func (r *submission) mustOutlast() bool {
	return r.job.oneAtATime && !r.job.fenced && r.MayRepeatWork() && r.mayFallBack()
}

// holdOn keeps following an application although YARN has been out of reach for too
// long. If YARN comes back with the application alive, that simply finishes the job.
func (r *submission) holdOn() {
	if !r.isHolding {
		r.monitor.Log.Warn(r.whyHolding())
	}
	r.isHolding, r.outage = true, outage{limit: max(r.FallbackAfter, masterAllowance)}
}

func (r *submission) whyHolding() string {
	name := "the job's application"
	if r.app != nil {
		name = r.app.ID
	}
	return fmt.Sprintf("%s writes straight to %s, so the job cannot run locally until YARN confirms that it has ended", name, r.job.output)
}

// outlast kills the application, and returns once none of its tasks can be
// running. It reports whether the application never had a container.
func (r *submission) outlast(ctx context.Context) (neverBegan bool, err error) {
	r.monitor.Log.Warn(r.whyHolding())
	r.monitor.Waiting(&report.Cause{Reason: failure.YARNUnavailable, Message: r.whyHolding()})
	defer r.monitor.Waiting(nil)
	for {
		bounded, cancel := context.WithTimeout(ctx, masterAllowance)
		seen, err := r.yarn.look(bounded, "")
		cancel()
		switch app := seen.Application; {
		case err != nil:
		case app != nil && !app.ended():
			noteSweep(ctx, r.sweep(ctx, r.job))
		case app != nil && (!app.Launched || app.State == "FINISHED"):
			return !app.Launched, nil
		case sleep(ctx, containerAllowance):
			return false, nil
		}
		if !sleep(ctx, pollInterval) {
			return false, context.Cause(ctx)
		}
	}
}
