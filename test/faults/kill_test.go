//go:build linux

package faults

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/lifeboat-mr/lifeboat/test/internal/lifeboat"
)

func TestKillAtAnyMomentLeavesWholeOutputOrNone(t *testing.T) {
	options := []string{"--memory", "4Mi", "--map-parallelism", "3", "-D", "mapreduce.job.reduces=3", "-D", "mapreduce.task.io.sort.factor=4"}
	for name, args := range map[string][]string{
		"wordcount": {"builtin", "wordcount", "in", "out"},
		"streaming": {"streaming", "-input", "in", "-output", "out", "-mapper", "sh -c 'sleep 600 >/dev/null 2>&1 & cat'", "-reducer", "cat"},
	} {
		for mode, flags := range map[string][]string{"afresh": {"--run-id", "sweep"}, "resuming": {"--run-id", "sweep", "--scratch", "scratch"}} {
			t.Run(name+" "+mode, func(t *testing.T) { sweep(newJob(t, 10_000, args...), append(flags, options...)) })
		}
	}
}

// sweep goes on until enough kills have hit a running job. Each falls at a
// seeded share of the time that the latest whole run took.
func sweep(j *job, flags []string) {
	random, started := rand.New(rand.NewPCG(2, 2)), time.Now()
	lifeboat.Succeed(j.t, j.command(flags...))
	whole, want := time.Since(started), j.output()
	published := 0
	for kills := 0; kills < killsPerSweep; {
		j.must(os.RemoveAll(j.path("out")))
		cmd, delay := j.command(flags...), time.Duration(random.Float64()*float64(whole))
		started = time.Now()
		j.must(cmd.Start())
		killer := time.AfterFunc(delay, func() { _ = cmd.Process.Kill() })
		err := cmd.Wait()
		if killer.Stop(); cmd.ProcessState.Exited() {
			j.must(err)
			whole = time.Since(started)
			continue
		}
		kills++
		when := fmt.Sprintf("kill %d, after %s of %s", kills, delay, whole)
		if j.output() != nil {
			published++
			j.wantOutput(when, want)
		}
		lifeboat.Succeed(j.t, j.command(flags...))
		j.wantOutput(when+", then a retry", want)
		j.wantNoLeftovers(when)
	}
	j.t.Logf("%d kills, %d of them after publishing", killsPerSweep, published)
}

// stallingJob's last map stops in a child process until the file "go" exists.
func stallingJob(t *testing.T) *job {
	j := newJob(t, 10, "streaming", "-files", "map.sh", "-input", "in", "-output", "out", "-mapper", "map.sh", "-reducer", "cat")
	j.write("map.sh", `#!/bin/sh
echo "$mapreduce_task_partition" >>"$FAULTS_JOB/ran"
if [ "$mapreduce_task_partition" = 9 ] && [ ! -e "$FAULTS_JOB/go" ]; then
	trap '' TERM
	touch "$FAULTS_JOB/stalled"
	sleep 600
fi
cat
`)
	return j
}

func (j *job) signalWhenStalled(signal os.Signal, flags ...string) *os.ProcessState {
	cmd := j.command(flags...)
	j.must(cmd.Start())
	j.waitFor("the last map", func() bool {
		_, err := os.Stat(j.path("stalled"))
		return err == nil
	})
	j.must(cmd.Process.Signal(signal))
	_ = cmd.Wait()
	return cmd.ProcessState
}

func TestKillAfterNineMapsOfTenRerunsOne(t *testing.T) {
	j, flags := stallingJob(t), []string{"--run-id", "nightly", "--scratch", "scratch", "--map-parallelism", "1"}
	j.signalWhenStalled(syscall.SIGKILL, flags...)
	j.write("go", "")
	j.write("ran", "")
	result := lifeboat.Succeed(t, j.command(flags...))
	if ran, _ := os.ReadFile(j.path("ran")); string(ran) != "9\n" || !strings.Contains(result.Stderr, "Map input records=100\n") {
		t.Errorf("the retry ran maps %q:\n%s", ran, result.Stderr)
	}
	j.wantNoLeftovers("after the retry")
	resumed := j.output()
	j.must(os.RemoveAll(j.path("out")))
	lifeboat.Succeed(t, j.command())
	j.wantOutput("resumed", resumed)
}

func TestSIGTERMStopsEvenAChildThatIgnoresIt(t *testing.T) {
	j := stallingJob(t)
	if state := j.signalWhenStalled(syscall.SIGTERM); state.ExitCode() != 128+int(syscall.SIGTERM) || j.output() != nil {
		t.Errorf("ended with %s and output %v", state, j.output())
	}
	j.wantNoLeftovers("after SIGTERM")
}

func TestARecordThatCrashesACommandIsSkipped(t *testing.T) {
	j := newJob(t, 100, "streaming", "-D", "mapreduce.map.skip.maxrecords=1", "-input", "in", "-output", "out",
		"-mapper", "awk '/poison/ {exit 3} {print}'", "-reducer", "cat")
	lifeboat.Succeed(t, j.command())
	want := j.output()
	j.must(os.RemoveAll(j.path("out")))
	text, err := os.ReadFile(j.path("in/0"))
	j.must(err)
	j.write("in/0", strings.Replace(string(text), "\n", "\npoison pill\n", 1))

	result := lifeboat.Succeed(t, j.command())
	j.wantOutput("with a bad record", want)
	for _, counter := range []string{"Map skipped records=1\n", "MapProcessedRecords=1000\n"} {
		if !strings.Contains(result.Stderr, counter) {
			t.Errorf("no %q in:\n%s", counter, result.Stderr)
		}
	}
	if saved, _ := os.ReadFile(filepath.Join(j.dir, "out/_logs/skip/m_000000")); !strings.HasSuffix(string(saved), "in/0:18\tpoison pill\n") {
		t.Errorf("saved %q", saved)
	}
}
