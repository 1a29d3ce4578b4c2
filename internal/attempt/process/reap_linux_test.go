package process

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"
)

func init() {
	roles["init"] = func() (err error) {
		ReapDuring(func() {
			for i := 0; i < 50 && err == nil; i++ {
				err = leaveOrphan()
			}
		})
		return err
	}
}

// leaveOrphan uses os/exec directly, as a user's program may.
func leaveOrphan() error {
	out, err := exec.Command("sh", "-c", "sleep 0.01 & echo $!; exit 7").Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); !ok || exit.ExitCode() != 7 {
		return fmt.Errorf("the exit code was lost: %w", err)
	}
	orphan, err := strconv.Atoi(strings.TrimSpace(string(out)))
	if err != nil {
		return err
	}
	// A zombie still takes signals.
	for deadline := time.Now().Add(time.Minute); syscall.Kill(orphan, 0) == nil; time.Sleep(time.Millisecond) {
		if time.Now().After(deadline) {
			return fmt.Errorf("orphan %d was not reaped", orphan)
		}
	}
	return nil
}

func TestPID1ReapsOrphansAndKeepsExitCodes(t *testing.T) {
	cmd := inRole("init")
	cmd.SysProcAttr = &syscall.SysProcAttr{Cloneflags: syscall.CLONE_NEWPID}
	if os.Getuid() != 0 {
		cmd.SysProcAttr.Cloneflags |= syscall.CLONE_NEWUSER
	}
	if out, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("as PID 1 of a new namespace: %v\n%s", err, out)
	}
}
