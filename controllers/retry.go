package controllers

import (
	"cmp"
	"fmt"
	"time"

	"k8s.io/utils/ptr"

	"github.com/lifeboat-mr/lifeboat/api/v1alpha1"
	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
)

const (
	firstBackoff = 5 * time.Second
	maxBackoff   = 5 * time.Minute
	// maxOutageBackoff is short, since the pod does most of the waiting and should be there when Hadoop returns.
	maxOutageBackoff = 30 * time.Second
	// maxOutage is how long an outage is waited out where activeDeadlineSeconds is unset.
	maxOutage = 24 * time.Hour
)

// retry holds an unsuccessful attempt against its limit, if it has one, and says when the next is due.
func (d *decision) retry(end ending) {
	s, spec := &d.status, &d.job.Spec
	end.cause = end.bounded()
	s.LastFailure = &v1alpha1.Failure{Attempt: s.Attempt, Reason: end.reason, Message: end.message}
	switch {
	case end.permanent:
		s.Failures++
		d.giveUp(end.cause)
	case end.preempted:
	case end.handsOver:
		d.handOver(end.cause)
	case end.disrupted:
		d.spend(&s.Disruptions, spec.DisruptionLimit, "disruptionLimit", end.cause)
	case end.isOutage():
		d.waitOutOutage(end.cause)
	default:
		if s.OutageTime = nil; end.outOfMemory {
			s.ParallelismHalvings++
		}
		if d.spend(&s.Failures, spec.BackoffLimit, "backoffLimit", end.cause) {
			s.NextAttemptTime = timestamp(d.now.Add(backoff(firstBackoff, s.Failures, maxBackoff)))
		}
	}
}

// spend counts an attempt against a limit, and reports whether another may follow.
func (d *decision) spend(used, limit *int32, name string, why cause) bool {
	if *used++; *used <= ptr.Deref(limit, 0) {
		return true
	}
	d.giveUp(cause{why.reason, fmt.Sprintf("%s No retry is left: %s is %d.", sentence(why.message), name, ptr.Deref(limit, 0))})
	return false
}

// handOver records what makes the next pod one of another kind. Neither choice is
// ever undone, so a run has at most two of these free attempts.
func (d *decision) handOver(why cause) {
	s := &d.status
	if why.reason == string(failure.StandbyChosen) {
		s.StandbyReason = cmp.Or(s.StandbyReason, why.message)
	} else {
		s.FallbackReason = cmp.Or(s.FallbackReason, why.message)
	}
}

func (d *decision) waitOutOutage(why cause) {
	s, spec := &d.status, &d.job.Spec
	s.Outages++
	s.OutageTime = cmp.Or(s.OutageTime, timestamp(d.now))
	// The count spares a run so long that it met two short outages a day apart.
	if spec.ActiveDeadlineSeconds == nil && d.now.Sub(s.OutageTime.Time) >= maxOutage && s.Outages > ptr.Deref(spec.BackoffLimit, 0) {
		d.giveUp(cause{why.reason, fmt.Sprintf("%s The outage began over %.0f hours ago: set activeDeadlineSeconds to wait longer.",
			sentence(why.message), maxOutage.Hours())})
		return
	}
	s.NextAttemptTime = timestamp(d.now.Add(backoff(firstBackoff, s.Outages, maxOutageBackoff)))
}

// backoff is the pause after the nth time, counting from 1.
func backoff(first time.Duration, n int32, longest time.Duration) time.Duration {
	return min(first<<min(n-1, 16), longest)
}
