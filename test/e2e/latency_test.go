//go:build e2e && long

package e2e

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"
)

// TestLatencyAgainstABatchJob is a benchmark: run it alone, on a quiet machine.
func TestLatencyAgainstABatchJob(t *testing.T) {
	const rounds, maxRatio = 7, 1.3
	s := newSandbox(t).withData()
	s.put("in/a", strings.NewReader("to be or not to be\n"))
	timed := func(manifest, object string) time.Duration {
		start := time.Now()
		s.apply(manifest)
		s.kubectl("wait", "--for=condition=Complete", "--timeout="+patience.String(), object)
		return time.Since(start)
	}
	var ours, plain []time.Duration
	for round := range rounds {
		name := fmt.Sprint("tiny-", round)
		ours = append(ours, timed(jobManifest(name, fmt.Sprintf(`
  builtin: {name: wordcount}
  input: [/data/in]
  output: /data/ours-%d
  pod: {%s}`, round, mountData)), "mrj/"+name))
		s.awaitQuiet()

		plain = append(plain, timed(fmt.Sprintf(`
apiVersion: batch/v1
kind: Job
metadata: {name: %s}
spec:
  template:
    spec:
      restartPolicy: Never
      automountServiceAccountToken: false
      securityContext: {runAsNonRoot: true, seccompProfile: {type: RuntimeDefault}}
      volumes: [{name: data, persistentVolumeClaim: {claimName: data}}]
      containers:
      - name: job
        image: %s
        args: [builtin, wordcount, /data/in, /data/plain-%d]
        volumeMounts: [{name: data, mountPath: /data}]
        securityContext: {allowPrivilegeEscalation: false, capabilities: {drop: [ALL]}}
`, name, image("lifeboat"), round), "job/"+name))
		if got, want := s.read(fmt.Sprintf("ours-%d/part*", round)), s.read(fmt.Sprintf("plain-%d/part*", round)); got != want {
			t.Fatalf("the outputs differ: %q and %q", got, want)
		}
	}
	slices.Sort(ours)
	slices.Sort(plain)
	ratio := ours[rounds/2].Seconds() / plain[rounds/2].Seconds()
	t.Logf("apply to Complete, medians of %d: MapReduceJob %.2f s, batch/v1 Job %.2f s, ratio %.2f",
		rounds, ours[rounds/2].Seconds(), plain[rounds/2].Seconds(), ratio)
	if ratio > maxRatio {
		t.Errorf("want a ratio of at most %.1f", maxRatio)
	}
}

// awaitQuiet keeps the end of one pod from slowing the start of the next.
func (s *sandbox) awaitQuiet() {
	s.t.Helper()
	s.kubectl("wait", "--for=jsonpath={.status.phase}=Succeeded", "pod", "--selector", "lifeboat.dev/job-uid")
}
