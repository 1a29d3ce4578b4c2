package standin

import (
	"crypto/rand"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"time"

	"github.com/lifeboat-mr/lifeboat/internal/attempt/budget"
	"github.com/lifeboat-mr/lifeboat/internal/settings"
)

const (
	// claimsFolder holds a locked file for each running command of any user, named
	// after the bytes that it claims. The lock ends with the process, however it dies.
	claimsFolder = "/tmp/lifeboat-memory"
	// leastMemory is what a command gets when the rest is taken. It does not wait
	// for more, because it may be about to run on YARN, or another may wait for it.
	leastMemory = 512 << 20
	// maxTurnWait bounds the wait for a process that was stopped while it had the folder locked.
	maxTurnWait = 5 * time.Second
)

// claimMemory returns a command's budget, which counts against others until release.
func claimMemory(s *settings.Settings) (memory int64, release func(), err error) {
	whole, err := budget.Of(s)
	if err != nil {
		return 0, nil, err
	}
	memory, release = claimIn(claimsFolder, func(taken int64) int64 {
		if s.Memory > 0 {
			return s.Memory
		}
		return share(whole.MemoryBytes, taken)
	})
	return memory, release, nil
}

// share is half of what is left of the budget that one job would have alone. A
// budget cannot shrink, so each command must leave room for those that follow.
func share(whole, taken int64) int64 {
	return max((whole-taken)/2, min(whole, leastMemory))
}

// claimIn records the claim that choose makes, given the sum of the others.
// Without a usable folder it knows of none.
func claimIn(folder string, choose func(taken int64) int64) (memory int64, release func()) {
	if os.Mkdir(folder, 0o777) == nil {
		_ = os.Chmod(folder, 0o777|fs.ModeSticky) // Otherwise other users only read it.
	}
	dir, err := os.OpenFile(folder, os.O_RDONLY|syscall.O_DIRECTORY|syscall.O_NOFOLLOW, 0)
	if err != nil {
		return choose(0), func() {}
	}
	defer dir.Close()
	for began := time.Now(); !lock(dir) && time.Since(began) < maxTurnWait; {
		time.Sleep(2 * time.Millisecond)
	}
	var taken int64
	names, _ := dir.Readdirnames(0)
	for _, name := range names {
		taken += liveClaim(filepath.Join(folder, name))
	}
	memory = choose(taken)
	claim, err := os.OpenFile(filepath.Join(folder, fmt.Sprint(memory, "-", rand.Text())), os.O_RDONLY|os.O_CREATE|os.O_EXCL, 0o444)
	if err != nil {
		return memory, func() {}
	}
	_ = claim.Chmod(0o444) // Whatever the umask, other users must be able to try its lock.
	lock(claim)
	return memory, func() {
		_ = os.Remove(claim.Name())
		_ = claim.Close()
	}
}

// liveClaim returns the bytes that a file claims. It removes one whose process has gone.
func liveClaim(name string) int64 {
	file, err := os.OpenFile(name, os.O_RDONLY|syscall.O_NOFOLLOW|syscall.O_NONBLOCK, 0)
	if err != nil {
		return 0
	}
	defer file.Close()
	if lock(file) {
		_ = os.Remove(name) // Another user's stays, and counts for nothing.
		return 0
	}
	digits, _, _ := strings.Cut(filepath.Base(name), "-")
	bytes, _ := strconv.ParseUint(digits, 10, 48)
	return int64(bytes)
}

func lock(file *os.File) bool {
	return syscall.Flock(int(file.Fd()), syscall.LOCK_EX|syscall.LOCK_NB) == nil
}
