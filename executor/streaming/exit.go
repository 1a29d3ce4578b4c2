package streaming

import (
	"errors"
	"fmt"
	"os/exec"
	"strings"
	"syscall"

	"golang.org/x/sys/unix"
)

func (k *child) explainExit(taken int64, tookAll bool) error {
	return fmt.Errorf("%q %s %s%s%s", k.text, describeExit(k.exit), describeReach(taken, tookAll), k.hintAtStaging(), k.messages.lastLines())
}

// metSIGKILL includes a shell whose own command did. It is how the kernel ends a process when memory runs out.
func metSIGKILL(err error) bool {
	exit, ok := errors.AsType[*exec.ExitError](err)
	return ok && (exit.Sys().(syscall.WaitStatus).Signal() == syscall.SIGKILL || exit.ExitCode() == 128+int(syscall.SIGKILL))
}

// describeReach gives the last record that a command can have failed on. Most
// programs read some kilobytes ahead, so the bad one may lie a little earlier.
func describeReach(taken int64, tookAll bool) string {
	switch {
	case taken == 0 && tookAll:
		return "with no input"
	case taken == 0:
		return "before it had read a record"
	}
	return fmt.Sprintf("after reading up to line %d of its input", taken)
}

// hintAtStaging is for a command whose last words name the output, which does not
// exist while a staged job runs.
func (k *child) hintAtStaging() string {
	if k.stagedOutput == "" || !strings.Contains(k.messages.lastLines(), k.stagedOutput+"/") {
		return ""
	}
	return " (a command that writes into the output folder by name needs -D lifeboat.output.staging=false)"
}

func describeExit(err error) string {
	if err == nil {
		return "exited with code 0"
	}
	exit, ok := errors.AsType[*exec.ExitError](err)
	if !ok {
		return "was lost (" + err.Error() + ")"
	}
	status := exit.Sys().(syscall.WaitStatus)
	switch {
	case !status.Signaled():
		return fmt.Sprintf("exited with code %d", status.ExitStatus())
	case status.Signal() == syscall.SIGKILL:
		return "was killed by SIGKILL (often a sign of too little memory)"
	}
	return "was killed by " + unix.SignalName(status.Signal())
}
