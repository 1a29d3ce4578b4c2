//go:build hadoop

// Package jar tests the Java runner through the binary, on real Hadoop jars.
package jar

import (
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/lifeboat-mr/lifeboat/internal/report"
	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
	"github.com/lifeboat-mr/lifeboat/test/internal/jars"
	"github.com/lifeboat-mr/lifeboat/test/internal/lifeboat"
	"github.com/lifeboat-mr/lifeboat/test/internal/servers"
)

const quickJVM = "-Dlifeboat.java.opts=" + servers.QuickJVM

// bundledSite is inside the application's jar. It names a YARN and a framework
// archive that are not there.
var bundledSite = servers.Site{
	"business.prefix":                      "acme-",
	"mapreduce.framework.name":             "yarn",
	"mapreduce.local.map.tasks.maximum":    "1",
	"mapreduce.application.framework.path": "file:///no/such/framework.tar.gz#mr",
	"yarn.resourcemanager.address":         "127.0.0.1:1",
}

var built struct {
	sync.Once
	application, library []byte
	classPath            string
}

func build(t *testing.T) {
	t.Helper()
	built.Do(func() {
		sources, err := filepath.Glob(lifeboat.Root(t, "test", "hadoop", "jar", "testdata", "*", "*.java"))
		must(t, err)
		byPackage := map[string]jars.Entries{"app": {}, "library": {}, "bundled": {}}
		for name, class := range jars.Compile(t, sources...) {
			byPackage[filepath.Dir(name)][name] = class
		}
		byPackage["bundled"]["META-INF/services/java.sql.Driver"] = []byte("bundled.Bundled\n")
		byPackage["app"]["lib/bundled.jar"] = byPackage["bundled"].Jar(t)
		byPackage["app"]["mapred-site.xml"] = []byte(bundledSite.XML())
		built.application, built.library = byPackage["app"].Jar(t), byPackage["library"].Jar(t)
		built.classPath = jars.Hadoop(t, "client", "") + "/*"
	})
	if built.classPath == "" {
		t.Fatal("the test application could not be built")
	}
}

// sharedClasses shortens every run after the first.
var sharedClasses string

func TestMain(m *testing.M) {
	var err error
	if sharedClasses, err = os.MkdirTemp("", "lifeboat-classes-"); err != nil {
		panic(err)
	}
	defer os.RemoveAll(sharedClasses)
	m.Run()
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

type files = map[string]string

// A desk is a folder in which a person types commands. It holds app.jar.
type desk struct {
	t                    *testing.T
	dir, scratch, report string
	env                  []string
}

func newDesk(t *testing.T, contents files) *desk {
	t.Helper()
	build(t)
	root := t.TempDir()
	d := &desk{
		t: t, dir: filepath.Join(root, "a desk"), scratch: filepath.Join(root, "scratch"), report: filepath.Join(root, "report.json"),
		env: []string{"LIFEBOAT_HADOOP_CLASSPATH=" + built.classPath, "LIFEBOAT_CACHE_DIR=" + sharedClasses},
	}
	d.put(files{"app.jar": string(built.application)})
	d.put(contents)
	return d
}

func (d *desk) path(name string) string { return filepath.Join(d.dir, name) }

func (d *desk) put(contents files) {
	d.t.Helper()
	for name, content := range contents {
		must(d.t, os.MkdirAll(filepath.Dir(d.path(name)), 0o755))
		must(d.t, os.WriteFile(d.path(name), []byte(content), 0o644))
	}
}

// command prepares `lifeboat LINE MORE...`. The words of line are split at spaces.
func (d *desk) command(line string, more ...string) *exec.Cmd {
	words := append(strings.Fields(line), more...)
	cmd := lifeboat.Command(d.t, slices.Insert(words, 1, quickJVM, "--scratch", d.scratch, "--report", d.report)...)
	cmd.Dir, cmd.Env = d.dir, append(cmd.Env, d.env...)
	return cmd
}

// An outcome is how a command ended, with its report.
type outcome struct {
	lifeboat.Result
	report.Report
}

func (o outcome) counter(job int, name string) int64 {
	return o.Jobs[job].Counters[report.FrameworkGroup][name]
}

// finish runs cmd and checks what must hold however it ends.
func (d *desk) finish(cmd *exec.Cmd) outcome {
	d.t.Helper()
	o := outcome{Result: lifeboat.Run(d.t, cmd)}
	text, err := os.ReadFile(d.report)
	if err != nil {
		d.t.Fatalf("%v\n%s", err, o.Stderr)
	}
	o.Report, err = report.Decode(text)
	must(d.t, err)
	d.wantNoLitter()
	return o
}

func (d *desk) wantNoLitter() {
	d.t.Helper()
	if left, _ := os.ReadDir(d.scratch); len(left) > 0 {
		d.t.Errorf("the scratch folder still holds %s", left[0].Name())
	}
	must(d.t, filepath.WalkDir(d.dir, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && (strings.HasPrefix(entry.Name(), ".lifeboat-") || entry.Name() == "_temporary") {
			d.t.Errorf("%s is left behind", path)
		}
		return err
	}))
}

func (d *desk) succeeds(line string, more ...string) outcome {
	d.t.Helper()
	return d.wantSuccess(d.finish(d.command(line, more...)))
}

func (d *desk) wantSuccess(o outcome) outcome {
	d.t.Helper()
	if o.ExitCode != 0 || o.Outcome != report.Succeeded {
		d.t.Fatalf("exit code %d, outcome %s\n%s%s", o.ExitCode, o.Outcome, o.Stdout, o.Stderr)
	}
	return o
}

// fails runs a command that must fail for reason, with a message that holds every clue.
func (d *desk) fails(line string, reason failure.Reason, clues ...string) outcome {
	d.t.Helper()
	o := d.finish(d.command(line))
	if o.ExitCode == 0 || o.Failure == nil || o.Failure.Reason != reason {
		d.t.Fatalf("exit code %d with %+v, want %s\n%s%s", o.ExitCode, o.Failure, reason, o.Stdout, o.Stderr)
	}
	d.wantIn(o.Failure.Message, clues...)
	return o
}

func (d *desk) wantIn(text string, clues ...string) {
	d.t.Helper()
	for _, clue := range clues {
		if !strings.Contains(text, clue) {
			d.t.Errorf("want %q in:\n%s", clue, text)
		}
	}
}

func (d *desk) read(name string) string {
	d.t.Helper()
	content, err := os.ReadFile(d.path(name))
	must(d.t, err)
	return string(content)
}

func (d *desk) want(contents files) {
	d.t.Helper()
	for name, want := range contents {
		if got := d.read(name); got != want {
			d.t.Errorf("%s holds %.300q, want %.300q", name, got, want)
		}
	}
}

func (d *desk) wantMissing(name string) {
	d.t.Helper()
	if _, err := os.Lstat(d.path(name)); err == nil {
		d.t.Errorf("%s exists", name)
	}
}

// names lists a folder, with the run's id cut from its marker.
func (d *desk) names(dir string) string {
	d.t.Helper()
	entries, err := os.ReadDir(d.path(dir))
	must(d.t, err)
	var names []string
	for _, entry := range entries {
		name, _, _ := strings.Cut(entry.Name(), ".v1.")
		names = append(names, name)
	}
	return strings.Join(names, " ")
}

// meeting is a folder for ClassicWordCount.meet.
func (d *desk) meeting() string { return d.t.TempDir() }

// await polls until done. Only a failing test uses up the time.
func await(t *testing.T, done func() bool) {
	t.Helper()
	for deadline := time.Now().Add(3 * time.Minute); !done(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("gave up waiting")
		}
	}
}
