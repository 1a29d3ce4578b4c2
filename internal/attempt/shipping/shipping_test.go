package shipping

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"errors"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/lifeboat-mr/lifeboat/internal/attempt"
	"github.com/lifeboat-mr/lifeboat/internal/hadoop/conf"
	"github.com/lifeboat-mr/lifeboat/internal/report"
	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
	"github.com/lifeboat-mr/lifeboat/internal/storage/router"
)

func must(t *testing.T, errs ...error) {
	t.Helper()
	if err := errors.Join(errs...); err != nil {
		t.Fatal(err)
	}
}

// enter moves to a new folder that holds files.
func enter(t *testing.T, files map[string]string) {
	t.Helper()
	t.Chdir(t.TempDir())
	for name, text := range files {
		must(t, os.MkdirAll(filepath.Dir(name), 0o755), os.WriteFile(name, []byte(text), 0o644))
	}
}

// ship stages into ./staged and links into ./task.
func ship(t *testing.T, settings ...string) (set *Set, notes []string, err error) {
	t.Helper()
	c := conf.New()
	for pair := range slices.Chunk(settings, 2) {
		c.Set(pair[0], pair[1])
	}
	a, err := attempt.New(c, slog.New(slog.DiscardHandler))
	must(t, err)
	ctx := attempt.With(t.Context(), a)
	store, err := router.Open(a.Settings)
	must(t, err, os.RemoveAll("staged"), os.RemoveAll("task"))
	defer store.Close()
	if set, err = Stage(ctx, store, a.Settings, "staged"); err != nil {
		return nil, nil, err
	}
	a.Monitor.Update(func(r *report.Report) { notes = r.Notes })
	return set, notes, set.LinkInto("task")
}

func expectFiles(t *testing.T, files map[string]string) {
	t.Helper()
	for name, want := range files {
		if got, err := os.ReadFile(filepath.Join("task", name)); string(got) != want || err != nil {
			t.Errorf("%s holds %q, want %q (%v)", name, got, want, err)
		}
	}
}

// An entry is a file, or a link if it has a kind.
type entry struct {
	name, content string
	kind          byte
}

func tarOf(t *testing.T, entries ...entry) string {
	t.Helper()
	var file bytes.Buffer
	compressed := gzip.NewWriter(&file)
	archive := tar.NewWriter(compressed)
	for _, e := range entries {
		if e.kind != 0 {
			must(t, archive.WriteHeader(&tar.Header{Name: e.name, Typeflag: e.kind, Linkname: e.content}))
			continue
		}
		must(t, archive.WriteHeader(&tar.Header{Name: e.name, Size: int64(len(e.content))}))
		_, err := archive.Write([]byte(e.content))
		must(t, err)
	}
	must(t, archive.Close(), compressed.Close())
	return file.String()
}

func zipOf(t *testing.T, entries ...entry) string {
	t.Helper()
	var file bytes.Buffer
	archive := zip.NewWriter(&file)
	for _, e := range entries {
		header := &zip.FileHeader{Name: e.name}
		if e.kind != 0 {
			header.SetMode(os.ModeSymlink)
		}
		w, err := archive.CreateHeader(header)
		must(t, err)
		_, err = w.Write([]byte(e.content))
		must(t, err)
	}
	must(t, archive.Close())
	return file.String()
}

func TestScriptsAreMendedAndDataIsNot(t *testing.T) {
	untouched := map[string]string{
		"table.csv": "\ufeffa,b\r\n", "payload": "#!/bin/sh\r\n\x00\r\n", "literal.sh": "tr -d '\n\r\n'", "empty": "",
	}
	enter(t, untouched)
	const windows = "\ufeff#!/bin/sh\r\ncat\r\n"
	must(t, os.WriteFile("map", []byte(windows), 0o644), os.WriteFile("plain.SH", []byte("cat\r\n"), 0o644))
	_, notes, err := ship(t, conf.CacheFiles, "map,plain.SH,table.csv,payload,literal.sh,empty")
	must(t, err)
	expectFiles(t, untouched)
	expectFiles(t, map[string]string{"map": "#!/bin/sh\ncat\n", "plain.SH": "cat\n", "../map": windows})
	if info, err := os.Stat("task/map"); err != nil || info.Mode()&0o100 == 0 {
		t.Errorf("the script cannot be run: %v, %v", info, err)
	}
	if len(notes) == 0 || !strings.Contains(notes[0], "map had a byte order mark and CRLF line ends and no run bit") {
		t.Errorf("notes: %q", notes)
	}
}

func TestNamesFoldersAndArchives(t *testing.T) {
	entries := []entry{{name: "./d/f", content: "old"}, {name: "/d/f", content: "new"}, {"link", "d/f", tar.TypeSymlink}}
	enter(t, map[string]string{
		"stop v2.txt": "stop", "volume/..2026/key": "value", "odd.rar": "rar",
		"a.tgz": tarOf(t, append(entries, entry{"hard", "d/f", tar.TypeLink})...), "b.ZIP": zipOf(t, entries...),
	})
	must(t, os.Symlink("..2026", "volume/..data"), os.Symlink("..data/key", "volume/key"))
	_, _, err := ship(t, conf.CacheFiles, "stop v2.txt#ref/stop,stop%20v2.txt,volume,volume/key,volume", conf.CacheArchives, "a.tgz#a,b.ZIP,odd.rar")
	must(t, err)
	expectFiles(t, map[string]string{
		"ref/stop": "stop", "stop v2.txt": "stop", "volume/key": "value", "key": "value", "odd.rar": "rar",
		"a/link": "new", "a/hard": "new", "b.ZIP/link": "new",
	})
	if keys, err := os.ReadDir("task/volume"); len(keys) != 1 {
		t.Errorf("the volume holds %v (%v)", keys, err)
	}
}

func TestAnArchiveStaysInItsFolder(t *testing.T) {
	enter(t, map[string]string{"outside/kept": "kept"})
	outside, err := filepath.Abs("outside")
	must(t, err)
	for _, entries := range [][]entry{
		{{name: "../../outside/kept", content: "lost"}},
		{{"door", outside, tar.TypeSymlink}, {name: "door/kept", content: "lost"}},
		{{"door", "../../outside", tar.TypeSymlink}, {name: "door/new", content: "lost"}},
		{{"door", "..", tar.TypeSymlink}, {name: "door/sibling", content: "lost"}},
	} {
		for name, content := range map[string]string{"a.tgz": tarOf(t, entries...), "a.zip": zipOf(t, entries...)} {
			must(t, os.WriteFile(name, []byte(content), 0o644))
			_, _, err := ship(t, conf.CacheArchives, name)
			if failure.ReasonOf(err) != failure.InputCorrupt || !strings.Contains(err.Error(), entries[len(entries)-1].name) {
				t.Errorf("%s of %v: %v", name, entries, err)
			}
		}
	}
	expectFiles(t, map[string]string{"../outside/kept": "kept"})
	if files, _ := os.ReadDir(outside); len(files) != 1 {
		t.Errorf("outside holds %v", files)
	}
}

func TestRefusals(t *testing.T) {
	entries := []entry{{name: "a", content: strings.Repeat("x", 2000)}, {name: "b"}, {name: "c"}}
	whole := tarOf(t, entries...)
	enter(t, map[string]string{
		"a": "", "d/a": "", "big.tgz": whole, "big.zip": zipOf(t, entries...), "cut.tgz": whole[:len(whole)-4],
		"flipped.zip": strings.Replace(zipOf(t, entries...), "xx", "xy", 1),
	})
	for _, c := range []struct {
		reason   failure.Reason
		want     string
		settings []string
	}{
		{failure.InputMissing, "absent", []string{conf.CacheFiles, "absent"}},
		{failure.InvalidJob, "both", []string{conf.CacheFiles, "a,d/a"}},
		{failure.InvalidJob, "inside d", []string{conf.CacheFiles, "a#d/b,d"}},
		{failure.InvalidJob, "../a", []string{conf.CacheFiles, "a#../a"}},
		{failure.InputCorrupt, "cut.tgz", []string{conf.CacheArchives, "cut.tgz"}},
		{failure.InputCorrupt, "checksum", []string{conf.CacheArchives, "flipped.zip"}},
		{failure.LimitExceeded, "lifeboat.shipping.max.size", []string{conf.CacheArchives, "big.tgz", "lifeboat.shipping.max.size", "1k"}},
		{failure.LimitExceeded, "lifeboat.shipping.max.size", []string{conf.CacheArchives, "big.zip", "lifeboat.shipping.max.size", "1k"}},
		{failure.LimitExceeded, "lifeboat.shipping.max.entries", []string{conf.CacheArchives, "big.tgz", "lifeboat.shipping.max.entries", "3"}},
	} {
		if _, _, err := ship(t, c.settings...); failure.ReasonOf(err) != c.reason || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%q: %v", c.settings, err)
		}
	}
}

func TestDigestFollowsNamesAndContent(t *testing.T) {
	enter(t, map[string]string{"one": "1", "same": "1", "two": "2"})
	digest := func(files string) string {
		set, _, err := ship(t, conf.CacheFiles, files)
		must(t, err)
		return set.Digest()
	}
	if first := digest("one#x"); first != digest("same#x") || first == digest("two#x") || first == digest("one#y") {
		t.Error("the digest does not follow names and content alone")
	}
}
