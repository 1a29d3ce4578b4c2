package controllers

import (
	"fmt"
	"maps"
	"strings"

	corev1 "k8s.io/api/core/v1"
)

// What Kueue's integration for plain pods puts on a pod. Its module is too large to import for three names.
const (
	kueuePrefix     = "kueue.x-k8s.io/"
	kueueQueueLabel = kueuePrefix + "queue-name"
	// kueueStopCondition is set just before Kueue deletes a pod that it had admitted.
	kueueStopCondition corev1.PodConditionType = "TerminationTarget"
)

// isQueued reports whether a scheduling gate holds the pod back, as Kueue's does until the pod is admitted.
func isQueued(pod *corev1.Pod) bool { return len(pod.Spec.SchedulingGates) > 0 }

func queuedCause(pod *corev1.Pod) cause {
	if queue := pod.Labels[kueueQueueLabel]; queue != "" {
		return cause{reasonQueued, fmt.Sprintf("Pod %s waits in Kueue's queue %s.", pod.Name, queue)}
	}
	return cause{reasonQueued, fmt.Sprintf("Pod %s waits at the scheduling gate %s.", pod.Name, pod.Spec.SchedulingGates[0].Name)}
}

// kueueEnding classifies a pod that Kueue has stopped. Any cause but preemption, such
// as a timeout, could repeat for ever, so it counts as a disruption.
func kueueEnding(end *ending, stop corev1.PodCondition) {
	if end.preempted = strings.Contains(stop.Reason, "Preempted"); end.preempted {
		end.cause = cause{reasonPreempted, stop.Message}
	} else {
		end.disrupted, end.cause = true, cause{reasonEvicted, cause{stop.Reason, stop.Message}.String()}
	}
}

func leaveKueue(pod *corev1.Pod) {
	isKueues := func(key, _ string) bool { return strings.HasPrefix(key, kueuePrefix) }
	maps.DeleteFunc(pod.Labels, isKueues)
	maps.DeleteFunc(pod.Annotations, isKueues)
}
