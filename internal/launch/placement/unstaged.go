package placement

import (
	"context"
	"fmt"
	"time"

	"github.com/lifeboat-mr/lifeboat/internal/report"
	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
	"github.com/lifeboat-mr/lifeboat/internal/report/monitor"
)

// An unstaged application writes to the job's real output. If it lived on beside
// a local try, each would overwrite and delete the other's files. So such a job
// falls back only once its application is known to have ended. A notice beside the
// output makes the job's later attempts keep to that as well.

// containerAllowance lets the nodes stop the containers of an application that has
// ended. One that has lost its ResourceManager calls it again every 30 seconds.
const containerAllowance = 45 * time.Second

// A notice is a commit.Notice.
type notice interface {
	Post(ctx context.Context) error
	Remove(ctx context.Context) error
	Stands(ctx context.Context) (bool, error)
}

func (j *job) readNotice(ctx context.Context) (err error) {
	if j.notice != nil {
		j.hasRival, err = j.notice.Stands(ctx)
	}
	return err
}

// postNotice lets a job run that may write to its output but not beside it, as DistCp often may.
func (j *job) postNotice(ctx context.Context) error {
	if j.notice == nil {
		return nil
	}
	err := j.notice.Post(ctx)
	if failure.ReasonOf(err) == failure.Forbidden {
		j.notice = nil
		return nil
	}
	return err
}

// removeNotice may fail: a notice that stays only makes a later attempt ask YARN first.
func (j *job) removeNotice(ctx context.Context) {
	if j.notice != nil {
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), storeTimeout)
		defer cancel()
		_ = j.notice.Remove(ctx)
	}
}

// outlastRival returns once no task of an earlier attempt's application can be running.
func (p *placer) outlastRival(ctx context.Context, j *job) error {
	m := monitor.From(ctx)
	why := fmt.Sprintf("an earlier attempt's application writes straight to %s, so the job cannot run locally until YARN confirms that it has ended", j.output)
	m.Log.Warn(why)
	m.Waiting(&report.Cause{Reason: failure.YARNUnavailable, Message: why})
	defer m.Waiting(nil)
	if err := p.sweepWhenReachable(ctx, j); err != nil {
		return fmt.Errorf("%s: %w", why, err)
	}
	if !sleep(ctx, containerAllowance) {
		return context.Cause(ctx)
	}
	j.removeNotice(ctx)
	return nil
}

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
