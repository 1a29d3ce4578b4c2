package cmdline

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/lifeboat-mr/lifeboat/internal/hadoop/conf"
	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
	"github.com/lifeboat-mr/lifeboat/internal/settings"
)

func TestOptionsBecomeProperties(t *testing.T) {
	dir := t.TempDir()
	t.Chdir(dir)
	t.Setenv("HADOOP_CONF_DIR", "")
	for _, name := range []string{"..data", ".env", "a.jar"} {
		if err := os.MkdirAll(filepath.Join("volume", name), 0o755); err != nil {
			t.Fatal(err)
		}
	}
	here := "file://" + dir
	for line, want := range map[string]map[string]string{
		"-D a=1 -Db=x=y -D a=2 -D c=":                                     {"a": "2", "b": "x=y", "c": ""},
		"--map-parallelism=3 -D " + conf.MapParallelism + "=9":            {conf.MapParallelism: "3"},
		"--memory 1Gi --placement yarn --fallback-after 90":               {settings.MemoryProperty: "1Gi", "lifeboat.placement": "yarn", "lifeboat.fallback.after": "90"},
		"--dry-run -fs nn:8020 --":                                        {"lifeboat.dry.run": "true", conf.DefaultFS: "hdfs://nn:8020"},
		"--scratch s --run-id r":                                          {settings.ScratchProperty: "s", settings.RunIDProperty: "r", settings.ResumeProperty: "true"},
		"--scratch s --run-id r -D " + settings.ResumeProperty + "=false": {settings.ScratchProperty: "s", settings.RunIDProperty: "r", settings.ResumeProperty: "false"},
		"--path-mapping hdfs://n/day=1=file:///b/day=1":                   {"lifeboat.path.mapping.0.from": "hdfs://n/day=1", "lifeboat.path.mapping.0.to": "file:///b/day=1"},
		"-files a#b/../c,s3a://x/y -D mapred.cache.files=hdfs:///z":       {conf.CacheFiles: "hdfs:///z," + here + "/a#b/../c,s3a://x/y"},
		"-archives volume/* -libjars volume/*": {
			conf.CacheArchives: here + "/volume/.env," + here + "/volume/a.jar", conf.LibJars: here + "/volume/a.jar",
		},
	} {
		c, rest, err := Parse(append(strings.Fields(line), "-input", "-Dlate=1"))
		if err != nil || !slices.Equal(rest, []string{"-input", "-Dlate=1"}) {
			t.Fatalf("%s: rest %q, %v", line, rest, err)
		}
		got := map[string]string{}
		for _, name := range c.Names() {
			got[name] = c.Get(name, "")
		}
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("%s:\n%s", line, diff)
		}
	}
}

func TestMistakesNameTheOption(t *testing.T) {
	t.Setenv("HADOOP_CONF_DIR", "")
	for _, line := range []string{
		"--map-parallelism 0", "--memory lots", "--memory", "--placement Moon", "--run-id ../x", "--run-id a/b",
		"--fallback-after -1s", "--path-mapping x", "-D name", "-conf absent.xml",
	} {
		args := strings.Fields(line)
		if _, _, err := Parse(args); failure.ReasonOf(err) != failure.InvalidJob || !strings.HasPrefix(err.Error(), args[0]) {
			t.Errorf("%s: %v", line, err)
		}
	}
}

func TestSiteFilesComeFirst(t *testing.T) {
	dir := t.TempDir()
	site := `<configuration><property name="a" value="site"/><property name="b" value="site"/></configuration>`
	if err := os.WriteFile(filepath.Join(dir, "core-site.xml"), []byte(site), 0o644); err != nil {
		t.Fatal(err)
	}
	t.Setenv("HADOOP_CONF_DIR", dir)
	c, _, err := Parse([]string{"-Db=line"})
	if err != nil || c.Get("a", "") != "site" || c.Get("b", "") != "line" {
		t.Errorf("%+v, %v", c, err)
	}
	t.Setenv("HADOOP_CONF_DIR", "")
	t.Setenv("HADOOP_HOME", t.TempDir())
	if err := os.Symlink(dir, filepath.Join(os.Getenv("HADOOP_HOME"), "conf")); err != nil {
		t.Fatal(err)
	}
	if c, _, err := Parse(nil); err != nil || c.Get("a", "") != "site" {
		t.Errorf("with only HADOOP_HOME: %+v, %v", c, err)
	}
	t.Setenv("HADOOP_CONF_DIR", filepath.Join(dir, "absent"))
	c, _, err = Parse([]string{"--memory", "lots", "--report", "r.json"})
	if err == nil || !strings.Contains(err.Error(), "HADOOP_CONF_DIR") || c.Get("lifeboat.report.file", "") != "r.json" {
		t.Errorf("a missing folder gives %+v, %v", c, err)
	}
}
