package controllers

import (
	"context"
	"slices"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/lifeboat-mr/lifeboat/api/v1alpha1"
	"github.com/lifeboat-mr/lifeboat/internal/jobspec"
	"github.com/lifeboat-mr/lifeboat/internal/report"
)

// successorFollows reports whether, were the polled pod stopped now, another would
// follow that could adopt its YARN application. If not, the pod kills the application.
func (d *decision) successorFollows() bool {
	s, spec := &d.status, &d.job.Spec
	switch {
	case finished(s), spec.Suspend, d.classProblem != nil, d.polled.Labels[v1alpha1.LabelRun] != s.Run:
		return false
	case jobspec.WhyNotRepeated(spec) != "", !triesYARN(spec, s):
		return false
	case s.PodState == v1alpha1.PodActive:
		return s.Disruptions < ptr.Deref(spec.DisruptionLimit, 0)
	}
	// The pod is stopping. Only a stop that the operator did not ask for leaves a record.
	return s.LastFailure != nil && s.LastFailure.Attempt == s.Attempt
}

// triesYARN reports whether the run's next attempt would go to YARN.
func triesYARN(spec *v1alpha1.MapReduceJobSpec, status *v1alpha1.MapReduceJobStatus) bool {
	isMapped := spec.Hadoop != nil && len(spec.Hadoop.PathMappings) > 0 || status.StandbyReason != ""
	return spec.Placement == v1alpha1.PlacementYARN || spec.Placement == v1alpha1.PlacementAuto && !isMapped && status.FallbackReason == ""
}

// successorWord returns what the polls of next's pod say about a successor.
func (r *reconciler) successorWord(ctx context.Context, next *decision) string {
	if next.polled == nil || !next.successorFollows() {
		return report.NoSuccessor
	}
	mayAdopt := next.live == nil || slices.ContainsFunc(next.live.Jobs, func(job report.Job) bool { return job.Adoptable })
	if next.polled.DeletionTimestamp != nil && mayAdopt && r.isGoing(ctx, next) {
		return report.NoSuccessor
	}
	return string(next.job.UID)
}

// isGoing asks the API server whether the pod was deleted because its job or its
// namespace was. The cache of jobs may be behind that of pods, and a namespace's
// pods are deleted before its jobs are.
func (r *reconciler) isGoing(ctx context.Context, next *decision) bool {
	job := &v1alpha1.MapReduceJob{}
	if err := r.uncached.Get(ctx, client.ObjectKeyFromObject(next.job), job); err != nil {
		return apierrors.IsNotFound(err)
	}
	if job.UID != next.job.UID || job.DeletionTimestamp != nil {
		return true
	}
	// The operator may read no namespace, but a dry run is refused in one that is being deleted.
	pod, err := newPod(next.job, &next.status, r.images)
	return err == nil && apierrors.HasStatusCause(r.client.Create(ctx, pod, client.DryRunAll), corev1.NamespaceTerminatingCause)
}
