package jvm

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"time"

	"github.com/lifeboat-mr/lifeboat/internal/attempt/process"
	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
)

// A java is a running JVM, the driver's or a worker, and the channel to it.
type java struct {
	*process.Process
	channel          *channel
	toJava, fromJava *os.File
}

// startJava starts cmd with a channel on its descriptors 3 and 4. The JVM gets
// SIGTERM when ctx ends. The caller must call serve.
func startJava(ctx context.Context, cmd *exec.Cmd, handlers map[string]handler) (*java, error) {
	fromUs, toJava, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer fromUs.Close()
	fromJava, toUs, err := os.Pipe()
	if err != nil {
		return nil, errors.Join(err, toJava.Close())
	}
	defer toUs.Close()
	cmd.ExtraFiles, cmd.WaitDelay = []*os.File{fromUs, toUs}, exitGrace
	started, err := process.Start(ctx, cmd)
	if err != nil {
		return nil, errors.Join(failure.New(failure.NeedsJava, "start %s: %w", cmd.Path, err), toJava.Close(), fromJava.Close())
	}
	return &java{started, newChannel(toJava, handlers), toJava, fromJava}, nil
}

// serve answers the JVM's calls until it has exited, and returns how it did.
func (j *java) serve(ctx context.Context) error {
	defer j.toJava.Close()
	defer j.fromJava.Close()
	served := make(chan struct{})
	go func() {
		defer close(served)
		j.channel.serve(ctx, j.fromJava)
	}()
	exit := j.Wait()
	// A child of the JVM's could hold the pipe open.
	j.Close()
	_ = j.fromJava.SetReadDeadline(time.Now().Add(exitGrace)) // Pipes always take one.
	<-served
	return exit
}
