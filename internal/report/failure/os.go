package failure

import (
	"errors"
	"io/fs"
	"syscall"
)

// OfDisk attaches to an operating-system error the reason that tells a full
// disk from a read-only one and from a forbidden folder.
func OfDisk(err error) error {
	switch {
	case errors.Is(err, syscall.ENOSPC), errors.Is(err, syscall.EDQUOT):
		return Default(DiskFull, err)
	case errors.Is(err, syscall.EROFS):
		return Default(ReadOnly, err)
	case errors.Is(err, fs.ErrPermission):
		return Default(Forbidden, err)
	}
	return err
}
