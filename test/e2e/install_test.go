//go:build e2e

package e2e

import (
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/lifeboat-mr/lifeboat/test/internal/lifeboat"
)

// TestEveryWayToInstall replaces the operator, so it runs alone. It ends with
// the one file, which installs what config/default does.
func TestEveryWayToInstall(t *testing.T) {
	s := newSandbox(t).withData()
	s.put("in/text", strings.NewReader("b a b\n"))
	run := func(name string, args ...string) {
		t.Helper()
		lifeboat.Succeed(t, exec.Command(name, args...))
	}
	smoke := func(name string) {
		t.Helper()
		run("kubectl", "-n", "lifeboat-system", "rollout", "status", "--timeout", patience.String(), "deployment/lifeboat-operator")
		s.submit(name, `  {builtin: {name: wordcount}, input: [/data/in], output: /data/%s, pod: {%s}}`, name, mountData)
		s.succeeds(name)
		if got := s.read(name + "/part-*"); got != "a\t1\nb\t2\n" {
			t.Errorf("installed by %s, the output is %q", name, got)
		}
	}
	operatorIsGone := func() bool {
		return lifeboat.Succeed(t, exec.Command("kubectl", "-n", "lifeboat-system", "get", "pods", "-o", "name")).Stdout == ""
	}
	manifest, err := os.ReadFile(lifeboat.Root(t, "config", "install.yaml"))
	s.must(err)
	installOneFile := func() {
		cmd := exec.Command("kubectl", "apply", "-f", "-")
		cmd.Stdin = strings.NewReader(strings.NewReplacer("lifeboat:dev", image("lifeboat"), "lifeboat-hadoop:dev", image("lifeboat-hadoop")).Replace(string(manifest)))
		lifeboat.Succeed(t, cmd)
	}
	t.Cleanup(installOneFile) // The other tests need an operator, whatever happens here.

	// The CRD stays, since deleting it would delete the cluster's jobs.
	run("kubectl", "-n", "lifeboat-system", "delete", "--selector", "app.kubernetes.io/name=lifeboat",
		"deployments,services,serviceaccounts,roles,rolebindings,clusterroles,clusterrolebindings")
	s.eventually("the operator to go", operatorIsGone)
	helm := lifeboat.Tool(t, "helm")
	run(helm, "upgrade", "--install", "lifeboat", lifeboat.Root(t, "config", "helm", "lifeboat"), "-n", "lifeboat-system", "--take-ownership",
		"--force-conflicts", "--set", "image="+image("lifeboat")+",hadoopImage="+image("lifeboat-hadoop"))
	smoke("chart")

	run(helm, "uninstall", "lifeboat", "-n", "lifeboat-system")
	s.eventually("the operator to go", operatorIsGone)
	installOneFile()
	smoke("one-file")
	if job := s.succeeds("chart"); job.Status.Attempt != 1 {
		t.Errorf("reinstalling ran a finished job again: attempt %d", job.Status.Attempt)
	}
}
