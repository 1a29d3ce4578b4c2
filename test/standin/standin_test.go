// Package standin_test runs scripts under the stand-ins, on a machine whose Java
// must not be started. The tests that need Hadoop are in test/hadoop/standin.
package standin_test

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/lifeboat-mr/lifeboat/internal/report"
	"github.com/lifeboat-mr/lifeboat/test/internal/lifeboat"
)

// A machine is a folder with an input, in which commands run.
type machine struct {
	t   *testing.T
	dir string
	env []string
}

func newMachine(t *testing.T) *machine {
	t.Parallel()
	m := &machine{t: t, dir: t.TempDir()}
	m.env = []string{"JAVA_HOME=" + m.path("java"), "HADOOP_HOME=", "HADOOP_PREFIX=", "LIFEBOAT_HADOOP_CLASSPATH=", "LIFEBOAT=" + lifeboat.Binary(t)}
	m.write("in", "b\na\nb\n")
	m.write("java/bin/java", "#!/bin/sh\n: >"+m.path("java-started")+"\nexit 1\n")
	t.Cleanup(func() {
		if _, err := os.Stat(m.path("java-started")); err == nil {
			t.Error("a JVM was started")
		}
	})
	return m
}

func (m *machine) path(name string) string { return filepath.Join(m.dir, name) }

func (m *machine) write(name, text string) {
	m.t.Helper()
	// A file that this process wrote could still be open in a child of another test, and then would not run.
	cmd := exec.Command("sh", "-c", `mkdir -p "$(dirname "$0")" && cat >"$0" && chmod +x "$0"`, m.path(name))
	cmd.Stdin = strings.NewReader(text)
	lifeboat.Succeed(m.t, cmd)
}

func (m *machine) lifeboat(args ...string) lifeboat.Result {
	m.t.Helper()
	cmd := lifeboat.Command(m.t, args...)
	cmd.Dir, cmd.Env = m.dir, append(cmd.Env, m.env...)
	return lifeboat.Run(m.t, cmd)
}

// exec runs a shell script under lifeboat exec with flags.
func (m *machine) exec(flags, script string) lifeboat.Result {
	m.t.Helper()
	return m.lifeboat(append(strings.Fields("exec "+flags), "--", "bash", "-c", script)...)
}

// prints checks that a script succeeds with that on stdout, white space apart.
func (m *machine) prints(flags, script, want string) lifeboat.Result {
	m.t.Helper()
	result := m.exec(flags, script)
	if got := strings.Join(strings.Fields(result.Stdout), " "); result.ExitCode != 0 || got != want {
		m.t.Fatalf("exit code %d and stdout %q, want %q\n%s", result.ExitCode, got, want, result.Stderr)
	}
	return result
}

func (m *machine) report(name string) report.Report {
	m.t.Helper()
	text, err := os.ReadFile(m.path(name))
	r, notAReport := report.Decode(text)
	if err := errors.Join(err, notAReport); err != nil {
		m.t.Fatal(err)
	}
	return r
}

func logs(t *testing.T, log string, patterns ...string) {
	t.Helper()
	if !regexp.MustCompile("(?m)" + strings.Join(patterns, "(?s:.*)")).MatchString(log) {
		t.Errorf("the log lacks, in this order, %q:\n%s", patterns, log)
	}
}

const (
	count = "mapred streaming -input in -mapper cat -reducer 'uniq -c' -output "
	stamp = `^\d{4}-\d\d-\d\d \d\d:\d\d:\d\d,\d{3} `
)

func TestStreamingLogsAsHadoopDoes(t *testing.T) {
	result := newMachine(t).prints("", `hadoop jar "$HADOOP_HOME"/share/hadoop/tools/lib/hadoop-streaming-*.jar -input in -output out \
		-mapper cat -reducer 'uniq -c' && test -f "$HADOOP_HOME"/share/hadoop/tools/lib/hadoop-streaming*.jar && cat out/part-00000`, "1 a 2 b")
	logs(t, result.Stderr,
		stamp+`INFO impl.YarnClientImpl: Submitted application application_\d+_0001$`,
		stamp+`INFO mapreduce.Job: Running job: job_\d+_0001$`,
		stamp+`INFO mapreduce.Job:  map 100% reduce 100%$`,
		stamp+`INFO mapreduce.Job: Job job_\d+_0001 completed successfully$`,
		stamp+`INFO mapreduce.Job: Counters: \d+$`, `^\tJob Counters \n\t\tLaunched map tasks=\d$`, `^\t\tMap input records=3$`, `^\t\tBytes Read=6$`,
		stamp+`INFO streaming.StreamJob: Output directory: out\n\z`)
	for line := range strings.Lines(result.Stderr) {
		if !regexp.MustCompile(stamp + `[A-Z]+ \S+: |^\t`).MatchString(line) {
			t.Errorf("a client would take this for part of the line before it: %q", line)
		}
	}
}

func TestLogLevel(t *testing.T) {
	if log := newMachine(t).prints("", "mapred --loglevel WARN streaming -input in -output out -mapper cat", "").Stderr; strings.Contains(log, "INFO") {
		t.Error(log)
	}
}

func TestStreamingExitCodes(t *testing.T) {
	m := newMachine(t)
	m.write("taken/part-00000", "")
	for _, c := range []struct {
		args, log string
		exitCode  int
	}{
		{`-input in -output out -mapper 'sh -c "echo broken >&2; exit 7"'`, `Task Id : attempt_\d+_0001_m_00000\d_0, Status : FAILED\nError: .*code 7.*\n +broken$`, 1},
		{"-input in", "-output DIR", 1},
		{"-files gone -input in -output out -mapper cat", "gone", 1},
		{"-input in -output taken -mapper cat", "Output path already exists", 4},
		{"-input gone -output out -mapper cat", "Error Launching job : .*gone", 5},
	} {
		result := m.exec("", "mapred streaming "+c.args)
		if result.ExitCode != c.exitCode || result.Stdout != "" {
			t.Errorf("%s: exit code %d, want %d; stdout %q", c.args, result.ExitCode, c.exitCode, result.Stdout)
		}
		logs(t, result.Stderr, c.log, `^Streaming Command Failed!\n\z`)
	}
}

func TestExecIsTransparent(t *testing.T) {
	m := newMachine(t)
	m.write("no shebang", "echo \"$1\"; exit 42\n")
	m.write("windows", "#!/bin/sh\r\n")
	for _, flags := range []string{"", "--report report.json"} {
		for _, c := range []struct {
			command  []string
			says     string
			exitCode int
		}{
			{[]string{"./no shebang", "-D $HOME"}, "-D $HOME\n", 42},
			{[]string{"./windows"}, "Windows line ends", 127},
			{[]string{"./gone"}, "gone", 127},
			{[]string{"--dry-run", "true"}, "no dry run", 2},
			{[]string{"--placemen", "Auto", "true"}, "--placemen is not a flag", 2},
			{[]string{"--"}, "name a command", 2},
			// A script would take 1 for the answer "no".
			{[]string{"hadoop", "fs", "-test", "-e", "in"}, "not installed here", 127},
		} {
			result := m.lifeboat(append(strings.Fields("exec "+flags), c.command...)...)
			if result.ExitCode != c.exitCode || !strings.Contains(result.Stdout+result.Stderr, c.says) {
				t.Errorf("%s %q: %+v", flags, c.command, result)
			}
		}
	}
}

func TestFlagsReachCommandsInOtherFolders(t *testing.T) {
	m := newMachine(t)
	m.prints("-D greeting=hello -D name=exec --scratch spill --path-mapping hdfs://127.0.0.1:1/=file://"+m.dir,
		`mkdir sub; cd sub; mapred streaming -D name=job -input hdfs://127.0.0.1:1/in -output hdfs://127.0.0.1:1/out \
			-mapper 'sh -c "head -1 | sed s/.*/$greeting-$name/"' -reducer uniq && cat ../out/part-*; ls . ../spill`, "hello-job .: ../spill:")
}

// installSite makes a Hadoop whose launchers say how they were called.
func (m *machine) installSite(properties string) {
	for _, name := range []string{"hadoop", "hdfs", "mapred", "yarn"} {
		m.write("site/bin/"+name, `#!/bin/sh
echo "site's ${0##*/} $* in ${HADOOP_HOME##*/}"
[ "$1" != again ] || exec "$AGAIN" again
exit 3
`)
	}
	m.write("site/libexec/hadoop-config.sh", "")
	m.write("site/share/hadoop/mapreduce/examples.jar", "examples")
	m.write("site/share/hadoop/tools/lib/hadoop-streaming-3.3.6.jar", "streaming")
	m.write("site/etc/hadoop/core-site.xml", "<configuration>"+properties+"</configuration>")
}

func property(name, value string) string {
	return fmt.Sprintf("<property><name>%s</name><value>%s</value></property>", name, value)
}

func TestTheRestGoesToTheSite(t *testing.T) {
	m := newMachine(t)
	m.installSite("")
	m.env = append(m.env, "HADOOP_HOME="+m.path("site"))
	m.prints("", `hdfs --loglevel WARN dfs -ls /; echo $?; yarn application -kill application_1700000000000_0001; hadoop s3guard
		cat "$HADOOP_HOME"/share/hadoop/mapreduce/examples.jar "$HADOOP_HOME"/share/hadoop/tools/lib/*`,
		"site's hdfs --loglevel WARN dfs -ls / in site 3 site's yarn application -kill application_1700000000000_0001 in site "+
			"site's hadoop s3guard in site examplesstreaming")
	// A wrapper that leads back to the stand-in is called once.
	m.prints("", `AGAIN=$(command -v hadoop) hadoop again; echo $?`, "site's hadoop again in site 1")
}

func TestHadoopHomeTakesItsSettingsFromTheSiteFiles(t *testing.T) {
	m := newMachine(t)
	m.installSite(property("lifeboat.path.mapping.0.from", "hdfs://127.0.0.1:1/") + property("lifeboat.path.mapping.0.to", "file://"+m.dir) +
		property("fs.defaultFS", "hdfs://127.0.0.1:1"))
	m.write("install.sh", `set -e
		PATH=$PWD/site/bin:$PATH "$LIFEBOAT" hadoop-home home
		mv site/share/hadoop/tools/lib/hadoop-streaming-{3.3.6,3.4.2}.jar
		"$LIFEBOAT" hadoop-home home
		ls home/share/hadoop/tools/lib
		home/bin/mapred streaming -input /in -output /out -mapper cat -reducer 'uniq -c'
		cat out/part-*
		PATH=$PWD/home/bin:$PATH HADOOP_HOME=$PWD/home yarn node || true
		"$LIFEBOAT" hadoop-home site || echo refused $?`)
	cmd := exec.Command("bash", "install.sh")
	cmd.Dir, cmd.Env = m.dir, append(lifeboat.Command(t).Env, m.env...)
	const want = "hadoop-streaming-3.4.2.jar 1 a 2 b site's yarn node in site refused 2"
	if got := strings.Join(strings.Fields(lifeboat.Succeed(t, cmd).Stdout), " "); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestKill(t *testing.T) {
	for kill, want := range map[string]string{"mapred job -kill job": "Killed job", "yarn application -kill application": "Killing application"} {
		t.Run(want, func(t *testing.T) {
			result := newMachine(t).prints("", `: >log; mapred streaming -input in -output out -mapper 'sleep 600' 2>log &
				until number=$(grep -oP 'Running job: job\K.*' log); do kill -0 $! || exit; sleep 0.1; done
				`+kill+`$number | cut -d' ' -f1,2; wait $!; echo $?; ls -A; `+kill+`$number; echo $?; cat log >&2`, want+" 1 in java log 255")
			if logs(t, result.Stderr, "has ended", "failed with state KILLED"); strings.Contains(result.Stderr, "Task Id") {
				t.Errorf("a task is blamed:\n%s", result.Stderr)
			}
		})
	}
}

func TestJobsStartedAtOnceShareTheMemory(t *testing.T) {
	m := newMachine(t)
	m.write("meet", "#!/bin/sh\ncat; : >$MEETING/$JOB; until [ $(ls $MEETING | wc -l) = 3 ]; do sleep 0.1; done\n")
	m.prints("--report report.json", `mkdir meeting; for n in 1 2 3; do
		MEETING=$PWD/meeting JOB=$n mapred streaming -D mapreduce.job.maps=1 -files meet -input in -output out$n -mapper meet & done`, "")
	if result := m.lifeboat("streaming", "--report", "alone.json", "-input", "in", "-output", "out", "-mapper", "cat"); result.ExitCode != 0 {
		t.Fatal(result.Stderr)
	}
	alone, jobs := m.report("alone.json").Jobs[0].MemoryBytes, m.report("report.json").Jobs
	var sum int64
	for _, job := range jobs {
		// Each may have the least share, whatever is left.
		sum += max(job.MemoryBytes-512<<20, 0)
		if job.Outcome != report.Succeeded || job.MemoryBytes == 0 {
			t.Errorf("a job in the background was not waited for: %+v", job)
		}
	}
	if len(jobs) != 3 || sum > alone {
		t.Errorf("%d jobs took %d bytes, and one alone takes %d", len(jobs), sum, alone)
	}
}

func TestOnlyAHelperThatLetsGoIsNotWaitedFor(t *testing.T) {
	newMachine(t).prints("--report report.json", "sleep 600 7>&- & (sleep 1; echo late) &", "late")
}

func TestOutputHasNoExtraFile(t *testing.T) {
	m := newMachine(t)
	if exec.Command("python3", "-c", "import os, sys; os.setxattr(sys.argv[1], 'user.probe', b'')", m.dir).Run() == nil {
		m.prints("", count+"out && ls -A out", "_SUCCESS part-00000")
	} else {
		m.prints("", count+"out && ls -A out | cut -d. -f1", "_SUCCESS _lifeboat part-00000")
	}
}

func TestALaterAttemptRedoesOnlyEarlierOutput(t *testing.T) {
	m := newMachine(t)
	script := count + "out; echo $?; " + count + "out; echo $?; cat out/part-*"
	m.prints("--run-id night -D lifeboat.attempt=1", script, "0 4 1 a 2 b")
	m.write("in", "c\n")
	m.prints("--run-id other -D lifeboat.attempt=2", script, "4 4 1 a 2 b")
	m.prints("", script, "4 4 1 a 2 b")
	m.prints("--run-id night -D lifeboat.attempt=2", script, "0 4 1 c")
	m.write("in", "d\n")
	m.prints("--run-id night", script, "0 4 1 d")
}

func TestOneReportCoversTheScript(t *testing.T) {
	m := newMachine(t)
	m.write("files/nightly.sh", "#!/bin/sh\r\ncp words $1/in; cd $1\r\n"+count+"first\r\n"+count+"first || exit 9\r\n")
	m.write("files/words", "a\n")
	result := m.lifeboat("exec", "--report", "report.json", "-files", "files/*", "--", "nightly.sh", m.dir)
	r := m.report("report.json")
	if result.ExitCode != 9 || !r.WorkBegun || r.Failure == nil || r.Failure.Reason != "OutputExists" || len(r.Jobs) == 0 ||
		r.Jobs[0].Counters[report.FrameworkGroup][report.MapInputRecords] != 1 {
		t.Errorf("exit code %d, and the report %s\n%s", result.ExitCode, report.Encode(r), result.Stderr)
	}
}
