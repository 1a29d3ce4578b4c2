// Package oracle runs jobs on real Hadoop, in local mode, for tests to compare with.
//
// One JVM serves a whole test binary, one job at a time, and ends with it. It
// differs from `hadoop jar` in local mode only where a cluster does too: folders
// are listed in name order, mapreduce.job.maps is respected, and there are no
// .crc files. LIFEBOAT_TEST_HADOOP_VERSION picks a release other than the default.
package oracle

import (
	"cmp"
	"encoding/binary"
	"errors"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/lifeboat-mr/lifeboat/test/internal/lifeboat"
)

const jobTimeout = 5 * time.Minute

var tools = map[string]string{
	"streaming":    "org.apache.hadoop.streaming.StreamJob",
	"wordcount":    "WordCountTool",
	"grep":         "org.apache.hadoop.examples.Grep",
	"teragen":      "org.apache.hadoop.examples.terasort.TeraGen",
	"terasort":     "org.apache.hadoop.examples.terasort.TeraSort",
	"teravalidate": "org.apache.hadoop.examples.terasort.TeraValidate",
}

var (
	turn    sync.Mutex
	running *jvm
)

// Run runs "streaming", a builtin's namesake or the class of a Hadoop Tool. The
// log, with the counters, is the result's Stderr.
//
// A JVM cannot change its working folder, so the contents of dir move into that
// for the length of the job. Arguments must name them by relative paths.
func Run(t testing.TB, dir, program string, args ...string) lifeboat.Result {
	t.Helper()
	turn.Lock()
	defer turn.Unlock()
	if running == nil {
		running = start(t)
	}
	hadoop := running
	check(t, moveContents(dir, hadoop.work))
	result, err := hadoop.call(append([]string{cmp.Or(tools[program], program)}, args...))
	check(t, moveContents(hadoop.work, dir))
	if err != nil {
		running = nil
		_ = hadoop.cmd.Process.Kill()
		t.Fatalf("Hadoop did not finish %s %q: %v (%v)\n%s", program, args, err, hadoop.cmd.Wait(), hadoop.cmd.Stderr)
	}
	return result
}

// Succeed is Run for a job that must not fail.
func Succeed(t testing.TB, dir, program string, args ...string) lifeboat.Result {
	t.Helper()
	result := Run(t, dir, program, args...)
	if result.ExitCode != 0 {
		t.Fatalf("Hadoop's %s %q: exit code %d\n%s", program, args, result.ExitCode, result.Stderr)
	}
	return result
}

type jvm struct {
	cmd      *exec.Cmd
	work     string
	requests io.Writer
	replies  io.Reader
}

func start(t testing.TB) *jvm {
	t.Helper()
	// Not t.TempDir, since the JVM outlives this test. It deletes the folder itself.
	home, err := os.MkdirTemp("", "lifeboat-oracle-")
	check(t, err)
	work, tmp, classes := filepath.Join(home, "work"), filepath.Join(home, "tmp"), filepath.Join(home, "classes")
	check(t, errors.Join(os.Mkdir(work, 0o755), os.Mkdir(tmp, 0o755)))

	source := lifeboat.Root(t, "test", "internal", "oracle", "java")
	classPath := strings.Join([]string{classes, source, jars(t, "client") + "/*", jars(t, "examples")}, ":")
	files, err := filepath.Glob(filepath.Join(source, "*.java"))
	check(t, err)
	lifeboat.Succeed(t, exec.Command("javac", append([]string{"-J-XX:TieredStopAtLevel=1", "-J-XX:+UseSerialGC",
		"-proc:none", "-cp", classPath, "-d", classes}, files...)...))

	cmd := exec.Command("java", "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-Xshare:auto", "-Xmx768m",
		"-Djava.io.tmpdir="+tmp, "-cp", classPath, "Oracle", home)
	cmd.Dir, cmd.Env, cmd.Stderr = work, append(os.Environ(), "LC_ALL=C.UTF-8"), new(strings.Builder)
	requests, err := cmd.StdinPipe()
	check(t, err)
	replies, err := cmd.StdoutPipe()
	check(t, err)
	check(t, cmd.Start())
	return &jvm{cmd, work, requests, replies}
}

func jars(t testing.TB, set string) string {
	t.Helper()
	cmd := exec.Command(lifeboat.Root(t, "hack", "hadoop-jars"), set, os.Getenv("LIFEBOAT_TEST_HADOOP_VERSION"))
	return strings.TrimSpace(lifeboat.Succeed(t, cmd).Stdout)
}

func (j *jvm) call(words []string) (lifeboat.Result, error) {
	defer time.AfterFunc(jobTimeout, func() { _ = j.cmd.Process.Kill() }).Stop()
	request := binary.BigEndian.AppendUint32(nil, uint32(len(words)))
	for _, word := range words {
		request = append(binary.BigEndian.AppendUint32(request, uint32(len(word))), word...)
	}
	if _, err := j.requests.Write(request); err != nil {
		return lifeboat.Result{}, err
	}
	var reply struct{ ExitCode, LogSize int32 }
	if err := binary.Read(j.replies, binary.BigEndian, &reply); err != nil {
		return lifeboat.Result{}, err
	}
	log := make([]byte, reply.LogSize)
	_, err := io.ReadFull(j.replies, log)
	return lifeboat.Result{Stderr: string(log), ExitCode: int(reply.ExitCode)}, err
}

func moveContents(from, to string) error {
	entries, err := os.ReadDir(from)
	for _, entry := range entries {
		err = errors.Join(err, os.Rename(filepath.Join(from, entry.Name()), filepath.Join(to, entry.Name())))
	}
	return err
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
