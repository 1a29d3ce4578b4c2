package controllers

import (
	"cmp"
	"context"
	"fmt"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/lifeboat-mr/lifeboat/api/v1alpha1"
)

// keptPods is how many of a job's latest pods are kept for their logs.
const keptPods = 5

// recordedClass has the class's TTLs as they were at the last attempt. Otherwise an edit
// to a class could delete finished jobs, which a GitOps sync would then run again.
func (d *decision) recordedClass() *v1alpha1.ClassInEffect {
	return cmp.Or(d.status.Class, &v1alpha1.ClassInEffect{})
}

func (d *decision) jobExpired() bool {
	return d.expired(cmp.Or(d.stored.Spec.TTLSecondsAfterFinished, d.recordedClass().TTLSecondsAfterFinished))
}

func (d *decision) podsExpired() bool {
	return d.expired(cmp.Or(d.stored.Spec.PodTTLSecondsAfterFinished, d.recordedClass().PodTTLSecondsAfterFinished))
}

func (d *decision) expired(ttl *int32) bool {
	end := d.status.CompletionTime
	return ttl != nil && end != nil && d.reached(end.Add(seconds(ttl)))
}

// unwantedPods returns the pods that the decided status has no use for.
func (d *decision) unwantedPods() []*corev1.Pod {
	s, expired := &d.status, d.podsExpired()
	var unwanted []*corev1.Pod
	for _, pod := range d.pods {
		inUse, worthKeeping := pod.Name == s.PodName && s.PodState == v1alpha1.PodActive, attemptOf(pod, d.job) > s.Attempt-keptPods
		if isWaiterOf(pod, d.job) {
			inUse, worthKeeping = pod == d.waiter() && !finished(s), pod == d.waiter()
		}
		if pod.DeletionTimestamp == nil && !inUse && (!hasEnded(pod) || hasLiveSidecar(pod) || expired || !worthKeeping) {
			unwanted = append(unwanted, pod)
		}
	}
	return unwanted
}

// cleanUp deletes what next has no use for. Its status must be stored and cached
// already, or a stale pass could miss an outcome and run the work again.
func (r *reconciler) cleanUp(ctx context.Context, next *decision) error {
	for _, pod := range next.unwantedPods() {
		err := r.client.Delete(ctx, pod, client.Preconditions{UID: &pod.UID})
		if client.IgnoreNotFound(err) != nil {
			return fmt.Errorf("delete pod %s: %w", pod.Name, err)
		}
	}
	if !next.jobExpired() {
		return nil
	}
	job := next.stored
	if recorded, err := scheduleHasRecorded(ctx, r.client, job); !recorded {
		next.wakeIn(askAgain)
		return err
	}
	// The version keeps a job that was just edited to run again.
	err := r.client.Delete(ctx, job, client.Preconditions{UID: &job.UID, ResourceVersion: &job.ResourceVersion},
		client.PropagationPolicy(metav1.DeletePropagationBackground))
	if err != nil && !apierrors.IsConflict(err) {
		return client.IgnoreNotFound(fmt.Errorf("delete the job after its TTL: %w", err))
	}
	return nil
}
