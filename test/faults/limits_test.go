//go:build linux

package faults

import (
	"fmt"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"testing"

	"github.com/lifeboat-mr/lifeboat/test/internal/disks"
	"github.com/lifeboat-mr/lifeboat/test/internal/lifeboat"
)

func TestMain(m *testing.M) {
	disks.Isolate()
	m.Run()
}

func (j *job) wantFailure(cmd *exec.Cmd, words ...string) lifeboat.Result {
	j.t.Helper()
	result := lifeboat.Run(j.t, cmd)
	for _, word := range words {
		if result.ExitCode == 0 || j.output() != nil || !strings.Contains(result.Stderr, word) {
			j.t.Fatalf("want a failure with %q and no output, got exit code %d:\n%s", word, result.ExitCode, result.Stderr)
		}
	}
	return result
}

func TestACommandThatDiesOnAFullScratchDiskIsNotDropped(t *testing.T) {
	for name, mapper := range map[string]string{
		"and says so":              "sort -S 100K",
		"in silence":               "sh -c 'cat >copy 2>/dev/null'",
		"in a pipeline that lives": "sh -c 'sort -S 100K | cat'",
	} {
		t.Run(name, func(t *testing.T) {
			j := newJob(t, 20_000, "streaming", "-D", "mapreduce.map.failures.maxpercent=100",
				"-input", "in", "-output", "out", "-mapper", mapper, "-reducer", "NONE")
			disks.Mount(t, j.path("tmp"), 128<<10)
			j.wantFailure(j.command("--map-parallelism", "1"), "ran out of disk space")
		})
	}
}

func TestALowLimitOnOpenFiles(t *testing.T) {
	j := newJob(t, 3000, "streaming", "-D", "mapreduce.job.maps=100", "-D", "mapreduce.job.reduces=2",
		"-input", "in", "-output", "out", "-mapper", "cat", "-combiner", "cat", "-reducer", "cat")
	limitedTo := func(files int) *exec.Cmd {
		// With checkpoints, each map's output is a file of its own.
		cmd := j.command("--run-id", "r", "--scratch", "scratch", "--map-parallelism", "8", "--reduce-parallelism", "2")
		cmd.Path, cmd.Args = "/bin/sh", append([]string{"sh", "-c", fmt.Sprintf(`ulimit -n %d && exec "$@"`, files), "sh"}, cmd.Args...)
		return cmd
	}
	if result := j.wantFailure(limitedTo(20), "ulimit -n"); strings.Contains(result.Stderr, "task started") {
		t.Errorf("the refusal came after work:\n%s", result.Stderr)
	}
	lifeboat.Succeed(t, j.command())
	want := j.output()
	for _, files := range []int{48, 100} {
		j.must(os.RemoveAll(j.path("out")))
		lifeboat.Succeed(t, limitedTo(files))
		j.wantOutput(fmt.Sprint("with ", files, " open files"), want)
	}
}

// gatedJob's maps wait until the file "go" exists.
func gatedJob(t *testing.T) *job {
	j := newJob(t, 1000, "streaming", "-D", "mapreduce.map.failures.maxpercent=100", "-files", "map.sh",
		"-input", "in", "-output", "out", "-mapper", "map.sh", "-reducer", "cat")
	j.write("map.sh", "#!/bin/sh\ntouch \"$FAULTS_JOB/stalled\"\nuntil [ -e \"$FAULTS_JOB/go\" ]; do sleep 0.02; done\ncat\n")
	return j
}

// whileGated runs the job, and calls during while its first map waits.
func (j *job) whileGated(during func(), flags ...string) (exitCode int, log string) {
	var stderr strings.Builder
	cmd := j.command(append(flags, "--map-parallelism", "1")...)
	cmd.Stderr = &stderr
	j.must(cmd.Start())
	j.waitFor("the first map", func() bool { return syscall.Access(j.path("stalled"), 0) == nil })
	during()
	j.write("go", "")
	_ = cmd.Wait()
	return cmd.ProcessState.ExitCode(), stderr.String()
}

func TestInputThatChangesInMidRun(t *testing.T) {
	other := func(lines int) string { return strings.Repeat("12345678\t12345678\n", lines) }
	appendTo := func(j *job, text string) {
		old, err := os.ReadFile(j.path("in/9"))
		j.must(err)
		j.write("in/9", string(old)+text)
	}
	for name, change := range map[string]func(j *job){
		"replaced": func(j *job) {
			j.write("next", other(1000))
			j.must(os.Rename(j.path("next"), j.path("in/9")))
		},
		"rewritten":             func(j *job) { j.write("in/9", other(1000)) },
		"rewritten and larger":  func(j *job) { j.write("in/9", other(2000)) },
		"removed":               func(j *job) { j.must(os.Remove(j.path("in/9"))) },
		"ending in half a line": func(j *job) { appendTo(j, "half a li") },
	} {
		t.Run(name, func(t *testing.T) {
			j := gatedJob(t)
			code, log := j.whileGated(func() { change(j) }, "--report", "report.json")
			if report, _ := os.ReadFile(j.path("report.json")); code != 1 || j.output() != nil || !strings.Contains(string(report), "InputChanged") {
				t.Errorf("exit code %d:\n%s", code, log)
			}
		})
	}
	t.Run("a log that grows by whole lines", func(t *testing.T) {
		j := gatedJob(t)
		if code, log := j.whileGated(func() { appendTo(j, other(5)) }); code != 0 || !strings.Contains(log, "in/9 is still being written") {
			t.Errorf("exit code %d:\n%s", code, log)
		}
	})
}

func TestTwoCommandsWithOneRunID(t *testing.T) {
	j, flags := gatedJob(t), []string{"--run-id", "2026-12-24", "--scratch", "scratch"}
	second := &job{t, j.dir, []string{"builtin", "wordcount", "in", "other"}}
	code, log := j.whileGated(func() { lifeboat.Succeed(t, second.command(flags...)) }, flags...)
	if code != 0 || strings.Count(j.output()["part-00000"], "\n") != 10_000 {
		t.Errorf("exit code %d:\n%s", code, log)
	}
	j.wantNoLeftovers("after both")
}

func TestScratchWithoutARunIDKeepsNothing(t *testing.T) {
	j := newJob(t, 10, "streaming", "-input", "in", "-output", "out", "-mapper", "cat", "-reducer", "false")
	j.wantFailure(j.command("--scratch", "scratch"), "exited with code 1")
	j.wantNoLeftovers("after a failure")
}
