package controllers

import (
	"slices"
	"strconv"

	corev1 "k8s.io/api/core/v1"

	"github.com/lifeboat-mr/lifeboat/api/v1alpha1"
	"github.com/lifeboat-mr/lifeboat/internal/jobspec"
	"github.com/lifeboat-mr/lifeboat/internal/report"
)

// editPending ends the message of a job whose running pod predates an edit.
const editPending = " An edit is pending: it applies from the next attempt, which deleting the pod would start."

// noticeEdit starts afresh when the work has changed, and after an edit to a job
// that has failed, unless the edit only says what to keep afterwards.
func (d *decision) noticeEdit() {
	s, run := &d.status, jobspec.RunID(d.stored)
	digest := jobspec.Digest(&d.stored.Spec)
	edited := s.ObservedGeneration != d.job.Generation && s.SpecDigest != digest
	if s.Run != run || edited && s.Phase == v1alpha1.PhaseFailed {
		d.startAfresh(run)
	}
	if s.Phase == v1alpha1.PhaseRetrying && (edited || d.classEdited()) {
		// The edit may be the cure, so it does not wait for the backoff.
		s.NextAttemptTime = nil
	}
	s.ObservedGeneration = d.job.Generation
	if s.Phase != v1alpha1.PhaseSucceeded { // A success has no use for it, and an upgrade leaves it alone.
		s.SpecDigest = digest
	}
	for i := range s.Conditions {
		s.Conditions[i].ObservedGeneration = d.job.Generation
	}
}

// startAfresh gives the job fresh limits. What is known of a run's data stays true of that run.
func (d *decision) startAfresh(run string) {
	d.stopPod()
	d.stopWaiter()
	old := d.status
	d.status = v1alpha1.MapReduceJobStatus{
		Conditions: old.Conditions, Run: run, Attempt: old.Attempt, PodName: old.PodName, PodState: old.PodState, HistoryURI: old.HistoryURI,
	}
	if old.Run == run {
		d.status.StandbyReason, d.status.MayHavePublished, d.status.WaitFor = old.StandbyReason, old.MayHavePublished, old.WaitFor
	} else if old.WaitFor != nil {
		d.status.WaitFor = &v1alpha1.WaitForStatus{Pods: old.WaitFor.Pods}
	}
}

// isOutdated reports whether the job or its class has since been edited in a way that shapes a pod.
func (d *decision) isOutdated(pod *corev1.Pod) bool {
	digest, known := pod.Annotations[annotationDigest]
	if !known { // An earlier release made the pod.
		return pod.Annotations[annotationGeneration] != strconv.FormatInt(d.job.Generation, 10)
	}
	return d.classProblem == nil && digest != jobspec.PodDigest(&d.job.Spec)
}

// onlyWaits reports whether replacing the running pod would lose no work.
func (d *decision) onlyWaits() bool {
	r := d.live
	switch {
	case r == nil || r.Waiting == nil:
		return false
	case !r.WorkBegun:
		return true
	}
	// A driver counts as work from its start, which is before it meets a dead NameNode.
	return jobspec.WhyNotRepeated(&d.job.Spec) == "" && r.DroppedJobs == 0 && !slices.ContainsFunc(r.Jobs, func(job report.Job) bool {
		return job.Outcome == report.Succeeded || job.Maps.Progress > 0 || job.Maps.Done > 0
	})
}
