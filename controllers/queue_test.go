package controllers

import (
	"errors"
	"fmt"
	"slices"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	"k8s.io/apimachinery/pkg/types"

	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
)

func gated(pod *corev1.Pod) {
	pod.Spec.SchedulingGates = []corev1.PodSchedulingGate{{Name: "kueue.x-k8s.io/admission"}}
	pod.Status.Conditions = []corev1.PodCondition{{Type: corev1.PodScheduled, Status: "False", Reason: corev1.PodReasonSchedulingGated}}
}

func admitted(pod *corev1.Pod) { pod.Spec.SchedulingGates = nil }

func stoppedByKueue(reason string) func(*corev1.Pod) {
	return func(pod *corev1.Pod) {
		pod.Status.Conditions = []corev1.PodCondition{{Type: kueueStopCondition, Status: "True", Reason: reason, Message: "Kueue's words"}}
	}
}

var preempted = stoppedByKueue("WorkloadEvictedDueToPreempted")

func TestAQueuedPodSpendsNothingAndKeepsItsPlace(t *testing.T) {
	s := newScene(t, wordCount+", backoffLimit: 0, disruptionLimit: 0")
	s.job.Labels, s.admit = map[string]string{kueueQueueLabel: "night"}, gated
	s.settle().is(pending, "Queued", 1, "queue night").wake(0).after(9*time.Hour).is(pending, "Queued", 1)
	s.job.Labels["unrelated"] = "label"
	s.edit(func(s *spec) { s.ActiveDeadlineSeconds, s.TTLSecondsAfterFinished = new(int32(1e6)), new(int32(5)) }).podIsDeleted(false)
	s.edit(retune).podIsDeleted(true).vanishes().is(pending, "Queued", 2)

	s.change(admitted, running).change(preempted, s.delete).change(fails(failure.Interrupted, true)).is(pending, "Queued", 3).counts(0, 0)
	s.hadEvent("Normal", "Preempted").after(time.Hour).change(admitted).is(pending, "Starting", 3)
	s.wake(600*time.Second).is(failed, "StartDeadlineExceeded", 3)

	s = newScene(t, wordCount).started()
	s.change(stoppedByKueue("WorkloadEvictedDueToPodsReadyTimeout"), s.delete).counts(0, 1)
}

func TestAFullQuotaSpendsNoStartDeadline(t *testing.T) {
	s := newScene(t, wordCount)
	s.refusal = quotaFull{"team", "pods=1"}
	s.settle().after(9*time.Hour).is(pending, "Queued", 0, "pods=1", "ResourceQuota team").refusal = errors.New("denied")
	s.settle().is(pending, "PodRefused", 0).wake(600*time.Second).is(failed, "StartDeadlineExceeded", 0)
}

func TestRefusalsBackOff(t *testing.T) {
	r, now, tries := newRefusals(), time.Now(), 0
	refuse := func() error { tries++; return errors.New("denied") }
	for range 600 {
		now = now.Add(time.Second)
		if wait, err := r.try(podRequest{version: "1"}, now, refuse); err == nil || wait <= 0 || wait > maxRefusalBackoff {
			t.Fatalf("the refusal %v stands for %s", err, wait)
		}
	}
	if tries != 13 {
		t.Errorf("ten minutes made %d tries", tries)
	}
	if _, err := r.try(podRequest{version: "edited"}, now, func() error { return nil }); err != nil || len(r.byJob) > 0 {
		t.Errorf("after an edit: %v, and %d are remembered", err, len(r.byJob))
	}
}

func TestRoomWakesTheOldestJobsThatFit(t *testing.T) {
	r, now := newRefusals(), time.Now()
	for age, cpus := range []int{1, 1, 4, 2, 9} {
		request := podRequest{job: types.NamespacedName{Name: fmt.Sprint(age)}, jobCreated: now.Add(-time.Duration(age) * time.Hour)}
		_, err := r.try(request, now, func() error {
			return fmt.Errorf(`pods "p" is forbidden: exceeded quota: team, requested: limits.cpu=%d, used: limits.cpu=8, limited: limits.cpu=8`, cpus)
		})
		if _, willFit := errors.AsType[quotaFull](err); willFit != (cpus <= 8) {
			t.Errorf("a pod of %d CPUs: %v", cpus, err)
		}
	}
	quota := &corev1.ResourceQuota{Status: corev1.ResourceQuotaStatus{
		Hard: corev1.ResourceList{"limits.cpu": resource.MustParse("8")}, Used: corev1.ResourceList{"limits.cpu": resource.MustParse("5")},
	}}
	quota.Name = "team"
	if got := r.quotaChanged(quota, now.Add(time.Second)); !slices.Equal(got, []types.NamespacedName{{Name: "3"}, {Name: "1"}}) {
		t.Errorf("room for 3 CPUs wakes %v", got)
	}
	if got := r.quotaDeleted(types.NamespacedName{Name: "team"}); len(got) != 5 {
		t.Errorf("deleting the quota wakes %v", got)
	}
}

func TestARefusalThatTheWatchContradictsIsShort(t *testing.T) {
	for used, want := range map[string]time.Duration{"0": time.Second, "1": firstQuotaBackoff} {
		r, now := newRefusals(), time.Now()
		quota := &corev1.ResourceQuota{Status: corev1.ResourceQuotaStatus{Hard: parseAmounts("pods=1"), Used: parseAmounts("pods=" + used)}}
		quota.Name = "team"
		r.quotaChanged(quota, now)
		wait, _ := r.try(podRequest{}, now.Add(time.Second), func() error {
			return errors.New("exceeded quota: team, requested: pods=1, used: pods=1, limited: pods=1")
		})
		if wait != want {
			t.Errorf("with %s in use, the next try is in %s", used, wait)
		}
	}
}
