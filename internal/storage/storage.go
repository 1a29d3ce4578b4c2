// Package storage is the one interface through which jobs reach files, wherever
// they live.
package storage

import (
	"context"
	"io"
	"time"
)

// Info describes a file or folder.
type Info struct {
	Path    Path
	IsDir   bool
	Size    int64
	ModTime time.Time
	// BlockSize is what Hadoop would split the file by.
	BlockSize int64
	// Version changes when the content does, where the store can tell.
	Version string
}

// A Store holds files. It is safe for concurrent use. Errors name the path,
// carry a failure.Reason where one fits, and match fs.ErrNotExist and
// fs.ErrExist where those apply.
type Store interface {
	Stat(ctx context.Context, path Path) (Info, error)
	// List returns a folder's entries, sorted by name.
	List(ctx context.Context, dir Path) ([]Info, error)
	// Open reads the file that Stat or List described.
	Open(ctx context.Context, file Info) (io.ReadSeekCloser, error)
	// Create writes a new file. It is durable once Close has returned nil.
	Create(ctx context.Context, path Path) (io.WriteCloser, error)
	// Mkdir makes a folder and any missing parents.
	Mkdir(ctx context.Context, dir Path) error
	// Rename moves a file or folder at once. It refuses a non-empty target.
	Rename(ctx context.Context, from, to Path) error
	// RemoveAll deletes a file or tree. A missing one is no error.
	RemoveAll(ctx context.Context, path Path) error
}

// An FS is every store that a job can reach, chosen by each path's scheme.
type FS interface {
	Store
	// Resolve reads a path as a user typed it, with the default file system,
	// the working folder and the path mappings applied. Globs stay as they are.
	Resolve(name string) (Path, error)
	// Close releases connections.
	Close() error
}
