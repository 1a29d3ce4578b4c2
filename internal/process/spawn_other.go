//go:build !linux

package process

import (
	"os/exec"
	"syscall"
)

func spawn(cmd *exec.Cmd) (release func(), err error) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	return func() {}, cmd.Start()
}
