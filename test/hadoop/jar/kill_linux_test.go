//go:build hadoop

package jar

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/lifeboat-mr/lifeboat/test/internal/results"
)

func TestSurvivesSIGKILL(t *testing.T) {
	t.Parallel()
	killSweep(t, 2)
}

// killSweep kills a job, or only its workers, at seeded moments, from its first staging folder to a
// little after its usual end, and then retries it.
func killSweep(t *testing.T, kills int) {
	const job = "jar --run-id night --map-parallelism 2 --reduce-parallelism 2 app.jar app.ClassicWordCount in out"
	input, _ := pairs(8, 8, 400_000)
	reference := newDesk(t, input)
	undisturbed := reference.succeeds(job).Jobs[0]
	want := results.ReadParts(t, reference.path("out"))

	for seed := range kills {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			d := newDesk(t, input)
			wantWhole := func() {
				t.Helper()
				if diff := results.ReadParts(t, d.path("out")).Diff(want); diff != "" || d.names("out") != reference.names("out") {
					t.Errorf("the output holds %s: %s", d.names("out"), diff)
				}
			}
			published := func() bool { _, err := os.Stat(d.path("out")); return err == nil }

			cmd := d.command(job)
			must(t, cmd.Start())
			await(t, func() bool {
				staged, _ := filepath.Glob(d.path(".lifeboat-*/.new"))
				return len(staged) > 0 || published()
			})
			share := 1.2 * rand.New(rand.NewPCG(uint64(seed), 0)).Float64()
			time.Sleep(time.Duration(share * float64(undisturbed.Finished.Sub(undisturbed.Started))))
			if seed%2 == 1 {
				// The job must get over the loss of its workers by itself.
				killWorkersOf(cmd.Process.Pid)
				must(t, cmd.Wait())
			} else {
				must(t, cmd.Process.Kill())
				_ = cmd.Wait() // It was killed, or had just ended.
			}
			await(t, func() bool { return !anyProcessMentions(d.scratch) })
			t.Logf("killed at %.0f%% of the usual time; published: %t", 100*share, published())
			if published() {
				wantWhole()
			}

			d.succeeds(job)
			wantWhole()
		})
	}
}

func killWorkersOf(lifeboat int) {
	threads, _ := filepath.Glob(fmt.Sprintf("/proc/%d/task/*/children", lifeboat))
	for _, thread := range threads {
		children, _ := os.ReadFile(thread)
		for child := range strings.FieldsSeq(string(children)) {
			if command, _ := os.ReadFile("/proc/" + child + "/cmdline"); bytes.Contains(command, []byte("runner.Worker")) {
				pid, _ := strconv.Atoi(child)
				_ = syscall.Kill(pid, syscall.SIGKILL) // It may have just ended.
			}
		}
	}
}

func anyProcessMentions(text string) bool {
	commands, _ := filepath.Glob("/proc/[0-9]*/cmdline")
	for _, file := range commands {
		if command, _ := os.ReadFile(file); bytes.Contains(command, []byte(text)) {
			return true
		}
	}
	return false
}
