package controllers

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/lifeboat-mr/lifeboat/api/v1alpha1"
	"github.com/lifeboat-mr/lifeboat/internal/jobspec"
	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
)

// A waiter is the small pod that polls for the paths in spec.waitFor, since only a pod
// has the credentials. It only reads, so it is no attempt, and two may overlap.

const (
	// labelWaiter marks a waiter, which has no attempt number.
	labelWaiter = "lifeboat.dev/waiter"
	// waiterPause comes before the successor of a waiter that failed.
	waiterPause = 15 * time.Second
)

func isWaiterOf(pod *corev1.Pod, job *v1alpha1.MapReduceJob) bool {
	return pod.Labels[labelWaiter] != "" && metav1.IsControlledBy(pod, job)
}

// waiter returns the pod that status names, if it exists.
func (d *decision) waiter() *corev1.Pod {
	if w := d.status.WaitFor; w != nil && w.PodName != "" {
		return d.pod(w.PodName)
	}
	return nil
}

// stopWaiter has the waiter deleted, and stops the wait's clock.
func (d *decision) stopWaiter() {
	if w := d.status.WaitFor; w != nil && w.CompletionTime == nil {
		w.PodName, w.StartTime = "", nil
	}
}

// judgeWaiter records the end of the waiter, once.
func (d *decision) judgeWaiter() {
	s, pod := &d.status, d.waiter()
	if s.WaitFor == nil || s.WaitFor.PodName == "" || finished(s) {
		return
	}
	if pod == nil || d.job.Spec.WaitFor == nil || d.classProblem != nil || pod.Annotations[annotationDigest] != waiterDigest(d.job, s) {
		s.WaitFor.PodName = ""
		return
	}
	end, known := endingOf(pod)
	if !known {
		return
	}
	if end.permanent {
		// The pod stays, for its log.
		d.giveUp(end.cause)
		return
	}
	switch s.WaitFor.PodName = ""; {
	case end.succeeded:
		s.WaitFor.CompletionTime = timestamp(d.now)
	case end.handsOver:
		d.noteOutput(end.report)
		d.handOver(end.bounded())
	case d.waitLeft() <= 0:
		d.giveUp(cause{string(failure.WaitTimedOut), fmt.Sprintf("%s could not be checked within waitFor.timeoutSeconds. %s", d.waitedFor(), end.cause)})
	case !end.disrupted && !end.preempted:
		s.NextAttemptTime = timestamp(d.now.Add(waiterPause))
		d.setPhase(v1alpha1.PhasePending, end.cause)
	}
}

// needsPaths reports whether the next attempt has to wait for the job's paths.
func (d *decision) needsPaths() bool {
	s := &d.status
	if d.job.Spec.WaitFor == nil {
		return false
	}
	s.WaitFor = cmp.Or(s.WaitFor, &v1alpha1.WaitForStatus{})
	w, digest := s.WaitFor, jobspec.WaitDigest(&d.job.Spec, s.StandbyReason != "")
	if w.Digest != digest && w.CompletionTime != nil {
		w.StartTime, w.CompletionTime = nil, nil
	}
	w.Digest, w.StartTime = digest, cmp.Or(w.StartTime, timestamp(d.now))
	return w.CompletionTime == nil
}

// awaitPaths leaves the timeout to the waiter, which can name the path that is
// missing. So the paths get a last look even after the operator has been down.
func (d *decision) awaitPaths() {
	s, pod := &d.status, d.waiter()
	switch {
	case pod == nil:
		d.wantsWaiter = s.Phase != v1alpha1.PhasePending || s.NextAttemptTime == nil || d.reached(s.NextAttemptTime.Time)
	case !hasStarted(pod):
		d.awaitStart(pod)
	case d.live != nil && d.live.Waiting != nil:
		d.polled = pod
		d.setPhase(v1alpha1.PhasePending, cause{string(d.live.Waiting.Reason), d.live.Waiting.Message})
	default:
		d.polled = pod
		if was := currentCause(s); d.live == nil && (was.reason == reasonWaitingForPaths || was.isOutage()) {
			return // A new operator keeps what its predecessor had read.
		}
		d.setPhase(v1alpha1.PhasePending, cause{reasonWaitingForPaths, "Waiting for " + d.waitedFor() + "."})
	}
}

func (d *decision) waitedFor() string { return strings.Join(d.job.Spec.WaitFor.Paths, ", ") }

func (d *decision) waitLeft() time.Duration {
	return d.status.WaitFor.StartTime.Add(jobspec.WaitTimeout(d.job.Spec.WaitFor)).Sub(d.now)
}

func (d *decision) waiterCreated(pod *corev1.Pod) {
	s := &d.status
	s.WaitFor.Pods++
	s.WaitFor.PodName, s.NextAttemptTime, s.AdmissionTime = pod.Name, nil, nil
}

// waiterDigest stands for all that shapes a waiter.
func waiterDigest(job *v1alpha1.MapReduceJob, status *v1alpha1.MapReduceJobStatus) string {
	return fmt.Sprint(status.Run, "-", jobspec.Digest(jobspec.ForWaiting(&job.Spec)), "-", status.StandbyReason != "")
}

// newWaiter builds the next waiter. It has the job's image, user, volumes and
// variables, so that it sees the paths as the job will.
func newWaiter(job *v1alpha1.MapReduceJob, status *v1alpha1.MapReduceJobStatus, images images, timeout time.Duration) (*corev1.Pod, error) {
	spec := jobspec.ForWaiting(&job.Spec)
	spec.Pod.Resources = *cmp.Or(spec.WaitFor.Resources, &v1alpha1.Resources{
		Requests: corev1.ResourceList{corev1.ResourceCPU: resource.MustParse("10m"), corev1.ResourceMemory: resource.MustParse("64Mi")},
		Limits:   corev1.ResourceList{corev1.ResourceCPU: resource.MustParse("250m"), corev1.ResourceMemory: resource.MustParse("128Mi")},
	})
	pod, err := assemblePod(spec, images.of(&job.Spec), images, func(host jobspec.Host) []string {
		host.Options = slices.Concat(host.Options, runOptions(job, status))
		return jobspec.WaitCommand(spec, host, max(timeout, 0))
	})
	if err != nil {
		return nil, err
	}
	pod.ObjectMeta = podMeta(job, status.Run, childName(job, fmt.Sprint("wait-", status.WaitFor.Pods+1)))
	pod.Labels[labelWaiter], pod.Annotations[annotationDigest] = "true", waiterDigest(job, status)
	leaveKueue(pod)
	return pod, nil
}
