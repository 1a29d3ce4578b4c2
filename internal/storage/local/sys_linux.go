package local

import (
	"os"
	"syscall"

	"golang.org/x/sys/unix"
)

const errNoAttribute = unix.ENODATA

// startWriteback is only a hint. Errors in writing surface in the final fsync.
func startWriteback(f *os.File, offset, length int64) {
	_ = unix.SyncFileRange(int(f.Fd()), offset, length, unix.SYNC_FILE_RANGE_WRITE)
	// Dropping what has reached the disk lets the kernel reuse a few warm pages,
	// where it would otherwise fill a pod's memory with output that nobody reads.
	if offset > 0 {
		dropFromCache(f, 0, offset)
	}
}

// dropFromCache is only a hint. A length of 0 means up to the end of the file.
func dropFromCache(f *os.File, offset, length int64) {
	_ = unix.Fadvise(int(f.Fd()), offset, length, unix.FADV_DONTNEED)
}

// isBindMount finds the mount points that share a device with their parent.
func isBindMount(name string) bool {
	var stat unix.Statx_t
	return unix.Statx(unix.AT_FDCWD, name, 0, 0, &stat) == nil && stat.Attributes&unix.STATX_ATTR_MOUNT_ROOT != 0
}

func changeTime(stat *syscall.Stat_t) int64 { return stat.Ctim.Nano() }
