package scratch

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/lifeboat-mr/lifeboat/internal/settings"
)

func mustOpen(t *testing.T, root, run string) *Folder {
	t.Helper()
	f, err := Open(&settings.Settings{RunID: run, ScratchDir: root, Resume: root != ""})
	if err != nil {
		t.Fatal(err)
	}
	return f
}

func touch(t *testing.T, path string) {
	t.Helper()
	if err := os.WriteFile(path, nil, 0o600); err != nil {
		t.Fatal(err)
	}
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

func TestSuccessorTakesCheckpointsAndSparesOtherRuns(t *testing.T) {
	root := t.TempDir()
	other, first := mustOpen(t, root, "other"), mustOpen(t, root, "run")
	touch(t, filepath.Join(first.Checkpoints, "map-0"))
	touch(t, filepath.Join(first.Path, "spill"))
	if err := first.Leave(); err != nil || exists(filepath.Join(first.Path, "spill")) {
		t.Fatalf("Leave kept the spill: %v", err)
	}
	second := mustOpen(t, root, "run")
	if !exists(filepath.Join(second.Checkpoints, "map-0")) || exists(first.Path) || !exists(other.Path) {
		t.Error("want the checkpoint moved, the first folder gone and the other run's kept")
	}
	if sibling := mustOpen(t, root, "run"); !exists(second.Path) || exists(filepath.Join(sibling.Checkpoints, "map-0")) {
		t.Error("a second job of the same attempt disturbed the first")
	}
}

func TestOnlyDeadRunsAreSweptFromTheTemporaryFolder(t *testing.T) {
	t.Setenv("TMPDIR", t.TempDir())
	alive, dead := mustOpen(t, "", "alive"), mustOpen(t, "", "dead")
	dead.lock.Close()
	for _, f := range []*Folder{alive, dead} {
		if err := os.Chtimes(f.Path, time.Time{}, time.Now().Add(-time.Hour)); err != nil {
			t.Fatal(err)
		}
	}
	mustOpen(t, "", "new")
	if !exists(alive.Path) || exists(dead.Path) {
		t.Errorf("live folder kept: %t, dead folder kept: %t", exists(alive.Path), exists(dead.Path))
	}
	alive.lock.Close()
}
