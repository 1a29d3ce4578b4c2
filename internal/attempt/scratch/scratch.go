// Package scratch gives a job a private folder for spills, working folders and
// checkpoints, and clears up after attempts that were killed.
package scratch

import (
	"cmp"
	"crypto/rand"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"time"

	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
	"github.com/lifeboat-mr/lifeboat/internal/settings"
)

const (
	folderPrefix    = "lifeboat-scratch-"
	checkpointsName = "checkpoints"
	// lockGrace covers the moment between making a folder and locking it.
	lockGrace = time.Minute
)

// processToken tells this process's folders from those of earlier attempts.
var processToken = sync.OnceValue(func() string { return strings.ToLower(rand.Text()[:8]) })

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
// attempts and deletes the rest of what they left.
func Open(s *settings.Settings) (*Folder, error) {
	folder, err := open(s)
	if err != nil {
		return nil, failure.OfDisk(fmt.Errorf("prepare scratch space in %s: %w", Root(s), err))
	}
	return folder, nil
}

func open(s *settings.Settings) (*Folder, error) {
	root, err := filepath.Abs(Root(s))
	if err != nil {
		return nil, err
	}
	if err := os.MkdirAll(root, 0o777); err != nil {
		return nil, err
	}
	// A resource owns the folders of all its runs, so an edit leaves none behind.
	owner := sha256.Sum256([]byte(cmp.Or(s.ResourceID, s.RunID)))
	owned := fmt.Sprintf("%s%x-", folderPrefix, owner[:8])
	f := &Folder{}
	if f.Path, err = os.MkdirTemp(root, owned+processToken()+"-"); err != nil {
		return nil, err
	}
	if f.lock, err = lock(f.Path); err != nil {
		return nil, errors.Join(err, os.Remove(f.Path))
	}
	if s.Resume {
		f.Checkpoints = filepath.Join(f.Path, checkpointsName)
	}
	if err := f.sweep(root, owned, s.ScratchDir == ""); err != nil {
		return nil, errors.Join(err, f.Remove())
	}
	return f, nil
}

// sweep clears earlier attempts' folders. In the machine's own temporary folder
// it also clears those of dead runs. A folder that the user chose may be shared
// between machines, whose locks this one cannot see.
func (f *Folder) sweep(root, owned string, deadRunsToo bool) error {
	entries, err := os.ReadDir(root)
	if err != nil {
		return err
	}
	for _, entry := range entries {
		name, path := entry.Name(), filepath.Join(root, entry.Name())
		switch {
		case !entry.IsDir() || !strings.HasPrefix(name, folderPrefix) || strings.HasPrefix(name, owned+processToken()) && held(path):
		case strings.HasPrefix(name, owned):
			// Moving the checkpoints also fences a predecessor that still runs.
			// Failure here costs only time and space, so the job goes on.
			if f.Checkpoints != "" {
				_ = os.Rename(filepath.Join(path, checkpointsName), f.Checkpoints)
			}
			_ = os.RemoveAll(path)
		case deadRunsToo && isOld(entry) && !held(path):
			_ = os.RemoveAll(path)
		}
	}
	if f.Checkpoints == "" {
		return nil
	}
	return os.MkdirAll(f.Checkpoints, 0o777)
}

func isOld(entry fs.DirEntry) bool {
	info, err := entry.Info()
	return err == nil && time.Since(info.ModTime()) > lockGrace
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
