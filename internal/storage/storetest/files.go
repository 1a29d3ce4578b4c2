// Package storetest holds the contract that every store must meet, and helpers
// for tests that work through a store.
package storetest

import (
	"io"
	"testing"

	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
	"github.com/lifeboat-mr/lifeboat/internal/storage"
)

// Must ends the test if err is not nil.
func Must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// WantReason ends the test unless err has the given reason.
func WantReason(t testing.TB, err error, want failure.Reason) {
	t.Helper()
	if got := failure.ReasonOf(err); err == nil || got != want {
		t.Fatalf("got %v (%s), want the reason %s", err, got, want)
	}
}

// Write makes files below dir, by their relative names.
func Write(t testing.TB, fs storage.FS, dir storage.Path, files map[string]string) {
	t.Helper()
	for name, content := range files {
		path := dir.Join(name)
		if fs.Bucket(path) == nil {
			Must(t, fs.Mkdir(t.Context(), path.Dir()))
		}
		w, err := fs.Create(t.Context(), path)
		Must(t, err)
		_, err = io.WriteString(w, content)
		Must(t, err)
		Must(t, w.Close())
	}
}

// Read returns the content of a file.
func Read(t testing.TB, store storage.Store, path storage.Path) string {
	t.Helper()
	info, err := store.Stat(t.Context(), path)
	Must(t, err)
	r, err := store.Open(t.Context(), info)
	Must(t, err)
	defer r.Close()
	content, err := io.ReadAll(r)
	Must(t, err)
	return string(content)
}

// Tree returns the files below dir by their relative names. A missing dir has none.
func Tree(t testing.TB, store storage.Store, dir storage.Path) map[string]string {
	t.Helper()
	entries, err := store.List(t.Context(), dir)
	Must(t, storage.UnlessMissing(err))
	files := map[string]string{}
	for _, entry := range entries {
		if !entry.IsDir {
			files[entry.Path.Base()] = Read(t, store, entry.Path)
			continue
		}
		for name, content := range Tree(t, store, entry.Path) {
			files[entry.Path.Base()+"/"+name] = content
		}
	}
	return files
}

// Names returns the names in dir. A missing dir has none.
func Names(t testing.TB, store storage.Store, dir storage.Path) []string {
	t.Helper()
	entries, err := store.List(t.Context(), dir)
	Must(t, storage.UnlessMissing(err))
	var names []string
	for _, entry := range entries {
		names = append(names, entry.Path.Base())
	}
	return names
}
