package streaming

import (
	"os"

	"golang.org/x/sys/unix"
)

// enlarge asks for a pipe of pipeSize. A refusal only costs speed.
func enlarge(pipe *os.File) {
	if raw, err := pipe.SyscallConn(); err == nil {
		_ = raw.Control(func(fd uintptr) { _, _ = unix.FcntlInt(fd, unix.F_SETPIPE_SZ, pipeSize) })
	}
}
