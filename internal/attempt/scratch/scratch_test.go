package scratch

import (
	"errors"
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

func TestWhoseFolderIsTakenOver(t *testing.T) {
	self := maker{owner: "o", process: "me", work: "w", machine: "m"}
	with := func(change func(*maker)) maker {
		other := self
		other.process = "them"
		change(&other)
		return other
	}
	for name, c := range map[string]struct {
		attempt     int
		other       maker
		alive, want bool
	}{
		"the same work":            {0, with(func(*maker) {}), true, true},
		"another run":              {0, with(func(m *maker) { m.owner = "x" }), false, false},
		"other work, running":      {0, with(func(m *maker) { m.work = "x" }), true, false},
		"other work, to resume":    {0, with(func(m *maker) { m.work = "x" }), false, false},
		"the first release's":      {0, with(func(m *maker) { m.work = "" }), false, true},
		"the same, but running":    {0, with(func(m *maker) { m.work = "" }), true, false},
		"an earlier attempt":       {2, with(func(m *maker) { m.work, m.attempt = "x", 1 }), true, true},
		"a later attempt":          {2, with(func(m *maker) { m.attempt = 3 }), false, false},
		"a script's other command": {2, with(func(m *maker) { m.work, m.attempt = "x", 2 }), true, false},
	} {
		path := t.TempDir()
		if c.alive {
			holder, err := lock(path)
			if err != nil {
				t.Fatal(err)
			}
			defer holder.Close()
		}
		self.attempt = c.attempt
		if other, _ := makerOf(c.other.prefix() + "123"); self.succeeds(other, path) != c.want {
			t.Errorf("%s: want %t", name, c.want)
		}
	}
}

func TestCheckpointsOfTheFirstReleaseAreTaken(t *testing.T) {
	root := t.TempDir()
	old := filepath.Join(root, "lifeboat-scratch-acba25512100f80b-abcdefgh-123", "checkpoints")
	if err := os.MkdirAll(old, 0o777); err != nil {
		t.Fatal(err)
	}
	touch(t, filepath.Join(old, "map-0"))
	if !exists(filepath.Join(mustOpen(t, root, "run").Checkpoints, "map-0")) {
		t.Error("the checkpoint was not taken")
	}
}

func TestAChosenFolderLosesOnlyWhatNothingCanUse(t *testing.T) {
	root := t.TempDir()
	open := func(run string) *Folder {
		f, err := Open(&settings.Settings{RunID: run, ScratchDir: root})
		if err != nil {
			t.Fatal(err)
		}
		return f
	}
	alive, killed, resumable, remote := open("alive"), open("killed"), mustOpen(t, root, "resumable"), filepath.Join(root, "lifeboat-scratch-o-p-w-0-elsewhere-1")
	defer alive.lock.Close()
	err := errors.Join(killed.lock.Close(), resumable.lock.Close(), os.Mkdir(remote, 0o777))
	paths := map[string]bool{alive.Path: true, killed.Path: false, resumable.Path: true, remote: true}
	for path := range paths {
		err = errors.Join(err, os.Chtimes(path, time.Time{}, time.Now().Add(-time.Hour)))
	}
	if err != nil {
		t.Fatal(err)
	}
	open("new")
	for path, stays := range paths {
		if exists(path) != stays {
			t.Errorf("%s should stay: %t", path, stays)
		}
	}
}
