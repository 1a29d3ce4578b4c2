package budget

import (
	"math"
	"syscall"
)

// OpenFiles is how many files this process may hold open. Go has already raised the
// soft limit as far as it can.
func OpenFiles() int {
	var limit syscall.Rlimit
	if syscall.Getrlimit(syscall.RLIMIT_NOFILE, &limit) != nil {
		return math.MaxInt32
	}
	return int(min(limit.Cur, math.MaxInt32))
}
