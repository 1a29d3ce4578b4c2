//go:build e2e

package e2e

import (
	"slices"
	"strings"
	"testing"

	coordinationv1 "k8s.io/api/coordination/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/lifeboat-mr/lifeboat/api/v1alpha1"
	"github.com/lifeboat-mr/lifeboat/test/internal/lifeboat"
)

// The tests in this file take the one operator away, so they are not parallel.

const operatorNamespace = "lifeboat-system"

func (s *sandbox) operatorKubectl(args ...string) string {
	s.t.Helper()
	return s.kubectl(append([]string{"--namespace", operatorNamespace}, args...)...)
}

func (s *sandbox) operatorPods() []corev1.Pod {
	s.t.Helper()
	var pods corev1.PodList
	s.must(s.client.List(s.t.Context(), &pods, client.InNamespace(operatorNamespace),
		client.MatchingLabels{"app.kubernetes.io/component": "operator"}))
	return pods.Items
}

// leader returns the name of the pod that holds the lease.
func (s *sandbox) leader() string {
	s.t.Helper()
	lease := &coordinationv1.Lease{}
	s.must(s.client.Get(s.t.Context(), client.ObjectKey{Namespace: operatorNamespace, Name: "lifeboat-operator"}, lease))
	pod, _, _ := strings.Cut(ptr.Deref(lease.Spec.HolderIdentity, ""), "_")
	return pod
}

// scaleOperator sets the number of operators until the test ends.
func (s *sandbox) scaleOperator(replicas string) {
	s.t.Helper()
	s.operatorKubectl("scale", "deployment/lifeboat-operator", "--replicas", replicas)
	s.t.Cleanup(func() { s.operatorKubectl("scale", "deployment/lifeboat-operator", "--replicas", "1") })
}

// rollOutOperator changes a variable, and waits until no old operator is left.
func (s *sandbox) rollOutOperator(variable string) {
	s.t.Helper()
	old := s.operatorPods()
	s.operatorKubectl("set", "env", "deployment/lifeboat-operator", variable)
	s.eventually("the old operators to go", func() bool {
		return !slices.ContainsFunc(s.operatorPods(), func(pod corev1.Pod) bool {
			return slices.ContainsFunc(old, func(was corev1.Pod) bool { return was.UID == pod.UID })
		})
	})
}

// The operator runs from a kubeconfig here, which lets the test use SIGKILL.
func TestKillingTheOperatorInEachPhase(t *testing.T) {
	s := newSandbox(t).withData()
	s.scaleOperator("0")
	s.eventually("the cluster's operator to go", func() bool { return len(s.operatorPods()) == 0 })
	start := func() (kill func()) {
		cmd := lifeboat.Command(t, "operator", "--executor-image", image("lifeboat"))
		cmd.Stderr = t.Output()
		s.must(cmd.Start())
		kill = func() { _ = cmd.Process.Kill(); _ = cmd.Wait() }
		t.Cleanup(kill)
		return kill
	}

	unseen := s.submitGated("unseen", "", "", "")
	unseen.open()
	kill := start()
	running := s.submitGated("running", "", "", "")
	finishing := s.submitGated("finishing", "", "", "")
	collected := s.submitGated("collected", "", "", "")
	pending := s.submitGated("pending", "", "", "envFrom: [{configMapRef: {name: late}}]")
	suspended := s.submitGated("suspended", "suspend: true", "", "")
	s.submit("failed", "  builtin: {name: wordcount}\n  input: [/nowhere]\n  output: /data/out\n  pod: {%s}", mountData)
	unseen.endsWell(1, 0, 0)
	running.isHeld(1)
	finishingPod, collectedPod := finishing.isHeld(1), collected.isHeld(1)
	s.await("running", "progress through the API server", func(job *v1alpha1.MapReduceJob) bool { return job.Status.Maps != nil })
	s.reaches("pending", v1alpha1.PhasePending)
	s.reaches("suspended", v1alpha1.PhaseSuspended)
	s.reaches("failed", v1alpha1.PhaseFailed)
	retrying := s.submitGated("retrying", "mapParallelism: 2", `ballast: "150000000"`, "resources: {limits: {memory: 256Mi}}")
	s.reaches("retrying", v1alpha1.PhaseRetrying)
	kill()

	// Two jobs finish unseen, and one's pod is collected before anyone reads it.
	finishing.open()
	collected.open()
	for _, pod := range []*corev1.Pod{finishingPod, collectedPod} {
		s.eventually("pod "+pod.Name, func() bool { return s.get(pod.Name, pod) && pod.Status.Phase == corev1.PodSucceeded })
	}
	s.must(s.client.Delete(t.Context(), collectedPod))
	s.apply("{apiVersion: v1, kind: ConfigMap, metadata: {name: late}}")
	suspended.edit(`{"suspend": false}`)
	start()

	for _, j := range []gatedJob{running, pending, suspended, retrying} {
		j.open()
	}
	for _, j := range []gatedJob{unseen, running, finishing, pending, suspended} {
		j.endsWell(1, 0, 0)
	}
	retrying.endsWell(2, 1, 0)
	if _, message := verdict(collected.endsWell(2, 0, 1)); !strings.Contains(message, "already whole") {
		t.Errorf("the second attempt has redone the work: %s", message)
	}
	if job := s.reaches("failed", v1alpha1.PhaseFailed); job.Status.Attempt != 1 {
		t.Errorf("the failed job is at attempt %d", job.Status.Attempt)
	}
}

func TestLeaderChangeAndUpgradeInMidJob(t *testing.T) {
	s := newSandbox(t).withData()
	s.scaleOperator("2")
	j := s.submitGated("steady", "", "", "")
	pod := j.isHeld(1)
	s.operatorKubectl("rollout", "status", "deployment/lifeboat-operator")

	first := s.leader()
	s.operatorKubectl("delete", "pod", first, "--force", "--grace-period=0")
	s.eventually("another leader", func() bool { return s.leader() != first && s.leader() != "" })

	// An upgrade applies the CRD again, and replaces each operator by one that
	// would give jobs another image.
	s.kubectl("apply", "--kustomize", lifeboat.Root(t, "config", "crd"))
	s.rollOutOperator("EXECUTOR_IMAGE=" + image("lifeboat-hadoop"))
	defer s.rollOutOperator("EXECUTOR_IMAGE=" + image("lifeboat"))

	j.open()
	if pods := s.pods(j.endsWell(1, 0, 0)); len(pods) != 1 || pods[0].UID != pod.UID {
		t.Errorf("the job has had %d pods, or another one", len(pods))
	}
	metrics := s.kubectl("get", "--raw", "/api/v1/namespaces/"+operatorNamespace+"/pods/"+s.leader()+":8080/proxy/metrics")
	if want := `lifeboat_jobs{namespace="` + s.namespace + `",phase="Succeeded"} 1`; !strings.Contains(metrics, want) {
		t.Errorf("the leader's metrics lack %s", want)
	}
}
