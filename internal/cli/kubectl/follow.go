package kubectl

import (
	"context"
	"fmt"
	"io"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"

	"github.com/lifeboat-mr/lifeboat/api/v1alpha1"
	"github.com/lifeboat-mr/lifeboat/internal/jobspec"
	"github.com/lifeboat-mr/lifeboat/internal/report"
	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
)

const (
	// Polls start quickly, for short jobs, and slow down to maxPoll.
	firstPoll, maxPoll = 100 * time.Millisecond, 2 * time.Second
	// maxOutage outlasts an upgrade of the control plane, which the job survives.
	maxOutage = 10 * time.Minute
	// pollTimeout ends a request that the network has lost.
	pollTimeout = 30 * time.Second
	// maxDrain is how long the log of an attempt that has ended may keep coming.
	// That of a lost node never ends.
	maxDrain = 15 * time.Second
)

// Follow writes the job's changes of state and its attempts' logs to out, which
// must be safe for concurrent use, until the job ends. It returns the job's own
// failure, with its reason, if there is one.
func (c *Client) Follow(ctx context.Context, name string, out io.Writer) error {
	followed := c.started
	var said, tailed string
	say := func(line string) {
		if line != said {
			said = line
			fmt.Fprintln(out, name+":", report.Printable(line))
		}
	}
	drain := func() {}
	defer func() { drain() }()
	for pause, reached := firstPoll, time.Now(); ; pause = min(pause+pause/8, maxPoll) {
		request, cancel := context.WithTimeout(ctx, pollTimeout)
		job, err := c.Get(request, name)
		cancel()
		switch {
		case apierrors.IsNotFound(err), err == nil && followed != nil && job.UID != followed.UID:
			return fmt.Errorf("%s was deleted before it finished", name)
		case err == nil && c.started != nil && jobspec.RunID(job) != jobspec.RunID(c.started):
			return fmt.Errorf("%s was given other work before this run was seen to finish", name)
		case ctx.Err() != nil:
			return context.Cause(ctx)
		case failure.ReasonOf(err).Permanent(), err != nil && time.Since(reached) > maxOutage:
			return fmt.Errorf("lost sight of %s, which may still be running: %w", name, err)
		case err != nil:
			say("Cannot reach the cluster; still trying.")
		default:
			followed, reached = job, time.Now()
			if pod := startedPod(job); pod != "" && pod != tailed {
				drain()
				tailed, drain = pod, c.tail(ctx, pod, out)
			}
			if finished(job) {
				drain()
				// A success says where its output is, or that there was nothing to do.
				if job.Status.Phase == v1alpha1.PhaseSucceeded {
					say(headline(job))
				} else {
					say(string(job.Status.Phase))
				}
				return outcome(job)
			}
			say(headline(job))
		}
		select {
		case <-ctx.Done():
		case <-time.After(pause):
		}
	}
}

// startedPod returns the latest pod once it may have a log.
func startedPod(job *v1alpha1.MapReduceJob) string {
	if phase := job.Status.Phase; !observed(job) || phase == v1alpha1.PhasePending || phase == v1alpha1.PhaseSuspended {
		return ""
	}
	return job.Status.PodName
}

// tail copies a pod's log in the background. drain waits for its end.
func (c *Client) tail(ctx context.Context, pod string, out io.Writer) (drain func()) {
	ctx, cancel := context.WithCancel(ctx)
	done := make(chan struct{})
	go func() {
		defer close(done)
		defer cancel()
		log, err := c.openLog(ctx, pod, true)
		if err == nil {
			err = copyLines(log, out)
		}
		if err != nil && ctx.Err() == nil {
			fmt.Fprintln(out, report.Printable(fmt.Sprintf("No more of the log of pod %s: %v", pod, err)))
		}
	}()
	return func() {
		defer time.AfterFunc(maxDrain, cancel).Stop()
		<-done
	}
}

// outcome returns the failure of a finished job.
func outcome(job *v1alpha1.MapReduceJob) error {
	failed := meta.FindStatusCondition(job.Status.Conditions, v1alpha1.ConditionFailed)
	if failed == nil {
		return nil
	}
	return failure.New(failure.Reason(failed.Reason), "%s: %s", failed.Reason, failed.Message)
}
