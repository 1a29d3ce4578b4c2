package controllers

import (
	"cmp"
	"slices"
	"strings"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/lifeboat-mr/lifeboat/api/v1alpha1"
	"github.com/lifeboat-mr/lifeboat/internal/jobspec"
	"github.com/lifeboat-mr/lifeboat/internal/report"
	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
)

var testImages = images{executor: "lifeboat:test", hadoop: "lifeboat-hadoop:test"}

const wordCount = "builtin: {name: wordcount}, input: [in], output: out"

// parseJob returns a job with the CRD's defaults. spec is the inside of a flow mapping.
func parseJob(t testing.TB, spec string) *v1alpha1.MapReduceJob {
	t.Helper()
	var manifest jobspec.Manifest
	text := "{apiVersion: lifeboat.dev/v1alpha1, kind: MapReduceJob, metadata: {name: words}, spec: {" + spec + "}}"
	if err := manifest.Load(strings.NewReader(text)); err != nil {
		t.Fatal(err)
	}
	return manifest.Jobs[0]
}

// A scene plays a job's life against decide, with no cluster and its own clock.
// Every status on the way is put before the health checks.
type scene struct {
	t   *testing.T
	job *v1alpha1.MapReduceJob
	observation
	// refusal is what creating a pod returns.
	refusal error
	events  []jobEvent
	wakes   time.Duration
	expired bool
	last    *decision
	// admit changes a pod that is being created, as a webhook would.
	admit func(*corev1.Pod)
}

func newScene(t *testing.T, spec string) *scene {
	s := &scene{t: t, job: parseJob(t, spec)}
	s.now = time.Date(2026, 12, 24, 3, 0, 0, 0, time.UTC)
	s.job.UID, s.job.Generation, s.job.Status.ObservedGeneration = "uid", 1, -1
	checkHealth(t, s.job)
	return s
}

// settle makes passes until one changes nothing.
func (s *scene) settle() *scene {
	s.t.Helper()
	for range 10 {
		next := decide(s.job, s.observation)
		if next.wantsPod || next.wantsWaiter {
			s.createPod(next)
		}
		if equality.Semantic.DeepEqual(s.job.Status, next.status) {
			for _, pod := range next.unwantedPods() {
				s.delete(pod)
			}
			s.expired, s.last = next.jobExpired(), next
			s.wakes = next.wakeAfter
			return s
		}
		s.events = append(s.events, change{&s.job.Status, &next.status}.events()...)
		s.job.Status = next.status
		checkHealth(s.t, s.job)
	}
	s.t.Fatalf("status never settles: %+v", s.job.Status)
	return s
}

func (s *scene) createPod(next *decision) {
	s.t.Helper()
	pod, err := next.nextPod(testImages)
	if err = cmp.Or(err, s.refusal); err != nil {
		next.podRefused(err)
		return
	}
	for _, other := range s.pods {
		if !isWaiterOf(other, s.job) && !hasEnded(other) && !next.isLost(other) {
			s.t.Fatalf("pod %s is created while %s may run", pod.Name, other.Name)
		}
	}
	pod.UID, pod.CreationTimestamp = types.UID(pod.Name), metav1.NewTime(s.now)
	if s.admit != nil {
		s.admit(pod)
	}
	s.pods = append(s.pods, pod)
	next.podCreated(pod)
}

// delete does as the API server does: a pod that has ended goes at once.
func (s *scene) delete(pod *corev1.Pod) {
	pod.DeletionTimestamp = cmp.Or(pod.DeletionTimestamp, timestamp(s.now.Add(30*time.Second)))
	if hasEnded(pod) && !hasLiveSidecar(pod) {
		s.remove(pod)
	}
}

func (s *scene) remove(pod *corev1.Pod) {
	s.pods = slices.DeleteFunc(s.pods, func(p *corev1.Pod) bool { return p == pod })
}

func (s *scene) latest() *corev1.Pod { return s.pods[len(s.pods)-1] }

// change alters the latest pod.
func (s *scene) change(alter ...func(*corev1.Pod)) *scene {
	s.t.Helper()
	for _, alter := range alter {
		alter(s.latest())
	}
	return s.settle()
}

func (s *scene) started() *scene { s.t.Helper(); return s.settle().change(running) }

func (s *scene) vanishes() *scene { s.t.Helper(); return s.change(s.remove) }

func (s *scene) edit(alter func(*v1alpha1.MapReduceJobSpec)) *scene {
	s.t.Helper()
	alter(&s.job.Spec)
	s.job.Generation++
	checkHealth(s.t, s.job)
	return s.settle()
}

func (s *scene) after(wait time.Duration) *scene {
	s.t.Helper()
	s.now = s.now.Add(wait)
	return s.settle()
}

// wake lets time pass until the pass that the last one asked for.
func (s *scene) wake(want time.Duration) *scene {
	s.t.Helper()
	if s.wakes != want {
		s.t.Fatalf("the next pass is in %s, want %s", s.wakes, want)
	}
	return s.after(want)
}

func (s *scene) is(phase v1alpha1.Phase, reason string, attempt int32, words ...string) *scene {
	s.t.Helper()
	status := &s.job.Status
	got := currentCause(status)
	if status.Phase != phase || got.reason != reason || status.Attempt != attempt {
		s.t.Fatalf("attempt %d is %s (%s), want attempt %d to be %s (%s)", status.Attempt, status.Phase, got, attempt, phase, reason)
	}
	for _, word := range words {
		if !strings.Contains(got.message, word) {
			s.t.Fatalf("the message %q lacks %q", got.message, word)
		}
	}
	return s
}

func (s *scene) counts(failures, disruptions int32) *scene {
	s.t.Helper()
	if status := s.job.Status; status.Failures != failures || status.Disruptions != disruptions {
		s.t.Fatalf("%d failures and %d disruptions, want %d and %d", status.Failures, status.Disruptions, failures, disruptions)
	}
	return s
}

func (s *scene) hasPods(n int) *scene {
	s.t.Helper()
	if len(s.pods) != n {
		s.t.Fatalf("there are %d pods, want %d", len(s.pods), n)
	}
	return s
}

func (s *scene) podIsDeleted(want bool) *scene {
	s.t.Helper()
	if got := s.latest().DeletionTimestamp != nil; got != want {
		s.t.Fatalf("the latest pod is being deleted: %t, want %t", got, want)
	}
	return s
}

func (s *scene) commandHas(word string, want bool) *scene {
	s.t.Helper()
	if command := s.latest().Spec.Containers[0].Command; slices.Contains(command, word) != want {
		s.t.Fatalf("the command has %q: want %t in %q", word, want, command)
	}
	return s
}

// The functions below change a pod as its kubelet would.

func inState(pod *corev1.Pod, phase corev1.PodPhase, state corev1.ContainerState) {
	pod.Status.Phase = phase
	pod.Status.ContainerStatuses = []corev1.ContainerStatus{{Name: v1alpha1.ContainerName, State: state}}
}

func running(pod *corev1.Pod) {
	inState(pod, corev1.PodRunning, corev1.ContainerState{Running: &corev1.ContainerStateRunning{}})
}

func waiting(reason, message string) func(*corev1.Pod) {
	return func(pod *corev1.Pod) {
		inState(pod, corev1.PodPending, corev1.ContainerState{Waiting: &corev1.ContainerStateWaiting{Reason: reason, Message: message}})
	}
}

func exits(code int32, reason, message string) func(*corev1.Pod) {
	return func(pod *corev1.Pod) {
		phase := corev1.PodFailed
		if code == 0 {
			phase = corev1.PodSucceeded
		}
		exit := &corev1.ContainerStateTerminated{ExitCode: code, Reason: reason, Message: message, StartedAt: pod.CreationTimestamp}
		inState(pod, phase, corev1.ContainerState{Terminated: exit})
	}
}

func reports(code int32, r report.Report) func(*corev1.Pod) {
	r.Version = report.Version
	return exits(code, "Error", string(report.Encode(r)))
}

func succeeds(pod *corev1.Pod) {
	reports(0, report.Report{Outcome: report.Succeeded, WorkBegun: true, Jobs: []report.Job{{
		Outcome: report.Succeeded, Engine: report.GoEngine, Output: "file:/out",
		Maps:     report.Phase{Tasks: 3, Done: 3, Progress: 1},
		Counters: report.Counters{report.FrameworkGroup: {report.MapInputRecords: 7}},
	}}})(pod)
}

func fails(reason failure.Reason, begun bool) func(*corev1.Pod) {
	return reports(1, report.Report{Outcome: report.Failed, WorkBegun: begun, Failure: &report.Cause{Reason: reason, Message: "its own words"}})
}

func disrupted(pod *corev1.Pod) {
	pod.Status.Conditions = []corev1.PodCondition{{
		Type: corev1.DisruptionTarget, Status: corev1.ConditionTrue, Reason: "EvictionByEvictionAPI", Message: "Eviction API: evicting",
	}}
}
