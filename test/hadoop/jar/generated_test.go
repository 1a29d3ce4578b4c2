//go:build hadoop

package jar

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
)

var (
	generatedJobs = flag.Int("jar.jobs", 2, "how many generated jar jobs to compare with Hadoop")
	firstSeed     = flag.Int("jar.seed", 0, "the seed of the first generated jar job")
)

// TestGeneratedJarJobs allows no difference from Hadoop, whether workers are reused or not.
func TestGeneratedJarJobs(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(uint64(*firstSeed), 0))
	words := []string{"a", "b", "the", "é", "Z", "a-long-shared-stem-1", "a-long-shared-stem-2", "\x01"}
	contents := files{"stop": "the\nZ\n"}
	// Files of different sizes have the same order on both sides.
	for _, lines := range []int{40, 400} {
		var text strings.Builder
		for range lines {
			fmt.Fprintf(&text, "%s %d\n", words[random.IntN(len(words))], random.IntN(41)-20)
		}
		contents[fmt.Sprint("in/", lines)] = text.String()
	}

	w := newTwins(t, contents)
	args := []string{"app.Generated", fmt.Sprint(*firstSeed), fmt.Sprint(*generatedJobs)}
	w.run("", "app.jar", args...)
	notReused := twins{newDesk(t, contents), w.stock}
	notReused.ours.succeeds("jar -Dlifeboat.java.reuse.workers=false app.jar", args...)
	for seed := *firstSeed; seed < *firstSeed+*generatedJobs; seed++ {
		w.wantSame(fmt.Sprint("out/", seed))
		notReused.wantSame(fmt.Sprint("out/", seed))
	}
}
