package process

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"syscall"
)

// guardScript kills its process group when its input ends. The kernel ends that
// input however we die, SIGKILL included.
const guardScript = `trap '' HUP INT TERM; read -r _; kill -9 0`

// A group is the process group of one command. Its leader is a guard that starts
// first, so there is no moment at which the command could outlive us. The guard
// is a shell because that costs a millisecond and under a megabyte.
type group struct {
	id    int
	guard *exec.Cmd
}

// startInGroup starts cmd in a new group.
func startInGroup(cmd *exec.Cmd) (group, error) {
	var g group
	// No guard is needed as PID 1, whose death kills every other process, or in an
	// image with no shell, where the container runtime does the same.
	if os.Getpid() != 1 {
		guard, err := startGuard()
		if err == nil {
			g = group{guard.Process.Pid, guard}
		} else if !errors.Is(err, fs.ErrNotExist) {
			return group{}, fmt.Errorf("start a guard process: %w", err)
		}
	}
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true, Pgid: g.id}
	if err := cmd.Start(); err != nil {
		if g.guard != nil {
			g.end()
		}
		return group{}, err
	}
	g.id = cmp.Or(g.id, cmd.Process.Pid)
	return g, nil
}

func startGuard() (*exec.Cmd, error) {
	guard := exec.Command("/bin/sh", "-c", guardScript, "lifeboat-guard")
	guard.Dir, guard.Env = "/", []string{}
	guard.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	if _, err := guard.StdinPipe(); err != nil { // Wait closes it.
		return nil, err
	}
	return guard, guard.Start()
}

func (g group) signal(sig syscall.Signal) {
	_ = syscall.Kill(-g.id, sig) // Fails only when all have gone.
}

// end kills the group. Its id may then pass to someone else.
func (g group) end() {
	g.signal(syscall.SIGKILL)
	if g.guard != nil {
		_ = g.guard.Wait()
	}
}
