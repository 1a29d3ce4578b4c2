// Package jars finds Hadoop's jars for tests, and builds jars of the kind that users bring.
package jars

import (
	"archive/zip"
	"bytes"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/lifeboat-mr/lifeboat/test/internal/lifeboat"
)

// Hadoop returns what `hack/hadoop-jars SET VERSION` prints. An empty version is the default.
func Hadoop(t testing.TB, set, version string) string {
	t.Helper()
	return strings.TrimSpace(lifeboat.Succeed(t, exec.Command(lifeboat.Root(t, "hack", "hadoop-jars"), set, version)).Stdout)
}

// Entries are the files of a jar, by name.
type Entries map[string][]byte

// Compile compiles Java source files against Hadoop's client.
func Compile(t testing.TB, sources ...string) Entries {
	t.Helper()
	classes := t.TempDir()
	lifeboat.Succeed(t, exec.Command("javac", append([]string{
		"-J-XX:TieredStopAtLevel=1", "-J-XX:+UseSerialGC", "-proc:none", "-encoding", "UTF-8",
		"-cp", Hadoop(t, "client", "") + "/*", "-d", classes,
	}, sources...)...))
	entries := Entries{}
	err := fs.WalkDir(os.DirFS(classes), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			entries[name], err = os.ReadFile(filepath.Join(classes, name))
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return entries
}

// Jar returns the entries as a jar, which is also a zip file.
func (e Entries) Jar(t testing.TB) []byte {
	t.Helper()
	var jar bytes.Buffer
	w := zip.NewWriter(&jar)
	for _, name := range slices.Sorted(maps.Keys(e)) {
		file, err := w.Create(name)
		if err == nil {
			_, err = file.Write(e[name])
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	if err := w.Close(); err != nil {
		t.Fatal(err)
	}
	return jar.Bytes()
}
