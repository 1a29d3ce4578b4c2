//go:build hadoop

package yarn_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/lifeboat-mr/lifeboat/test/internal/lifeboat"
	"github.com/lifeboat-mr/lifeboat/test/internal/manual"
	"github.com/lifeboat-mr/lifeboat/test/internal/servers"
	"github.com/lifeboat-mr/lifeboat/test/internal/yarnjobs"
)

// Each block starts with the day's logs on HDFS and in a copy, and a report in
// /data/standby. One that names the day's report or the script must write that report.
func TestSiteExamplesInTheManual(t *testing.T) {
	const day = "2026-12-24"
	confDir, err := group.ConfDir(healthy(t).Site.YARNFiles())
	must(t, err)
	dir, home := t.TempDir(), t.TempDir()
	yarnjobs.EtlJar(t, dir)
	for name, content := range map[string]string{
		"nightly.sh":                 "#!/bin/sh\nhadoop jar etl.jar com.example.Etl /logs/$1 /reports/$1\n",
		"backup/logs/" + day + "/in": yarnjobs.Input,
		"data/standby/reports/" + day + "/part-r-00000": yarnjobs.Output,
	} {
		must(t, os.MkdirAll(filepath.Dir(filepath.Join(dir, name)), 0o755))
		must(t, os.WriteFile(filepath.Join(dir, name), []byte(content), 0o755))
	}
	must(t, files.MkdirAll("/logs/"+day, 0o755))
	must(t, storage.Put(files, "/logs/"+day+"/in", []byte(yarnjobs.Input)))
	env := []string{"HADOOP_CONF_DIR=" + confDir, "HADOOP_USER_NAME=" + user, "LIFEBOAT_HADOOP_CLASSPATH=" + filepath.Join(clientJars, "*"),
		"JAVA_TOOL_OPTIONS=" + servers.QuickJVM}
	install := lifeboat.Command(t, "hadoop-home", home)
	install.Env = append(install.Env, env...)
	lifeboat.Succeed(t, install)
	path := "PATH=" + strings.Join([]string{filepath.Dir(lifeboat.Binary(t)), filepath.Join(home, "bin"), os.Getenv("PATH")}, ":")
	ours := strings.NewReplacer("/etc/hadoop/conf", confDir, "hdfs://prod", storage.URI, "file:///", "file://"+dir+"/")

	for _, block := range manual.Blocks(t, manual.Site) {
		must(t, files.RemoveAll("/reports"))
		must(t, files.Mkdir("/reports", 0o755))
		cmd := exec.CommandContext(t.Context(), "bash", "-euo", "pipefail", "-c", ours.Replace(block.Text))
		cmd.Dir, cmd.Env = dir, append(install.Env, path)
		if result := lifeboat.Run(t, cmd); result.ExitCode != 0 {
			t.Fatalf("%s: exit code %d\n%s%s", block.Where, result.ExitCode, result.Stdout, result.Stderr)
		}
		part := "/reports/" + day + "/part-r-00000"
		got, err := files.ReadFile(part)
		if strings.Contains(block.Text, "--path-mapping") {
			got, err = os.ReadFile(filepath.Join(dir, "data", part))
		}
		writes := strings.Contains(block.Text, "/reports/"+day) || strings.Contains(block.Text, "nightly.sh")
		if writes && string(got) != yarnjobs.Output {
			t.Errorf("%s wrote %q: %v", block.Where, got, err)
		}
	}
}
