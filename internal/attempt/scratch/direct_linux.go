package scratch

import (
	"os"

	"golang.org/x/sys/unix"
)

// setDirect reports whether the file system agreed.
func setDirect(file *os.File, on bool) bool {
	flags := 0
	if on {
		flags = unix.O_DIRECT
	}
	_, err := unix.FcntlInt(file.Fd(), unix.F_SETFL, flags)
	return err == nil
}
