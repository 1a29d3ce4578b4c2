// Package process starts child programs so that nothing they spawn outlives
// its task, or Lifeboat.
package process

import (
	"cmp"
	"context"
	"errors"
	"os/exec"
	"sync"
	"syscall"
	"time"
)

// defaultGrace is long enough for a script's trap, and leaves most of a pod's
// 30 seconds for cleaning up after it.
const defaultGrace = 5 * time.Second

// A Process is a running command and its process group.
type Process struct {
	cmd     *exec.Cmd
	group   group
	unwatch func() bool

	mu     sync.Mutex
	closed bool
}

// Start starts cmd, which must come from exec.Command, in a process group of
// its own. When ctx ends the group gets SIGTERM, and SIGKILL after
// cmd.WaitDelay (5 seconds if unset). The caller must call Wait and Close.
func Start(ctx context.Context, cmd *exec.Cmd) (*Process, error) {
	if ctx.Err() != nil {
		return nil, context.Cause(ctx)
	}
	cmd.WaitDelay = cmp.Or(cmd.WaitDelay, defaultGrace)
	group, err := startInGroup(cmd)
	if err != nil {
		return nil, err
	}
	p := &Process{cmd: cmd, group: group}
	p.unwatch = context.AfterFunc(ctx, func() {
		p.signal(syscall.SIGTERM)
		time.AfterFunc(cmd.WaitDelay, func() { p.signal(syscall.SIGKILL) })
	})
	return p, nil
}

// Wait waits for the command itself to exit, and returns what exec.Cmd.Wait
// does. A background child that keeps the command's pipes open delays it by
// WaitDelay at most, and is no error.
func (p *Process) Wait() error {
	if err := p.cmd.Wait(); !errors.Is(err, exec.ErrWaitDelay) {
		return err
	}
	return nil
}

// Close kills whatever is left of the group. It may be called more than once,
// and while Wait blocks.
func (p *Process) Close() {
	p.unwatch()
	p.mu.Lock()
	defer p.mu.Unlock()
	if !p.closed {
		p.closed = true
		p.group.end()
	}
}

func (p *Process) signal(sig syscall.Signal) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if !p.closed {
		p.group.signal(sig)
	}
}

// Run is Start, Wait and Close.
func Run(ctx context.Context, cmd *exec.Cmd) error {
	p, err := Start(ctx, cmd)
	if err != nil {
		return err
	}
	defer p.Close()
	return p.Wait()
}
