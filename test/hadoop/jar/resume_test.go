//go:build hadoop

package jar

import (
	"bufio"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/lifeboat-mr/lifeboat/internal/report"
	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
	"github.com/lifeboat-mr/lifeboat/test/internal/lifeboat"
	"github.com/lifeboat-mr/lifeboat/test/internal/servers"
)

// newGatedDesk has a job whose third map waits for as long as the file gate exists.
func newGatedDesk(t *testing.T) (d *desk, job func(options string) *exec.Cmd) {
	d = newDesk(t, files{"in/a": "to be 10 or\nnot 1st\n", "in/b": "to be 10\n", "in/last": "z 1\n", "table": "old", "gate": ""})
	return d, func(options string) *exec.Cmd {
		return d.command("jar --map-parallelism 1 -files table "+options, "-Dgate="+d.path("gate"), "app.jar", "app.Driver", "WaitsAtGate", "in", "out")
	}
}

// startToGate returns once the first two maps have finished.
func startToGate(t *testing.T, cmd *exec.Cmd) {
	t.Helper()
	stdout, err := cmd.StdoutPipe()
	must(t, err)
	must(t, cmd.Start())
	_, err = bufio.NewReader(stdout).ReadString('\n')
	must(t, err)
}

func TestAKilledJarResumesUnlessItsWorkHasChanged(t *testing.T) {
	t.Parallel()
	const parts = "not\t1st\nto\tbe 10 or\nto\tbe 10\nz\t1\n"
	for name, c := range map[string]struct {
		options string
		changed files
		resumed int64
	}{
		"the same work": {options: "--memory 900Mi", resumed: 2},
		"a property":    {options: "-Dcolour=red"},
		"a cache file":  {changed: files{"table": "new"}},
		"an input":      {changed: files{"in/last": "z 2\n"}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			d, job := newGatedDesk(t)
			first := job("--run-id night")
			startToGate(t, first)
			must(t, first.Process.Kill())
			_ = first.Wait() // It was killed.
			must(t, os.Remove(d.path("gate")))
			d.put(c.changed)

			o := d.wantSuccess(d.finish(job("--run-id night " + c.options)))
			d.want(files{"out/part-r-00000": strings.Replace(parts, "z\t1\n", strings.Replace(d.read("in/last"), " ", "\t", 1), 1)})
			if got := o.Jobs[0].Counters["Lifeboat"]["Resumed map tasks"]; got != c.resumed || o.counter(0, report.MapInputRecords) != 4 {
				t.Errorf("%d maps resumed, want %d; the counters are %v", got, c.resumed, o.Jobs[0].Counters)
			}
		})
	}
}

func TestFinishedReducesResumeOnlyWithTheMapsThatTheyRead(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct{ maps, reduces int64 }{"whole": {2, 1}, "a damaged map": {1, 0}} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			d := newDesk(t, files{"in/a": "a 1\nb 2\n", "in/b": "c 3\n", "gate": ""})
			job := func() *exec.Cmd {
				return d.command("jar --run-id night --reduce-parallelism 1 -Dmapreduce.job.reduces=2 -Dmapreduce.reduce.maxattempts=1",
					"-Dmapreduce.job.reduce.class=app.Mappers$FailsAtGate", "-Dgate="+d.path("gate"), "app.jar", "app.Driver", "Pairs", "in", "out")
			}
			d.wantIn(lifeboat.Run(t, job()).Stderr, "the gate is shut")
			must(t, os.Remove(d.path("gate")))
			if saved, _ := filepath.Glob(d.scratch + "/*/checkpoints/*m_000000.data"); c.maps == 1 {
				must(t, os.WriteFile(saved[0], []byte("damaged"), 0o600))
			}

			o := d.wantSuccess(d.finish(job()))
			d.want(files{"out/part-r-00000": "a\t1\nc\t3\n", "out/part-r-00001": "b\t2\n"})
			resumed := o.Jobs[0].Counters["Lifeboat"]
			if resumed["Resumed map tasks"] != c.maps || resumed["Resumed reduce tasks"] != c.reduces || o.counter(0, report.ReduceOutputRecords) != 3 {
				t.Errorf("the counters are %v", o.Jobs[0].Counters)
			}
		})
	}
}

func TestAnInputThatChangesInMidRunFailsTheJob(t *testing.T) {
	t.Parallel()
	d, job := newGatedDesk(t)
	cmd := job("-Dmapreduce.map.failures.maxpercent=100")
	startToGate(t, cmd)
	d.put(files{"new": "other words\n"})
	must(t, os.Rename(d.path("new"), d.path("in/last")))
	must(t, os.Remove(d.path("gate")))
	_ = cmd.Wait() // The report says how it ended.
	got, err := report.Decode([]byte(d.read("../report.json")))
	if must(t, err); got.Failure == nil || got.Failure.Reason != failure.InputChanged {
		t.Errorf("the report says %+v", got)
	}
	d.wantMissing("out")
}

func TestAnInputThatChangesOnceItIsSplitFailsTheJob(t *testing.T) {
	t.Parallel()
	const line = " -Dmapreduce.job.inputformat.class=app.Driver$TooLate -Dmapreduce.job.reduces=0 app.jar app.Driver Pairs in out"
	d := newDesk(t, nil)
	for _, runner := range []string{"", stockRunner} {
		d.put(files{"in/a": "a 1\n", "in/.next": "b 2\nc 3\nd 4\n"})
		d.fails("jar "+runner+line, failure.InputChanged, "in/a")
		d.wantMissing("out")
	}

	// A file that has only grown is read as far as Hadoop would read it.
	d.put(files{"in/a": "a 1\n", "in/.next": "a 1\nb 2\nc 3\n"})
	d.succeeds("jar" + line)
	d.want(files{"out/part-m-00000": "a\t1\nb\t2\n"})
}

func TestADiskThatIsAwayForAMomentCostsNoPartOfTheOutput(t *testing.T) {
	t.Parallel()
	d := newDesk(t, files{"disk/in": "a 1\n"})
	d.put(files{"conf.xml": servers.Site{"disk": d.path("disk")}.XML()})
	for format, reason := range map[string]failure.Reason{
		"inputformat.class=app.Unmounted$AtOpen": failure.TaskFailed, "outputformat.class=app.Unmounted$AtCommit": failure.Fenced,
	} {
		d.fails("jar -conf conf.xml -Dmapreduce.job.reduces=0 -Dmapreduce.map.maxattempts=1 -Dmapreduce.map.failures.maxpercent=100 -Dmapreduce.job."+format+
			" app.jar app.Driver Pairs disk/in disk/out", reason)
		d.wantMissing("disk/out")
	}
}
