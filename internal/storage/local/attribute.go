package local

import (
	"context"
	"errors"
	"io/fs"

	"golang.org/x/sys/unix"

	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
	"github.com/lifeboat-mr/lifeboat/internal/storage"
)

// maxAttribute is more than any value that Lifeboat sets.
const maxAttribute = 1 << 10

// Attribute implements storage.Attributer.
func (Store) Attribute(_ context.Context, dir storage.Path, name string) (string, error) {
	value := make([]byte, maxAttribute)
	n, err := unix.Getxattr(dir.Name, name, value)
	switch {
	case errors.Is(err, errNoAttribute):
		return "", nil
	case err != nil:
		return "", explainLookup(&fs.PathError{Op: "read an attribute of", Path: dir.Name, Err: err})
	}
	return string(value[:n]), nil
}

// SetAttribute implements storage.Attributer.
func (Store) SetAttribute(_ context.Context, dir storage.Path, name, value string) error {
	if err := unix.Setxattr(dir.Name, name, []byte(value), 0); err != nil {
		return failure.OfDisk(&fs.PathError{Op: "set an attribute of", Path: dir.Name, Err: err})
	}
	return nil
}
