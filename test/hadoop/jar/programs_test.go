//go:build hadoop

package jar

import (
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/lifeboat-mr/lifeboat/test/internal/jars"
	"github.com/lifeboat-mr/lifeboat/test/internal/lifeboat"
	"github.com/lifeboat-mr/lifeboat/test/internal/programs"
	"github.com/lifeboat-mr/lifeboat/test/internal/servers"
)

// twins are two desks with the same files: one for Lifeboat, and one for Hadoop's local mode.
type twins struct{ ours, stock *desk }

func newTwins(t *testing.T, contents files) twins {
	t.Helper()
	return twins{newDesk(t, contents), newDesk(t, contents)}
}

// run runs `jar JAR ARGS...` at both desks, with a HADOOP_CLASSPATH.
func (w twins) run(classPath, jar string, args ...string) outcome {
	t := w.ours.t
	t.Helper()
	w.stock.put(files{"conf/mapred-site.xml": servers.Site{
		"hadoop.tmp.dir": t.TempDir(), "mapreduce.jobtracker.staging.root.dir": t.TempDir(), "mapreduce.task.io.sort.mb": "8",
		"pig.jobcontrol.sleep":                     "100",
		"mapreduce.client.completion.pollinterval": "20", "mapreduce.client.progressmonitor.pollinterval": "20",
	}.XML()})
	stock := exec.Command("java", append([]string{"-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-Xmx512m", "-Djava.io.tmpdir=" + t.TempDir(),
		"-cp", "conf:" + built.classPath + ":" + classPath, "org.apache.hadoop.util.RunJar", jar}, args...)...)
	stock.Dir, stock.Env = w.stock.dir, append(os.Environ(), "LC_ALL=C.UTF-8")
	lifeboat.Succeed(t, stock)

	ours := w.ours.command("jar", append([]string{jar}, args...)...)
	ours.Env = append(ours.Env, "HADOOP_CLASSPATH="+classPath)
	return w.ours.wantSuccess(w.ours.finish(ours))
}

// tree returns the files below a folder, but for Hadoop's checksums and Lifeboat's marker.
func (d *desk) tree(folder string) files {
	d.t.Helper()
	found := files{}
	must(d.t, fs.WalkDir(os.DirFS(d.path(folder)), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && !strings.HasSuffix(name, ".crc") && !strings.HasPrefix(name, "_lifeboat") {
			found[name] = d.read(filepath.Join(folder, name))
		}
		return err
	}))
	return found
}

func (w twins) wantSame(folders ...string) {
	w.ours.t.Helper()
	for _, folder := range folders {
		got, want := w.ours.tree(folder), w.stock.tree(folder)
		if !maps.Equal(got, want) || len(want) < 2 {
			w.ours.t.Errorf("%s holds %.200q, and on Hadoop %.200q", folder, got, want)
		}
	}
}

func TestPigGivesHadoopsAnswer(t *testing.T) {
	t.Parallel()
	inputs := programs.PigInputs()
	inputs["night.pig"] = programs.PigScript
	w := newTwins(t, inputs)
	jar, classPath := programs.Pig(t)
	o := w.run(classPath, jar, "-Dpig.temp.dir="+t.TempDir(), "-x", "mapreduce", "-p", "dir=.", "night.pig")
	w.wantSame(programs.PigOutputs...)
	for _, output := range programs.PigOutputs {
		// Only an output that was staged has a marker.
		w.ours.wantIn(w.ours.names(output), "_lifeboat")
	}
	if len(o.Notes) > 0 {
		t.Errorf("the notes are %q", o.Notes)
	}
}

func distCpJar(t *testing.T) string {
	t.Helper()
	found, _ := filepath.Glob(filepath.Join(jars.Hadoop(t, "client", ""), "hadoop-distcp-*.jar"))
	if len(found) != 1 {
		t.Fatalf("the client has %d jars of DistCp", len(found))
	}
	return found[0]
}

func TestDistCpGivesHadoopsAnswer(t *testing.T) {
	t.Parallel()
	w := newTwins(t, files{"from/same": "1", "from/grown": "22", "from/sub/new": "3", "to/same": "1", "to/grown": "2", "to/stale": "4"})
	o := w.run("", distCpJar(t), "-update", "-delete", "from", "to")
	w.wantSame("to")
	w.ours.want(files{"to/grown": "22", "to/sub/new": "3"})
	w.ours.wantMissing("to/stale")
	w.ours.wantIn(strings.Join(o.Notes, "\n"), w.ours.path("to"), "DistCp copies straight to its target")
}

func TestAvroParquetAndORCGiveHadoopsAnswers(t *testing.T) {
	t.Parallel()
	libraries := jars.Hadoop(t, "formats", "") + "/*"
	inputs := exampleInputs()
	source := lifeboat.Root(t, "test", "hadoop", "jar", "testdata", "programs", "formats", "Formats.java")
	contents := jars.Compile(t, "-cp", jars.Hadoop(t, "client", "")+"/*:"+libraries, source)
	// The libraries travel inside the jar, as they must to reach a cluster's tasks.
	bundled, _ := filepath.Glob(libraries)
	for _, library := range bundled {
		var err error
		contents["lib/"+filepath.Base(library)], err = os.ReadFile(library)
		must(t, err)
	}
	inputs["formats.jar"] = string(contents.Jar(t))
	w := newTwins(t, inputs)
	w.run("", "formats.jar", "formats.Formats")
	// Avro's files hold a random marker, so the records are compared as text.
	w.wantSame("avro-text", "parquet-text", "orc-text", "orc")
	w.ours.wantIn(w.ours.read("avro-text/part-r-00000"), `{"word": "w10", "n": 512}`)
	// Parquet's committer reads the parts back from the output, and adds a summary.
	if got := w.ours.names("parquet"); got != "_SUCCESS _common_metadata _lifeboat _metadata part-r-00000.parquet part-r-00001.parquet" {
		t.Errorf("parquet holds %s", got)
	}
}
