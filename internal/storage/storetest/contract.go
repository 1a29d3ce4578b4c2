package storetest

import (
	"errors"
	"io"
	"io/fs"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
	"github.com/lifeboat-mr/lifeboat/internal/storage"
)

// Contract checks what storage.Store promises, in new folders below root.
func Contract(t *testing.T, store storage.FS, root storage.Path) {
	for name, check := range map[string]func(*testing.T, storage.FS, storage.Path){
		"MissingPaths":       missingPaths,
		"NamesStayAsTheyAre": namesStayAsTheyAre,
		"Folders":            folders,
		"CreateIsExclusive":  createIsExclusive,
		"ReadsFromAnywhere":  readsFromAnywhere,
		"ChangesAreNoticed":  changesAreNoticed,
		"Rename":             rename,
		"Globs":              globs,
	} {
		t.Run(name, func(t *testing.T) { check(t, store, root.Join(name)) })
	}
}

func missingPaths(t *testing.T, store storage.FS, dir storage.Path) {
	Write(t, store, dir, map[string]string{"file": "x", "prefixed": "y"})
	for _, name := range []string{"none", "none/below", "file/below", "file/far/below", "prefix"} {
		if _, err := store.Stat(t.Context(), dir.Join(name)); !errors.Is(err, fs.ErrNotExist) {
			t.Errorf("Stat %s: %v", name, err)
		}
		if _, err := store.List(t.Context(), dir.Join(name)); !errors.Is(err, fs.ErrNotExist) {
			t.Errorf("List %s: %v", name, err)
		}
	}
	Must(t, store.RemoveAll(t.Context(), dir.Join("prefix")))
	if got := Names(t, store, dir); len(got) != 2 {
		t.Errorf("removing a missing path left %q", got)
	}
}

func namesStayAsTheyAre(t *testing.T, store storage.FS, dir storage.Path) {
	files := map[string]string{"empty": ""}
	for _, name := range []string{"a b", "a+b", "a%20b", "a=b&c", "a#b?c", "A", "żółw", "[x]{y}*", ".hidden", "_under", "it's"} {
		files[name] = "content of " + name
	}
	Write(t, store, dir, files)
	if got := Tree(t, store, dir); !maps.Equal(got, files) {
		t.Errorf("got %q, want %q", got, files)
	}
	if got := Names(t, store, dir); !slices.IsSorted(got) {
		t.Errorf("the listing is not sorted: %q", got)
	}
}

func folders(t *testing.T, store storage.FS, dir storage.Path) {
	ctx := t.Context()
	Write(t, store, dir, map[string]string{"a/b/file": "12345", "a.txt": "x", "ab/file": "y"})
	Must(t, store.Mkdir(ctx, dir.Join("empty")))
	Must(t, store.Mkdir(ctx, dir.Join("empty")))
	for _, name := range []string{"a", "a/b", "empty"} {
		if info, err := store.Stat(ctx, dir.Join(name)); err != nil || !info.IsDir {
			t.Errorf("Stat %s: %+v, %v", name, info, err)
		}
	}
	if got, want := Names(t, store, dir), []string{"a", "a.txt", "ab", "empty"}; !slices.Equal(got, want) {
		t.Errorf("listed %q, want %q", got, want)
	}
	listed, err := store.List(ctx, dir.Join("a/b"))
	Must(t, err)
	info, err := store.Stat(ctx, dir.Join("a/b/file"))
	Must(t, err)
	if info.Size != 5 || info.BlockSize <= 0 || info.Version == "" || info.ModTime.IsZero() ||
		len(listed) != 1 || listed[0].Path != info.Path || listed[0].Version != info.Version {
		t.Errorf("Stat says %+v, and List %+v", info, listed)
	}
	Must(t, store.RemoveAll(ctx, dir.Join("a")))
	if got, want := Tree(t, store, dir), map[string]string{"a.txt": "x", "ab/file": "y"}; !maps.Equal(got, want) {
		t.Errorf("RemoveAll left %q, want %q", got, want)
	}
}

func createIsExclusive(t *testing.T, store storage.FS, dir storage.Path) {
	Write(t, store, dir, map[string]string{"file": "first"})
	if _, err := store.Create(t.Context(), dir.Join("file")); !errors.Is(err, fs.ErrExist) {
		t.Errorf("a second Create: %v", err)
	}
	if got := Read(t, store, dir.Join("file")); got != "first" {
		t.Errorf("the file now holds %q", got)
	}
}

// readsFromAnywhere uses a file of several blocks, writeback steps or upload pieces.
func readsFromAnywhere(t *testing.T, store storage.FS, dir storage.Path) {
	source := rand.NewChaCha8([32]byte{1})
	random, content := rand.New(source), make([]byte, 17<<20+123)
	_, _ = source.Read(content) // It never fails.
	Must(t, store.Mkdir(t.Context(), dir))
	w, err := store.Create(t.Context(), dir.Join("file"))
	Must(t, err)
	for rest := content; len(rest) > 0; {
		n, err := w.Write(rest[:min(len(rest), random.IntN(1<<random.IntN(22)))])
		Must(t, err)
		rest = rest[n:]
	}
	Must(t, w.Close())
	if Read(t, store, dir.Join("file")) != string(content) {
		t.Fatal("the file differs from what was written")
	}

	info, err := store.Stat(t.Context(), dir.Join("file"))
	Must(t, err)
	r, err := store.Open(t.Context(), info)
	Must(t, err)
	defer r.Close()
	offsets := []int{0, 1, 1<<20 - 1, 1 << 20, 1<<20 + 5010, 1<<20 + 70_000, len(content) - 1, len(content), len(content) + 9, 3}
	for range 10 {
		offsets = append(offsets, random.IntN(len(content)))
	}
	for _, offset := range offsets {
		_, err := r.Seek(int64(offset), io.SeekStart)
		Must(t, err)
		got, err := io.ReadAll(io.LimitReader(r, 5000))
		Must(t, err)
		if want := content[min(offset, len(content)):min(offset+5000, len(content))]; !slices.Equal(got, want) {
			t.Errorf("at offset %d: read %d bytes that differ from the %d written", offset, len(got), len(want))
		}
	}
}

func changesAreNoticed(t *testing.T, store storage.FS, dir storage.Path) {
	Write(t, store, dir, map[string]string{"file": "the first content"})
	before, err := store.Stat(t.Context(), dir.Join("file"))
	Must(t, err)
	opened, err := store.Open(t.Context(), before)
	Must(t, err)
	defer opened.Close()
	Must(t, store.RemoveAll(t.Context(), before.Path))
	// A local disk may give out the same inode again within one tick of its clock.
	Write(t, store, dir, map[string]string{"other": "x"})
	Write(t, store, dir, map[string]string{"file": "the other content"})
	if after, err := store.Stat(t.Context(), before.Path); err != nil || after.Version == before.Version {
		t.Errorf("the version is still %q: %v", after.Version, err)
	}
	if got, err := io.ReadAll(opened); string(got) != "the first content" {
		WantReason(t, err, failure.InputChanged)
	}
	r, err := store.Open(t.Context(), before)
	if err == nil {
		defer r.Close()
		_, err = io.ReadAll(r)
	}
	WantReason(t, err, failure.InputChanged)
}

func rename(t *testing.T, store storage.FS, dir storage.Path) {
	ctx := t.Context()
	want := map[string]string{"a/file": "a", "b/file": "b", "x": "x", "y": "y"}
	Write(t, store, dir, want)
	if store.Bucket(dir) != nil {
		WantReason(t, store.Rename(ctx, dir.Join("x"), dir.Join("z")), failure.Unsupported)
		return
	}
	if err := store.Rename(ctx, dir.Join("a"), dir.Join("b")); !errors.Is(err, fs.ErrExist) {
		t.Errorf("over a folder with files: %v", err)
	}
	if err := store.Rename(ctx, dir.Join("a"), dir.Join("x")); err == nil {
		t.Error("a folder replaced a file")
	}
	for _, move := range [][2]string{{"none", "z"}, {"x", "none/z"}} {
		if err := store.Rename(ctx, dir.Join(move[0]), dir.Join(move[1])); !errors.Is(err, fs.ErrNotExist) {
			t.Errorf("rename %q: %v", move, err)
		}
	}
	// Fencing relies on this: a task must not make its folder again.
	if _, err := store.Create(ctx, dir.Join("none/file")); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("Create in a missing folder: %v", err)
	}
	Must(t, store.Mkdir(ctx, dir.Join("empty")))
	Must(t, store.Rename(ctx, dir.Join("a"), dir.Join("empty")))
	Must(t, store.Rename(ctx, dir.Join("x"), dir.Join("y")))
	if got, want := Tree(t, store, dir), map[string]string{"empty/file": "a", "b/file": "b", "y": "x"}; !maps.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

// GlobFiles and GlobCases are checked against Hadoop's own globber too.
var (
	GlobFiles = []string{"a1", "a2", "a10", "b.c", "bxc", "d/x", "d/y", "e/x", "e/f/z", "s*r", "c,d", "^", "(p)", "_h"}
	GlobCases = map[string][]string{
		"a?":            {"a1", "a2"},
		"a*":            {"a1", "a10", "a2"},
		"a[1-2]":        {"a1", "a2"},
		"a[^1]":         {"a2"},
		"a[!1]":         {"a2"},
		"b.?":           {"b.c"},
		"{a1,b?c}":      {"a1", "b.c", "bxc"},
		"a{1{,0},9}":    {"a1", "a10"},
		"{a1,a1}":       {"a1"},
		"*/x":           {"d/x", "e/x"},
		"*/*/*":         {"e/f/z"},
		"{d/y,e/{f,x}}": {"d/y", "e/f", "e/x"},
		"{d/x,d/x}":     {"d/x", "d/x"},
		`s\*r`:          {"s*r"},
		"c,*":           {"c,d"},
		"^*":            {"^"},
		"(*)":           {"(p)"},
		"_*":            {"_h"},
		"d":             {"d"},
		"a1/*":          nil,
		"none*/x":       nil,
	}
)

func globs(t *testing.T, store storage.FS, dir storage.Path) {
	for _, name := range GlobFiles {
		Write(t, store, dir, map[string]string{name: "x"})
	}
	for pattern, want := range GlobCases {
		matches, err := storage.Glob(t.Context(), store, dir.Join(pattern))
		var got []string
		for _, match := range matches {
			name, _ := match.Path.Rel(dir)
			got = append(got, name)
		}
		if err != nil || !slices.Equal(got, want) {
			t.Errorf("%s matched %q, %v; want %q", pattern, got, err, want)
		}
	}
	if _, err := storage.Glob(t.Context(), store, dir.Join("none")); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("a missing plain path: %v", err)
	}
	for _, pattern := range []string{"a[1", "{a,b", `a\`, "[z-a]", "{d/x"} {
		_, err := storage.Glob(t.Context(), store, dir.Join(pattern))
		WantReason(t, err, failure.InvalidJob)
	}
}
