// Package storage is the one interface through which jobs reach files, wherever
// they live.
package storage

import (
	"context"
	"errors"
	"io"
	"io/fs"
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
	// NeedsJava is set, with that reason, when only Hadoop's own client can read
	// this file or write data in this folder. It lets a job find out before it starts.
	NeedsJava error
	// ReadOnce is a caller's hint to Open that no cache need keep the content.
	ReadOnce bool
	// Ahead is a caller's hint to Open of what it is going to read.
	Ahead ReadAhead
	// Ending is a digest of the file's last bytes, where a caller has asked for one.
	Ending string
}

// A ReadAhead is a stretch of a file that a bucket may fetch before it is read, into at most Memory bytes.
type ReadAhead struct {
	From, To int64
	Memory   int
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
	// Create writes a new file in a folder that exists. Its content is durable
	// once Close has returned nil, and its name once the folder is synced.
	Create(ctx context.Context, path Path) (io.WriteCloser, error)
	// Mkdir makes a folder and any missing parents.
	Mkdir(ctx context.Context, dir Path) error
	// Rename moves a file or folder at once. A file replaces a file and a folder
	// an empty folder; any other target is refused.
	Rename(ctx context.Context, from, to Path) error
	// RemoveAll deletes a file or tree. A missing one is no error.
	RemoveAll(ctx context.Context, path Path) error
	// Sync makes durable a folder's entries, or a file that another process wrote.
	Sync(ctx context.Context, path Path) error
	// Real spells path, which need not exist, without links or other aliases.
	Real(ctx context.Context, path Path) (Path, error)
	// Anchor says what ties a folder to its place, such as "a mount point", so
	// that a new folder of the same name would not be its equal. Most have none.
	Anchor(ctx context.Context, dir Path) (string, error)
}

// An FS is every store that a job can reach, chosen by each path's scheme.
type FS interface {
	Store
	// Resolve reads a path as a user typed it, with the default file system,
	// the working folder and the path mappings applied. Globs stay as they are.
	Resolve(name string) (Path, error)
	// Bucket returns the object store that holds path, or nil if path is in a
	// store that renames.
	Bucket(path Path) Bucket
	// Close releases connections.
	Close() error
}

// An Abandoner is a writer that can stop without making anything durable.
type Abandoner interface {
	Abandon()
}

// Abandon releases a writer whose content is not wanted. The file may remain.
func Abandon(w io.WriteCloser) {
	if a, ok := w.(Abandoner); ok {
		a.Abandon()
		return
	}
	w.Close()
}

// A Grower is a reader that can tell that its file is still being written, so that
// the end which it has reached may lie in the middle of a record.
type Grower interface {
	Growing() bool
}

// IsGrowing reports whether r is a Grower whose file is still being written.
func IsGrowing(r io.Reader) bool {
	grower, ok := r.(Grower)
	return ok && grower.Growing()
}

// UnlessMissing returns err, or nil if it says that a file does not exist.
func UnlessMissing(err error) error {
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return err
}
