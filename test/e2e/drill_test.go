//go:build e2e && minicluster

package e2e

import (
	"context"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"
	"text/tabwriter"
	"time"

	gohdfs "github.com/colinmarc/hdfs/v2"
	"golang.org/x/sync/errgroup"

	"github.com/lifeboat-mr/lifeboat/api/v1alpha1"
	"github.com/lifeboat-mr/lifeboat/test/internal/servers"
	"github.com/lifeboat-mr/lifeboat/test/internal/yarnjobs"
)

var (
	drillSeed  = flag.Uint64("drill.seed", 1, "the first drill's seed")
	drillJobs  = flag.Int("drill.jobs", 4, "the jobs in each drill")
	drillCount = flag.Int("drill.drills", 1, "how many drills to run, with consecutive seeds")
)

const (
	// jobSpacing is the mean time between two jobs' starts, which two cores can keep up with.
	jobSpacing = 20 * time.Second
	// taskTime is how long a gated task on YARN works, so that faults find it running.
	taskTime = 15 * time.Second
	// drillPatience is how long jobs may take after the last of them was applied.
	drillPatience = 20 * time.Minute
)

// nightLength is the time within which jobs are applied and faults strike.
func nightLength() time.Duration { return time.Duration(*drillJobs) * jobSpacing }

// drillGrace is the jobs' afterSeconds. A short night has short outages too.
func drillGrace() time.Duration { return min(nightLength()/8, 30*time.Second) }

// A drillJob is one job of a night.
type drillJob struct {
	name string
	kind jobKind
	// due is when it is applied, counted from the start of the night.
	due              time.Duration
	applied, reached time.Time
	// final is the resource once it has finished.
	final *v1alpha1.MapReduceJob
}

func (j *drillJob) took() time.Duration { return j.final.Status.CompletionTime.Sub(j.applied) }

// The drill takes the one operator away, so it is not parallel.
func TestDrill(t *testing.T) {
	// A master that dies with its NodeManager, while no ResourceManager looks on, is missed only when it expires.
	s := newYARNSandbox(t, servers.YARNOptions{MasterExpiry: 5 * drillGrace()})
	kinds := s.prepareKinds()
	var undisturbed []*drillJob
	for _, kind := range kinds {
		undisturbed = append(undisturbed, &drillJob{name: "undisturbed-" + kind.name, kind: kind})
	}
	s.runNight(undisturbed, nil)
	for _, j := range undisturbed {
		if status := j.final.Status; status.Phase != v1alpha1.PhaseSucceeded || status.Placement != v1alpha1.PlacementYARN || status.Attempt != 1 {
			t.Fatalf("%s did not simply succeed on YARN: %+v", j.name, status)
		}
	}

	for seed := *drillSeed; seed < *drillSeed+uint64(*drillCount); seed++ {
		random := rand.New(rand.NewPCG(seed, 0))
		var jobs []*drillJob
		for i := range *drillJobs {
			kind := kinds[i%len(kinds)]
			jobs = append(jobs, &drillJob{name: fmt.Sprintf("%s-%d-%d", kind.name, seed, i/len(kinds)+1), kind: kind, due: within(random, nightLength())})
		}
		slices.SortFunc(jobs, func(a, b *drillJob) int { return int(a.due - b.due) })
		fmt.Printf("Drill with seed %d\n", seed)
		s.runNight(jobs, s.drawFaults(random))
		s.settle(jobs)
		s.judge(jobs, undisturbed)
	}
}

func within(random *rand.Rand, limit time.Duration) time.Duration {
	return time.Duration(random.Int64N(int64(limit))).Truncate(time.Second)
}

// runNight returns once every job has finished and every fault is over. It edits no job.
func (s *yarnSandbox) runNight(jobs []*drillJob, faults []fault) {
	ctx, cancel := context.WithCancel(s.t.Context())
	var saboteurs errgroup.Group
	defer func() {
		cancel()
		_ = saboteurs.Wait() // The test has failed already, or has seen this result below.
	}()
	began := time.Now()
	for _, f := range faults {
		saboteurs.Go(func() error { return f.strike(ctx, began) })
	}
	for pending := slices.Clone(jobs); len(pending) > 0; time.Sleep(time.Second) {
		pending = slices.DeleteFunc(pending, func(j *drillJob) bool { return s.attend(j, time.Since(began)) })
		if len(pending) > 0 && time.Since(began) > jobs[len(jobs)-1].due+drillPatience {
			s.t.Fatalf("%s does not finish", pending[0].name)
		}
	}
	s.must(saboteurs.Wait())
}

// attend applies a job when it is due and lets its tasks through. It reports whether the job has finished.
func (s *yarnSandbox) attend(j *drillJob, now time.Duration) bool {
	switch gate := s.gate(j.name); {
	case now < j.due:
		return false
	case j.applied.IsZero():
		j.applied = time.Now()
		s.submit(j.name, "%s", j.kind.spec(j.name))
	case j.reached.IsZero() && gate.Reached() == nil:
		j.reached = time.Now()
	case !j.reached.IsZero() && time.Since(j.reached) >= taskTime:
		s.must(gate.Open(yarnjobs.Proceed))
	}
	j.final = &v1alpha1.MapReduceJob{}
	return s.get(j.name, j.final) && j.final.Status.CompletionTime != nil
}

// settle lets abandoned applications come back to life and do their worst.
func (s *yarnSandbox) settle(jobs []*drillJob) {
	s.must(s.hdfs.AwaitDataNodes(0, 1))
	s.must(s.yarn.Start())
	for _, j := range jobs {
		s.must(s.gate(j.name).Open(yarnjobs.Poison))
	}
	for _, j := range jobs {
		s.eventually("the applications of "+j.name+" to end", func() bool {
			return !slices.ContainsFunc(s.applications(j.final), func(app servers.Application) bool { return !app.Ended() })
		})
	}
}

// judge prints the table, and fails the test for each job that is not as its undisturbed twin.
func (s *yarnSandbox) judge(jobs, undisturbed []*drillJob) {
	files, err := gohdfs.NewClient(gohdfs.ClientOptions{Addresses: []string{strings.TrimPrefix(s.hdfs.URI, "hdfs://")}, User: "etl"})
	s.must(err)
	defer files.Close()
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "JOB\tPHASE\tRAN ON\tPODS\tLATE BY\tOUTPUT")
	for _, j := range jobs {
		twin := undisturbed[slices.IndexFunc(undisturbed, func(other *drillJob) bool { return other.kind.name == j.kind.name })]
		want, _ := readOutput(files, twin)
		got, written := readOutput(files, j)
		status, output := j.final.Status, "same"
		switch {
		case got != want || !strings.Contains(want, "_SUCCESS") || !strings.Contains(want, "\nnot\t1\n"):
			output = "DIFFERENT"
		case written.After(status.CompletionTime.Add(time.Second)): // The stored time is rounded down.
			output = "WRITTEN AGAIN"
		}
		late := max(j.took()-twin.took(), 0).Round(time.Second)
		fmt.Fprintf(table, "%s\t%s\t%s\t%d\t%s\t%s\n", j.name, status.Phase, whereItRan(status), status.Attempt, late, output)
		if status.Phase != v1alpha1.PhaseSucceeded || output != "same" {
			reason, message := verdict(j.final)
			s.t.Errorf("%s: %s: %s\nIts output is %q, and undisturbed %q", j.name, reason, message, got, want)
		}
	}
	s.must(table.Flush())
}

func whereItRan(status v1alpha1.MapReduceJobStatus) string {
	switch {
	case status.FallbackReason != "":
		return fmt.Sprintf("its pod (%s)", status.FallbackKind)
	case status.Application != nil && status.Application.Adopted:
		return "YARN (adopted)"
	}
	return string(status.Placement)
}

// readOutput returns all that a job's output holds but its marker, and when it last changed.
func readOutput(files *gohdfs.Client, j *drillJob) (content string, written time.Time) {
	root := "/night/" + j.name + "/out"
	err := files.Walk(root, func(name string, info os.FileInfo, err error) error {
		if err != nil || strings.HasPrefix(info.Name(), "_lifeboat") {
			return err
		}
		if info.ModTime().After(written) {
			written = info.ModTime()
		}
		var data []byte
		if !info.IsDir() {
			data, err = files.ReadFile(name)
		}
		content += fmt.Sprintf("%s: %s\n", strings.TrimPrefix(name, root), data)
		return err
	})
	if err != nil {
		content += err.Error()
	}
	return content, written
}
