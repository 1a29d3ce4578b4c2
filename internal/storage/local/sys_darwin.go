package local

import (
	"io"
	"os"
	"syscall"
)

func startWriteback(*os.File, int64, int64) {}

func readOnce(f *os.File) io.ReadSeekCloser { return f }

func isBindMount(string) bool { return false }

func changeTime(stat *syscall.Stat_t) int64 { return stat.Ctimespec.Nano() }
