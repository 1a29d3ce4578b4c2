//go:build hadoop

package yarn_test

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/lifeboat-mr/lifeboat/internal/report"
	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
	"github.com/lifeboat-mr/lifeboat/internal/settings"
	"github.com/lifeboat-mr/lifeboat/test/internal/lifeboat"
	"github.com/lifeboat-mr/lifeboat/test/internal/servers"
	"github.com/lifeboat-mr/lifeboat/test/internal/yarnjobs"
)

// patience bounds every wait. It is only ever used up by a failing test.
const patience = 4 * time.Minute

// Graces for --fallback-after.
const (
	// short is for a YARN that is down before the job starts.
	short = "3s"
	// brief is for one that must first be seen healthy, on a busy machine too.
	brief = "20s"
	// ample is for one that must not be given up on.
	ample = "10m"
)

type program string

const (
	streaming program = "streaming"
	jar       program = "jar"
	// chain is the jar with two jobs.
	chain program = "chain"
	// script runs the jar, overlooks its failure, and copies its part with hadoop fs.
	script program = "script"
	// listing is hadoop fs alone.
	listing program = "listing"
)

// localEngine is what should run the program after a fallback.
func (p program) localEngine() report.Engine {
	if p == streaming {
		return report.GoEngine
	}
	return report.JavaRunner
}

// A run is one job, with folders of its own.
type run struct {
	t       *testing.T
	program program
	id, dir string
	input   string
	gate    yarnjobs.Gate
	site    servers.Site
	env     []string

	// The latest attempt.
	cmd      *exec.Cmd
	exited   chan struct{}
	log      string
	progress string
}

func newRun(t *testing.T, site servers.Site, p program) *run {
	t.Helper()
	r := &run{t: t, program: p, id: string(p) + "-" + strings.ToLower(rand.Text()[:8]), dir: t.TempDir(), input: "/input", site: site}
	r.gate = yarnjobs.Gate(filepath.Join(r.dir, "gate"))
	must(t, os.WriteFile(filepath.Join(r.dir, "split.sh"), []byte(yarnjobs.Mapper), 0o755))
	must(t, os.WriteFile(filepath.Join(r.dir, "sum.sh"), []byte(yarnjobs.Reducer), 0o755))
	return r
}

// startBoth starts a streaming job and a jar with the same flags.
func startBoth(t *testing.T, site servers.Site, flags ...string) []*run {
	t.Helper()
	return []*run{newRun(t, site, streaming).start(flags...), newRun(t, site, jar).start(flags...)}
}

func (r *run) output() string { return "/" + r.id + "/out" }

// start begins an attempt, under placement Auto unless flags say otherwise.
func (r *run) start(flags ...string) *run {
	t := r.t
	t.Helper()
	confDir, err := group.ConfDir(r.site.YARNFiles())
	must(t, err)
	r.progress = group.Address()
	args := slices.Concat([]string{
		"--placement", "Auto", "--run-id", r.id, "--memory", "1Gi", "--report", filepath.Join(r.dir, "report.json"),
		"-D", settings.ProgressAddressProperty + "=" + r.progress,
	}, flags)
	switch r.program {
	case streaming:
		args = slices.Concat([]string{"streaming"}, args, []string{
			"-D", "mapreduce.job.maps=1", "-files", "split.sh,sum.sh", "-cmdenv", "GATE=" + string(r.gate),
			"-input", r.input, "-output", r.output(), "-mapper", "split.sh", "-reducer", "sum.sh",
		})
	case jar:
		args = slices.Concat([]string{"jar"}, args, []string{wordsJar, string(r.gate), r.input, r.output()})
	case chain:
		args = slices.Concat([]string{"jar"}, args, []string{wordsJar, string(r.gate), r.input, r.output(), r.output() + "2"})
	case listing:
		args = slices.Concat([]string{"exec"}, args, []string{"--", "hadoop", "fs", "-ls", r.input})
	case script:
		args = slices.Concat([]string{"exec"}, args, []string{
			"--", "sh", "-c", `hadoop jar "$0" "$1" "$2" "$3"; hadoop fs -cp "$3/part-r-00000" "$3/fetched"; true`,
			wordsJar, string(r.gate), r.input, r.output(),
		})
	}
	log, err := os.CreateTemp(r.dir, "log")
	must(t, err)
	defer log.Close()
	cmd, exited := lifeboat.Command(t, args...), make(chan struct{})
	cmd.Dir, cmd.Stdout, cmd.Stderr = r.dir, log, log
	cmd.Env = slices.Concat(cmd.Env, []string{
		"HADOOP_CONF_DIR=" + confDir, "HADOOP_USER_NAME=" + user, "LIFEBOAT_HADOOP_CLASSPATH=" + filepath.Join(clientJars, "*"),
		"JAVA_TOOL_OPTIONS=" + servers.QuickJVM,
	}, r.env)
	must(t, cmd.Start())
	go func() {
		_ = cmd.Wait() // The report says how it ended.
		close(exited)
	}()
	r.cmd, r.exited, r.log = cmd, exited, log.Name()
	t.Cleanup(func() {
		<-exited
		if text, _ := os.ReadFile(log.Name()); t.Failed() || testing.Verbose() {
			t.Logf("%s said:\n%s", r.id, text)
		}
	})
	return r
}

// await polls until condition returns nil, and fails if the attempt ends first.
func (r *run) await(condition func() error) {
	r.t.Helper()
	timeout := time.After(patience)
	for err := condition(); err != nil; err = condition() {
		select {
		case <-time.After(100 * time.Millisecond):
		case <-r.exited:
			r.t.Fatalf("%s ended early: %v", r.id, err)
		case <-timeout:
			r.t.Fatalf("%s: %v", r.id, err)
		}
	}
}

// awaitLive polls the progress endpoint until its report is as wanted.
func (r *run) awaitLive(wanted func(report.Report) bool) {
	r.t.Helper()
	r.await(func() error {
		page, err := servers.Get("http://" + r.progress + "/report.json")
		if err != nil {
			return err
		}
		live, err := report.Decode(page)
		if err == nil && !wanted(live) {
			err = fmt.Errorf("the report is still %s", page)
		}
		return err
	})
}

// awaitGate returns once a task is running on YARN and the report shows its application.
func (r *run) awaitGate() {
	r.t.Helper()
	r.await(r.gate.Reached)
	r.awaitLive(func(live report.Report) bool { return lastJob(live).ApplicationID != "" })
}

// awaitOutage returns once the attempt has noticed that YARN is down.
func (r *run) awaitOutage() {
	r.t.Helper()
	r.awaitWaiting(failure.YARNUnavailable)
}

func (r *run) awaitWaiting(reason failure.Reason) {
	r.t.Helper()
	r.awaitLive(func(live report.Report) bool { return live.Waiting != nil && live.Waiting.Reason == reason })
}

func lastJob(r report.Report) report.Job {
	if len(r.Jobs) == 0 {
		return report.Job{}
	}
	return r.Jobs[len(r.Jobs)-1]
}

// wait returns the attempt's final report.
func (r *run) wait() report.Report {
	r.t.Helper()
	select {
	case <-r.exited:
	case <-time.After(patience):
		r.t.Fatalf("%s does not end", r.id)
	}
	text, err := os.ReadFile(filepath.Join(r.dir, "report.json"))
	must(r.t, err)
	final, err := report.Decode(text)
	must(r.t, err)
	if code := r.cmd.ProcessState.ExitCode(); (code == 0) != (final.Outcome == report.Succeeded) {
		r.t.Errorf("%s: exit code %d with outcome %s", r.id, code, final.Outcome)
	}
	return final
}

// succeeds checks the one job's engine, counters and output, and returns its entry.
func (r *run) succeeds(engine report.Engine) report.Job {
	r.t.Helper()
	final := r.wait()
	if final.Outcome != report.Succeeded || len(final.Jobs) != 1 {
		r.t.Fatalf("%s: %s, %v, with %d jobs", r.id, final.Outcome, final.Failure, len(final.Jobs))
	}
	job := final.Jobs[0]
	if job.Engine != engine || (job.Fallback == "") != (engine == report.YARN) {
		r.t.Errorf("%s ran on %s with fallback %q, want %s", r.id, job.Engine, job.Fallback, engine)
	}
	words := job.Counters["Map-Reduce Framework"]["Map output records"]
	if words != 6 || job.Maps.Done != job.Maps.Tasks || job.Reduces.Done != 1 {
		r.t.Errorf("%s: %d words, maps %+v, reduces %+v", r.id, words, job.Maps, job.Reduces)
	}
	if log, _ := os.ReadFile(r.log); r.program == jar && !strings.Contains(string(log), "words 1 saw 6\n") {
		r.t.Errorf("%s: the driver did not get the counters", r.id)
	}
	r.holds(r.output(), yarnjobs.Output)
	return job
}

// fallsBack checks that the job succeeded locally, for a cause that has all the words.
func (r *run) fallsBack(words ...string) report.Job {
	r.t.Helper()
	job := r.succeeds(r.program.localEngine())
	r.says(job.Fallback, words)
	return job
}

// fails checks that the job failed without running locally or leaving an output.
func (r *run) fails(reason failure.Reason, words ...string) report.Report {
	r.t.Helper()
	final := r.wait()
	if final.Failure == nil || final.Failure.Reason != reason {
		r.t.Fatalf("%s: %s, %v; want %s", r.id, final.Outcome, final.Failure, reason)
	}
	r.says(final.Failure.Message, words)
	if job := lastJob(final); job.Fallback != "" || len(job.Tasks) > 0 {
		r.t.Errorf("%s fell back: %+v", r.id, job)
	}
	if _, err := files.Stat(r.output()); !errors.Is(err, fs.ErrNotExist) {
		r.t.Errorf("%s left an output: %v", r.id, err)
	}
	return final
}

func (r *run) says(text string, words []string) {
	r.t.Helper()
	for _, word := range words {
		if !strings.Contains(text, word) {
			r.t.Errorf("%s: %q does not mention %q", r.id, text, word)
		}
	}
}

// holds checks that dir is a whole output with one part.
func (r *run) holds(dir, want string) {
	r.t.Helper()
	part := "part-r-00000"
	if r.program == streaming {
		part = "part-00000"
	}
	entries, err := files.ReadDir(dir)
	must(r.t, err)
	var names []string
	for _, entry := range entries {
		names = append(names, entry.Name())
	}
	if !slices.Equal(names, []string{"_SUCCESS", "_lifeboat.v1." + r.id, part}) {
		r.t.Fatalf("%s holds %q", dir, names)
	}
	got, err := files.ReadFile(path.Join(dir, part))
	must(r.t, err)
	if string(got) != want {
		r.t.Errorf("%s holds %q, want %q", dir, got, want)
	}
}

// stamp changes if anything in dir is added, removed or written again.
func (r *run) stamp(dir string) (stamp string) {
	r.t.Helper()
	must(r.t, files.Walk(dir, func(name string, info os.FileInfo, err error) error {
		if err == nil {
			stamp += fmt.Sprintln(name, info.Size(), info.ModTime().UnixMilli())
		}
		return err
	}))
	return stamp
}

// applications returns the run's applications, oldest first.
func (r *run) applications(y *servers.YARN) []servers.Application {
	r.t.Helper()
	apps, err := y.Applications("lifeboat-run-" + r.id)
	must(r.t, err)
	slices.SortFunc(apps, func(a, b servers.Application) int { return strings.Compare(a.ID, b.ID) })
	return apps
}

// endsAs waits until all the run's applications have ended, and returns their final statuses.
func (r *run) endsAs(y *servers.YARN) (statuses string) {
	r.t.Helper()
	must(r.t, y.NodeManager.Await(func() error {
		statuses = ""
		for _, app := range r.applications(y) {
			if !app.Ended() {
				return fmt.Errorf("%s is %s", app.ID, app.State)
			}
			statuses = strings.TrimSpace(statuses + " " + app.FinalStatus)
		}
		return nil
	}))
	return statuses
}
