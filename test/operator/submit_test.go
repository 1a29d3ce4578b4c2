package operator

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"sigs.k8s.io/controller-runtime/pkg/envtest"

	"github.com/lifeboat-mr/lifeboat/internal/report"
	"github.com/lifeboat-mr/lifeboat/test/internal/lifeboat"
)

// plugin returns what prepares `lifeboat VERB ARGS...` for an administrator of the sandbox.
func (s *sandbox) plugin(dir string) func(verb string, args ...string) *exec.Cmd {
	user, err := server.AddUser(envtest.User{Name: s.namespace, Groups: []string{"system:masters"}}, nil)
	s.must(err)
	kubeconfig, err := user.KubeConfig()
	s.must(err)
	s.must(os.WriteFile(filepath.Join(dir, "kubeconfig"), kubeconfig, 0o600))
	return func(verb string, args ...string) *exec.Cmd {
		cmd := lifeboat.Command(s.t, append([]string{verb, "--kubeconfig=kubeconfig", "-n", s.namespace}, args...)...)
		cmd.Dir = dir
		return cmd
	}
}

func TestSubmitReportsOnlyOnItsOwnWork(t *testing.T) {
	t.Parallel()
	s, dir := newSandbox(t).startOperator(), t.TempDir()
	plugin := s.plugin(dir)
	submit := func(wait, script, output string) *exec.Cmd {
		s.must(os.WriteFile(filepath.Join(dir, "map.sh"), []byte(script), 0o700))
		return plugin("submit", "--name=nightly", "--wait="+wait, "--", "mapred", "streaming", "-files", "map.sh",
			"-input", "s3a://b/in", "-output", "s3a://b/"+output, "-mapper", "map.sh")
	}
	first, said := submit("true", "cat", "day1"), &strings.Builder{}
	first.Stderr = said
	printed, err := first.StdoutPipe()
	s.must(err)
	s.must(first.Start())
	_, err = printed.Read(make([]byte, 1)) // It prints the job's name once that is applied.
	s.must(err)
	job := s.await("nightly", "Starting", 1)

	lifeboat.Succeed(t, submit("false", "cat", "day1"))
	for _, other := range [][2]string{{"cat", "day2"}, {"sort", "day1"}} {
		if result := lifeboat.Run(t, submit("false", other[0], other[1])); result.ExitCode != 2 || !strings.Contains(result.Stderr, "other work") {
			t.Errorf("%s: exit code %d: %s", other, result.ExitCode, result.Stderr)
		}
	}

	s.edit(job, `{"output": "s3a://b/day3"}`)
	if err := first.Wait(); err == nil || !strings.Contains(said.String(), "was given other work") {
		t.Errorf("after an edit the first caller ends with %v: %s", err, said)
	}
}

func TestSubmitRunsAFinishedJobAgainWhenItsScriptHasChanged(t *testing.T) {
	t.Parallel()
	s, dir := newSandbox(t).startOperator(), t.TempDir()
	plugin := s.plugin(dir)
	submit := func(script string) {
		s.must(os.WriteFile(filepath.Join(dir, "map.sh"), []byte(script), 0o700))
		lifeboat.Succeed(t, plugin("submit", "--name=nightly", "--wait=false", "--output-policy=SkipIfComplete", "--",
			"mapred", "streaming", "-files", "map.sh", "-input", "s3a://b/in", "-output", "s3a://b/out", "-mapper", "map.sh"))
	}
	submit("cat")
	s.ends(s.await("nightly", "Starting", 1), success)
	run := s.await("nightly", "Succeeded", 1).Status.Run
	if submit("cat"); s.await("nightly", "Succeeded", 1).Status.Run != run {
		t.Error("the same work ran again")
	}
	submit("sort")
	s.ends(s.await("nightly", "Starting", 2), report.Report{Outcome: report.Succeeded, Jobs: []report.Job{{Output: "s3a://b/out", Reused: true}}})
	s.await("nightly", "Succeeded", 2)

	if result := lifeboat.Succeed(t, plugin("status", "--wait", "nightly")); !strings.Contains(result.Stderr, "already whole") {
		t.Errorf("a run that did no work ends with: %s", result.Stderr)
	}
	if result := lifeboat.Succeed(t, plugin("rerun", "nightly")); !strings.Contains(result.Stderr, "is skipped") {
		t.Errorf("a rerun under SkipIfComplete says: %s", result.Stderr)
	}
}

func TestAnEditToTheTTLRerunsNothing(t *testing.T) {
	t.Parallel()
	s := newSandbox(t).startOperator()
	s.create("once", "builtin: {name: wordcount}, input: [in], output: 's3a://b/out', backoffLimit: 0")
	s.ends(s.await("once", "Starting", 1), report.Report{Outcome: report.Failed, Failure: &report.Cause{Reason: "TaskFailed"}})
	s.edit(s.await("once", "TaskFailed", 1), `{"podTTLSecondsAfterFinished": 3600}`)
	s.edit(s.await("once", "TaskFailed", 1), `{"backoffLimit": 1}`)
	s.await("once", "Starting", 2)
}
