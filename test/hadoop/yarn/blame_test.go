//go:build hadoop

package yarn_test

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"testing"

	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
	"github.com/lifeboat-mr/lifeboat/internal/settings"
	"github.com/lifeboat-mr/lifeboat/test/internal/yarnjobs"
)

// One master takes the whole node. The small pod's script would hide a job that failed.
func TestBusyIsNotDown(t *testing.T) {
	y := healthy(t)
	hog := newRun(t, y.Site, streaming).start("--fallback-after", ample, "-D", "yarn.app.mapreduce.am.resource.mb=4096")
	hog.awaitGate()
	patient := newRun(t, y.Site, streaming).start("--fallback-after", ample)
	hasty := newRun(t, y.Site, streaming).start("--fallback-after", ample, "--fallback-queued", short)
	small := newRun(t, y.Site, script).start("--fallback-after", ample, "--fallback-queued", short, "-D", settings.FollowOnlyProperty+"=true")

	if job := hasty.fallsBack("YARN was busy", "queue", y.Addresses[0]); job.FallbackKind != failure.YARNBusy {
		t.Errorf("the fallback is of kind %q", job.FallbackKind)
	}
	final := small.wait()
	if job := lastJob(final); final.Failure == nil || final.Failure.Reason != failure.NeedsLargerPod || job.FallbackKind != failure.YARNBusy {
		t.Errorf("the small pod ended as %+v, %+v", final.Failure, job)
	}
	if _, err := files.Stat(small.output()); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("the small pod ran its job: %v", err)
	}
	patient.awaitWaiting(failure.YARNBusy)
	stayOnYARN(t, y, []*run{hog, patient})
}

func TestMasterThatNeverStarts(t *testing.T) {
	y, broken := healthy(t), []string{"--fallback-after", ample, "-D", "yarn.app.mapreduce.am.command-opts=-Xmx1k"}
	auto := newRun(t, y.Site, streaming).start(broken...)
	newRun(t, y.Site, jar).start(append(broken, "--placement", "YARN")...).fails(failure.YARNMasterFailed, "never started")
	if job := auto.fallsBack("never started", "exitCode"); job.FallbackKind != failure.YARNMasterFailed {
		t.Errorf("the fallback is of kind %q", job.FallbackKind)
	}
}

func TestAutoWithNoResourceManagerWaitsForNone(t *testing.T) {
	if job := newRun(t, storage.Site, streaming).start("--fallback-after", ample).fallsBack("no site file names"); job.FallbackKind != "" {
		t.Errorf("it counts as %s", job.FallbackKind)
	}
}

func TestDeadNameNode(t *testing.T) {
	y, copied := healthy(t), t.TempDir()
	must(t, os.WriteFile(filepath.Join(copied, "input"), []byte(yarnjobs.Input), 0o644))
	withCopy := []string{"--standby-mapping", storage.URI + "/=file://" + copied, "--fallback-after"}
	// By default Hadoop's client would call a dead NameNode for a long while.
	plain := newRun(t, y.Site, streaming).start("--fallback-after", ample, "-D", "ipc.client.connect.max.retries=0", "-D", "mapreduce.am.max-attempts=1")
	switching := newRun(t, y.Site, jar).start(append(withCopy, brief)...)
	plain.awaitGate()
	switching.awaitGate()

	storage.NameNodes[0].Kill()
	t.Cleanup(func() { reviveNameNode(t) })
	scripted := newRun(t, y.Site, script).start(append(withCopy, short)...)
	inPod := newRun(t, y.Site, listing).start("-D", settings.ResourceIDProperty+"=uid", "-D", "ipc.client.connect.max.retries=0")
	plain.awaitWaiting(failure.HDFSUnavailable)
	must(t, plain.gate.Open(yarnjobs.Proceed))
	for r, want := range map[*run]failure.Reason{plain: failure.HDFSUnavailable, switching: failure.StandbyChosen} {
		if final := r.wait(); final.Failure == nil || final.Failure.Reason != want || lastJob(final).Fallback != "" || final.MayHavePublished {
			t.Errorf("%s ended as %+v, want %s", r.id, final.Failure, want)
		}
	}
	if cause := inPod.wait().Failure; cause == nil || cause.Reason != failure.HDFSUnavailable {
		t.Errorf("a script's hadoop fs ended as %+v", cause)
	}
	if statuses := switching.endsAs(y); statuses != "KILLED" {
		t.Errorf("the run that switched left its application as %s", statuses)
	}

	switching.start(append(withCopy, short)...)
	for r, part := range map[*run]string{switching: "part-r-00000", scripted: "fetched"} {
		final, there := r.wait(), filepath.Join(copied, r.output())
		got, err := os.ReadFile(filepath.Join(there, part))
		if final.Failure != nil || string(got) != yarnjobs.Output || lastJob(final).Output != "file:"+there {
			t.Errorf("%s ended as %+v with its output at %s, and the copy holds %q: %v", r.id, final.Failure, lastJob(final).Output, got, err)
		}
		r.says(final.Standby, []string{"HDFS was down"})
		log, _ := os.ReadFile(r.log)
		r.says(string(log), []string{"is at file:" + copied})
	}
}

func reviveNameNode(t *testing.T) {
	must(t, storage.NameNodes[0].Start())
	must(t, storage.AwaitDataNodes(0, 1))
	must(t, storage.NameNodes[0].Await(func() error {
		_, err := files.Stat("/")
		return err
	}))
}
