package classdata

import (
	"archive/zip"
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func write(t *testing.T, path, content string) {
	t.Helper()
	must(t, os.MkdirAll(filepath.Dir(path), 0o755))
	must(t, os.WriteFile(path, []byte(content), 0o644))
}

func jarOf(t *testing.T, names ...string) string {
	t.Helper()
	var content bytes.Buffer
	jar := zip.NewWriter(&content)
	for _, name := range names {
		_, err := jar.Create(name)
		must(t, err)
	}
	must(t, jar.Close())
	return content.String()
}

var siteClassPath = []string{"conf", "common/*", "tests.jar", "last.jar"}

func enterSite(t *testing.T, java string) {
	t.Chdir(t.TempDir())
	write(t, "jdk/bin/java", "")
	write(t, "jdk/release", "JAVA_VERSION=\""+java+"\"\n")
	write(t, "conf/core-site.xml", "")
	write(t, "common/hadoop.jar", jarOf(t, "org/Hadoop.class", "core-default.xml"))
	write(t, "common/README", "")
	write(t, "tests.jar", jarOf(t, "org/Test.class", "log4j.properties"))
	write(t, "last.jar", jarOf(t, "org/Last.class"))
}

func open(t *testing.T) *Archive {
	t.Helper()
	a, err := Open("cache", "jdk/bin/java", []byte("runner"), siteClassPath, "scratch")
	must(t, err)
	return a
}

func TestJarsPassAFolderOnlyWhileTheyHideNothingInIt(t *testing.T) {
	enterSite(t, "17.0.15")
	check := func(want string) {
		t.Helper()
		a := open(t)
		_, got := a.Options(slices.Concat([]string{a.Runner}, siteClassPath, []string{"mine.jar"}))
		if got := strings.Join(got[1:], " "); got != want {
			t.Errorf("the class path is %s, want %s", got, want)
		}
	}
	check("common/hadoop.jar tests.jar last.jar conf mine.jar")
	write(t, "conf/log4j.properties", "")
	check("common/hadoop.jar conf tests.jar last.jar mine.jar")
}

func TestAClassPathThatBeginsOtherwiseIsLeftAlone(t *testing.T) {
	enterSite(t, "21")
	a := open(t)
	given := slices.Concat([]string{a.Runner, "mine.jar"}, siteClassPath)
	if options, got := a.Options(given); options != nil || !slices.Equal(got, given) {
		t.Errorf("got %q and %q", options, got)
	}
}

func TestAChangedJarGetsAnotherArchive(t *testing.T) {
	enterSite(t, "17")
	before := open(t).path
	if again := open(t).path; again != before {
		t.Errorf("%s became %s", before, again)
	}
	must(t, os.Chtimes("last.jar", time.Time{}, time.Unix(1, 0)))
	if open(t).path == before {
		t.Error("the archive of the old jar is still used")
	}
}

func TestOlderJavasShareNothing(t *testing.T) {
	for _, java := range []string{"1.8.0_412", "11.0.2"} {
		enterSite(t, java)
		if _, err := Open("cache", "jdk/bin/java", nil, siteClassPath, "scratch"); err == nil {
			t.Errorf("Java %s has an archive", java)
		}
	}
}

func TestListsAreJoinedWithoutTheJobsClassesOrHalfLines(t *testing.T) {
	t.Chdir(t.TempDir())
	write(t, "driver", "java/lang/Object id: 0\napp/Main id: 1 super: 0 source: app.jar\n@lambda-proxy org/A run\n")
	write(t, "worker", "org/B id: 0\njava/lang/Object id: 1\n@lambda-pro")
	var classes classList
	classes.addFrom("driver")
	classes.addFrom("worker")
	if got := strings.Join(classes.lines, ""); got != "java/lang/Object\n@lambda-proxy org/A run\norg/B\n" {
		t.Errorf("the list is %q", got)
	}
}

func TestOnlyOldArchivesArePruned(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, name := range []string{"cache/old/3-jars.jsa", "cache/old/runner.jar", "cache/new/3-jars.jsa"} {
		write(t, name, "")
		if strings.Contains(name, "old") {
			must(t, os.Chtimes(name, time.Time{}, time.Now().Add(-keptFor-time.Hour)))
		}
	}
	must(t, prune("cache"))
	if left, _ := filepath.Glob("cache/*/*"); strings.Join(left, " ") != "cache/new/3-jars.jsa cache/old/runner.jar" {
		t.Errorf("the cache holds %q", left)
	}
}
