package controllers

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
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

// lostAfter is how long past its grace period a deleted pod is waited for.
// On a lost node it never ends, and the next attempt fences its output anyway.
const lostAfter = time.Minute

// An observation is all that a pass knows beside the job itself.
type observation struct {
	now time.Time
	// class is nil if the job's class does not exist.
	class *v1alpha1.MapReduceClass
	// pods holds the pods of the job's attempts, and its waiters.
	pods []*corev1.Pod
	// departed is the last state of the latest attempt's pod, if it is gone and that is known.
	departed *corev1.Pod
	// unwatched is true when the latest pod is not in the cache.
	unwatched bool
	// live is the latest pod's latest report, if it has been read.
	live *report.Report
	// warning is what holds up a pod that is slow to be set up.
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
	// stored is the job as the API server has it, and job is that with its class merged in.
	stored, job *v1alpha1.MapReduceJob
	// classProblem is why the class keeps a pod from being made, if it does.
	classProblem error
	status       v1alpha1.MapReduceJobStatus

	// wantsPod and wantsWaiter ask for the pod that nextPod builds, and then for
	// a call of podCreated or podRefused.
	wantsPod, wantsWaiter bool
	// polled is the pod whose progress is worth reading.
	polled *corev1.Pod
	// wakeAfter is when to decide again if nothing changes. Zero is never.
	wakeAfter time.Duration
}

// decide is the whole lifecycle of a job.
func decide(job *v1alpha1.MapReduceJob, seen observation) *decision {
	d := &decision{observation: seen, stored: job, status: *job.Status.DeepCopy()}
	d.job, d.classProblem = jobspec.WithClass(job, seen.class)
	d.noticeEdit()
	d.adoptPods()
	d.judgePod()
	d.judgeWaiter()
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
	if pod := d.pod(d.status.PodName); d.status.PodState != "" && pod != nil && hasStarted(pod) {
		// A pod that is stopping is polled too, since the polls tell it of a successor.
		d.polled = pod
	}
	return d
}

func finished(status *v1alpha1.MapReduceJobStatus) bool {
	return status.Phase == v1alpha1.PhaseSucceeded || status.Phase == v1alpha1.PhaseFailed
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
	s.NextAttemptTime, s.AdmissionTime, s.WorkBegun = nil, nil, false
	s.Progress = fallbackOf(s.Progress)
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
	gone := pod == nil
	if gone {
		pod = d.departed
	}
	if pod == nil {
		s.PodState = ""
		// It may have done anything. If it finished, the next finds its marker.
		s.WorkBegun = s.WorkBegun || awaited
		d.notePublishing(s.WorkBegun)
		if awaited {
			d.retry(ending{cause: cause{reasonPodDeleted, "The pod was deleted before its outcome was known."}, disrupted: true})
		}
		return
	}
	if gone || hasEnded(pod) || d.isLost(pod) {
		s.PodState = ""
	}
	if pod.Labels[v1alpha1.LabelRun] != s.Run || finished(s) {
		return
	}
	// A node may have started a pod that was deleted by force, and never have said so.
	s.WorkBegun = s.WorkBegun || hasStarted(pod) || gone && awaited && pod.Spec.NodeName != "" && !hasEnded(pod)
	end, known := endingOf(pod)
	if !known {
		return
	}
	if end.report != nil {
		s.Progress, s.WorkBegun = progressOf(end.report, s.Progress), end.report.WorkBegun
		d.noteOutput(end.report)
	} else if s.PodState == "" {
		d.notePublishing(s.WorkBegun)
	}
	switch {
	case end.succeeded:
		d.finish(v1alpha1.PhaseSucceeded, end.cause)
	case awaited:
		d.stopPod()
		d.retry(end)
	}
}

// noteOutput keeps, for the rest of the run, what a report says about where output is.
func (d *decision) noteOutput(r *report.Report) {
	d.status.StandbyReason = cmp.Or(d.status.StandbyReason, boundedText(r.Standby, maxMessage))
	d.notePublishing(r.MayHavePublished)
}

func (d *decision) notePublishing(mayHave bool) {
	s := &d.status
	s.MayHavePublished = s.MayHavePublished || mayHave && s.StandbyReason == ""
}

func (d *decision) isLost(pod *corev1.Pod) bool {
	return pod.DeletionTimestamp != nil && d.reached(pod.DeletionTimestamp.Add(lostAfter))
}

func (d *decision) suspend() {
	d.stopPod()
	d.stopWaiter()
	d.status.StartTime, d.status.NextAttemptTime, d.status.OutageTime = nil, nil, nil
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
	if current := currentCause(&d.status); current.isTrouble() || current.reason == reasonQueued || current.reason == reasonWaitingForPaths {
		return " " + current.String()
	}
	return ""
}

func (d *decision) followPod() {
	s := &d.status
	pod := d.pod(s.PodName)
	if d.live != nil {
		s.Progress = liveProgressOf(d.live, s.Progress)
		d.noteOutput(d.live)
	}
	switch outdated := d.isOutdated(pod); {
	case outdated && (!hasStarted(pod) || d.onlyWaits()), !hasStarted(pod) && d.classProblem == nil && d.needsPaths():
		// Nothing is lost, and the edit may be the cure.
		d.stopPod()
		d.awaitStop()
	case !hasStarted(pod):
		d.awaitStart(pod)
	case outdated:
		why := d.runningCause()
		why.message = boundedText(sentence(why.message), maxMessage-len(editPending)) + editPending
		d.setPhase(v1alpha1.PhaseRunning, why, v1alpha1.ConditionEditPending)
	default:
		d.setPhase(v1alpha1.PhaseRunning, d.runningCause())
	}
}

// awaitStart counts the start deadline from the pod's creation, or from when it left a queue.
func (d *decision) awaitStart(pod *corev1.Pod) {
	s, delay := &d.status, delayOf(pod, d.warning)
	if currentCause(s).reason == reasonQueued && !isQueued(pod) {
		s.AdmissionTime = timestamp(d.now)
	}
	switch since := cmp.Or(s.AdmissionTime, &pod.CreationTimestamp); {
	case isQueued(pod):
		d.setPhase(v1alpha1.PhasePending, delay)
	case delay.reason == kubeletInvalidImageName:
		d.giveUp(delay)
	case d.reached(since.Add(seconds(d.job.Spec.StartDeadlineSeconds))):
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
		was := currentCause(s)
		return cause{was.reason, strings.TrimSuffix(was.message, editPending)}
	case d.live != nil && d.live.Waiting != nil:
		return cause{string(d.live.Waiting.Reason), d.live.Waiting.Message}
	}
	message := fmt.Sprintf("Attempt %d is running in pod %s.", s.Attempt, s.PodName)
	if s.ParallelismHalvings > 0 {
		message += fmt.Sprintf(" Memory ran out before, so parallelism is divided by %d.", 1<<min(s.ParallelismHalvings, 30))
	}
	if s.StandbyReason != "" {
		message += " It reads and writes the standby copy."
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
	case s.WorkBegun && jobspec.WhyNotRepeated(&d.job.Spec) != "":
		if last.reason == "" {
			last = cause{string(failure.Interrupted), "The pod was stopped."}
		}
		d.giveUp(cause{last.reason, sentence(last.message) +
			" Its work may have begun, and " + jobspec.WhyNotRepeated(&d.job.Spec) + ": edit the job to run it again."})
	case d.classProblem != nil:
		d.awaitClass()
	case d.needsPaths():
		d.awaitPaths()
	case last.reason != "" && s.NextAttemptTime != nil && !d.reached(s.NextAttemptTime.Time):
		d.setPhase(v1alpha1.PhaseRetrying, cause{last.reason, fmt.Sprintf("%s Attempt %d starts at %s.",
			sentence(last.message), s.Attempt+1, s.NextAttemptTime.UTC().Format(time.RFC3339))})
	default:
		d.wantsPod = true
	}
}

// nextPod builds the pod that the decision wants.
func (d *decision) nextPod(images images) (*corev1.Pod, error) {
	d.recordClass()
	if d.wantsWaiter {
		return newWaiter(d.job, &d.status, images, d.waitLeft())
	}
	return newPod(d.job, &d.status, images)
}

func (d *decision) podCreated(pod *corev1.Pod) {
	if d.wantsWaiter {
		d.waiterCreated(pod)
	} else {
		d.adopt(pod)
		d.status.HistoryURI = cmp.Or(jobspec.HistoryFolder(d.job), d.status.HistoryURI)
	}
	d.setPhase(v1alpha1.PhasePending, delayOf(pod, cause{}))
}

// podRefused fails a job whose pod can never be made. It waits for room in a quota
// for as long as that takes, and for a policy or an outage until the start deadline.
func (d *decision) podRefused(err error) {
	s := &d.status
	if _, isFull := errors.AsType[quotaFull](err); isFull {
		s.NextAttemptTime = nil
		d.setPhase(v1alpha1.PhasePending, cause{reasonQueued, err.Error()})
		return
	}
	// A mistake in a class must not fail all of its jobs at once, since mending it would retry none.
	if apierrors.IsInvalid(err) && !d.classShapesPod() {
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
