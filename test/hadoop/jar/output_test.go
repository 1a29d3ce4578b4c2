//go:build hadoop

package jar

import (
	"bufio"
	"os"
	"strings"
	"testing"

	"github.com/lifeboat-mr/lifeboat/internal/report"
	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
)

func TestOutputPolicies(t *testing.T) {
	t.Parallel()
	const job = " app.jar app.Driver Pairs in out"
	d := newDesk(t, files{"in/a": "a 1\n"})
	d.succeeds("jar --run-id first" + job)

	d.put(files{"in/a": "a 2\n"})
	d.fails("jar"+job+" ignores-failure", failure.OutputExists, "out")
	if o := d.succeeds("jar --output-policy SkipIfComplete" + job); !o.Jobs[0].Reused {
		t.Error("SkipIfComplete ran the job")
	}
	d.want(files{"out/part-r-00000": "a\t1\n"})

	// A retry replaces what its own run published, but a driver may not do so twice.
	d.fails("jar --run-id first"+job+" repeats", failure.OutputExists, "out")
	d.want(files{"out/part-r-00000": "a\t2\n"})

	d.put(files{"in/a": "a 3\n"})
	d.succeeds("jar --output-policy Replace" + job)
	d.want(files{"out/part-r-00000": "a\t3\n"})
}

func TestNoJobRunsOnASkippedJobsCounters(t *testing.T) {
	t.Parallel()
	const line = "jar --output-policy SkipIfComplete app.jar app.Shares"
	d := newDesk(t, files{"in/a": "a\nb\n", "first/_SUCCESS": ""})
	d.fails(line, failure.Unsupported, "read the counters", "first")
	d.succeeds(line + " 2")
	d.want(files{"second/part-m-00000": "a\t1 of 2\nb\t1 of 2\n"})
	d.succeeds(line)
}

func TestSecondWriterCannotMixItsPartsIn(t *testing.T) {
	t.Parallel()
	d := newDesk(t, files{"in/a": "slow 1\n", "in/b": "slow 2\n", "other/a": "quick 1\n"})
	// The first job's maps cannot end until the test joins their meeting.
	room := d.meeting()
	slow := d.command("jar --map-parallelism 1 -Dmeeting=" + room + " app.jar app.Driver -Dmapreduce.job.reduces=0 Untidy in out")
	stderr, err := slow.StderrPipe()
	must(t, err)
	must(t, slow.Start())
	var rooms []os.DirEntry
	await(t, func() bool { rooms, _ = os.ReadDir(room); return len(rooms) > 0 })

	if err := d.command("jar app.jar app.Driver Pairs other out").Run(); err != nil {
		t.Fatal(err)
	}
	must(t, os.Mkdir(room+"/"+rooms[0].Name()+"/test", 0o755))
	log, _ := bufio.NewReader(stderr).ReadString(0)
	if slow.Wait() == nil {
		t.Error("both jobs succeeded")
	}
	d.wantIn(log, string(failure.OutputExists))
	d.want(files{"out/part-r-00000": "quick\t1\n"})
	if got := d.names("out"); got != "_SUCCESS _lifeboat part-r-00000" {
		t.Errorf("the output holds %s", got)
	}
	d.wantNoLitter()
}

func TestJobThatAddsToAFolder(t *testing.T) {
	t.Parallel()
	const job = " app.jar app.Driver -Dmapreduce.job.outputformat.class=app.Mappers$Appends Pairs in out"
	d := newDesk(t, files{"in/a": "a 1\n", "out/yesterday": "old", "out/_SUCCESS": ""})
	o := d.succeeds("jar" + job)
	d.want(files{"out/yesterday": "old", "out/part-r-00000": "a\t1\n"})
	d.wantIn(strings.Join(o.Notes, "\n"), "own committer", "adds to a folder that exists")

	o = d.succeeds("jar -Dlifeboat.java.staging=false app.jar app.Driver Pairs in unstaged")
	d.want(files{"unstaged/part-r-00000": "a\t1\n"})
	d.wantIn(strings.Join(o.Notes, "\n"), "own committer", "staging is false")
}

func TestOutputThatOnlyJavaCanReach(t *testing.T) {
	t.Parallel()
	d := newDesk(t, files{"in/a": "a 1\n", "mounted/out/old": "", "mounted/out/_SUCCESS": ""})
	must(t, os.Symlink(d.path("mounted"), d.scratch+"-mount"))
	d.succeeds("jar --output-policy Replace app.jar app.Driver -Dfs.viewfs.mounttable.main.link./data=file://" + d.scratch + "-mount Pairs in viewfs://main/data/out")
	d.want(files{"mounted/out/part-r-00000": "a\t1\n"})
	if got := d.names("mounted/out"); got != "_SUCCESS _lifeboat part-r-00000" {
		t.Errorf("the output holds %s", got)
	}
}

// Nothing listens at the NameNode's address.
func TestPathMappingsStandInForHDFS(t *testing.T) {
	t.Parallel()
	d := newDesk(t, files{"backup/logs/a": "input\nfile stop\n", "backup/stop": "mapped"})
	must(t, os.Rename(d.path("app.jar"), d.path("backup/app.jar")))
	o := d.succeeds("jar -fs hdfs://127.0.0.1:1 --path-mapping", "hdfs://127.0.0.1:1/prod=file://"+d.path("backup"),
		"hdfs:///prod/app.jar", "app.Driver", "-files", "hdfs://127.0.0.1:1/prod/stop", "LooksUp", "/prod/lo*", "/prod/out", "deletes-output")
	d.want(files{"backup/out/part-r-00000": "file stop\tmapped\ninput\thdfs://127.0.0.1:1/prod/logs/a\n"})
	if got := o.Jobs[0].Output; got != "file:"+d.path("backup/out") {
		t.Errorf("the report names the output %s", got)
	}
}

func TestStreamingWithJavaClasses(t *testing.T) {
	t.Parallel()
	d := newDesk(t, files{"in/a": "a\t1\nc\t3\nb\t2\n", "copy.sh": "#!/bin/sh\r\ncat\r\n"})
	const job = " -libjars app.jar -files copy.sh -Dmapreduce.job.output.key.comparator.class=app.Mappers$Backwards " +
		"-input in -output out -mapper copy.sh -reducer cat"
	d.wantIn(d.succeeds("streaming --dry-run"+job).Stdout, "the Java runner", "Reduces:  1")
	d.wantMissing("out")
	if o := d.succeeds("jar hadoop-streaming-3.4.2.jar" + job); len(o.Jobs) != 1 || o.Jobs[0].Engine != report.JavaRunner {
		t.Errorf("the report says %+v", o.Jobs)
	}
	d.want(files{"out/part-00000": "c\t3\nb\t2\na\t1\n"})

	d.succeeds("streaming -Dmapreduce.job.maps=1 -io typedbytes -input in -output typed -mapper cat -reducer cat")
	d.want(files{"typed/part-00000": "0\ta\t1\n4\tc\t3\n8\tb\t2\n"})
}
