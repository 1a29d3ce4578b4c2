//go:build hadoop

package jar

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/lifeboat-mr/lifeboat/internal/report"
	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
	"github.com/lifeboat-mr/lifeboat/test/internal/jars"
	"github.com/lifeboat-mr/lifeboat/test/internal/results"
)

// javaStreaming is a Streaming job that only the Java runner can run.
const javaStreaming = " -input in -output out -inputformat org.apache.hadoop.streaming.AutoInputFormat "

// byJVM reads the output of a map-only job whose keys are process ids. It joins the
// values of each JVM with commas, and the JVMs with bars, in the order of the maps.
func (d *desk) byJVM() string {
	d.t.Helper()
	parts, err := filepath.Glob(d.path("out/part-m-*"))
	must(d.t, err)
	var text, previous string
	for _, part := range parts {
		pid, value, _ := strings.Cut(strings.TrimSpace(d.read("out/"+filepath.Base(part))), "\t")
		if pid == previous {
			text += ", "
		} else if previous != "" {
			text += " | "
		}
		text, previous = text+value, pid
	}
	return text
}

func TestATaskCannotTellThatItsJVMWasUsed(t *testing.T) {
	t.Parallel()
	for options, want := range map[string]string{
		"":                                    "r true, r true, r true",
		"--memory 256Mi":                      "r true, r true, r true",
		"-Dlifeboat.java.reuse.workers=false": "r true | r true | r true",
		"--retry-policy BeforeStart":          "r true | r true | r true",
	} {
		t.Run(options, func(t *testing.T) {
			t.Parallel()
			d := newDesk(t, inputs(3, "x\n"))
			d.succeeds("jar --map-parallelism 1 " + options + " app.jar app.Driver -Dmapreduce.job.reduces=0 Meddles in out")
			if got := d.byJVM(); got != want {
				t.Errorf("got %q, want %q", got, want)
			}
		})
	}
}

func TestAWorkerIsRetiredWhenATaskLeavesSomething(t *testing.T) {
	t.Parallel()
	// The largest split runs first.
	d := newDesk(t, files{
		"in/0": "nothing      \n", "in/1": "thread      \n", "in/2": "process    \n", "in/3": "native    \n", "in/4": "hook     \n", "in/5": "nothing\n",
	})
	o := d.succeeds("jar --map-parallelism 1 app.jar app.Driver -Dmapreduce.job.reduces=0 Leaves in out")
	if got, want := d.byJVM(), "nothing, thread | process | native | hook | nothing"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	d.wantIn(o.Stdout, "the hook ran")
}

func TestAFailureThatReuseCausedCostsNoTry(t *testing.T) {
	t.Parallel()
	d := newDesk(t, inputs(3, "a 1\n"))
	o := d.succeeds("jar --map-parallelism 1 -Dmapreduce.map.maxattempts=1 app.jar app.Driver -Dmapreduce.job.reduces=0 RunsOncePerJvm in out")
	if len(o.Jobs[0].Tasks) != 3 || o.counter(0, report.MapInputRecords) != 3 || strings.Count(o.Stderr, "only in a JVM of its own") != 1 {
		t.Errorf("the tasks are %+v\n%s", o.Jobs[0].Tasks, o.Stderr)
	}
}

func TestTheDeathOfAWorkerFailsOneTry(t *testing.T) {
	t.Parallel()
	d := newDesk(t, files{"in/a": "a 1\n"})
	o := d.succeeds("jar app.jar app.Driver -Dmapreduce.job.reduces=0 DiesThrice in out")
	d.want(files{"out/part-m-00000": "a\t1\n"})
	for try, clue := range []string{"called System.exit at app.Mappers$DiesThrice", "halted its JVM", "something killed the task's JVM"} {
		d.wantIn(o.Jobs[0].Tasks[try].Error, clue)
	}
}

func TestAnExhaustedHeapLeadsToFewerLargerWorkers(t *testing.T) {
	t.Parallel()
	d := newDesk(t, twoFiles)
	o := d.succeeds("jar --memory 700Mi --map-parallelism 2 -Dmapreduce.map.maxattempts=1 app.jar app.Driver Holds200Megabytes in out")
	d.want(twoFilesPairs)
	if d.wantIn(o.Stderr, "runs again in a larger worker"); o.Jobs[0].Maps.Workers != 1 {
		t.Errorf("the report says %+v", o.Jobs[0].Maps)
	}
}

// Each task waits for another of its kind.
func TestTwoWorkersFitASmallPod(t *testing.T) {
	t.Parallel()
	d := newDesk(t, twoFiles)
	d.succeeds("jar --memory 512Mi --map-parallelism 2 --reduce-parallelism 2 app.jar app.ClassicWordCount in out", d.meeting())
	d.want(twoFilesCount)
}

func TestTaskOptionsApply(t *testing.T) {
	t.Parallel()
	java, err := exec.LookPath("java")
	must(t, err)
	java, err = filepath.EvalSymlinks(java)
	must(t, err)
	library, err := os.ReadFile(filepath.Join(java, "../../lib/libprefs.so"))
	must(t, err)
	d := newDesk(t, files{"in/a": "zone\nopened java.util\nsystem words\nvariable MODE\nvariable LIST\nnative shipped\n", "libshipped.so": string(library)})
	d.succeeds("jar -files libshipped.so app.jar app.Driver -Dmapreduce.job.reduces=0", "-Dmapreduce.map.env=MODE=fast,LIST=a,b,$MODE",
		"-Dmapreduce.map.java.opts=-Xmx1m -XX:+UseG1GC -Duser.timezone=Asia/Tokyo --add-opens=java.base/java.util=ALL-UNNAMED -Dwords='two words'",
		"LooksUp", "in", "out")
	d.want(files{"out/part-m-00000": "zone\tAsia/Tokyo\nopened java.util\ttrue\nsystem words\ttwo words\n" +
		"variable MODE\tfast\nvariable LIST\ta,b,fast\nnative shipped\tloaded\n"})
}

func TestOptionsThatTheDriversJVMCannotMeetAreRefused(t *testing.T) {
	t.Parallel()
	d := newDesk(t, twoFiles)
	d.fails("jar --memory 256Mi -Dmapreduce.reduce.java.opts=-Duser.timezone=Asia/Tokyo -Dmapreduce.reduce.env=MODE=fast app.jar app.Driver Pairs in out",
		failure.Unsupported, "-Duser.timezone=Asia/Tokyo, the variable MODE", "raise --memory")

	const zone, job = "-Duser.timezone=Asia/Tokyo", " app.jar app.Driver -Dmapreduce.job.reduces=0 LooksUp zone out"
	d.put(files{"zone": "zone\n"})
	d.fails("jar "+stockRunner+" -Dmapreduce.map.java.opts="+zone+job, failure.Unsupported, zone, "lifeboat.java.opts")
	d.succeeds("jar " + stockRunner + " -Dmapreduce.map.java.opts=" + zone + " -Dlifeboat.java.opts=" + zone + job)
	d.want(files{"out/part-m-00000": "zone\tAsia/Tokyo\n"})
}

func TestTheJobsJarsComeFirstOnlyWhenItAsks(t *testing.T) {
	t.Parallel()
	const class = "org.apache.commons.math3.util.Pair"
	for options, want := range map[string]string{
		"": "commons-math3", "-Dmapreduce.job.user.classpath.first=true": "own.jar", "-Dmapreduce.job.classloader=true": "own.jar",
		"--memory 256Mi -Dmapreduce.job.user.classpath.first=true": "own.jar",
	} {
		t.Run(options, func(t *testing.T) {
			t.Parallel()
			d := newDesk(t, files{"in/a": "jar-of " + class + "\n", "Pair.java": "package org.apache.commons.math3.util; public class Pair {}"})
			d.put(files{"own.jar": string(jars.Compile(t, d.path("Pair.java")).Jar(t))})
			d.succeeds("jar -libjars own.jar " + options + " app.jar app.Driver -Dmapreduce.job.reduces=0 LooksUp in out")
			d.wantIn(d.read("out/part-m-00000"), "\t"+want)
		})
	}
}

func TestAFailedJarLogsItsFailureOnce(t *testing.T) {
	t.Parallel()
	d := newDesk(t, files{"in/bad": "x\n"})
	o := d.fails("jar app.jar app.Driver FailsOnBad in out", failure.TaskFailed, "failed 4 times")
	if strings.Count(o.Stderr, "|   at app.Mappers$FailsOnBad.setup") != 1 || strings.Contains(o.Stderr, "Could not delete") || strings.Count(o.Stderr, "\n") > 40 {
		t.Errorf("the log is:\n%s", o.Stderr)
	}
}

func TestStreamingOnJavaNeverDropsAKilledCommand(t *testing.T) {
	t.Parallel()
	d := newDesk(t, files{"in/a": "a\n", "map.sh": "#!/bin/sh\nkill -9 $$\n"})
	d.fails("streaming -Dmapreduce.map.maxattempts=1 -Dmapreduce.map.failures.maxpercent=100"+javaStreaming+"-file map.sh -mapper map.sh",
		failure.TaskFailed, "code 137")
}

func TestStreamingOnJavaShipsItsScriptAndQuotesItsStderr(t *testing.T) {
	t.Parallel()
	d := newDesk(t, files{"in/a": "a\nb\n", "map.sh": "#!/bin/sh\ncat >/dev/null\necho no package called tables >&2\nexit 1\n"})
	must(t, os.Chmod(d.path("map.sh"), 0o755))
	d.fails("streaming -Dmapreduce.map.maxattempts=1"+javaStreaming+"-file map.sh -mapper map.sh",
		failure.TaskFailed, "code 1", "no package called tables", "its record 2")
}

func TestBadRecordsAreSkippedOnJava(t *testing.T) {
	t.Parallel()
	d := newDesk(t, files{"in/a": "oars\npoison\nwater\n"})
	o := d.succeeds("streaming -Dmapreduce.map.skip.maxrecords=1 -Dmapreduce.task.skip.start.attempts=1 -Dmapreduce.job.maps=1"+javaStreaming+"-reducer NONE",
		"-mapper", "awk '/poison/ {exit 1} {print $2}'")
	if diff := results.ReadParts(t, d.path("out")).Diff(results.Parts{"part-00000": "oars\t\nwater\t\n"}); diff != "" || o.counter(0, "Map skipped records") != 1 {
		t.Errorf("%s\n%s", diff, o.Stderr)
	}
}
