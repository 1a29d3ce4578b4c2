package conformance

import (
	"fmt"
	"strings"
	"testing"

	"github.com/lifeboat-mr/lifeboat/test/internal/cases"
	"github.com/lifeboat-mr/lifeboat/test/internal/lifeboat"
)

func TestLifeboatGivesHadoopsResults(t *testing.T) {
	for _, c := range cases.All(t) {
		for _, parallelism := range []int{1, 4} {
			t.Run(fmt.Sprintf("%s/%d", c.Name, parallelism), func(t *testing.T) {
				t.Parallel()
				args := []string{"builtin", c.Program}
				if c.Program == "streaming" {
					args = args[1:]
				}
				for _, phase := range []string{"map", "reduce"} {
					args = append(args, "-D", fmt.Sprintf("mapreduce.local.%s.tasks.maximum=%d", phase, parallelism))
				}
				cmd := lifeboat.Command(t, append(args, c.Args...)...)
				cmd.Dir = c.Prepare(t)
				run := lifeboat.Run(t, cmd)
				c.Check(t, cmd.Dir, run)
				if !strings.Contains(run.Stderr, c.Fails) {
					t.Errorf("the failure does not name %q:\n%s", c.Fails, run.Stderr)
				}
			})
		}
	}
}
