//go:build e2e

package e2e

import (
	"fmt"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/lifeboat-mr/lifeboat/api/v1alpha1"
	"github.com/lifeboat-mr/lifeboat/test/internal/lifeboat"
)

// TestEveryWayToInstall replaces the operator, so it runs alone. It ends with
// the one file, which installs what config/default does. The chart serves one
// namespace here, and test/config shows that it then equals config/namespaced.
func TestEveryWayToInstall(t *testing.T) {
	s := newSandbox(t).withData()
	s.put("in/text", strings.NewReader("b a b\n"))
	run := func(name string, args ...string) {
		t.Helper()
		lifeboat.Succeed(t, exec.Command(name, args...))
	}
	// It takes a class, a schedule and a job, and so every right that the operator has on them.
	smoke := func(name, namespace string) {
		t.Helper()
		run("kubectl", "-n", namespace, "rollout", "status", "--timeout", patience.String(), "deployment/lifeboat-operator")
		s.apply(fmt.Sprintf(`---
{apiVersion: lifeboat.dev/v1alpha1, kind: MapReduceClass, metadata: {name: %[1]s}, spec: {pod: {%[2]s}}}
---
{apiVersion: lifeboat.dev/v1alpha1, kind: MapReduceSchedule, metadata: {name: %[1]s}, spec: {
  schedule: "@daily", startTime: "2025-01-01T00:00:00Z", endTime: "2025-01-01T00:00:00Z",
  jobTemplate: {spec: {className: %[1]s, builtin: {name: wordcount}, input: [/data/in], output: /data/%[1]s}}}}`, name, mountData))
		s.succeeds(name + "-20250101-0000")
		s.kubectl("wait", "--for=condition=Ready", "--timeout="+patience.String(), "mrc/"+name, "mrs/"+name)
		if got := s.read(name + "/part-*"); got != "a\t1\nb\t2\n" {
			t.Errorf("installed by %s, the output is %q", name, got)
		}
	}
	operatorIsGone := func() bool {
		return s.kubectl("get", "pods", "--all-namespaces", "--selector", "app.kubernetes.io/name=lifeboat,app.kubernetes.io/component=operator", "-o", "name") == ""
	}
	manifest, err := os.ReadFile(lifeboat.Root(t, "config", "install.yaml"))
	s.must(err)
	installOneFile := func() {
		cmd := exec.Command("kubectl", "apply", "-f", "-")
		cmd.Stdin = strings.NewReader(strings.NewReplacer("lifeboat:dev", image("lifeboat"), "lifeboat-hadoop:dev", image("lifeboat-hadoop")).Replace(string(manifest)))
		lifeboat.Succeed(t, cmd)
	}
	t.Cleanup(installOneFile) // The other tests need an operator, whatever happens here.

	// The CRDs stay, since deleting them would delete the cluster's jobs.
	run("kubectl", "-n", "lifeboat-system", "delete", "--selector", "app.kubernetes.io/name=lifeboat",
		"deployments,services,serviceaccounts,roles,rolebindings,clusterroles,clusterrolebindings")
	s.eventually("the operator to go", operatorIsGone)
	helm := lifeboat.Tool(t, "helm")
	run(helm, "upgrade", "--install", "lifeboat", lifeboat.Root(t, "config", "helm", "lifeboat"), "-n", s.namespace, "--take-ownership",
		"--force-conflicts", "--set", "namespaced=true,image="+image("lifeboat")+",hadoopImage="+image("lifeboat-hadoop"))
	elsewhere := newSandbox(t)
	elsewhere.submit("other", "  {builtin: {name: wordcount}, input: [in], output: out, suspend: true}")
	smoke("chart", s.namespace)
	if phase := elsewhere.kubectl("get", "mrj", "other", "-o", "jsonpath={.status.phase}"); phase != "" {
		t.Errorf("the namespaced operator has made a job of another namespace %s", phase)
	}
	if may, _ := elsewhere.tryKubectl(nil, "auth", "can-i", "list", "pods", "--as", "system:serviceaccount:"+s.namespace+":lifeboat-operator"); may != "no\n" {
		t.Errorf("may the namespaced operator list another namespace's pods? %q", may)
	}

	run(helm, "uninstall", "lifeboat", "-n", s.namespace)
	s.eventually("the operator to go", operatorIsGone)
	installOneFile()
	smoke("one-file", "lifeboat-system")
	elsewhere.reaches("other", v1alpha1.PhaseSuspended)
	if job := s.succeeds("chart-20250101-0000"); job.Status.Attempt != 1 {
		t.Errorf("reinstalling ran a finished job again: attempt %d", job.Status.Attempt)
	}
}
