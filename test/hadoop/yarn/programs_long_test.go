//go:build hadoop && long

package yarn_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/lifeboat-mr/lifeboat/internal/report"
	"github.com/lifeboat-mr/lifeboat/test/internal/programs"
	"github.com/lifeboat-mr/lifeboat/test/internal/servers"
	"github.com/lifeboat-mr/lifeboat/test/internal/yarnjobs"
)

func TestDistCpOnHDFSWithoutYARN(t *testing.T) {
	updateWithDistCp(t, withAddress(group.Address()), report.JavaRunner)
}

// The real cluster is the oracle for the fallback.
func TestPigOnYARNAndWithoutIt(t *testing.T) {
	jar, classPath := programs.Pig(t)
	script := filepath.Join(t.TempDir(), "night.pig")
	must(t, os.WriteFile(script, []byte(programs.PigScript), 0o644))
	// Pig expects this library on the nodes, and Hadoop no longer has it.
	shipped, _ := filepath.Glob(filepath.Join(filepath.Dir(jar), "commons-collections-*.jar"))
	runPig := func(dir string, site servers.Site, engine report.Engine) (notes string) {
		putFiles(t, dir, programs.PigInputs())
		final := runProgram(t, site, engine, classPath, jar, "-Dpig.additional.jars="+strings.Join(shipped, ":"),
			"-Dpig.temp.dir="+dir+"/tmp", "-x", "mapreduce", "-p", "dir="+dir, script)
		return strings.Join(final.Notes, "\n")
	}
	if notes := runPig("/pig-there", healthy(t).Site, report.YARN); !strings.Contains(notes, "/pig-there/large is written by the job's own committer") {
		t.Errorf("nothing says that YARN cannot stage Pig: %s", notes)
	}
	if notes := runPig("/pig-here", withAddress(group.Address()), report.JavaRunner); strings.Contains(notes, "own committer") {
		t.Errorf("an output was not staged: %s", notes)
	}
	for _, output := range programs.PigOutputs {
		if got, want := listTree(t, "/pig-here/"+output), listTree(t, "/pig-there/"+output); got != want || !strings.Contains(want, "customer é") {
			t.Errorf("%s holds %q, and on YARN %q", output, got, want)
		}
	}
}

func TestUnstagedJobWaitsForItsApplication(t *testing.T) {
	y := healthy(t)
	r := newRun(t, y.Site, jar).start("--fallback-after", brief, "-D", "lifeboat.output.staging=false")
	r.awaitGate()
	y.ResourceManagers[0].Kill()
	r.awaitLive(func(live report.Report) bool {
		return live.Waiting != nil && strings.Contains(live.Waiting.Message, lastJob(live).ApplicationID+" writes straight to")
	})
	must(t, y.Start())
	must(t, r.gate.Open(yarnjobs.Proceed))
	if final := r.wait(); final.Outcome != report.Succeeded || lastJob(final).Engine != report.YARN {
		t.Fatalf("it ended as %+v", final)
	}
	if got := listTree(t, r.output()); got != "_SUCCESS= part-r-00000="+yarnjobs.Output {
		t.Errorf("the output holds %q", got)
	}
}

// The test removes the output between the attempts, as a Pig script's rmf would.
func TestUnstagedJobWaitsForAnEarlierAttemptsApplication(t *testing.T) {
	y, unstaged := healthy(t), []string{"-D", "lifeboat.output.staging=false", "--fallback-after"}
	r := newRun(t, y.Site, jar).start(append(unstaged, ample)...)
	r.awaitGate()
	must(t, r.cmd.Process.Kill())
	<-r.exited
	y.ResourceManagers[0].Kill()
	must(t, files.RemoveAll(r.output()))

	r.start(append(unstaged, short)...).awaitLive(func(live report.Report) bool {
		return live.Waiting != nil && strings.Contains(live.Waiting.Message, "an earlier attempt's application")
	})
	must(t, y.Start())
	if final := r.wait(); final.Outcome != report.Succeeded || lastJob(final).Engine != report.JavaRunner || r.endsAs(y) != "KILLED" {
		t.Fatalf("it ended as %+v, and YARN has %+v", final, r.applications(y))
	}
	if got := listTree(t, r.output()); got != "_SUCCESS= part-r-00000="+yarnjobs.Output {
		t.Errorf("the output holds %q", got)
	}
	if left, _ := files.ReadDir("/" + r.id); len(left) != 1 {
		t.Errorf("%d entries are left beside the output", len(left)-1)
	}
}
