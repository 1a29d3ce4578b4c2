//go:build hadoop

package jar

import (
	"fmt"
	"strings"
	"testing"

	"github.com/lifeboat-mr/lifeboat/internal/report"
	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
	"github.com/lifeboat-mr/lifeboat/test/internal/jars"
)

const stockRunner = " -Dlifeboat.java.stock.runner=true "

// inputs returns n files with the same content.
func inputs(n int, content string) files {
	contents := files{}
	for i := range n {
		contents[fmt.Sprintf("in/%04d", i)] = content
	}
	return contents
}

func TestStaticFieldsAreEachTasksOwn(t *testing.T) {
	t.Parallel()
	const own, shared = "x\t2\nx\t2\nx\t2\nx\t2\nx\t2\nx\t2\n", "x\t2\nx\t4\nx\t6\nx\t8\nx\t10\nx\t12\n"
	for _, c := range []struct{ name, options, want string }{
		{"by default", "", own},
		{"on the stock runner", stockRunner, own},
		{"unless isolation is off", "-Dlifeboat.java.isolate.tasks=false", shared},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			d := newDesk(t, inputs(6, "x\nx\n"))
			d.succeeds("jar --map-parallelism 1 " + c.options + " app.jar app.Driver CountsInStaticMap in out")
			d.want(files{"out/part-r-00000": c.want})
		})
	}
}

func TestStaticFieldsOfParallelTasksAndNamesWithoutALocale(t *testing.T) {
	t.Parallel()
	d := newDesk(t, files{"入力/a": "é\n", "入力/数据": "ü\n"})
	d.env = append(d.env, "LC_ALL=POSIX", "LANG=")
	d.succeeds("jar --map-parallelism 2 -Dmeeting=" + d.meeting() + " app.jar app.Driver NamesFileInStaticField 入力 out")
	d.want(files{"out/part-r-00000": "a\té\n数据\tü\n"})
}

func TestFileWhoseNameIsNotUTF8IsNotSkipped(t *testing.T) {
	t.Parallel()
	d := newDesk(t, files{"in/a": "a\n", "in/caf\xe9": "b\n"})
	d.fails("jar app.jar app.Driver Pairs in out", failure.DriverFailed, "not UTF-8")
}

// Forty tables of 20 MB are several times the heap.
func TestTasksClassesAreUnloaded(t *testing.T) {
	t.Parallel()
	for name, options := range map[string]string{"by default": "-Dthread.local=true", "on the stock runner": stockRunner} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			d := newDesk(t, inputs(40, "x\n"))
			o := d.succeeds("jar --memory 468Mi --map-parallelism 2 -Dmapreduce.task.io.sort.mb=1 " + options + " app.jar app.Driver HoldsATable in out")
			d.wantIn(o.Stderr, "ROWS=40")
		})
	}
}

func TestOnlyTheSuccessfulTryCounts(t *testing.T) {
	t.Parallel()
	d := newDesk(t, twoFiles)
	o := d.succeeds("jar --map-parallelism 2 app.jar app.Driver -Dmapreduce.job.reduces=0 FailsOnce in out watches-progress")
	d.want(files{"out/part-m-00000": "to\tbe 10 or\nnot\t1st\n", "out/part-m-00001": "to\tbe 10\n"})
	if tasks := o.Jobs[0].Tasks; len(tasks) != 4 || !strings.Contains(tasks[0].Error, "first try") || o.counter(0, report.MapInputRecords) != 3 {
		t.Errorf("the tasks are %+v, the counters %v", tasks, o.Jobs[0].Counters)
	}
}

func TestBeforeStartTriesNoTaskTwice(t *testing.T) {
	t.Parallel()
	d := newDesk(t, files{"in/a": "a\n"})
	o := d.fails("jar --retry-policy BeforeStart app.jar app.Driver FailsOnce in out", failure.TaskFailed, "failed once")
	if !o.WorkBegun || len(o.Jobs[0].Tasks) != 1 {
		t.Errorf("the report says %+v", o.Report)
	}
}

func TestFirstTaskToFailEndsTheJob(t *testing.T) {
	t.Parallel()
	d := newDesk(t, inputs(39, "x\n"))
	d.put(files{"in/bad": "the largest split runs first\n"})
	o := d.fails("jar --map-parallelism 1 app.jar app.Driver FailsOnBad in out", failure.TaskFailed,
		"/in/bad:0+29) failed 4 times: java.lang.NumberFormatException: not a number at app.Mappers$FailsOnBad.setup")
	d.wantIn(o.Stdout, "not a number")
	if tries := len(o.Jobs[0].Tasks); tries != 4 {
		t.Errorf("%d tries ran, want only the failing task's 4", tries)
	}
}

func TestAllowedShareOfFailures(t *testing.T) {
	t.Parallel()
	d := newDesk(t, files{"in/bad": "b 2\n", "in/good": "a 1\n"})
	o := d.succeeds("jar -Dmapreduce.map.failures.maxpercent=50 app.jar app.Driver FailsOnBad in out")
	d.want(files{"out/part-r-00000": "a\t1\n"})
	d.wantIn(strings.Join(o.Notes, "\n"), "/in/bad", "go on without it")
}

func TestSilentTaskIsKilled(t *testing.T) {
	t.Parallel()
	t.Run("and tried again", func(t *testing.T) {
		t.Parallel()
		d := newDesk(t, files{"in/a": "a 1\n"})
		o := d.succeeds("jar -Dmapreduce.task.timeout=3000 -Dhangs=1 app.jar app.Driver Hangs in out")
		d.want(files{"out/part-r-00000": "a\t1\n"})
		d.wantIn(o.Jobs[0].Tasks[0].Error, "no progress for 3000 ms")
	})
	t.Run("until the job fails", func(t *testing.T) {
		t.Parallel()
		d := newDesk(t, files{"in/a": "a 1\n"})
		d.fails("jar -Dmapreduce.task.timeout=1000 -Dmapreduce.map.maxattempts=2 app.jar app.Driver Hangs in out", failure.TaskTimedOut, "2 times")
	})
}

func TestStockRunnerDoesNotHangWithoutACommitter(t *testing.T) {
	t.Parallel()
	d := newDesk(t, twoFiles)
	d.fails("jar"+stockRunner+"app.jar app.Driver -Dmapreduce.job.outputformat.class=app.Mappers$NoCommitter Pairs in out",
		failure.DriverFailed, "no committer today")
}

func TestUnknownHadoopGetsTheStockRunner(t *testing.T) {
	t.Parallel()
	d := newDesk(t, twoFiles)
	d.put(files{"version.jar": string(jars.Entries{"common-version-info.properties": []byte("version=4.1.0\n")}.Jar(t))})
	d.env = []string{"LIFEBOAT_HADOOP_CLASSPATH=version.jar:" + built.classPath}
	o := d.succeeds("jar --map-parallelism 2 --reduce-parallelism 2 app.jar app.ClassicWordCount in out", d.meeting())
	d.want(twoFilesCount)
	d.wantIn(strings.Join(o.Notes, "\n"), "this is 4.1.0", "stock LocalJobRunner")
	if len(o.Jobs[0].Tasks) > 0 || o.counter(0, report.MapOutputRecords) != 9 {
		t.Errorf("the report says %+v", o.Jobs[0])
	}
}

func TestTasksSeeWhatAContainerWouldShowThem(t *testing.T) {
	t.Parallel()
	d := newDesk(t, files{
		"in/a": "file stop\npath stop\nresource stop\nconf business.prefix\nconf password\nsystem colour\nvariable MODE\n",
		// The working folder already has a file of the link's name.
		"stop": "stale", "lists/stop v2": "fresh",
	})
	d.env = append(d.env, "THE_PASSWORD=swordfish")
	d.succeeds("jar -Dpassword=${env.THE_PASSWORD} -Dmapreduce.map.env=MODE=fast", "-Dmapreduce.map.java.opts=-Xmx8g -Dcolour=red",
		"-files", "lists/stop v2#stop", "app.jar", "app.Driver", "LooksUp", "in", "out")
	d.want(files{
		"stop": "stale",
		"out/part-r-00000": "conf business.prefix\tacme-\nconf password\tswordfish\nfile stop\tfresh\n" +
			"path stop\tfresh\nresource stop\tfresh\nsystem colour\tred\nvariable MODE\tfast\n",
	})
}

func TestATaskSeesItsExactProgress(t *testing.T) {
	t.Parallel()
	w := newTwins(t, files{"in/a": strings.Repeat("a\n", 5000)})
	w.run("", "app.jar", "app.Driver", "-Dmapreduce.framework.name=local", "-Dmapreduce.application.framework.path=",
		"-Dmapreduce.job.reduces=0", "-Dmapreduce.job.outputformat.class=app.Mappers$EndsWithProgress", "TellsProgress", "in", "out")
	w.wantSame("out")
}

func TestWhatATaskFlushesCanBeRead(t *testing.T) {
	t.Parallel()
	d := newDesk(t, files{"in/a": "abc\n" + strings.Repeat("x", 200_000) + "\nz\n"})
	d.succeeds("jar app.jar app.Driver -Dmapreduce.job.reduces=0 Flushes in out")
	d.want(files{"out/part-m-00000": "3\t3\n200003\t200003\n200004\t200004\n"})
}
