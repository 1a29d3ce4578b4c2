package controllers

import (
	"fmt"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"

	"github.com/lifeboat-mr/lifeboat/api/v1alpha1"
)

// maxEventMessage is the API server's limit.
const maxEventMessage = 1024

// A change is one stored write of a job's status. Events and metrics derive
// from it, so that a repeated pass reports nothing twice.
type change struct{ before, after *v1alpha1.MapReduceJobStatus }

type jobEvent struct{ kind, reason, action, message string }

func (c change) events() []jobEvent {
	var events []jobEvent
	add := func(kind, action string, why cause) {
		events = append(events, jobEvent{kind, why.reason, action, boundedText(why.message, maxEventMessage)})
	}
	if c.adopted() {
		add(corev1.EventTypeNormal, fmt.Sprintf("Attempt%d", c.after.Attempt), cause{reasonAdopted, "The pod has taken over " + c.after.Application.ID + "."})
	} else if c.submitted() {
		add(corev1.EventTypeNormal, "Submit", cause{reasonRunningOnYARN, "The job is on YARN as " + c.after.Application.ID + "."})
	}
	if c.fellBack() {
		add(corev1.EventTypeWarning, "FallBack", cause{reasonFellBack, "The job left YARN and runs in its pod: " + c.after.FallbackReason})
	}
	if c.before.StandbyReason == "" && c.after.StandbyReason != "" {
		add(corev1.EventTypeWarning, "SwitchToStandby", cause{reasonOnStandby, "The run reads and writes the standby copy: " + c.after.StandbyReason})
	}
	if last := c.after.LastFailure; c.attemptEnded() && !c.finished() {
		kind := corev1.EventTypeNormal
		if c.attemptFailed() {
			kind = corev1.EventTypeWarning
		}
		add(kind, "Retry", cause{last.Reason, fmt.Sprintf("Attempt %d: %s", last.Attempt, last.Message)})
	}
	if isEditPending(c.after) && !isEditPending(c.before) {
		add(corev1.EventTypeNormal, "Edit", cause{v1alpha1.ConditionEditPending, strings.TrimSpace(editPending)})
	}
	was, is := currentCause(c.before), currentCause(c.after)
	news := was.reason != is.reason || c.before.Phase != c.after.Phase || c.before.Attempt != c.after.Attempt
	if news && c.after.Phase != v1alpha1.PhaseRetrying {
		kind := corev1.EventTypeNormal
		if is.isTrouble() {
			kind = corev1.EventTypeWarning
		}
		// The recorder folds events that differ only in their message, so the action tells attempts apart.
		add(kind, fmt.Sprintf("Attempt%d", c.after.Attempt), is)
	}
	return events
}

func (c change) finished() bool {
	return finished(c.after) && (!finished(c.before) || c.before.Run != c.after.Run || !c.before.CompletionTime.Equal(c.after.CompletionTime))
}

// attemptFailed leaves out the attempts that cost nothing, such as one that hands over to a larger pod.
func (c change) attemptFailed() bool {
	count := func(s *v1alpha1.MapReduceJobStatus) int32 { return s.Failures + s.Disruptions + s.Outages }
	return c.attemptEnded() && count(c.after) > count(c.before)
}

func (c change) attemptEnded() bool {
	was, is := c.before.LastFailure, c.after.LastFailure
	return is != nil && (was == nil || was.Attempt != is.Attempt)
}

func (c change) fellBack() bool { return c.before.FallbackReason == "" && c.after.FallbackReason != "" }

func (c change) submitted() bool {
	was, is := c.before.Application, c.after.Application
	return is != nil && c.after.Placement == v1alpha1.PlacementYARN && (was == nil || was.ID != is.ID)
}

func (c change) adopted() bool {
	was, is := c.before.Application, c.after.Application
	return is != nil && is.Adopted && (was == nil || !was.Adopted)
}

func isEditPending(status *v1alpha1.MapReduceJobStatus) bool {
	return meta.IsStatusConditionTrue(status.Conditions, v1alpha1.ConditionEditPending)
}
