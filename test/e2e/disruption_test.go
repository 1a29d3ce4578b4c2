//go:build e2e

package e2e

import (
	"fmt"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"

	"github.com/lifeboat-mr/lifeboat/api/v1alpha1"
)

// A gatedJob is the test program in a folder of its own, held in its maps until
// the test opens the gate.
type gatedJob struct {
	*sandbox
	name string
}

// submitGated applies a gated job. more holds further lines of the spec, conf
// and pod further entries of those fields.
func (s *sandbox) submitGated(name, more, conf, pod string) gatedJob {
	s.t.Helper()
	s.sh(fmt.Sprintf("mkdir -p %[1]s/in; echo a z >%[1]s/in/1; echo a >%[1]s/in/2", name))
	s.submit(name, `
  program: {command: [/app/program]}
  input: [/data/%[1]s/in]
  output: /data/%[1]s/results/out
  conf: {gate: /data/%[1]s/gate, %[3]s}
  pod: {image: %[5]q, %[6]s, %[4]s}
  %[2]s`, name, more, conf, pod, image("lifeboat-e2e-program"), mountData)
	return gatedJob{s, name}
}

// isHeld waits until that attempt has begun its maps, and returns its pod.
func (j gatedJob) isHeld(attempt int32) *corev1.Pod {
	j.t.Helper()
	job := j.await(j.name, fmt.Sprint("attempt ", attempt, " to run"), func(job *v1alpha1.MapReduceJob) bool {
		return job.Status.Attempt == attempt && job.Status.Phase == v1alpha1.PhaseRunning
	})
	j.sh(fmt.Sprintf(`timeout %.0f sh -c 'until test -e %s/gate.%d; do sleep 0.2; done'`, patience.Seconds(), j.name, attempt))
	pod := &corev1.Pod{}
	j.get(job.Status.PodName, pod)
	return pod
}

func (j gatedJob) open() { j.t.Helper(); j.sh("touch " + j.name + "/gate") }

func (j gatedJob) edit(spec string) {
	j.t.Helper()
	j.kubectl("patch", "mrj", j.name, "--type=merge", "--patch", `{"spec": `+spec+`}`)
}

// endsWell checks for success after these counts, with one whole output and nothing beside it.
func (j gatedJob) endsWell(attempts, failures, disruptions int32) *v1alpha1.MapReduceJob {
	j.t.Helper()
	job := j.succeeds(j.name)
	if s := job.Status; s.Attempt != attempts || s.Failures != failures || s.Disruptions != disruptions {
		j.t.Errorf("%s: %d attempts, %d failures and %d disruptions; want %d, %d and %d",
			j.name, s.Attempt, s.Failures, s.Disruptions, attempts, failures, disruptions)
	}
	want := fmt.Sprintf("out\n_SUCCESS\n_lifeboat.v1.%s\npart-r-00000\na\t2\nz\t1\n", job.Status.Run)
	if got := j.sh("cd " + j.name + "/results; ls -A; ls -A out; cat out/*"); got != want {
		j.t.Errorf("%s: the results are:\n%swant:\n%s", j.name, got, want)
	}
	return job
}

func TestEvictionAndForcedDeletion(t *testing.T) {
	t.Parallel()
	s := newSandbox(t).withData()
	j := s.submitGated("disrupted", "backoffLimit: 0", "", "")
	s.must(s.client.SubResource("eviction").Create(t.Context(), j.isHeld(1), &policyv1.Eviction{}))
	pod := j.isHeld(2)
	if last := s.reaches(j.name, v1alpha1.PhaseRunning).Status.LastFailure; last.Reason != "Evicted" {
		t.Errorf("the eviction is recorded as %+v", last)
	}
	s.kubectl("delete", "pod", pod.Name, "--force", "--grace-period=0")
	j.isHeld(3)
	j.open()
	if last := j.endsWell(3, 0, 2).Status.LastFailure; last.Reason != "PodDeleted" {
		t.Errorf("the deletion is recorded as %+v", last)
	}
}

func TestOutOfMemoryRetriesWithLessParallelism(t *testing.T) {
	t.Parallel()
	s := newSandbox(t).withData()
	// One mapper's ballast fits, and two do not.
	j := s.submitGated("hungry", "mapParallelism: 2", `ballast: "150000000"`, "resources: {limits: {memory: 256Mi}}")
	j.isHeld(2)
	j.open()
	job := j.endsWell(2, 1, 0)
	if status := job.Status; status.LastFailure.Reason != "OutOfMemory" || status.Maps.Workers != 1 {
		t.Errorf("after %+v the job had %d map workers", status.LastFailure, status.Maps.Workers)
	}
	if events := s.kubectl("get", "events"); !strings.Contains(events, "parallelism is divided by 2") {
		t.Errorf("no event says that parallelism was lowered:\n%s", events)
	}
}

func TestDeletingAJobInMidRun(t *testing.T) {
	t.Parallel()
	s := newSandbox(t).withData()
	j := s.submitGated("deleted", "", "", "")
	pod := j.isHeld(1)
	s.kubectl("delete", "mrj", j.name)
	s.eventually("the pod to go", func() bool { return !s.get(pod.Name, &corev1.Pod{}) })
	if left := s.sh("find deleted -path '*/results/*'"); left != "" {
		t.Errorf("the job has left:\n%s", left)
	}
	j.open()
	s.submitGated(j.name, "", "", "").endsWell(1, 0, 0)
}

func TestEditingAndSuspendingInMidRun(t *testing.T) {
	t.Parallel()
	s := newSandbox(t).withData()
	j := s.submitGated("edited", "reducers: 2", "", "")
	first := j.isHeld(1)
	job := s.await(j.name, "live progress", func(job *v1alpha1.MapReduceJob) bool { return job.Status.Maps != nil })
	if maps := job.Status.Maps; maps.Tasks != 2 || maps.Done != 0 || job.Status.Placement != v1alpha1.PlacementLocal {
		t.Errorf("in mid-run, status is %+v with maps %+v", job.Status, maps)
	}

	j.edit(`{"mapParallelism": 1}`)
	if pod := j.isHeld(1); pod.UID != first.UID || pod.DeletionTimestamp != nil {
		t.Error("an edit that leaves the work alone has stopped the pod")
	}
	j.edit(`{"reducers": 1}`)
	second := j.isHeld(2)
	j.edit(`{"suspend": true}`)
	s.reaches(j.name, v1alpha1.PhaseSuspended)
	if pod := (&corev1.Pod{}); s.get(second.Name, pod) && pod.Status.ContainerStatuses[0].State.Running != nil {
		t.Error("the job is suspended and its pod runs")
	}
	j.open()
	j.edit(`{"suspend": false}`)
	j.endsWell(3, 0, 0)

	j.edit(`{"rerun": "1", "outputPolicy": "Replace"}`)
	j.endsWell(4, 0, 0)
}

func TestBeforeStartRepeatsNoWork(t *testing.T) {
	t.Parallel()
	s := newSandbox(t).withData()
	j := s.submitGated("once", "retryPolicy: BeforeStart", "", "")
	s.must(s.client.SubResource("eviction").Create(t.Context(), j.isHeld(1), &policyv1.Eviction{}))
	job := s.reaches(j.name, v1alpha1.PhaseFailed)
	if reason, message := verdict(job); reason != "Evicted" || !strings.Contains(message, "BeforeStart") || job.Status.Attempt != 1 {
		t.Errorf("attempt %d ends as %s: %s", job.Status.Attempt, reason, message)
	}
}
