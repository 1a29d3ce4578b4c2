//go:build hadoop

package yarn_test

import (
	"syscall"
	"testing"

	"github.com/lifeboat-mr/lifeboat/internal/report"
	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
	"github.com/lifeboat-mr/lifeboat/test/internal/yarnjobs"
)

// killAtGate sends SIGKILL once a task runs and a later attempt could adopt it.
func (r *run) killAtGate() {
	r.t.Helper()
	r.await(r.gate.Reached)
	r.awaitLive(func(live report.Report) bool { return lastJob(live).Adoptable })
	must(r.t, r.cmd.Process.Kill())
	<-r.exited
}

// The Streaming job's application is still running when its successor comes, and the jar's has finished.
func TestApplicationsAreAdopted(t *testing.T) {
	y := healthy(t)
	runs := startBoth(t, y.Site, "--fallback-after", ample)
	live, finished := runs[0], runs[1]
	live.killAtGate()
	finished.killAtGate()
	must(t, finished.gate.Open(yarnjobs.Proceed))
	live.start("--fallback-after", ample, "--map-parallelism", "3").awaitLive(func(now report.Report) bool { return lastJob(now).ApplicationID != "" })
	must(t, live.gate.Open(yarnjobs.Proceed))
	finished.endsAs(y)
	finished.start("--fallback-after", ample)

	for _, r := range runs {
		job, apps := r.succeeds(report.YARN), r.applications(y)
		if !job.Adopted || len(apps) != 1 || apps[0].ID != job.ApplicationID || r.gate.Arrivals() != 1 {
			t.Errorf("%s: adopted %t, its map ran %d times, and YARN has %+v", r.id, job.Adopted, r.gate.Arrivals(), apps)
		}
		if left, _ := files.ReadDir("/" + r.id); len(left) != 1 {
			t.Errorf("%s left %d entries beside its output", r.id, len(left)-1)
		}
	}
}

// The input is replaced by one of the same name and size, so the splits are the same.
// The second attempt is in a shell, where SIGTERM kills.
func TestApplicationForOtherWorkIsKilled(t *testing.T) {
	y := healthy(t)
	r := newRun(t, y.Site, streaming)
	r.input = "/" + r.id + "-input"
	must(t, storage.Put(files, r.input, []byte("old\n")))
	r.start("--fallback-after", ample).killAtGate()
	must(t, files.Remove(r.input))
	must(t, storage.Put(files, r.input, []byte("new\n")))

	r.start("--fallback-after", ample).awaitLive(func(live report.Report) bool { return lastJob(live).Adoptable })
	if apps := r.applications(y); len(apps) != 2 || apps[0].State != "KILLED" || apps[1].Ended() {
		t.Fatalf("the second attempt has begun, and YARN has %+v", apps)
	}
	must(t, r.cmd.Process.Signal(syscall.SIGTERM))
	r.fails(failure.Interrupted)
	if statuses := r.endsAs(y); statuses != "KILLED KILLED" {
		t.Errorf("the applications ended as %s", statuses)
	}
}
