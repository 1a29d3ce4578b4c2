package operator

import (
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"

	"github.com/lifeboat-mr/lifeboat/internal/report"
)

const someWork = "builtin: {name: wordcount}, input: [in], output: 's3a://b/out'"

func TestTheClusterMayAssignTheUser(t *testing.T) {
	t.Parallel()
	s := newSandbox(t).startOperator("--cluster-assigns-user")
	s.create("assigned", someWork)
	s.create("chosen", someWork+", pod: {securityContext: {runAsUser: 7}}")
	assigned, chosen := s.pod(s.await("assigned", "Starting", 1)).Spec.SecurityContext, s.pod(s.await("chosen", "Starting", 1)).Spec.SecurityContext
	if assigned.RunAsUser != nil || assigned.RunAsGroup != nil || !*assigned.RunAsNonRoot || *chosen.RunAsUser != 7 {
		t.Errorf("the pods run as %v and %v", assigned, chosen)
	}
}

func TestAReportThatSidecarsHaveCutStillNamesTheCause(t *testing.T) {
	t.Parallel()
	s := newSandbox(t).startOperator()
	s.create("cut", someWork)
	message := report.Compact(report.Report{
		Version: report.Version, Outcome: report.Failed, Failure: &report.Cause{Reason: "InputMissing", Message: "no input"},
		Notes: []string{strings.Repeat("note ", 200), strings.Repeat("more ", 200)},
	}, 4096)
	const containers = 8
	s.kubelet(s.await("cut", "Starting", 1), corev1.PodFailed, corev1.ContainerState{
		Terminated: &corev1.ContainerStateTerminated{ExitCode: 3, Message: string(message[:12<<10/containers])},
	})
	s.await("cut", "InputMissing", 1)
}
