//go:build e2e

package e2e

import (
	"fmt"
	"strings"
	"testing"

	"github.com/lifeboat-mr/lifeboat/api/v1alpha1"
)

func TestJobsOfAClassChainAndLeaveAHistory(t *testing.T) {
	t.Parallel()
	s := newSandbox(t).withData()
	s.put("in", strings.NewReader("a b a\n"))
	s.apply(fmt.Sprintf(`{apiVersion: lifeboat.dev/v1alpha1, kind: MapReduceClass, metadata: {name: default},
  spec: {history: {uri: /data/history}, podTTLSecondsAfterFinished: 0, pod: {%s}}}`, mountData))
	s.submit("late", `
  builtin: {name: wordcount}
  input: [/data/never]
  output: /data/none
  waitFor: {paths: [/data/never], timeoutSeconds: 1}`)
	s.submit("second", `
  builtin: {name: wordcount}
  input: [/data/first]
  output: /data/second
  waitFor: {paths: [/data/first/_SUCCESS]}`)
	s.await("second", "its wait", func(job *v1alpha1.MapReduceJob) bool {
		_, message := verdict(job)
		return strings.Contains(message, "Waiting for file:/data/first/_SUCCESS")
	})
	s.submit("first", `
  builtin: {name: wordcount}
  input: [/data/in]
  output: /data/first`)

	job := s.succeeds("second")
	if got := s.read("second/part-r-00000"); got != "1\t1\n2\t1\na\t1\nb\t1\n" || job.Status.Attempt != 1 {
		t.Errorf("attempt %d wrote %q", job.Status.Attempt, got)
	}
	s.eventually("its pods to go", func() bool { return len(s.pods(job)) == 0 })
	if log := s.read(strings.TrimPrefix(job.Status.HistoryURI, "/data/") + "/" + job.Status.Run + "/attempt-1.log"); !strings.Contains(log, "completed successfully") {
		t.Errorf("the history has:\n%s", log)
	}
	if reason, message := verdict(s.reaches("late", v1alpha1.PhaseFailed)); reason != "WaitTimedOut" || !strings.Contains(message, "/data/never") {
		t.Errorf("the late job failed with %s: %s", reason, message)
	}
}
