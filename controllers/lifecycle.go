package controllers

import (
	"fmt"
	"slices"
	"strconv"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"

	"github.com/lifeboat-mr/lifeboat/api/v1alpha1"
	"github.com/lifeboat-mr/lifeboat/internal/jobspec"
	"github.com/lifeboat-mr/lifeboat/internal/report"
	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
)

const (
	firstBackoff = 5 * time.Second
	maxBackoff   = 5 * time.Minute
	// lostAfter is how long past its grace period a deleted pod is waited for.
	// On a lost node it never ends, and the next attempt fences its output anyway.
	lostAfter = time.Minute
	// keptPods is how many of a job's latest pods are kept for their logs.
	keptPods = 5
)

// An observation is all that a pass knows beside the job itself.
type observation struct {
	now  time.Time
	pods []*corev1.Pod
	// unwatched is true when the latest pod is not in the cache.
	unwatched bool
	// live is the latest pod's latest report, if it has been read.
	live *report.Report
	// warning is the latest warning about a pod that is slow to be set up.
	warning cause
}

func (o observation) pod(name string) *corev1.Pod {
	if i := slices.IndexFunc(o.pods, func(pod *corev1.Pod) bool { return pod.Name == name }); i >= 0 {
		return o.pods[i]
	}
	return nil
}

// A decision is what a job's status should be, and what else should happen.
type decision struct {
	observation
	job    *v1alpha1.MapReduceJob
	status v1alpha1.MapReduceJobStatus

	// wantsPod asks for the next attempt's pod, and then for a call of
	// podCreated or podRefused.
	wantsPod bool
	// running is the pod whose progress is worth reading.
	running *corev1.Pod
	// wakeAfter is when to decide again if nothing changes. Zero is never.
	wakeAfter time.Duration
}

// decide is the whole lifecycle of a job.
func decide(job *v1alpha1.MapReduceJob, seen observation) *decision {
	d := &decision{observation: seen, job: job, status: *job.Status.DeepCopy()}
	d.noticeEdit()
	d.adoptPods()
	d.judgePod()
	if d.unwatched {
		d.wakeIn(lookAgain)
	}
	switch {
	case finished(&d.status):
	case job.Spec.Suspend:
		d.suspend()
	case d.outOfTime():
		d.giveUp(cause{reasonDeadlineExceeded, fmt.Sprintf("The job did not finish within activeDeadlineSeconds (%d).%s",
			*job.Spec.ActiveDeadlineSeconds, d.lastWords())})
	case d.status.PodState == v1alpha1.PodActive:
		d.followPod()
	default:
		d.prepareAttempt()
	}
	return d
}

func finished(status *v1alpha1.MapReduceJobStatus) bool {
	return status.Phase == v1alpha1.PhaseSucceeded || status.Phase == v1alpha1.PhaseFailed
}

// noticeEdit starts afresh when the work has changed, and after an edit to a job
// that has failed, unless the edit only says what to keep afterwards.
func (d *decision) noticeEdit() {
	s, run := &d.status, jobspec.RunID(d.job)
	digest := jobspec.Digest(&d.job.Spec)
	edited := s.ObservedGeneration != d.job.Generation && s.SpecDigest != digest
	if s.Run != run || edited && s.Phase == v1alpha1.PhaseFailed {
		d.stopPod()
		*s = v1alpha1.MapReduceJobStatus{
			Conditions: s.Conditions, Run: run, Attempt: s.Attempt, PodName: s.PodName, PodState: s.PodState,
		}
	}
	if edited && s.Phase == v1alpha1.PhaseRetrying {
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

// adoptPods catches up with a pod whose creation never reached status.
func (d *decision) adoptPods() {
	for _, pod := range d.pods {
		if attemptOf(pod, d.job) > d.status.Attempt && !finished(&d.status) {
			d.adopt(pod)
		}
	}
}

func (d *decision) adopt(pod *corev1.Pod) {
	s := &d.status
	s.Attempt, s.PodName, s.PodState = attemptOf(pod, d.job), pod.Name, v1alpha1.PodActive
	s.NextAttemptTime, s.WorkBegun = nil, false
	s.Progress = v1alpha1.Progress{FallbackReason: s.FallbackReason}
	if pod.Labels[v1alpha1.LabelRun] != s.Run {
		d.stopPod()
	}
}

// stopPod has the latest pod deleted. How it ends is then held against no limit.
func (d *decision) stopPod() {
	if d.status.PodState == v1alpha1.PodActive {
		d.status.PodState = v1alpha1.PodStopping
	}
}

// judgePod records the end of the latest attempt, once.
func (d *decision) judgePod() {
	s := &d.status
	if s.PodState == "" {
		return
	}
	pod, awaited := d.pod(s.PodName), s.PodState == v1alpha1.PodActive
	if pod == nil {
		s.PodState = ""
		if awaited {
			// It may have done anything. If it finished, the next finds its marker.
			s.WorkBegun = true
			d.retry(ending{cause: cause{reasonPodDeleted, "The pod was deleted before its outcome was known."}, disrupted: true})
		}
		return
	}
	if hasEnded(pod) || d.isLost(pod) {
		s.PodState = ""
	}
	if pod.Labels[v1alpha1.LabelRun] != s.Run || finished(s) {
		return
	}
	s.WorkBegun = s.WorkBegun || hasStarted(pod)
	end, known := endingOf(pod)
	if !known {
		return
	}
	if end.report != nil {
		s.Progress = progressOf(end.report, s.FallbackReason)
		s.WorkBegun = end.report.WorkBegun
	}
	switch {
	case end.succeeded:
		d.finish(v1alpha1.PhaseSucceeded, end.cause)
	case awaited:
		d.stopPod()
		d.retry(end)
	}
}

func (d *decision) isLost(pod *corev1.Pod) bool {
	return pod.DeletionTimestamp != nil && d.reached(pod.DeletionTimestamp.Add(lostAfter))
}

// retry holds an unsuccessful attempt against its limit, and says when the next is due.
func (d *decision) retry(end ending) {
	s, spec := &d.status, &d.job.Spec
	end.cause = end.bounded()
	s.LastFailure = &v1alpha1.Failure{Attempt: s.Attempt, Reason: end.reason, Message: end.message}
	used, limit, name := &s.Failures, spec.BackoffLimit, "backoffLimit"
	if end.disrupted {
		used, limit, name = &s.Disruptions, spec.DisruptionLimit, "disruptionLimit"
	}
	*used++
	if end.outOfMemory {
		s.ParallelismHalvings++
	}
	switch {
	case end.permanent:
		d.giveUp(end.cause)
	case *used > ptr.Deref(limit, 0):
		d.giveUp(cause{end.reason, fmt.Sprintf("%s No retry is left: %s is %d.", sentence(end.message), name, ptr.Deref(limit, 0))})
	case !end.disrupted:
		backoff := min(firstBackoff<<min(s.Failures-1, 16), maxBackoff)
		s.NextAttemptTime = timestamp(d.now.Add(backoff))
	}
}

func (d *decision) suspend() {
	d.stopPod()
	d.status.StartTime, d.status.NextAttemptTime = nil, nil
	if d.status.PodState != "" {
		d.awaitStop()
		return
	}
	d.setPhase(v1alpha1.PhaseSuspended, cause{reasonSuspended, "The job runs when suspend is false."})
}

func (d *decision) awaitStop() {
	d.setPhase(v1alpha1.PhasePending, cause{reasonStopping, fmt.Sprintf("Waiting for pod %s to stop.", d.status.PodName)})
}

// outOfTime starts the run's clock if need be, and reports whether it has run out.
func (d *decision) outOfTime() bool {
	if d.status.StartTime == nil {
		d.status.StartTime = timestamp(d.now)
	}
	limit := d.job.Spec.ActiveDeadlineSeconds
	return limit != nil && d.reached(d.status.StartTime.Add(seconds(limit)))
}

// lastWords says what held the job up, if anything did.
func (d *decision) lastWords() string {
	if current := currentCause(&d.status); current.isTrouble() {
		return " " + current.String()
	}
	return ""
}

func (d *decision) followPod() {
	s := &d.status
	pod := d.pod(s.PodName)
	if hasStarted(pod) {
		d.running = pod
		if d.live != nil {
			s.Progress = liveProgressOf(d.live, s.FallbackReason)
		}
		d.setPhase(v1alpha1.PhaseRunning, d.runningCause())
		return
	}

	delay := delayOf(pod, d.warning)
	switch limit := d.job.Spec.StartDeadlineSeconds; {
	case pod.Annotations[annotationGeneration] != strconv.FormatInt(d.job.Generation, 10):
		// Nothing is lost, and the edit may be what lets a pod start.
		d.stopPod()
		d.awaitStop()
	case delay.reason == kubeletInvalidImageName:
		d.giveUp(delay)
	case d.reached(pod.CreationTimestamp.Add(seconds(limit))):
		d.missStartDeadline(delay)
	default:
		if isBeingSetUp(pod) {
			d.wakeIn(lookAgain)
		}
		d.setPhase(v1alpha1.PhasePending, delay)
	}
}

func (d *decision) runningCause() cause {
	s := &d.status
	switch {
	case d.live == nil && s.Phase == v1alpha1.PhaseRunning:
		// A new operator keeps what its predecessor had read.
		return currentCause(s)
	case d.live != nil && d.live.Waiting != nil:
		return cause{string(d.live.Waiting.Reason), d.live.Waiting.Message}
	}
	message := fmt.Sprintf("Attempt %d is running in pod %s.", s.Attempt, s.PodName)
	if s.ParallelismHalvings > 0 {
		message += fmt.Sprintf(" Memory ran out before, so parallelism is divided by %d.", 1<<min(s.ParallelismHalvings, 30))
	}
	return cause{reasonRunning, message}
}

func (d *decision) missStartDeadline(why cause) {
	d.giveUp(cause{reasonStartDeadlineExceeded, fmt.Sprintf("The pod did not start within startDeadlineSeconds (%d). %s",
		ptr.Deref(d.job.Spec.StartDeadlineSeconds, 0), why)})
}

func (d *decision) prepareAttempt() {
	s := &d.status
	var last cause
	if s.LastFailure != nil && s.LastFailure.Attempt == s.Attempt {
		last = cause{s.LastFailure.Reason, s.LastFailure.Message}
	}
	switch {
	case s.PodState != "":
		d.awaitStop()
	case s.WorkBegun && whyNotRepeated(&d.job.Spec) != "":
		if last.reason == "" {
			last = cause{string(failure.Interrupted), "The pod was stopped."}
		}
		d.giveUp(cause{last.reason, sentence(last.message) +
			" Its work may have begun, and " + whyNotRepeated(&d.job.Spec) + ": edit the job to run it again."})
	case s.NextAttemptTime != nil && !d.reached(s.NextAttemptTime.Time):
		d.setPhase(v1alpha1.PhaseRetrying, cause{last.reason, fmt.Sprintf("%s Attempt %d starts at %s.",
			sentence(last.message), s.Attempt+1, s.NextAttemptTime.UTC().Format(time.RFC3339))})
	default:
		d.wantsPod = true
	}
}

// whyNotRepeated names what forbids another attempt at work that has begun, if anything does.
func whyNotRepeated(spec *v1alpha1.MapReduceJobSpec) string {
	switch {
	case spec.RetryPolicy == v1alpha1.RetryBeforeStart:
		return "retryPolicy is BeforeStart"
	case spec.Script != nil && !spec.Script.Repeatable:
		return "script.repeatable is not true"
	}
	return ""
}

func (d *decision) podCreated(pod *corev1.Pod) {
	d.adopt(pod)
	d.setPhase(v1alpha1.PhasePending, startingCause(pod))
}

// podRefused fails a job whose pod can never be made, and keeps trying for one
// that meets a quota, a policy or an outage.
func (d *decision) podRefused(err error) {
	s := &d.status
	if apierrors.IsInvalid(err) {
		err = failure.Default(failure.InvalidJob, err)
	}
	if reason := failure.ReasonOf(err); reason.Permanent() {
		d.giveUp(cause{string(reason), err.Error()})
		return
	}
	if s.NextAttemptTime == nil || currentCause(s).reason != reasonPodRefused {
		s.NextAttemptTime = timestamp(d.now)
	}
	why := cause{reasonPodRefused, err.Error()}
	if d.reached(s.NextAttemptTime.Add(seconds(d.job.Spec.StartDeadlineSeconds))) {
		d.missStartDeadline(why)
		return
	}
	d.wakeIn(lookAgain)
	d.setPhase(v1alpha1.PhasePending, why)
}

func (d *decision) giveUp(why cause) {
	d.stopPod()
	d.finish(v1alpha1.PhaseFailed, why)
}

func (d *decision) finish(phase v1alpha1.Phase, why cause) {
	d.status.CompletionTime, d.status.NextAttemptTime = timestamp(d.now), nil
	d.setPhase(phase, why)
}

// podsExpired reports whether a finished job's pods have been kept long enough.
func (d *decision) podsExpired() bool {
	ttl, end := d.job.Spec.PodTTLSecondsAfterFinished, d.status.CompletionTime
	return ttl != nil && end != nil && d.reached(end.Add(seconds(ttl)))
}

// unwantedPods returns the pods that the decided status has no use for.
func (d *decision) unwantedPods() []*corev1.Pod {
	s, expired := &d.status, d.podsExpired()
	var unwanted []*corev1.Pod
	for _, pod := range d.pods {
		if pod.DeletionTimestamp != nil || pod.Name == s.PodName && s.PodState == v1alpha1.PodActive {
			continue
		}
		if !hasEnded(pod) || hasLiveSidecar(pod) || expired || attemptOf(pod, d.job) <= s.Attempt-keptPods {
			unwanted = append(unwanted, pod)
		}
	}
	return unwanted
}

// reached reports whether the time has come, and otherwise asks for a pass when it has.
func (d *decision) reached(when time.Time) bool {
	left := when.Sub(d.now)
	if left > 0 {
		d.wakeIn(left)
	}
	return left <= 0
}

func (d *decision) wakeIn(wait time.Duration) {
	if d.wakeAfter == 0 || wait < d.wakeAfter {
		d.wakeAfter = wait
	}
}

func seconds(n *int32) time.Duration { return time.Duration(ptr.Deref(n, 0)) * time.Second }

// timestamp is as coarse as a stored time, so that the two compare equal.
func timestamp(t time.Time) *metav1.Time { return &metav1.Time{Time: t.Truncate(time.Second)} }
