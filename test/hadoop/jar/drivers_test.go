//go:build hadoop

package jar

import (
	"bufio"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/lifeboat-mr/lifeboat/internal/report"
	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
	"github.com/lifeboat-mr/lifeboat/test/internal/jars"
)

var (
	twoFiles      = files{"in/a": "to be 10 or\nnot 1st\n", "in/b": "to be 10\n"}
	twoFilesCount = files{"out/part-r-00000": "be\t2\nnot\t1\nor\t1\nto\t2\n", "out/part-r-00001": "10\t2\n1st\t1\n"}
	twoFilesPairs = files{"out/part-r-00000": "not\t1st\nto\tbe 10 or\nto\tbe 10\n"}
)

// Each task waits for another of its kind, so the job ends only if two run at once.
func TestClassicWordCountRunsTwoTasksAtOnce(t *testing.T) {
	t.Parallel()
	for _, version := range []string{"", "3.3.6", "3.5.0"} {
		t.Run("Hadoop "+version, func(t *testing.T) {
			t.Parallel()
			d := newDesk(t, twoFiles)
			d.env = []string{"LIFEBOAT_HADOOP_CLASSPATH=" + jars.Hadoop(t, "client", version) + "/*"}
			o := d.succeeds("jar --map-parallelism 2 --reduce-parallelism 2 app.jar app.ClassicWordCount in out", d.meeting())
			d.want(twoFilesCount)
			if got := d.names("out"); got != "_SUCCESS _lifeboat part-r-00000 part-r-00001" {
				t.Errorf("the output holds %s", got)
			}
			job, both := o.Jobs[0], report.Phase{Tasks: 2, Done: 2, Workers: 2, Progress: 1}
			if job.Engine != report.JavaRunner || job.Maps != both || job.Reduces != both || job.InputBytes != 29 || len(o.Notes) > 0 {
				t.Errorf("the report says %+v, with the notes %q", job, o.Notes)
			}
			if len(job.Tasks) != 4 || !strings.HasSuffix(job.Tasks[0].Input, "/in/a:0+20") || job.Tasks[0].Records != 2 {
				t.Errorf("the tasks are %+v", job.Tasks)
			}
			d.wantIn(o.Stderr, "Map input records=3", "Map output records=9", "Reduce input groups=6", "Bytes Read=29", "Bytes Written=32")
		})
	}
}

// It is not parallel, so that the other tests find the archive.
func TestLaterRunsShareClasses(t *testing.T) {
	d := newDesk(t, twoFiles)
	d.succeeds("jar app.jar app.Driver Pairs in first")
	o := d.succeeds("jar", quickJVM+" -Xlog:class+load:file="+d.report+".classes.%p", "app.jar", "app.Driver", "Pairs", "in", "out")
	if strings.Contains(o.Stderr, "saving Hadoop's classes") {
		t.Error("the second run wrote the archive again")
	}
	d.want(twoFilesPairs)
	logs, _ := filepath.Glob(d.report + ".classes.*")
	if !slices.ContainsFunc(logs, func(log string) bool {
		loaded, _ := os.ReadFile(log)
		return strings.Contains(string(loaded), "mapred.MapTask source: shared objects file")
	}) {
		t.Error("the second run read Hadoop's classes from their jars")
	}
}

func TestDriversParallelismBeatsTheDefault(t *testing.T) {
	t.Parallel()
	d := newDesk(t, twoFiles)
	if job := d.succeeds("jar -Dlifeboat.default.cpus=4 app.jar app.ClassicWordCount in out").Jobs[0]; job.Maps.Workers != 1 || job.Reduces.Workers != 1 {
		t.Errorf("%d maps and %d reduces ran at once, but the driver asks for 1", job.Maps.Workers, job.Reduces.Workers)
	}
}

// The two jobs that run together also give one name to different cache files.
func TestOldAPIChainUnderJobControl(t *testing.T) {
	t.Parallel()
	d := newDesk(t, files{"in/a": "a\t1\nb\t2\n", "in/b": "c\t3\nd\t4\n", "left.txt": "L", "right.txt": "R"})
	o := d.succeeds("jar --map-parallelism 2 --mapper-threads 2 -Dthreads=2 -Dmapreduce.job.maps=1 app.jar app.OldApiChain", d.meeting())
	d.want(files{"both/part-00000": "a acme-L\t1\na acme-R\t1\nb acme-L\t2\nb acme-R\t2\nc acme-L\t3\nc acme-R\t3\nd acme-L\t4\nd acme-R\t4\n"})
	if len(o.Jobs) != 3 || o.Stdout != "records 8\n" {
		t.Errorf("%d jobs ran, and the driver printed %q", len(o.Jobs), o.Stdout)
	}
}

func TestJobWithPartsOfItsOwn(t *testing.T) {
	t.Parallel()
	const shipped = " -libjars library.jar -archives tables.zip#tables "
	for _, c := range []struct{ name, version, line string }{
		{"the driver's options", "3.3.6", "jar app.jar app.Readings" + shipped + "in out"},
		{"lifeboat's options", "3.5.0", "jar" + shipped + "app.jar app.Readings in out"},
		{"the stock runner", "", "jar -Dlifeboat.java.stock.runner=true app.jar app.Readings" + shipped + "in out"},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			d := newDesk(t, files{"in/a": "oslo 3;bergen 7;oslo 12;", "in/b": "oslo -4;narvik 1;tromso 2;alta 5;bodoe 9;"})
			d.put(files{"library.jar": string(built.library), "tables.zip": string(jars.Entries{"units/heat": []byte("C")}.Jar(t))})
			d.env = []string{"LIFEBOAT_HADOOP_CLASSPATH=" + jars.Hadoop(t, "client", c.version) + "/*"}
			o := d.succeeds(c.line)
			d.want(files{
				"out/part-r-00000":         "ALTA\t5 C\nBERGEN\t7 C\nNARVIK\t1 C\nOSLO\t12 3 -4 C\nTROMSO\t2 C\n",
				"out/part-r-00001":         "BODOE\t9 C\n",
				"out/highest/OSLO-r-00000": "OSLO\t12!\n",
			})
			d.wantIn(o.Stdout, "stations 6")
			d.wantIn(o.Stderr, "STATIONS=6")
		})
	}
}

func TestMapperThreadsForTheNewAPI(t *testing.T) {
	t.Parallel()
	d := newDesk(t, files{"in/a": "a 1\nb 2\nc 3\n"})
	d.succeeds("jar --mapper-threads 3 app.jar app.Driver NeedsThreeThreads in out")
	d.want(files{"out/part-r-00000": "a\t1\nb\t2\nc\t3\n"})
}

func TestJobOutlivesADriverThatDoesNotWait(t *testing.T) {
	t.Parallel()
	d := newDesk(t, twoFiles)
	d.succeeds("jar app.jar app.Driver Dawdles in out does-not-wait")
	d.want(twoFilesPairs)
}

// Hadoop's client sleeps between looks at its job, for five seconds by default.
// A driver that kept to these intervals would not end.
func TestDriverDoesNotSleepPastItsJob(t *testing.T) {
	t.Parallel()
	const daily = "-Dmapreduce.client.completion.pollinterval=86400000 -Dmapreduce.client.progressmonitor.pollinterval=86400000"
	for _, habit := range []string{"", "waits-quietly"} {
		d := newDesk(t, twoFiles)
		d.succeeds("jar app.jar app.Driver " + daily + " Dawdles in out " + habit)
		d.want(twoFilesPairs)
	}
}

func TestDriverUsesTheFolderItWasStartedIn(t *testing.T) {
	t.Parallel()
	d := newDesk(t, files{"in/a": "a 1\n", "preface": "result: "})
	d.succeeds("jar app.jar app.Driver Pairs in out uses-java-io")
	d.want(files{"summary": "result: a\t1\n", "out/part-r-00000": "a\t1\n"})
}

func TestFailuresAreNamed(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		name, args string
		reason     failure.Reason
		clue       string
	}{
		{"the driver ignores its job's failure", "app.jar app.Driver FailsOnBad bad out ignores-failure", failure.TaskFailed, "not a number"},
		{"the driver swallows a missing input", "app.jar app.Driver Pairs nowhere out ignores-failure", failure.InputMissing, "nowhere"},
		{"a missing input", "app.jar app.ClassicWordCount nowhere out", failure.InputMissing, "nowhere"},
		{"a task calls System.exit", "app.jar app.Driver Exits bad out", failure.TaskFailed, "called System.exit at app.Mappers$Exits.setup"},
		{"a task exhausts the heap", "--memory 300Mi app.jar app.Driver ExhaustsHeap bad out", failure.OutOfMemory, "raise --memory"},
		{"the driver throws", "app.jar app.Driver Pairs bad out throws", failure.DriverFailed, "the driver gives up at app.Driver.run"},
		{"no committer", "app.jar app.Driver -Dmapreduce.job.outputformat.class=app.Mappers$NoCommitter Pairs bad out", failure.DriverFailed, "no committer today"},
		{"no such class", "app.jar app.Absent", failure.InvalidJob, "app.jar has no class app.Absent"},
		{"no main class", "app.jar", failure.InvalidJob, "no Main-Class"},
		{"not a jar", "bad/bad app.Driver", failure.InvalidJob, "cannot be read as a jar"},
		{"no jar", "absent.jar app.Driver", failure.InputMissing, "absent.jar does not exist"},
		{"no parallelism", "app.jar app.Driver -Dmapreduce.local.map.tasks.maximum=0 Pairs bad out", failure.InvalidJob, "at least 1"},
		{"too little memory", "--memory 128Mi app.jar app.Driver", failure.InvalidJob, "at least 256"},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			d := newDesk(t, files{"bad/bad": "x\n"})
			d.fails("jar "+c.args, c.reason, c.clue)
			d.wantMissing("out")
		})
	}
}

func TestDriverKeepsItsExitCode(t *testing.T) {
	t.Parallel()
	d := newDesk(t, twoFiles)
	if o := d.fails("jar app.jar app.Driver Pairs in out exits-7", failure.DriverFailed); o.ExitCode != 7 {
		t.Errorf("the exit code is %d", o.ExitCode)
	}
}

func TestSIGTERMStopsAHungTaskAndLeavesNothing(t *testing.T) {
	t.Parallel()
	d := newDesk(t, twoFiles)
	cmd := d.command("jar app.jar app.Driver Hangs in out")
	stdout, err := cmd.StdoutPipe()
	must(t, err)
	must(t, cmd.Start())
	_, err = bufio.NewReader(stdout).ReadString('\n')
	must(t, err)
	must(t, cmd.Process.Signal(syscall.SIGTERM))
	if _ = cmd.Wait(); cmd.ProcessState.ExitCode() != 128+int(syscall.SIGTERM) {
		t.Errorf("it ended with %s", cmd.ProcessState)
	}
	d.wantMissing("out")
	d.wantNoLitter()
}

// With another provider ahead of the hook, the job would run unfenced.
func TestHookFailsClosed(t *testing.T) {
	t.Parallel()
	d := newDesk(t, twoFiles)
	d.put(files{"ahead/META-INF/services/org.apache.hadoop.mapreduce.protocol.ClientProtocolProvider": "org.apache.hadoop.mapred.LocalClientProtocolProvider\n"})
	o := d.finish(d.command("jar", "-Dlifeboat.java.opts=-Xbootclasspath/a:ahead", "app.jar", "app.ClassicWordCount", "in", "out"))
	if o.Failure == nil || o.Failure.Reason != failure.Unsupported || o.WorkBegun {
		t.Errorf("the report says %+v\n%s", o.Report, o.Stderr)
	}
	d.wantMissing("out")
}

func TestDryRunDoesNotStartTheDriver(t *testing.T) {
	t.Parallel()
	d := newDesk(t, files{"in/a": "a\n", "out/precious": "kept"})
	o := d.succeeds("jar --dry-run --map-parallelism 3 app.jar app.Driver Pairs in out deletes-output")
	d.wantIn(o.Stdout, "app.Driver in app.jar", "Maps:     3 at once")
	d.want(files{"out/precious": "kept"})
	if o.WorkBegun {
		t.Error("the report says that work began")
	}
}
