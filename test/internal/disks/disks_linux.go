// Package disks gives tests small disks of their own, which really fill up.
package disks

import (
	"errors"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"syscall"
	"testing"
)

const isolatedVariable = "LIFEBOAT_TEST_OWN_MOUNTS"

// Isolate starts the test binary again with mounts of its own, so that none can
// outlive it. It returns only in that second process. Call it first in TestMain.
func Isolate() {
	if os.Getenv(isolatedVariable) != "" {
		return
	}
	cmd := exec.Command(os.Args[0], os.Args[1:]...)
	cmd.Env, cmd.Stdout, cmd.Stderr = append(os.Environ(), isolatedVariable+"=1"), os.Stdout, os.Stderr
	cmd.SysProcAttr = &syscall.SysProcAttr{Unshareflags: syscall.CLONE_NEWNS, Pdeathsig: syscall.SIGKILL}
	if os.Getuid() != 0 {
		cmd.SysProcAttr.Cloneflags = syscall.CLONE_NEWUSER
		cmd.SysProcAttr.UidMappings = []syscall.SysProcIDMap{{HostID: os.Getuid(), Size: 1}}
		cmd.SysProcAttr.GidMappings = []syscall.SysProcIDMap{{HostID: os.Getgid(), Size: 1}}
	}
	// Pdeathsig follows the thread that started the child.
	runtime.LockOSThread()
	if err := cmd.Run(); cmd.ProcessState == nil {
		log.Fatalf("these tests need a mount namespace: %v", err)
	}
	os.Exit(cmd.ProcessState.ExitCode())
}

// A Disk is a file system in memory.
type Disk struct {
	// Dir is where it is mounted.
	Dir string
}

// Mount makes the folder dir, and mounts a disk of size bytes there until the test ends.
func Mount(t testing.TB, dir string, size int) Disk {
	t.Helper()
	if err := errors.Join(os.MkdirAll(dir, 0o777), syscall.Mount("tmpfs", dir, "tmpfs", 0, fmt.Sprint("size=", size))); err != nil {
		t.Fatalf("mount a disk at %s: %v", dir, err)
	}
	t.Cleanup(func() { _ = syscall.Unmount(dir, syscall.MNT_DETACH) })
	return Disk{dir}
}

// Fill takes all free space but spare bytes, until release is called.
func (d Disk) Fill(spare int64) (release func() error, err error) {
	ballast, err := os.Create(filepath.Join(d.Dir, "ballast"))
	if err != nil {
		return nil, err
	}
	// Without a name, the file cannot be mistaken for anything that a job wrote.
	if err := os.Remove(ballast.Name()); err != nil {
		return nil, errors.Join(err, ballast.Close())
	}
	var taken int64
	for zeros := make([]byte, 1<<20); err == nil; {
		var n int
		n, err = ballast.Write(zeros)
		taken += int64(n)
	}
	if errors.Is(err, syscall.ENOSPC) {
		err = ballast.Truncate(max(0, taken-spare))
	}
	return ballast.Close, err
}
