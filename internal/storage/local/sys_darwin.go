package local

import (
	"os"
	"syscall"
)

const errNoAttribute = syscall.ENOATTR

func startWriteback(*os.File, int64, int64) {}

func dropFromCache(*os.File, int64, int64) {}

func isBindMount(string) bool { return false }

func changeTime(stat *syscall.Stat_t) int64 { return stat.Ctimespec.Nano() }
