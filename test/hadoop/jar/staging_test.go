//go:build hadoop

package jar

import (
	"bufio"
	"io"
	"strings"
	"testing"

	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
	"github.com/lifeboat-mr/lifeboat/test/internal/servers"
)

// byNameListing is what app.ByName prints of a whole output. It lacks the marker.
const byNameListing = "_SUCCESS context inside part-m-00000 4\n"

func TestJobKeepsItsOwnNameForItsStagedOutput(t *testing.T) {
	t.Parallel()
	d := newDesk(t, files{"good/a": "x\n", "bad/a": "fail\n"})
	// The driver recovers from its first job, which has written by name and must leave nothing.
	o := d.succeeds("jar app.jar app.ByName bad lost good out")
	d.wantMissing("lost")
	d.want(files{"out/part-m-00000": "out\n", "out/inside/p-m-00000": "x\n", "out/context": ""})
	if got := d.names("out"); o.Stdout != byNameListing || got != "_SUCCESS _lifeboat context inside part-m-00000" {
		t.Errorf("the driver saw %q in an output that holds %s", o.Stdout, got)
	}
	d.wantIn(strings.Join(o.Notes, "\n"), `went on after its job "by name" had failed`, "told to fail")
	d.wantIn(o.Stderr, "job started", "by name", d.path("good"), d.path("out"))
}

func TestOutputIsWhatTheJobsCommitterLeaves(t *testing.T) {
	t.Parallel()
	d := newDesk(t, files{"in/a": "x\n"})
	d.succeeds("jar app.jar app.ByName -Dmapreduce.fileoutputcommitter.marksuccessfuljobs=false in unmarked")
	if got := d.names("unmarked"); got != "_lifeboat context inside part-m-00000" {
		t.Errorf("the output holds %s", got)
	}
	d.succeeds("jar app.jar app.ByName -Dmapreduce.job.outputformat.class=app.ByName$Vanishes in out")
	d.wantMissing("out")
	d.want(files{"out-moved/part-m-00000": "out\n"})
}

// Many drivers name Hadoop's own file systems, and here one is then in the cache.
func TestJobIsStagedOnAFileSystemThatCannotRedirect(t *testing.T) {
	t.Parallel()
	d := newDesk(t, files{"in/a": "a 1\n"})
	d.succeeds("jar app.jar app.Driver -Dfs.file.impl=org.apache.hadoop.fs.LocalFileSystem Pairs in out deletes-output")
	d.want(files{"out/part-r-00000": "a\t1\n"})
	d.wantIn(d.names("out"), "_SUCCESS _lifeboat")
}

func TestStagingAndWaitingOnHDFS(t *testing.T) {
	t.Parallel()
	hdfs, err := newServers(t).StartHDFS(servers.HDFSOptions{})
	must(t, err)
	d := newDesk(t, files{"good/a": "x\n", "bad/a": "fail\n"})
	d.env = append(d.env, "HADOOP_CONF_DIR="+hdfs.ConfDir)

	must(t, hdfs.NameNodes[0].Freeze())
	cmd := d.command("jar app.jar app.ByName", "file:"+d.path("bad"), "/night/lost", "file:"+d.path("good"), "/night/out")
	var stdout strings.Builder
	cmd.Stdout = &stdout
	stderr, err := cmd.StderrPipe()
	must(t, err)
	must(t, cmd.Start())
	log := bufio.NewReader(stderr)
	for line := ""; !strings.Contains(line, "waiting for HDFS"); {
		line, err = log.ReadString('\n')
		must(t, err)
	}
	must(t, hdfs.NameNodes[0].Thaw())
	rest, _ := io.ReadAll(log)
	if err := cmd.Wait(); err != nil || stdout.String() != byNameListing {
		t.Fatalf("the driver saw %q, and ended with %v\n%s", stdout.String(), err, rest)
	}
	listing, err := hdfs.Shell("-ls", "-R", "-C", "/night")
	must(t, err)
	d.wantIn(listing, "/night/out/inside/p-m-00000\n", "/night/out/context\n")
	if strings.Contains(listing, "lost") || strings.Contains(listing, ".lifeboat-") {
		t.Errorf("the failed job left something:\n%s", listing)
	}
}

func TestDriversExitZeroStandsUnlessItsLastJobFailed(t *testing.T) {
	t.Parallel()
	d := newDesk(t, files{"good/a": "x\n", "bad/a": "fail\n"})
	d.wantIn(strings.Join(d.succeeds("jar app.jar app.Driver Pairs good out submits-nothing").Notes, "\n"), "without submitting a job")
	d.wantIn(strings.Join(d.succeeds("jar app.jar app.Driver Hangs good out kills").Notes, "\n"), "killed its job")
	d.wantMissing("out")
	if o := d.fails("jar app.jar app.ByName good out bad lost", failure.TaskFailed, "told to fail"); o.DriverExitCode == nil || *o.DriverExitCode != 0 {
		t.Errorf("the report gives the driver's exit code as %v", o.DriverExitCode)
	}
	// The second job's input is missing only because the first job failed.
	d.fails("jar app.jar app.ByName bad lost lost next", failure.TaskFailed, "told to fail", "does not exist")
}
