package process

import (
	"os"
	"os/signal"
	"runtime"
	"syscall"
)

// The kernel hands orphans to the first thread of PID 1. If that thread starts
// no child itself, then its children are exactly the orphans, and it can reap
// them without taking an exit code that os/exec waits for. Only init can keep
// the main goroutine on that thread.
func init() {
	if os.Getpid() == 1 {
		runtime.LockOSThread()
	}
}

// ReapDuring calls work. On the main goroutine of PID 1, it reaps orphaned
// processes meanwhile.
func ReapDuring(work func()) {
	if syscall.Gettid() != 1 {
		work()
		return
	}
	exited := make(chan os.Signal, 1)
	signal.Notify(exited, syscall.SIGCHLD)
	defer signal.Stop(exited)
	done := make(chan struct{})
	go func() {
		defer close(done)
		work()
	}()
	for {
		select {
		case <-done:
			return
		case <-exited:
			for pid := 1; pid > 0; {
				pid, _ = syscall.Wait4(-1, nil, syscall.WNOHANG|syscall.WNOTHREAD, nil)
			}
		}
	}
}
