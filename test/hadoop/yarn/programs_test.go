//go:build hadoop

package yarn_test

import (
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/lifeboat-mr/lifeboat/internal/report"
	"github.com/lifeboat-mr/lifeboat/test/internal/lifeboat"
	"github.com/lifeboat-mr/lifeboat/test/internal/servers"
)

// runProgram runs `lifeboat jar` under placement Auto, and checks that every job succeeded on engine.
func runProgram(t *testing.T, site servers.Site, engine report.Engine, classPath string, args ...string) report.Report {
	t.Helper()
	confDir, err := group.ConfDir(site.YARNFiles())
	must(t, err)
	dir, grace := t.TempDir(), short
	if engine == report.YARN {
		grace = ample
	}
	cmd := lifeboat.Command(t, slices.Concat([]string{"jar", "--placement", "Auto", "--fallback-after", grace, "--memory", "1Gi", "--report", "report.json"}, args)...)
	cmd.Dir = dir
	cmd.Env = append(cmd.Env, "HADOOP_CONF_DIR="+confDir, "HADOOP_USER_NAME="+user, "HADOOP_CLASSPATH="+classPath,
		"LIFEBOAT_HADOOP_CLASSPATH="+filepath.Join(clientJars, "*"), "JAVA_TOOL_OPTIONS="+servers.QuickJVM)
	lifeboat.Succeed(t, cmd)
	text, err := os.ReadFile(filepath.Join(dir, "report.json"))
	must(t, err)
	final, err := report.Decode(text)
	must(t, err)
	if len(final.Jobs) == 0 || slices.ContainsFunc(final.Jobs, func(job report.Job) bool { return job.Engine != engine || job.Outcome != report.Succeeded }) {
		t.Fatalf("want every job to succeed on %s: %s", engine, text)
	}
	return final
}

// putFiles copies files into a new folder on HDFS.
func putFiles(t *testing.T, folder string, contents map[string]string) {
	t.Helper()
	dir := t.TempDir()
	for name, content := range contents {
		must(t, os.MkdirAll(filepath.Join(dir, path.Dir(name)), 0o755))
		must(t, os.WriteFile(filepath.Join(dir, name), []byte(content), 0o644))
	}
	_, err := storage.Shell("-put", dir, folder)
	must(t, err)
	_, err = storage.Shell("-chown", "-R", user, folder)
	must(t, err)
}

// listTree returns the names and contents of the files below a folder on HDFS, but for Lifeboat's marker.
func listTree(t *testing.T, folder string) string {
	t.Helper()
	var listing []string
	must(t, files.Walk(folder, func(name string, info os.FileInfo, err error) error {
		if err != nil || info.IsDir() || strings.HasPrefix(info.Name(), "_lifeboat") {
			return err
		}
		content, err := files.ReadFile(name)
		listing = append(listing, strings.TrimPrefix(name, folder+"/")+"="+string(content))
		return err
	}))
	return strings.Join(listing, " ")
}

func updateWithDistCp(t *testing.T, site servers.Site, engine report.Engine) {
	t.Helper()
	dir := "/" + t.Name()
	putFiles(t, dir, map[string]string{"from/same": "1", "from/changed": "2", "from/sub/new": "3", "to/same": "1", "to/changed": "0", "to/stale": "4"})
	found, _ := filepath.Glob(filepath.Join(clientJars, "hadoop-distcp-*.jar"))
	final := runProgram(t, site, engine, "", append(found, "-update", "-delete", "-m", "1", dir+"/from", dir+"/to")...)
	if got, want := listTree(t, dir+"/to"), "changed=2 same=1 sub/new=3"; got != want {
		t.Errorf("the target holds %s, want %s", got, want)
	}
	if skipped := final.Jobs[0].Counters["DistCp Counters"]["Files Skipped"]; skipped != 1 {
		t.Errorf("%d files were skipped: %v", skipped, final.Jobs[0].Counters)
	}
}

func TestDistCpOnYARN(t *testing.T) { updateWithDistCp(t, healthy(t).Site, report.YARN) }
