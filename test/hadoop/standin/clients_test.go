//go:build hadoop

package standin_test

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/lifeboat-mr/lifeboat/test/internal/jars"
	"github.com/lifeboat-mr/lifeboat/test/internal/lifeboat"
)

func TestClientsWithHDFSDown(t *testing.T) {
	for _, c := range clients {
		t.Run(c.script, func(t *testing.T) {
			t.Parallel()
			c.check(t, newDesk(t).withHDFSDown("./"+c.script))
		})
	}
}

func TestMrjobPrintsTheCauseOfAFailure(t *testing.T) {
	t.Parallel()
	// The cause must come from the client's own log, since there are no others to read.
	result := newDesk(t).withHDFSDown("./mrjob.sh", "--no-read-logs", "--cmdenv", "BAD_WORD=not")
	if result.ExitCode == 0 || !regexp.MustCompile(`(?s)Probable cause of failure:.*ValueError: no use for not.*Step 2 of 2 failed`).MatchString(result.Stderr) {
		t.Errorf("exit code %d\n%s", result.ExitCode, result.Stderr)
	}
}

func (d desk) prints(script, want string) lifeboat.Result {
	d.t.Helper()
	result := d.withHDFSDown("bash", "-c", script)
	if got := strings.Join(strings.Fields(result.Stdout), " "); got != want {
		d.t.Errorf("stdout is %q, want %q\n%s", got, want, result.Stderr)
	}
	return result
}

func TestADriverIsNeverOverruled(t *testing.T) {
	t.Parallel()
	d := newDesk(t)
	must(t, os.WriteFile(filepath.Join(d.dir, "app.jar"), jars.Compile(t, "testdata/Stubborn.java").Jar(t), 0o644))
	result := d.prints(`export HADOOP_CLASSPATH=app.jar
		hadoop jar gone.jar; echo $?
		hadoop Stubborn 0; echo $?
		: >log; hadoop jar app.jar Stubborn 42 input out 2>log &
		until id=$(grep -oP 'Running job: \K.*' log); do kill -0 $! || exit; sleep 0.1; done
		mapred job -kill $id >&2; wait $!; echo $?; test -e out; echo $?; cat log >&2`,
		"255 no job 0 KILLED 42 1")
	if !strings.Contains(result.Stderr, "JAR does not exist") || strings.Contains(result.Stderr, "Task Id") {
		t.Errorf("the jar is not blamed, or a task is:\n%s", result.Stderr)
	}
}

func TestToolsNeedOnlyTheJars(t *testing.T) {
	t.Parallel()
	newDesk(t).prints(`hadoop version | head -1 | cut -d. -f1
		hadoop classpath --glob | grep -c hadoop-common
		echo piped | hdfs dfs -put - $WORK/new && hadoop fs -text $WORK/new
		hadoop fs -ls $WORK/gone 2>&1 | grep -c '^ls: .*No such file'; echo ${PIPESTATUS[0]}
		mapred job -status job_1_0001 | head -1`,
		"Hadoop 3 1 piped 1 1 Could not find job job_1_0001")
}

// The site's launcher knows the class path and the site files, and would send
// the copy and the listing to the HDFS that is down.
func TestMappingsApplyBesideASite(t *testing.T) {
	t.Parallel()
	newDesk(t).prints(`mkdir bin conf
		echo '<configuration><property><name>fs.defaultFS</name><value>`+downHDFS+`</value></property></configuration>' >conf/core-site.xml
		printf '#!/bin/sh\necho "%s"\n' "$PWD/conf:$LIFEBOAT_HADOOP_CLASSPATH" >bin/hadoop; chmod +x bin/hadoop
		unset LIFEBOAT_HADOOP_CLASSPATH; PATH=$HADOOP_HOME/bin:$PWD/bin:$PATH
		hadoop distcp /input /copied && hadoop fs -cat /copied`, "to be or not to be")
}
