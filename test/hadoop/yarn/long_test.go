//go:build hadoop && long

package yarn_test

import (
	"net"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/lifeboat-mr/lifeboat/internal/hadoop/conf"
	"github.com/lifeboat-mr/lifeboat/internal/report"
	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
	"github.com/lifeboat-mr/lifeboat/internal/settings"
	"github.com/lifeboat-mr/lifeboat/test/internal/servers"
	"github.com/lifeboat-mr/lifeboat/test/internal/yarnjobs"
)

// This reads the wall clock, JVM start included, so it needs a quiet machine.
func TestFallbackIsPrompt(t *testing.T) {
	const grace = 10 * time.Second
	for kind, address := range map[string]string{"refusing": group.Address(), "silent": silentAddress(t)} {
		for _, p := range []program{streaming, jar} {
			began := time.Now()
			job := newRun(t, withAddress(address), p).start("--fallback-after", grace.String()).fallsBack(address)
			took := job.Tasks[0].Started.Sub(began)
			t.Logf("%s, %s: the first task began after %s", kind, p, took.Round(100*time.Millisecond))
			if took < grace || took > grace+10*time.Second {
				t.Errorf("%s, %s: that is not within 10 s after the grace of %s", kind, p, grace)
			}
		}
	}
}

// A chain of Streaming jobs is a script of commands, which a scheduler may run
// again from the top. TestLostInMidRun has the chain that is one jar.
func TestStreamingChain(t *testing.T) {
	y := healthy(t)
	first, second := newRun(t, y.Site, streaming), newRun(t, y.Site, streaming)
	must(t, first.gate.Open(yarnjobs.Proceed))
	first.start("--fallback-after", ample).succeeds(report.YARN)
	firstOutput := first.stamp(first.output())

	second.input = first.output()
	second.start("--fallback-after", brief).awaitGate()
	y.ResourceManagers[0].Kill()
	if job := lastJob(second.wait()); job.Engine != report.GoEngine || job.Outcome != report.Succeeded {
		t.Fatalf("the second job ran as %+v", job)
	}
	second.holds(second.output(), yarnjobs.OutputOfOutput)

	again := first.start("--fallback-after", brief).wait()
	if now := first.stamp(first.output()); again.Failure != nil || len(lastJob(again).Tasks) > 0 || now != firstOutput {
		t.Errorf("the first job ran again, as %+v: its output was\n%sand is\n%s", again, firstOutput, now)
	}
	must(t, second.gate.Open(yarnjobs.Proceed))
}

func TestFailover(t *testing.T) {
	shared.Stop()
	y, err := group.NewYARN(storage, servers.YARNOptions{HA: true})
	must(t, err)
	defer y.Stop()
	must(t, y.Start())
	runs := startBoth(t, y.Site, "--fallback-after", ample)
	for _, r := range runs {
		r.awaitGate()
	}
	y.ResourceManagers[0].Kill()
	for _, r := range runs {
		r.awaitOutage()
	}
	newRun(t, y.Site, streaming).start("--fallback-after", short).fallsBack(y.Addresses...)
	must(t, y.Activate(1))
	stayOnYARN(t, y, runs)
}

func TestForgotten(t *testing.T) {
	y := healthy(t)
	runs := startBoth(t, y.Site, "--fallback-after", ample)
	careful := newRun(t, y.Site, streaming).start("--fallback-after", ample, "--retry-policy", "BeforeStart")
	for _, r := range append(runs, careful) {
		r.awaitGate()
	}
	y.ResourceManagers[0].Kill()
	must(t, y.Forget())
	must(t, y.Start())
	for _, r := range runs {
		r.fallsBack(y.Addresses[0], "forgotten")
	}
	if final := careful.fails(failure.YARNUnavailable, "BeforeStart"); !final.WorkBegun {
		t.Error("the report would let the operator try again")
	}
}

// A frozen node counts as live and takes nothing. The application is killed before
// it has a container, so even BeforeStart may fall back.
func TestNeverStarts(t *testing.T) {
	y := healthy(t)
	must(t, y.NodeManager.Freeze())
	defer func() { must(t, y.NodeManager.Thaw()) }()
	for _, r := range startBoth(t, y.Site, "--fallback-after", brief, "--retry-policy", "BeforeStart") {
		r.fallsBack(y.Addresses[0], "has no container")
		if statuses := r.endsAs(y); statuses != "KILLED" {
			t.Errorf("%s left its application as %q", r.id, statuses)
		}
	}
}

func TestUnknownQueue(t *testing.T) {
	for _, r := range startBoth(t, healthy(t).Site, "--fallback-after", ample, "-D", "mapreduce.job.queuename=nowhere") {
		r.fails(failure.YARNRejected, "nowhere")
	}
}

func TestTasksInContainersOfTheirOwn(t *testing.T) {
	y := healthy(t)
	stayOnYARN(t, y, startBoth(t, y.Site, "--fallback-after", ample, "-D", "mapreduce.job.ubertask.enable=false"))
}

func TestKerberos(t *testing.T) {
	shared.Stop()
	kdc, err := group.StartKDC()
	must(t, err)
	defer kdc.Kill()
	keytab, err := kdc.AddPrincipal(user)
	must(t, err)
	secure, err := group.StartHDFS(servers.HDFSOptions{KDC: kdc})
	must(t, err)
	defer secure.NameNodes[0].Kill()
	defer secure.DataNodes[0].Kill()
	must(t, putInput(secure))
	y, err := group.NewYARN(secure, servers.YARNOptions{KDC: kdc})
	must(t, err)
	defer y.Stop()
	must(t, y.Start())

	logIn := func(p program, principal string) *run {
		r := newRun(t, y.Site, p)
		r.env = []string{"KRB5_CONFIG=" + kdc.Config}
		must(t, r.gate.Open(yarnjobs.Proceed))
		// Under Kerberos, Hadoop's reducers need its native library, which Maven lacks.
		return r.start("--fallback-after", ample, "-D", conf.Reducers+"=0",
			"-D", "lifeboat.kerberos.principal="+principal+"@"+servers.Realm, "-D", settings.KeytabProperty+"="+keytab)
	}
	for _, p := range []program{streaming, jar} {
		r := logIn(p, user)
		if final := r.wait(); final.Outcome != report.Succeeded || lastJob(final).Engine != report.YARN {
			t.Fatalf("%s: %+v", r.id, final)
		}
		if log, _ := os.ReadFile(r.log); strings.Contains(string(log), "cannot authenticate") {
			t.Errorf("%s could not ask its master for progress", r.id)
		}
		got, err := secure.Shell("-cat", r.output()+"/*")
		if err != nil || got != "to\t1\nbe\t1\nor\t1\nnot\t1\nto\t1\nbe\t1\n" {
			t.Errorf("%s wrote %q: %v", r.id, got, err)
		}
		logIn(p, "stranger").fails(failure.LoginRefused, "stranger")
	}
}

// silentAddress takes connections and never answers.
func silentAddress(t *testing.T) string {
	listener, err := net.Listen("tcp", group.Address())
	must(t, err)
	t.Cleanup(func() { listener.Close() })
	return listener.Addr().String()
}
