package jvm

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
)

func write(t *testing.T, path, content string) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(content), 0o755); err != nil {
		t.Fatal(err)
	}
}

func TestMissingInstallationSaysWhatToInstall(t *testing.T) {
	dir := t.TempDir()
	t.Chdir(dir)
	for _, name := range []string{"JAVA_HOME", "HADOOP_HOME", "HADOOP_CLASSPATH", classPathVariable} {
		t.Setenv(name, "")
	}
	t.Setenv("PATH", filepath.Join(dir, "bin"))
	wantRefusal := func(clue string) {
		t.Helper()
		if _, err := findInstallation(t.Context()); failure.ReasonOf(err) != failure.NeedsJava || !strings.Contains(err.Error(), clue) {
			t.Errorf("got %v, want NeedsJava with %q", err, clue)
		}
	}
	wantRefusal("install Java 17, or use the lifeboat-hadoop image")
	write(t, "bin/java", "")
	wantRefusal("put `hadoop` on PATH")
	write(t, "bin/hadoop", "#!/bin/sh\necho 'JAVA_HOME is not set' >&2; exit 1\n")
	wantRefusal("JAVA_HOME is not set")

	write(t, "lib/hadoop-common.jar", "")
	write(t, "bin/hadoop", "#!/bin/sh\necho Welcome; echo 'etc:lib/*'\n")
	found, err := findInstallation(t.Context())
	if want := []string{filepath.Join(dir, "etc"), filepath.Join(dir, "lib/*")}; err != nil || !slices.Equal(found.classPath, want) {
		t.Errorf("got %q and %v, want %q", found.classPath, err, want)
	}
	t.Setenv(classPathVariable, "lib")
	wantRefusal("DIR/*")

	write(t, "copied/HADOOP-COMMON.JAR", "")
	t.Setenv(classPathVariable, "copied/*")
	if _, err := findInstallation(t.Context()); err != nil {
		t.Errorf("Java takes a name that ends in .JAR, but got %v", err)
	}
}

func TestHeapAndBuffersFitTheBudget(t *testing.T) {
	for memory := int64(minMemory); memory < 1<<40; memory += memory / 3 {
		for _, streaming := range []bool{false, true} {
			heap, err := heapFor(memory, streaming)
			if err != nil || heap < 64*mebibyte || heap+besideHeap > memory {
				t.Fatalf("%d bytes give a heap of %d, %v", memory, heap, err)
			}
			for _, workers := range []int64{1, 4, 64} {
				if buffer := bufferFor(heap, int(workers)); buffer <= 0 || 3*buffer*workers > heap {
					t.Fatalf("%d workers get %d bytes each of %d", workers, buffer, heap)
				}
			}
		}
	}
}

func wantFiles(t *testing.T, dir string, want map[string]string) {
	t.Helper()
	got := map[string]string{}
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		if content, err := os.ReadFile(filepath.Join(dir, entry.Name())); !strings.HasPrefix(entry.Name(), setAside) {
			if got[entry.Name()] = string(content); err != nil {
				t.Error(err)
			}
		}
	}
	if !maps.Equal(got, want) {
		t.Errorf("%s holds %q, want %q", filepath.Base(dir), got, want)
	}
}

func TestCacheFilesHideOthersOnlyForTheirJob(t *testing.T) {
	root := t.TempDir()
	caller, cache := filepath.Join(root, "caller"), filepath.Join(root, "cache")
	write(t, caller+"/stop", "the caller's")
	write(t, caller+"/other", "other")
	write(t, cache+"/stop", "cached")
	write(t, cache+"/made", "cached too")
	w, err := newWorkingFolder(filepath.Join(root, "work"), caller)
	if err != nil {
		t.Fatal(err)
	}
	write(t, w.path+"/made", "the driver's")

	if err := w.show(cache); err != nil {
		t.Fatal(err)
	}
	wantFiles(t, w.path, map[string]string{"stop": "cached", "made": "cached too", "other": "other"})

	write(t, caller+"/out", "published")
	afterwards := map[string]string{"stop": "the caller's", "made": "the driver's", "other": "other", "out": "published"}
	if err := w.show(""); err != nil {
		t.Fatal(err)
	}
	wantFiles(t, w.path, afterwards)
	if err := w.carryBack(); err != nil {
		t.Fatal(err)
	}
	wantFiles(t, caller, afterwards)
}
