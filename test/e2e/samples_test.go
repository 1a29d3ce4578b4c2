//go:build e2e

package e2e

import (
	"os"
	"strings"
	"testing"

	"github.com/lifeboat-mr/lifeboat/test/internal/lifeboat"
)

func TestSamplesRunOnceHoweverOftenTheyAreApplied(t *testing.T) {
	t.Parallel()
	s := newSandbox(t)
	s.claim("samples")
	sample := func(name string) string { return lifeboat.Root(t, "config", "samples", name) }
	volume, err := os.ReadFile(sample("volume.yaml"))
	s.must(err)
	s.apply(strings.ReplaceAll(string(volume), "lifeboat:dev", image("lifeboat")))
	apply := func(flags ...string) {
		s.kubectl(append([]string{"apply", "-f", sample("wordcount.yaml"), "-f", sample("streaming.yaml")}, flags...)...)
	}
	apply()
	s.succeeds("wordcount")
	s.succeeds("traffic")
	s.kubectl("wait", "--for=condition=Ready", "--timeout="+patience.String(), "pod/samples")
	const want = "cluster\t3\ndown\t1\nin\t1\nis\t2\njob\t2\nlifeboat\t1\non\t1\nruns\t2\nthe\t6\nup\t1\n" + "200\t7800\n404\t150\n500\t80\n"
	if got := s.kubectl("exec", "samples", "--", "cat", "out/wordcount/part-r-00000", "out/traffic/part-00000"); got != want {
		t.Errorf("the samples give:\n%swant:\n%s", got, want)
	}

	// The first server-side apply takes over the fields, which changes the
	// metadata. The operator acts on a new generation only.
	state := func(fields string) string {
		return s.kubectl("get", "mrj", "-o", "jsonpath={range .items[*]}"+fields+"{end}")
	}
	const version, work = "{.metadata.resourceVersion} ", "{.metadata.generation} {.spec} {.status} "
	before := state(work)
	for _, flags := range [][]string{nil, {"--server-side"}} {
		apply(flags...)
		once := state(version)
		if apply(flags...); state(version) != once || state(work) != before {
			t.Errorf("kubectl apply %s has changed the jobs from\n%s\nto\n%s", flags, before, state(work))
		}
	}
}
