//go:build hadoop

package oracle_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"testing"

	"github.com/lifeboat-mr/lifeboat/test/internal/lifeboat"
	"github.com/lifeboat-mr/lifeboat/test/internal/oracle"
	"github.com/lifeboat-mr/lifeboat/test/internal/results"
)

// TestGeneratedStreamingJobs runs each job on Hadoop and on Lifeboat, and allows
// no difference. LIFEBOAT_TEST_SEED gives other jobs.
func TestGeneratedStreamingJobs(t *testing.T) {
	seed, _ := strconv.ParseUint(os.Getenv("LIFEBOAT_TEST_SEED"), 10, 64)
	for f, family := range []struct {
		name     string
		jobs     int
		generate func(*streamingJob)
	}{
		{"protocol", 55, (*streamingJob).varyProtocol},
		{"keys", 65, (*streamingJob).varyKeySpecs},
		{"input", 45, (*streamingJob).varyInputFormat},
		{"identity", 10, (*streamingJob).varyIdentity},
		{"aggregate", 12, (*streamingJob).varyAggregate},
		{"combiner", 5, (*streamingJob).varyCombiner},
		{"command", 18, (*streamingJob).varyCommand},
	} {
		for i := range family.jobs {
			t.Run(fmt.Sprint(family.name, "-", i), func(t *testing.T) {
				t.Parallel()
				job := &streamingJob{Rand: rand.New(rand.NewPCG(seed, uint64(f<<16+i))), t: t, files: map[string]string{}}
				family.generate(job)
				job.varyOutput()
				job.compare()
			})
		}
	}
}

func (j *streamingJob) compare() {
	t := j.t
	args := slices.Concat(j.generic, []string{"-input", "in", "-output", "out", "-cmdenv", "LC_ALL=C"}, j.options)
	t.Logf("streaming %q", args)
	theirs, ours := j.writeFiles(), j.writeFiles()
	want := results.Counters(oracle.Succeed(t, theirs, "streaming", args...).Stderr)
	cmd := lifeboat.Command(t, append([]string{"streaming"}, args...)...)
	cmd.Dir = ours
	got := results.Counters(lifeboat.Succeed(t, cmd).Stderr)

	if diff := results.ReadParts(t, filepath.Join(ours, "out")).Diff(results.ReadParts(t, filepath.Join(theirs, "out"))); diff != "" {
		t.Error(diff)
	}
	if want["Map input records"] == 0 {
		t.Error("the job read nothing, so it proves nothing")
	}
	for _, name := range []string{"Map input records", "Map output records", "Reduce input groups", "Reduce output records", "own"} {
		if got[name] != want[name] {
			t.Errorf("%s=%d, want %d", name, got[name], want[name])
		}
	}
}

func (j *streamingJob) writeFiles() (dir string) {
	dir = j.t.TempDir()
	if err := os.Mkdir(filepath.Join(dir, "in"), 0o755); err != nil {
		j.t.Fatal(err)
	}
	for name, content := range j.files {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(content), 0o644); err != nil {
			j.t.Fatal(err)
		}
	}
	return dir
}
