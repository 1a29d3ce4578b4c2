// Package local is the store behind file: paths.
package local

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"syscall"

	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
	"github.com/lifeboat-mr/lifeboat/internal/storage"
)

// Scheme is the scheme of local paths.
const Scheme = "file"

// DefaultBlockSize is Hadoop's default for fs.local.block.size.
const DefaultBlockSize = 32 << 20

// Path returns the path of the local file with the given absolute name.
func Path(name string) storage.Path {
	return storage.Path{Scheme: Scheme, Name: filepath.Clean(name)}
}

// Store is the machine's own file system. Like Hadoop, it follows symbolic links.
type Store struct {
	// BlockSize is what files are split by. Zero means DefaultBlockSize.
	BlockSize int64
}

// Stat implements storage.Store.
func (s Store) Stat(_ context.Context, path storage.Path) (storage.Info, error) {
	info, err := os.Stat(path.Name)
	if err != nil {
		return storage.Info{}, explainLookup(err)
	}
	return s.describe(path, info), nil
}

// List implements storage.Store. It leaves out links that lead nowhere.
func (s Store) List(ctx context.Context, dir storage.Path) ([]storage.Info, error) {
	entries, err := os.ReadDir(dir.Name)
	if err != nil {
		return nil, explainLookup(err)
	}
	infos := make([]storage.Info, 0, len(entries))
	for _, entry := range entries {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		path := dir.Join(entry.Name())
		info, err := os.Stat(path.Name)
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			// A link that cannot be followed troubles only those who open it.
			info, err = entry.Info()
		}
		switch {
		case err == nil:
			infos = append(infos, s.describe(path, info))
		case !errors.Is(err, fs.ErrNotExist):
			return nil, failure.OfDisk(err)
		}
	}
	return infos, nil
}

func (s Store) describe(path storage.Path, info fs.FileInfo) storage.Info {
	described := storage.Info{Path: path, IsDir: info.IsDir(), ModTime: info.ModTime()}
	if !info.IsDir() {
		described.Size, described.BlockSize = info.Size(), s.BlockSize
		// Unlike the time of modification, nobody can set the time of change back.
		stat := info.Sys().(*syscall.Stat_t)
		described.Version = strconv.FormatUint(stat.Ino, 36) + "-" + strconv.FormatInt(changeTime(stat), 36)
		if s.BlockSize == 0 {
			described.BlockSize = DefaultBlockSize
		}
	}
	return described
}

// Create implements storage.Store.
func (Store) Create(_ context.Context, path storage.Path) (io.WriteCloser, error) {
	f, err := os.OpenFile(path.Name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return nil, failure.OfDisk(err)
	}
	return &writer{file: f}, nil
}

// Mkdir implements storage.Store.
func (Store) Mkdir(_ context.Context, dir storage.Path) error {
	err := os.MkdirAll(dir.Name, 0o777)
	if errors.Is(err, syscall.ENOTDIR) {
		return failure.Default(failure.InvalidJob, err)
	}
	return failure.OfDisk(err)
}

// Rename implements storage.Store.
func (Store) Rename(_ context.Context, from, to storage.Path) error {
	// os.Rename would refuse an empty folder as the target.
	if err := syscall.Rename(from.Name, to.Name); err != nil {
		return failure.OfDisk(&os.LinkError{Op: "rename", Old: from.Name, New: to.Name, Err: err})
	}
	return nil
}

// RemoveAll implements storage.Store.
func (Store) RemoveAll(_ context.Context, path storage.Path) error {
	return failure.OfDisk(os.RemoveAll(path.Name))
}

// Sync implements storage.Store.
func (Store) Sync(_ context.Context, path storage.Path) error {
	f, err := os.Open(path.Name)
	if err == nil {
		defer f.Close()
		err = f.Sync()
	}
	// A folder that may be written but not read cannot be synced, nor can any
	// folder on some network file systems.
	if errors.Is(err, fs.ErrPermission) || errors.Is(err, syscall.EINVAL) || errors.Is(err, errors.ErrUnsupported) {
		return nil
	}
	return failure.OfDisk(err)
}

// Real implements storage.Store.
func (s Store) Real(ctx context.Context, path storage.Path) (storage.Path, error) {
	name, err := filepath.EvalSymlinks(path.Name)
	if err = explainLookup(err); errors.Is(err, fs.ErrNotExist) && !path.IsRoot() {
		dir, err := s.Real(ctx, path.Dir())
		return dir.Join(path.Base()), err
	}
	return Path(name), err
}

// Anchor implements storage.Store.
func (Store) Anchor(_ context.Context, dir storage.Path) (string, error) {
	info, err := os.Lstat(dir.Name)
	if err != nil {
		return "", explainLookup(err)
	}
	if info.Mode()&fs.ModeSymlink != 0 {
		return "a symbolic link", nil
	}
	parent, err := os.Stat(dir.Dir().Name)
	if err != nil {
		return "", explainLookup(err)
	}
	if info.Sys().(*syscall.Stat_t).Dev != parent.Sys().(*syscall.Stat_t).Dev || isBindMount(dir.Name) {
		return "a mount point", nil
	}
	return "", nil
}

// explainLookup counts a path that runs through a file as missing.
func explainLookup(err error) error {
	if errors.Is(err, syscall.ENOTDIR) {
		return fmt.Errorf("%w: %w", err, fs.ErrNotExist)
	}
	return failure.OfDisk(err)
}
