//go:build hadoop

package yarn_test

import (
	"regexp"
	"testing"
	"time"

	"github.com/lifeboat-mr/lifeboat/internal/report"
	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
	"github.com/lifeboat-mr/lifeboat/test/internal/servers"
	"github.com/lifeboat-mr/lifeboat/test/internal/yarnjobs"
)

func TestHealthy(t *testing.T) {
	y := healthy(t)
	runs := startBoth(t, y.Site, "--fallback-after", ample,
		"-D", "mapreduce.job.queuename="+servers.Queue, "-D", "mapreduce.job.tags=mine")
	for _, r := range runs {
		must(t, r.gate.Open(yarnjobs.Proceed))
	}
	for _, r := range runs {
		job, apps := r.succeeds(report.YARN), r.applications(y)
		if len(apps) != 1 || apps[0].ID != job.ApplicationID || apps[0].FinalStatus != "SUCCEEDED" {
			t.Fatalf("%s reports %s, and YARN has %+v", r.id, job.ApplicationID, apps)
		}
		r.says(job.TrackingURL, []string{job.ApplicationID})
		r.says(apps[0].Queue, []string{servers.Queue})
		r.says(apps[0].ApplicationTags, []string{"mine", "lifeboat-attempt-1-"})
		if left, _ := files.ReadDir("/" + r.id); len(left) != 1 {
			t.Errorf("%s left %d entries beside its output", r.id, len(left)-1)
		}
	}
}

// withAddress returns the shared cluster's settings, with another ResourceManager.
func withAddress(address string) servers.Site {
	return shared.Site.With(servers.Site{"yarn.resourcemanager.address": address})
}

// How soon a fallback comes is checked exactly on a simulated clock, in package
// placement, and on the wall clock by TestFallbackIsPrompt. Here the measure is
// Lifeboat's own account of its wait, which holds no JVM's start.
func TestDeadBeforehand(t *testing.T) {
	y := healthy(t)
	must(t, y.ResourceManagers[0].Freeze())
	frozen := startBoth(t, y.Site, "--fallback-after", short)
	check := func(runs []*run) {
		for _, r := range runs {
			job := r.fallsBack("no active ResourceManager at " + y.Addresses[0])
			waited, err := time.ParseDuration(regexp.MustCompile(`\d+\S*s`).FindString(job.Fallback))
			if grace, _ := time.ParseDuration(short); err != nil || waited < grace || waited > grace+10*time.Second {
				t.Errorf("%s: %s, with a grace of %s", r.id, job.Fallback, short)
			}
		}
	}
	check(frozen)
	y.ResourceManagers[0].Kill()
	check(startBoth(t, y.Site, "--fallback-after", short))
}

func TestNoLiveNode(t *testing.T) {
	y := shared
	y.NodeManager.Kill()
	// Left running, it would count the node as live for ten more minutes.
	y.ResourceManagers[0].Kill()
	must(t, y.ResourceManagers[0].Start())
	for _, r := range startBoth(t, y.Site, "--fallback-after", brief) {
		r.fallsBack(y.Addresses[0], "no live node")
		if apps := r.applications(y); len(apps) > 0 {
			t.Errorf("%s submitted %+v", r.id, apps)
		}
	}
}

func TestLostInMidRun(t *testing.T) {
	y := healthy(t)
	runs := startBoth(t, y.Site, "--fallback-after", brief)
	chained := newRun(t, y.Site, chain).start("--fallback-after", brief)
	all := append(runs, chained)
	for _, r := range all {
		r.awaitGate()
	}
	firstOutput := chained.stamp(chained.output())
	y.ResourceManagers[0].Kill()

	for _, r := range runs {
		if job := r.fallsBack(y.Addresses[0]); job.ApplicationID == "" {
			t.Errorf("%s does not name the application that it left", r.id)
		}
	}
	jobs := chained.wait().Jobs
	if len(jobs) != 2 || jobs[0].Engine != report.YARN || jobs[1].Engine != report.JavaRunner || jobs[1].Outcome != report.Succeeded {
		t.Fatalf("the chain ran as %+v", jobs)
	}
	if now := chained.stamp(chained.output()); now != firstOutput {
		t.Errorf("the chain's first job ran again: its output was\n%sand is\n%s", firstOutput, now)
	}
	chained.holds(chained.output()+"2", yarnjobs.OutputOfOutput)

	outputs := []string{runs[0].output(), runs[1].output(), chained.output() + "2"}
	var published []string
	for i, r := range all {
		published = append(published, r.stamp(outputs[i]))
		must(t, r.gate.Open(yarnjobs.Poison))
	}
	must(t, y.Start())
	for i, r := range all {
		statuses := r.endsAs(y)
		t.Logf("the applications of %s ended as %s", r.id, statuses)
		if now := r.stamp(outputs[i]); statuses == "" || now != published[i] {
			t.Errorf("%s: once YARN recovered %q, the output\n%sbecame\n%s", r.id, statuses, published[i], now)
		}
	}
}

func TestShortRestart(t *testing.T) {
	y := healthy(t)
	runs := startBoth(t, y.Site, "--fallback-after", ample)
	for _, r := range runs {
		r.awaitGate()
	}
	y.ResourceManagers[0].Kill()
	for _, r := range runs {
		r.awaitOutage()
	}
	must(t, y.Start())
	stayOnYARN(t, y, runs)
}

func stayOnYARN(t *testing.T, y *servers.YARN, runs []*run) {
	t.Helper()
	for _, r := range runs {
		must(t, r.gate.Open(yarnjobs.Proceed))
	}
	for _, r := range runs {
		r.succeeds(report.YARN)
		if apps := r.applications(y); len(apps) != 1 {
			t.Errorf("%s has the applications %+v", r.id, apps)
		}
	}
}

// These tasks get containers of their own. Inside a master, a failed map fails the
// reducer too, which now and then ends the master before it has told anyone why.
func TestFailureIsNoOutage(t *testing.T) {
	for source, masterHidden := range map[string]string{"master": "false", "history server": "true"} {
		t.Run("as told by the "+source, func(t *testing.T) {
			runs := startBoth(t, healthy(t).Site, "--fallback-after", ample, "-D", "mapreduce.job.am-access-disabled="+masterHidden,
				"-D", "mapreduce.job.ubertask.enable=false", "-D", "mapreduce.map.maxattempts=1")
			for _, r := range runs {
				must(t, r.gate.Open(yarnjobs.Fail))
			}
			runs[0].fails(failure.TaskFailed, "application_", "failed with code 7")
			runs[1].fails(failure.TaskFailed, "application_", "told to fail")
		})
	}
}

func TestRefusedLogin(t *testing.T) {
	kdc, err := group.StartKDC()
	must(t, err)
	defer kdc.Kill()
	secure, err := group.NewYARN(storage, servers.YARNOptions{KDC: kdc})
	must(t, err)
	defer secure.Stop()
	must(t, secure.ResourceManagers[0].Start())

	// The client has no ticket, and the site files that it has ask for none.
	for _, r := range startBoth(t, withAddress(secure.Addresses[0]), "--fallback-after", ample) {
		r.fails(failure.LoginRefused, secure.Addresses[0])
	}
}

func TestRefusalsToFallBack(t *testing.T) {
	address := group.Address()
	tooLarge := newRun(t, withAddress(address), streaming).start("--fallback-after", short, "--fallback-max-input", "18")
	onlyYARN := newRun(t, withAddress(address), jar).start("--fallback-after", short, "--placement", "YARN")
	if tooLarge.fails(failure.LimitExceeded, address, "19 bytes").WorkBegun {
		t.Error("a job that was never submitted counts as begun")
	}
	onlyYARN.fails(failure.YARNUnavailable, address)
}
