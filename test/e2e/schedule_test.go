//go:build e2e

package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/lifeboat-mr/lifeboat/test/internal/lifeboat"
)

func TestTheSampleSiteBackfillsAWeek(t *testing.T) {
	t.Parallel()
	s, dir := newSandbox(t).withData(), t.TempDir()
	// The week ends the day after Berlin's clocks went back. extract starts
	// suspended, so that report really has to wait.
	s.must(os.CopyFS(filepath.Join(dir, "config"), os.DirFS(lifeboat.Root(t, "config"))))
	s.must(os.WriteFile(filepath.Join(dir, "kustomization.yaml"), []byte(`
resources: [config/samples/site]
patches:
- target: {kind: MapReduceSchedule}
  patch: |
    - {op: add, path: /spec/startTime, value: "2025-10-21T00:00:00+02:00"}
    - {op: add, path: /spec/endTime, value: "2025-10-27T12:00:00+01:00"}
- target: {kind: MapReduceSchedule, name: extract}
  patch: '- {op: add, path: /spec/suspend, value: true}'
- target: {kind: MapReduceClass}
  patch: '- {op: replace, path: /spec/pod/volumes/0/persistentVolumeClaim/claimName, value: data}'
`), 0o600))
	s.kubectl("apply", "--kustomize", dir)
	s.eventually("a report to wait for its input", func() bool {
		return strings.Contains(s.kubectl("get", "mrj", "--selector", "lifeboat.dev/schedule=report"), "WaitingForPaths")
	})
	s.kubectl("patch", "mrs", "extract", "--type=merge", "--patch", `{"spec":{"suspend":false}}`)
	s.kubectl("wait", "--for=condition=Finished", "--timeout="+patience.String(), "mrs/extract", "mrs/report")

	var want strings.Builder
	for i, counts := range []string{"200 1", "200 2", "200 2 404 1", "200 1 404 2", "200 1 500 1", "500 2", "404 1"} {
		fmt.Fprintf(&want, "2025/10/%d %s\n", 20+i, counts)
	}
	if got := s.sh(`cd /data/out/reports; for day in */*/*; do echo $day $(cat $day/part-*); done`); got != want.String() {
		t.Errorf("the reports are:\n%swant:\n%s", got, &want)
	}
	s.mentions(strings.Join(strings.Fields(s.kubectl("get", "mrs", "report")), " "), "STATE ACTIVE LAST NEXT", "Europe/Berlin Ended 0 Succeeded")
	s.eventually("three jobs of each schedule to be left", func() bool { return strings.Count(s.kubectl("get", "mrj", "-o", "name"), "\n") == 6 })
}
