//go:build hadoop

// Package standin_test runs a shell script, mrjob and Luigi under the stand-ins,
// with only Hadoop's jars installed.
package standin_test

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/lifeboat-mr/lifeboat/test/internal/lifeboat"
	"github.com/lifeboat-mr/lifeboat/test/internal/servers"
	"github.com/lifeboat-mr/lifeboat/test/internal/yarnjobs"
)

var (
	group *servers.Group
	// tools holds the variables that lead to Hadoop, Python and the test's jar.
	tools []string
)

func TestMain(m *testing.M) {
	if err := runSuite(m); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func runSuite(m *testing.M) error {
	python, noPython := servers.Hack("python-clients")
	jars, noClient := servers.Hack("hadoop-jars", "client")
	_, noServers := servers.ServerJars()
	err := errors.Join(noPython, noClient, noServers)
	if err != nil {
		return err
	}
	if err = servers.Isolate(); err != nil {
		return err
	}
	if group, err = servers.NewGroup(servers.Loopback); err != nil {
		return err
	}
	defer group.Close()
	wordsJar, err := yarnjobs.BuildJar(group.Dir, jars)
	if err != nil {
		return err
	}
	tools = []string{"PYTHON=" + python, "WORDS_JAR=" + wordsJar, "LIFEBOAT_HADOOP_CLASSPATH=" + jars + "/*", "HADOOP_HOME=", "HADOOP_USER_NAME=etl"}
	m.Run()
	return nil
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// A desk is a folder that holds the clients' programs, and the input as "input".
type desk struct {
	t   *testing.T
	dir string
}

func newDesk(t *testing.T) desk {
	d := desk{t, t.TempDir()}
	lifeboat.Succeed(t, exec.Command("cp", "-R", "testdata/.", d.dir))
	for name, text := range map[string]string{"input": yarnjobs.Input, "split.sh": yarnjobs.Mapper, "sum.sh": yarnjobs.Reducer} {
		must(t, os.WriteFile(filepath.Join(d.dir, name), []byte(text), 0o755))
	}
	return d
}

func (d desk) gate() yarnjobs.Gate { return yarnjobs.Gate(filepath.Join(d.dir, "gate")) }

// command prepares lifeboat exec with args. The clients read /input on store, and write below it.
func (d desk) command(store string, args ...string) *exec.Cmd {
	cmd := lifeboat.Command(d.t, append([]string{"exec"}, args...)...)
	cmd.Dir = d.dir
	cmd.Env = slices.Concat(cmd.Env, tools, []string{"INPUT=" + store + "/input", "WORK=" + store + "/work" + strings.ReplaceAll(d.dir, "/", "-"), "GATE=" + string(d.gate())})
	return cmd
}

// downHDFS is a NameNode that refuses every connection.
const downHDFS = "hdfs://127.0.0.1:1"

// withHDFSDown runs words with all of HDFS mapped to the desk.
func (d desk) withHDFSDown(words ...string) lifeboat.Result {
	return lifeboat.Run(d.t, d.command(downHDFS, append([]string{"--path-mapping", downHDFS + "/=file://" + d.dir, "--"}, words...)...))
}

// A client runs two jobs. The second one's tasks wait at the gate if they are on YARN.
type client struct {
	script, stdout string
	// log is what the client says only if it has understood Hadoop's lines.
	log []string
}

var clients = []client{
	{"nightly.sh", yarnjobs.OutputOfOutput, nil},
	{"mrjob.sh", "1\t2\n2\t2\n", []string{"\toften\n\t\tlines=2\n", "Running step 2 of 2", "\t\tMap input records=4\n"}},
	{"luigi.sh", yarnjobs.OutputOfOutput, []string{"2 ran successfully"}},
}

func (c client) check(t *testing.T, result lifeboat.Result) {
	t.Helper()
	lacks := func(words string) bool { return !strings.Contains(result.Stderr, words) }
	if result.ExitCode != 0 || result.Stdout != c.stdout || slices.ContainsFunc(c.log, lacks) {
		t.Errorf("%s: exit code %d, stdout %q; want %q, and %q in the log:\n%s", c.script, result.ExitCode, result.Stdout, c.stdout, c.log, result.Stderr)
	}
}
