// Package scratch gives a job a private folder for spills, working folders and
// checkpoints, and clears up after attempts that were killed.
package scratch

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
	"time"

	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
	"github.com/lifeboat-mr/lifeboat/internal/settings"
	"github.com/lifeboat-mr/lifeboat/internal/storage"
)

const (
	checkpointsName = "checkpoints"
	// lockGrace covers the moment between making a folder and locking it.
	lockGrace = time.Minute
)

// A Folder is one job's scratch space.
type Folder struct {
	// Path is absolute. Callers make what they need inside it.
	Path string
	// Checkpoints is the subfolder that passes from attempt to attempt. It is
	// empty when the run cannot resume.
	Checkpoints string
	lock        *os.File
}

// Root is the folder in which Open works.
func Root(s *settings.Settings) string { return cmp.Or(s.ScratchDir, os.TempDir()) }

// Open makes a new folder. It takes over the checkpoints of the run's earlier
// attempts and deletes the rest of what they left. work is whatever stays the same
// for each attempt at a job, and differs between jobs that share a run id.
func Open(s *settings.Settings, work ...string) (*Folder, error) {
	folder, err := open(s, newMaker(s, fmt.Sprintf("%q", work)))
	if err != nil {
		return nil, failure.OfDisk(fmt.Errorf("prepare scratch space in %s: %w", Root(s), err))
	}
	return folder, nil
}

func open(s *settings.Settings, self maker) (*Folder, error) {
	root, err := filepath.Abs(Root(s))
	if err != nil {
		return nil, err
	}
	if err := os.MkdirAll(root, 0o777); err != nil {
		return nil, err
	}
	f := &Folder{}
	if f.Path, err = os.MkdirTemp(root, self.prefix()); err != nil {
		return nil, err
	}
	if f.lock, err = lock(f.Path); err != nil {
		return nil, errors.Join(err, os.Remove(f.Path))
	}
	if s.Resume {
		f.Checkpoints = filepath.Join(f.Path, checkpointsName)
	}
	if err := f.sweep(root, self, s.ScratchDir == ""); err != nil {
		return nil, errors.Join(err, f.Remove())
	}
	return f, nil
}

// sweep clears the folders of earlier attempts, and those of dead runs that cannot
// resume. A folder that the user chose may be shared between machines, whose locks
// this one cannot see, so there it judges only what this machine made.
func (f *Folder) sweep(root string, self maker, isOwnDisk bool) error {
	entries, err := os.ReadDir(root)
	if err != nil {
		return err
	}
	for _, entry := range entries {
		path := filepath.Join(root, entry.Name())
		other, ok := makerOf(entry.Name())
		switch {
		case !ok || !entry.IsDir() || path == f.Path:
		case self.succeeds(other, path):
			f.takeOver(path)
		case !isOld(entry):
		case isOwnDisk && !held(path), other.machine == self.machine && !canResume(path) && isAbandoned(path):
			_ = os.RemoveAll(path)
		}
	}
	if f.Checkpoints == "" {
		return nil
	}
	return os.MkdirAll(f.Checkpoints, 0o777)
}

// takeOver keeps an earlier attempt's checkpoints and deletes the rest. It moves the
// folder first, so that Check fails from the moment at which anything is missing.
// Failure here costs only time and space, so the job goes on.
func (f *Folder) takeOver(path string) {
	taken := filepath.Join(f.Path, filepath.Base(path))
	if os.Rename(path, taken) != nil {
		return
	}
	if f.Checkpoints != "" {
		_ = os.Rename(filepath.Join(taken, checkpointsName), f.Checkpoints)
	}
	_ = os.RemoveAll(taken)
}

// Check fails once the folder has been taken away. Call it before publishing: tasks
// that lost their files may have been dropped as if they had failed by themselves.
func (f *Folder) Check() error {
	opened, err := f.lock.Stat()
	if err != nil {
		return err
	}
	if now, err := os.Stat(f.Path); storage.UnlessMissing(err) != nil {
		return err
	} else if err != nil || !os.SameFile(opened, now) {
		return failure.New(failure.Fenced, "the scratch folder %s is gone: a later attempt has taken over, or someone removed it", f.Path)
	}
	return nil
}

func isOld(entry fs.DirEntry) bool {
	info, err := entry.Info()
	return err == nil && time.Since(info.ModTime()) > lockGrace
}

func canResume(path string) bool {
	_, err := os.Stat(filepath.Join(path, checkpointsName))
	return !errors.Is(err, fs.ErrNotExist)
}

// isAbandoned needs proof, which a file system without locks cannot give.
func isAbandoned(path string) bool {
	folder, err := os.Open(path)
	if err != nil {
		return false
	}
	defer folder.Close()
	return syscall.Flock(int(folder.Fd()), syscall.LOCK_EX|syscall.LOCK_NB) == nil
}

// lock marks a folder as in use until the file is closed or the process dies.
func lock(path string) (*os.File, error) {
	folder, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	// Only a holder is an obstacle: some network file systems have no locks.
	if err := syscall.Flock(int(folder.Fd()), syscall.LOCK_EX|syscall.LOCK_NB); errors.Is(err, syscall.EWOULDBLOCK) {
		return nil, errors.Join(err, folder.Close())
	}
	return folder, nil
}

func held(path string) bool {
	folder, err := lock(path)
	if err != nil {
		return true
	}
	_ = folder.Close()
	return false
}

// Remove deletes the folder, checkpoints included.
func (f *Folder) Remove() error {
	return errors.Join(os.RemoveAll(f.Path), f.lock.Close())
}

// Leave deletes all but the checkpoints, which the next attempt will take.
func (f *Folder) Leave() error {
	if saved, _ := os.ReadDir(f.Checkpoints); len(saved) == 0 {
		return f.Remove()
	}
	entries, err := os.ReadDir(f.Path)
	for _, entry := range entries {
		if entry.Name() != checkpointsName {
			err = errors.Join(err, os.RemoveAll(filepath.Join(f.Path, entry.Name())))
		}
	}
	return errors.Join(err, f.lock.Close())
}
