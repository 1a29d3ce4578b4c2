//go:build hadoop

package releases_test

import (
	"os/exec"
	"regexp"
	"slices"
	"testing"

	"github.com/lifeboat-mr/lifeboat/test/internal/lifeboat"
)

// The runner is compiled against one release. This finds a use of something that
// another lacks, also where no other test would reach it.
func TestTheRunnerLinksAgainstEveryRelease(t *testing.T) {
	checker, runner := buildJar(t, testdata(t, "Linkage.java")), lifeboat.Root(t, "internal", "jvm", "runner.jar")
	for _, p := range slices.CompactFunc(slices.Clone(allPairs), func(a, b pair) bool { return a.hadoop == b.hadoop }) {
		classPath := checker + ":" + runner + ":" + p.jars("client") + "/*"
		said := lifeboat.Succeed(t, exec.Command("java", "-XX:TieredStopAtLevel=1", "-cp", classPath, "Linkage", runner)).Stdout
		if !regexp.MustCompile(`^\d{4,} references\n$`).MatchString(said) {
			t.Errorf("on Hadoop %s (internal/jvm/java/dev/lifeboat/runner/release is the place for what differs):\n%s", p.hadoop, said)
		}
	}
}
