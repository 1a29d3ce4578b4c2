//go:build e2e

package e2e

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"

	"github.com/lifeboat-mr/lifeboat/api/v1alpha1"
	"github.com/lifeboat-mr/lifeboat/test/internal/lifeboat"
)

// plugin runs `kubectl lifeboat VERB` through the real kubectl.
func (s *sandbox) plugin(wantCode int, verb string, args ...string) lifeboat.Result {
	s.t.Helper()
	cmd := exec.CommandContext(s.t.Context(), "kubectl", append([]string{"lifeboat", verb, "-n", s.namespace}, args...)...)
	cmd.Env = append(lifeboat.Command(s.t).Env, "PATH="+filepath.Dir(lifeboat.Binary(s.t))+":"+os.Getenv("PATH"))
	result := lifeboat.Run(s.t, cmd)
	if result.ExitCode != wantCode {
		s.t.Fatalf("%s: exit code %d, want %d\n%s", cmd, result.ExitCode, wantCode, result.Stderr)
	}
	return result
}

func (s *sandbox) mentions(text string, wants ...string) {
	s.t.Helper()
	for _, want := range wants {
		if !strings.Contains(text, want) {
			s.t.Errorf("no %q in:\n%s", want, text)
		}
	}
}

// hadoopCommand needs a script, a file whose name is no ConfigMap key, and a credential.
func (s *sandbox) hadoopCommand(output string) []string {
	dir := s.t.TempDir()
	s.must(errors.Join(
		os.WriteFile(filepath.Join(dir, "map.sh"), []byte("#!/bin/sh\r\nsed \"s/^/$(cat 'my prefix') $API_TOKEN /\"\r\n"), 0o600),
		os.WriteFile(filepath.Join(dir, "my prefix"), []byte("pre"), 0o600)))
	return []string{"--claim", "data:/data", "--", "mapred", "streaming", "-files", dir + "/map.sh," + dir + "/my prefix",
		"-input", "/data/in", "-output", output, "-mapper", "map.sh", "-cmdenv", "API_TOKEN=hush-hush"}
}

func TestSubmitFollowsAJobAndExitsWithItsResult(t *testing.T) {
	t.Parallel()
	s := newSandbox(t).withData()
	s.put("in/text", strings.NewReader("a\n"))
	command := append([]string{"--name", "mine"}, s.hadoopCommand("/data/out")...)

	for range 2 {
		result := s.plugin(0, "submit", command...)
		s.mentions(result.Stderr, "\t\tMap input records=1\n", "mine: Succeeded")
		if job := s.succeeds("mine"); result.Stdout != "mine\n" || job.Status.Attempt != 1 {
			t.Errorf("printed %q, at attempt %d", result.Stdout, job.Status.Attempt)
		}
	}
	s.mentions(s.read("out/part-*"), "pre hush-hush a\t\n")
	if text := s.kubectl("get", "mrj,pods,configmaps,events", "-o", "yaml"); strings.Contains(text, "hush-hush") {
		t.Errorf("the credential is outside its Secret:\n%s", text)
	}
	s.mentions(s.plugin(0, "status", "mine").Stdout, "Succeeded", "100%, 1 of 1 done", "Map input records=1")
	s.mentions(s.plugin(0, "logs", "mine").Stdout, "completed successfully")
	s.mentions(s.plugin(2, "status", "yours").Stderr, `"yours" not found`)
	s.mentions(lifeboat.Succeed(t, lifeboat.Command(t, "__complete", "logs", "-n", s.namespace, "")).Stdout, "mine\n")

	s.mentions(s.plugin(3, "rerun", "--wait", "mine").Stderr, "OutputExists")
	s.plugin(3, "status", "--wait", "mine")
	s.sh("rm -r out")
	s.plugin(0, "rerun", "--wait", "mine")
	s.mentions(s.read("out/part-*"), "pre hush-hush a\t\n")

	s.kubectl("delete", "mrj", "mine")
	s.eventually("what the job owned to go", func() bool {
		return !s.get("mine-secrets", &corev1.Secret{}) && !s.get("mine-files", &corev1.ConfigMap{})
	})
}

func TestConvertedManifestRunsInTheCluster(t *testing.T) {
	t.Parallel()
	s := newSandbox(t).withData()
	s.put("in/text", strings.NewReader("a\n"))
	converted := s.plugin(0, "convert", s.hadoopCommand("/data/out")...)
	// The note's last line is the command that makes the Secret.
	note := strings.Split(strings.TrimSpace(converted.Stderr), "\n")
	lifeboat.Succeed(t, exec.Command("sh", "-c", "API_TOKEN=hush-hush; "+note[len(note)-1]))
	s.apply(converted.Stdout)
	s.plugin(0, "status", "--wait", s.kubectl("get", "mrj", "-o", "jsonpath={.items[0].metadata.name}"))
	s.mentions(s.read("out/part-*"), "pre hush-hush a\t\n")
}

func TestSubmitEndsWhenItsJobIsDeleted(t *testing.T) {
	t.Parallel()
	s := newSandbox(t).withData()
	s.put("in/text", strings.NewReader("a\n"))
	submit := lifeboat.Command(t, "submit", "-n", s.namespace, "--name", "slow", "--claim", "data:/data", "--",
		"mapred", "streaming", "-input", "/data/in", "-output", "/data/out", "-mapper", "sleep 600")
	var stderr strings.Builder
	submit.Stderr = &stderr
	s.must(submit.Start())
	s.reaches("slow", v1alpha1.PhaseRunning)
	s.kubectl("delete", "mrj", "slow")
	if err := submit.Wait(); submit.ProcessState.ExitCode() != 1 {
		t.Errorf("got %v, want exit code 1", err)
	}
	s.mentions(stderr.String(), "slow was deleted before it finished")
}
