package controllers

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/lifeboat-mr/lifeboat/api/v1alpha1"
	"github.com/lifeboat-mr/lifeboat/internal/report"
	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
	"github.com/lifeboat-mr/lifeboat/internal/settings"
)

// The kubelet's reasons, for which Kubernetes exports no constants.
const (
	kubeletCreating         = "ContainerCreating"
	kubeletInitializing     = "PodInitializing"
	kubeletInvalidImageName = "InvalidImageName"
	kubeletOOMKilled        = "OOMKilled"
	kubeletStartError       = "StartError"
	kubeletEvicted          = "Evicted"
)

// executorState looks the container up by name, since a mesh may add others.
func executorState(pod *corev1.Pod) corev1.ContainerState {
	for _, container := range pod.Status.ContainerStatuses {
		if container.Name == v1alpha1.ContainerName {
			return container.State
		}
	}
	return corev1.ContainerState{}
}

func hasStarted(pod *corev1.Pod) bool {
	state := executorState(pod)
	return state.Running != nil ||
		state.Terminated != nil && state.Terminated.Reason != kubeletStartError && !state.Terminated.StartedAt.IsZero()
}

// hasEnded reports whether the job's process is known to be gone for good.
func hasEnded(pod *corev1.Pod) bool {
	return executorState(pod).Terminated != nil || pod.Status.Phase == corev1.PodFailed || pod.Status.Phase == corev1.PodSucceeded
}

func hasLiveSidecar(pod *corev1.Pod) bool {
	return pod.Status.Phase == corev1.PodRunning && slices.ContainsFunc(pod.Status.ContainerStatuses, func(c corev1.ContainerStatus) bool {
		return c.Name != v1alpha1.ContainerName && c.State.Running != nil
	})
}

// isBeingSetUp reports whether the kubelet has the pod and names no obstacle.
func isBeingSetUp(pod *corev1.Pod) bool {
	return executorState(pod).Waiting != nil && obstacle(pod).reason == ""
}

// obstacle is why a container waits, unless it merely waits its turn.
func obstacle(pod *corev1.Pod) cause {
	for _, container := range slices.Concat(pod.Status.InitContainerStatuses, pod.Status.ContainerStatuses) {
		if w := container.State.Waiting; w != nil && w.Reason != kubeletCreating && w.Reason != kubeletInitializing {
			return cause{w.Reason, w.Message}
		}
	}
	return cause{}
}

// delayOf says why a pod has not started.
func delayOf(pod *corev1.Pod, warning cause) cause {
	if isQueued(pod) {
		return queuedCause(pod)
	}
	// The condition outlasts a gate until the scheduler has looked at the pod.
	if condition := podCondition(pod, corev1.PodScheduled); condition.Status == corev1.ConditionFalse && condition.Reason != corev1.PodReasonSchedulingGated {
		return cause{condition.Reason, condition.Message}
	}
	return cmp.Or(obstacle(pod), warning, startingCause(pod))
}

func startingCause(pod *corev1.Pod) cause {
	return cause{reasonStarting, fmt.Sprintf("Waiting for pod %s to start.", pod.Name)}
}

func podCondition(pod *corev1.Pod, kind corev1.PodConditionType) corev1.PodCondition {
	for _, condition := range pod.Status.Conditions {
		if condition.Type == kind {
			return condition
		}
	}
	return corev1.PodCondition{}
}

// An ending is how an attempt ended.
type ending struct {
	cause
	// report is the attempt's final report, if it left one.
	report    *report.Report
	succeeded bool
	// permanent means that no retry cures it, and disrupted that the cluster
	// caused it and not the job.
	permanent, disrupted, outOfMemory bool
	// preempted means that Kueue gave the pod's place to another, and handsOver
	// that the pod ended so that one of another kind can follow. Neither costs anything.
	preempted, handsOver bool
}

// endingOf classifies a pod that has ended. It also knows the end of one that is
// being deleted, because the pod may be gone, with the reason, by the next pass.
// The exit code gives the verdict. The report, which the job's own code can
// forge, only explains it.
func endingOf(pod *corev1.Pod) (end ending, known bool) {
	if !hasEnded(pod) && pod.DeletionTimestamp == nil {
		return ending{}, false
	}
	exit := executorState(pod).Terminated
	var said cause
	if exit != nil {
		if r, err := report.DecodeStart([]byte(exit.Message)); err == nil && r.Outcome != report.Running {
			end.report = &r
			if r.Failure != nil {
				said = cause{string(r.Failure.Reason), r.Failure.Message}
			}
		}
	}

	switch disruption, kueueStop := podCondition(pod, corev1.DisruptionTarget), podCondition(pod, kueueStopCondition); {
	case exit != nil && exit.ExitCode == 0:
		end.succeeded, end.cause = true, successCause(end.report)
	case failure.Reason(said.reason).Permanent():
		end.permanent, end.cause = true, said
	case said.reason == string(failure.NeedsLargerPod) && setsProperty(pod, settings.FollowOnlyProperty),
		said.reason == string(failure.StandbyChosen) && !setsProperty(pod, settings.StandbyCauseProperty):
		end.handsOver, end.cause = true, said
	case kueueStop.Status == corev1.ConditionTrue:
		kueueEnding(&end, kueueStop)
	case disruption.Status == corev1.ConditionTrue:
		end.disrupted, end.cause = true, cause{reasonEvicted, cause{disruption.Reason, disruption.Message}.String()}
	case pod.Status.Reason == kubeletEvicted && !hasNeverRun(pod):
		// Not a disruption: the pod passed a limit of its own on disk space.
		end.cause = cause{string(failure.DiskFull), pod.Status.Message}
	case exit != nil && exit.Reason == kubeletOOMKilled:
		end.outOfMemory, end.cause = true, outOfMemoryCause(pod)
	case pod.DeletionTimestamp != nil:
		end.disrupted, end.cause = true, cause{reasonPodDeleted, "The pod was deleted."}
	case said.reason != "":
		end.outOfMemory, end.cause = said.reason == string(failure.OutOfMemory), said
	case pod.Status.Reason != "":
		// The node turned the pod away, or shut down.
		end.disrupted, end.cause = true, cause{pod.Status.Reason, pod.Status.Message}
	default:
		end.cause = crashCause(pod)
	}
	return end, true
}

// setsProperty reports whether the command of the job's container gives the property a value.
func setsProperty(pod *corev1.Pod, name string) bool {
	return slices.ContainsFunc(pod.Spec.Containers, func(c corev1.Container) bool {
		return c.Name == v1alpha1.ContainerName && slices.ContainsFunc(c.Command, func(word string) bool { return strings.HasPrefix(word, name+"=") })
	})
}

func hasNeverRun(pod *corev1.Pod) bool { return len(pod.Status.ContainerStatuses) == 0 }

func successCause(r *report.Report) cause {
	if r == nil || len(r.Jobs) == 0 {
		return cause{reasonSucceeded, "The command exited with 0, and reported no MapReduce job."}
	}
	switch job := r.Jobs[len(r.Jobs)-1]; {
	case job.Output == "":
		return cause{reasonSucceeded, "The job has succeeded."}
	case r.Standby != "":
		return cause{reasonSucceeded, "The output is in the standby copy, at " + job.Output}
	case job.Reused:
		return cause{reasonSucceeded, "The output was already whole in " + job.Output}
	default:
		return cause{reasonSucceeded, "The output is in " + job.Output}
	}
}

func outOfMemoryCause(pod *corev1.Pod) cause {
	message := "The container was killed for want of memory."
	for _, container := range pod.Spec.Containers {
		if limit := container.Resources.Limits.Memory(); container.Name == v1alpha1.ContainerName && !limit.IsZero() {
			message = fmt.Sprintf("The container was killed at its memory limit of %s.", limit)
		}
	}
	return cause{string(failure.OutOfMemory), message}
}

// crashCause explains a container that failed and left no report. Its message
// is then the runtime's, or the end of its log.
func crashCause(pod *corev1.Pod) cause {
	for _, container := range slices.Concat(pod.Status.InitContainerStatuses, pod.Status.ContainerStatuses) {
		if exit := container.State.Terminated; exit != nil && exit.ExitCode != 0 {
			message := fmt.Sprintf("Container %s exited with %d and left no report. %s", container.Name, exit.ExitCode, exit.Message)
			return cause{exit.Reason, strings.TrimSpace(message)}
		}
	}
	return cause{string(failure.Unknown), "The pod ended and gave no reason."}
}
