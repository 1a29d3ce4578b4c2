package conf

import (
	"os"
	"path/filepath"
	"testing"
)

func TestReferencesSeeWhatHadoopEnvSets(t *testing.T) {
	dir := t.TempDir()
	script := "echo chatter\r\nREGION=north\r\nexport HADOOP_OPTS=\"-Dhdp.version=3.1 -Dday=sunday $HADOOP_OPTS\"\r\necho >>" + filepath.Join(dir, "runs") + "\n"
	if err := os.WriteFile(filepath.Join(dir, "hadoop-env.sh"), []byte(script), 0o600); err != nil {
		t.Fatal(err)
	}
	t.Setenv("HADOOP_OPTS", "-Dday=monday")
	t.Setenv("HADOOP_CLIENT_OPTS", "-Xmx1g -Duser.name=etl")
	c := confOf("day", "friday")
	if err := c.LoadSiteFiles(dir); err != nil {
		t.Fatal(err)
	}
	if got, want := c.Clone().Expand("${hdp.version} ${day} ${user.name} ${env.REGION}"), "3.1 monday etl north"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	if runs, err := os.ReadFile(filepath.Join(dir, "runs")); err != nil || len(runs) != 1 {
		t.Errorf("the script ran %d times, %v", len(runs), err)
	}
}

func TestSiteFilesAreFoundByHadoopHome(t *testing.T) {
	t.Setenv("HADOOP_CONF_DIR", "")
	for _, inHome := range []string{"etc/hadoop", "conf"} {
		home := t.TempDir()
		dir := filepath.Join(home, inHome)
		if err := os.MkdirAll(dir, 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(filepath.Join(dir, "core-site.xml"), nil, 0o600); err != nil {
			t.Fatal(err)
		}
		if t.Setenv("HADOOP_HOME", home); SiteDir() != dir {
			t.Errorf("got %q, want %s", SiteDir(), dir)
		}
	}
}
