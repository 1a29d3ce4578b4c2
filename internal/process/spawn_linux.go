package process

import (
	"os/exec"
	"runtime"
	"syscall"
)

// spawn starts cmd. Pdeathsig covers the moment before the guard hears of it.
// That signal comes when the forking thread ends, and Go ends a thread whose
// goroutine exits while locked to it, so the thread is ours until release.
func spawn(cmd *exec.Cmd) (release func(), err error) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true, Pdeathsig: syscall.SIGKILL}
	started, released := make(chan error), make(chan struct{})
	go func() {
		runtime.LockOSThread()
		defer runtime.UnlockOSThread()
		err := cmd.Start()
		started <- err
		if err == nil {
			<-released
		}
	}()
	return func() { close(released) }, <-started
}
