package controllers

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"sync"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/lifeboat-mr/lifeboat/api/v1alpha1"
	"github.com/lifeboat-mr/lifeboat/internal/report"
	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
)

// The operator's own reasons. The pod's report and the kubelet supply the rest.
const (
	reasonStarting              = "Starting"
	reasonRunning               = "Running"
	reasonStopping              = "Stopping"
	reasonSuspended             = "Suspended"
	reasonSucceeded             = "Succeeded"
	reasonPodRefused            = "PodRefused"
	reasonPodDeleted            = "PodDeleted"
	reasonEvicted               = "Evicted"
	reasonDeadlineExceeded      = "DeadlineExceeded"
	reasonStartDeadlineExceeded = "StartDeadlineExceeded"
	reasonQueued                = "Queued"
	reasonPreempted             = "Preempted"
	reasonWaitingForPaths       = string(failure.WaitingForPaths)
	reasonClassMissing          = "ClassMissing"
	reasonClassInvalid          = "ClassInvalid"
	reasonClassValid            = "Valid"
	reasonAdopted               = "Adopted"
	reasonOnStandby             = "OnStandby"
	reasonFellBack              = "FellBack"
	reasonRunningOnYARN         = "RunningOnYARN"
)

// maxMessage bounds every message in status.
const maxMessage = 2048

var validReason = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^[A-Za-z][A-Za-z0-9]{0,63}$`) })

// A cause is why a job is in its phase.
type cause struct{ reason, message string }

func (c cause) String() string { return c.reason + ": " + c.message }

// bounded makes c fit a condition, whoever wrote it. A status that the API
// server refused would leave the job stuck.
func (c cause) bounded() cause {
	if !validReason().MatchString(c.reason) {
		c.reason = string(failure.Unknown)
	}
	return cause{c.reason, boundedText(c.message, maxMessage)}
}

// isTrouble tells a cause that a person should look at from the ordinary course of a job.
func (c cause) isTrouble() bool {
	return !slices.Contains([]string{
		"", reasonQueued, reasonWaitingForPaths, reasonStarting, reasonRunning, reasonStopping, reasonSuspended, reasonSucceeded,
	}, c.reason)
}

// isOutage reports whether a service is down, which is no fault of the job.
func (c cause) isOutage() bool {
	reason := failure.Reason(c.reason)
	return reason.Outage() || reason == failure.YARNUnavailable
}

func boundedText(text string, maxBytes int) string {
	return report.Clip(report.Printable(text), maxBytes)
}

// sentence ends text so that another sentence can follow it.
func sentence(text string) string { return strings.TrimRight(text, ". \t\n") + "." }

// currentCause returns what setPhase was last given.
func currentCause(status *v1alpha1.MapReduceJobStatus) cause {
	condition := cmp.Or(
		meta.FindStatusCondition(status.Conditions, v1alpha1.ConditionReady),
		meta.FindStatusCondition(status.Conditions, v1alpha1.ConditionSuspended),
		&metav1.Condition{})
	return cause{condition.Reason, condition.Message}
}

// setPhase derives all conditions from the phase, so that no two can disagree.
// They are those that kstatus, Argo CD and kubectl wait go by, and alsoTrue.
func (d *decision) setPhase(phase v1alpha1.Phase, why cause, alsoTrue ...string) {
	const yes, no = metav1.ConditionTrue, metav1.ConditionFalse
	why = why.bounded()
	var conditions []metav1.Condition
	add := func(status metav1.ConditionStatus, types ...string) {
		for _, kind := range types {
			since := *timestamp(d.now)
			if old := meta.FindStatusCondition(d.status.Conditions, kind); old != nil && old.Status == status {
				since = old.LastTransitionTime
			}
			conditions = append(conditions, metav1.Condition{
				Type: kind, Status: status, Reason: why.reason, Message: why.message,
				ObservedGeneration: d.job.Generation, LastTransitionTime: since,
			})
		}
	}
	switch phase {
	case v1alpha1.PhaseSucceeded:
		add(yes, v1alpha1.ConditionReady, v1alpha1.ConditionComplete, v1alpha1.ConditionFinished)
	case v1alpha1.PhaseFailed:
		add(no, v1alpha1.ConditionReady)
		add(yes, v1alpha1.ConditionFailed, v1alpha1.ConditionStalled, v1alpha1.ConditionFinished)
	case v1alpha1.PhaseSuspended:
		// Without Ready, a job on standby does not hold up a GitOps sync.
		add(yes, v1alpha1.ConditionSuspended)
	default:
		add(no, v1alpha1.ConditionReady)
		add(yes, v1alpha1.ConditionReconciling)
		if phase == v1alpha1.PhaseRunning && why.isTrouble() || why.isOutage() {
			add(yes, v1alpha1.ConditionWaiting)
		}
	}
	add(yes, alsoTrue...)
	d.status.Phase, d.status.Conditions = phase, conditions
}
