package controllers

import (
	"context"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/log"
)

// readWarning finds what the kubelet says only in events, such as that a
// ConfigMap is missing. It is an aid, so it never fails a pass.
func (r *reconciler) readWarning(ctx context.Context, pod *corev1.Pod) cause {
	var list corev1.EventList
	err := r.uncached.List(ctx, &list, client.InNamespace(pod.Namespace),
		client.MatchingFields{"involvedObject.uid": string(pod.UID), "type": corev1.EventTypeWarning})
	if err != nil {
		log.FromContext(ctx).Error(err, "Cannot read why the pod has not started", "pod", pod.Name)
	}
	return lastingWarning(list.Items)
}

// lastingWarning picks the newest warning that still holds. Picking the one seen last
// would alternate between two that repeat.
func lastingWarning(warnings []corev1.Event) cause {
	if len(warnings) == 0 {
		return cause{}
	}
	byFirst := func(a, b corev1.Event) int { return a.FirstTimestamp.Compare(b.FirstTimestamp.Time) }
	byLast := func(a, b corev1.Event) int { return a.LastTimestamp.Compare(b.LastTimestamp.Time) }
	began, latest := slices.MinFunc(warnings, byFirst).FirstTimestamp, slices.MaxFunc(warnings, byLast).LastTimestamp
	// The kubelet at most doubles its pause between tries. So a warning that was last
	// seen in the first third of the trouble is over, as a busy node's timeouts soon are.
	over := began.Add(latest.Sub(began.Time) / 3)
	holding := slices.DeleteFunc(warnings, func(e corev1.Event) bool { return e.LastTimestamp.Time.Before(over) })
	newest := slices.MaxFunc(holding, byFirst)
	return cause{newest.Reason, newest.Message}
}
