//go:build hadoop

package releases_test

import (
	"crypto/rand"
	"io"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/colinmarc/hdfs/v2"

	"github.com/lifeboat-mr/lifeboat/internal/report"
	"github.com/lifeboat-mr/lifeboat/test/internal/lifeboat"
	"github.com/lifeboat-mr/lifeboat/test/internal/servers"
	"github.com/lifeboat-mr/lifeboat/test/internal/yarnjobs"
)

const user = "etl"

// newGroup returns a group whose daemons will be those of p.
func newGroup(t *testing.T, p pair) *servers.Group {
	t.Helper()
	group, err := servers.NewGroup(servers.Loopback)
	must(t, err)
	t.Cleanup(func() { must(t, group.Close()) })
	group.Release = servers.Release{Jars: p.jars("server"), JavaHome: p.javaHome()}
	return group
}

// A client is an edge node: a Hadoop, a Java and site files.
type client struct {
	pair
	confDir string
	env     []string
}

func newClient(t *testing.T, p pair, group *servers.Group, site servers.Site, env ...string) client {
	t.Helper()
	confDir, err := group.ConfDir(site.YARNFiles())
	must(t, err)
	return client{p, confDir, env}
}

// A run is a command that has been started.
type run struct {
	t      *testing.T
	cmd    *exec.Cmd
	exited chan struct{}
}

// start begins `lifeboat ARGS...`, in a folder that has the word count's two scripts.
func (c client) start(t *testing.T, args ...string) *run {
	t.Helper()
	r := &run{t, lifeboat.Command(t, slices.Insert(args, 1, "--memory", "1Gi", "--report", "report.json", "--run-id", rand.Text())...), make(chan struct{})}
	r.cmd.Dir = t.TempDir()
	r.cmd.Env = slices.Concat(r.cmd.Env, []string{
		"HADOOP_CONF_DIR=" + c.confDir, "HADOOP_USER_NAME=" + user, "JAVA_HOME=" + c.javaHome(),
		"LIFEBOAT_HADOOP_CLASSPATH=" + c.jars("client") + "/*", "JAVA_TOOL_OPTIONS=" + servers.QuickJVM,
	}, c.env)
	must(t, os.WriteFile(filepath.Join(r.cmd.Dir, "split.sh"), []byte(yarnjobs.Mapper), 0o755))
	must(t, os.WriteFile(filepath.Join(r.cmd.Dir, "sum.sh"), []byte(yarnjobs.Reducer), 0o755))
	log, err := os.Create(filepath.Join(r.cmd.Dir, "log"))
	must(t, err)
	defer log.Close()
	r.cmd.Stdout, r.cmd.Stderr = log, log
	must(t, r.cmd.Start())
	go func() {
		_ = r.cmd.Wait() // The report says how it ended.
		close(r.exited)
	}()
	t.Cleanup(func() {
		<-r.exited
		if text, _ := os.ReadFile(log.Name()); t.Failed() {
			t.Logf("with %s, %q said:\n%s", c.pair, args, text)
		}
	})
	return r
}

// stream starts the word count as a Streaming job.
func (c client) stream(t *testing.T, input, output string, options ...string) *run {
	t.Helper()
	return c.start(t, slices.Concat([]string{"streaming"}, options, []string{
		"-D", "mapreduce.job.maps=1", "-files", "split.sh,sum.sh", "-input", input, "-output", output, "-mapper", "split.sh", "-reducer", "sum.sh",
	})...)
}

func (r *run) wait() report.Report {
	r.t.Helper()
	<-r.exited
	text, err := os.ReadFile(filepath.Join(r.cmd.Dir, "report.json"))
	must(r.t, err)
	final, err := report.Decode(text)
	must(r.t, err)
	return final
}

// succeeds waits for the run, whose jobs must have taken these roads.
func (r *run) succeeds(engines ...report.Engine) report.Report {
	r.t.Helper()
	final := r.wait()
	var taken []report.Engine
	for _, job := range final.Jobs {
		taken = append(taken, job.Engine)
	}
	if final.Outcome != report.Succeeded || !slices.Equal(taken, engines) {
		r.t.Fatalf("%s on %s, want success on %s: %+v", final.Outcome, taken, engines, final.Failure)
	}
	// Java goes on after a compiler command that it cannot read, and each release reads them its own way.
	if log, err := os.ReadFile(filepath.Join(r.cmd.Dir, "log")); err != nil || regexp.MustCompile("CompilerOracle|CompileCommand").Match(log) {
		r.t.Errorf("Java spoke of its compiler commands, or the log is lost: %v", err)
	}
	return final
}

// A store is an HDFS without Kerberos, as the jobs' user sees it.
type store struct {
	*servers.HDFS
	files *hdfs.Client
}

func startStore(t *testing.T, group *servers.Group, options servers.HDFSOptions) store {
	t.Helper()
	started, err := group.StartHDFS(options)
	must(t, err)
	files, err := hdfs.NewClient(hdfs.ClientOptions{Addresses: []string{strings.TrimPrefix(started.URI, "hdfs://")}, User: user})
	must(t, err)
	t.Cleanup(func() { files.Close() })
	return store{started, files}
}

// holdsOutput checks that dir is a published output with one part, and returns that part's path.
func (s store) holdsOutput(t *testing.T, dir string) string {
	t.Helper()
	entries, err := s.files.ReadDir(dir)
	must(t, err)
	var names []string
	for _, entry := range entries {
		names = append(names, entry.Name())
	}
	if len(names) != 3 || names[0] != "_SUCCESS" || !strings.HasPrefix(names[1], "_lifeboat.v1.") {
		t.Fatalf("%s holds %q", dir, names)
	}
	return path.Join(dir, names[2])
}

func (s store) holds(t *testing.T, dir, want string) {
	t.Helper()
	part, err := s.files.Open(s.holdsOutput(t, dir))
	must(t, err)
	defer part.Close()
	if got, err := io.ReadAll(part); err != nil || string(got) != want {
		t.Errorf("%s holds %q (%v), want %q", dir, got, err, want)
	}
}
