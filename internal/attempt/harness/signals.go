package harness

import (
	"context"
	"log/slog"
	"os"
	"os/signal"
	"runtime/debug"
	"syscall"
	"time"

	"golang.org/x/sys/unix"

	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
)

// stopWithin leaves time to write the report inside a pod's default grace
// period of 30 seconds.
const stopWithin = 25 * time.Second

type signals struct{ stop, brokenPipe chan os.Signal }

func catchSignals() signals {
	s := signals{make(chan os.Signal, 2), make(chan os.Signal, 1)}
	for _, sig := range []os.Signal{syscall.SIGTERM, syscall.SIGINT, syscall.SIGHUP} {
		if !signal.Ignored(sig) { // Respects nohup.
			signal.Notify(s.stop, sig)
		}
	}
	// Otherwise `2>&1 | head` would kill the job. Ignoring the signal instead
	// would pass that on to children.
	signal.Notify(s.brokenPipe, syscall.SIGPIPE)
	return s
}

func (s signals) release() {
	signal.Stop(s.stop)
	signal.Stop(s.brokenPipe)
}

// supervise runs work until it ends. A signal cancels it, with the cause that explain
// makes of it. A second one, or stopWithin, abandons it.
func (s signals) supervise(ctx context.Context, log *slog.Logger, explain func(stopped error) error, work func(context.Context) error) error {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	done := make(chan error, 1)
	go func() {
		defer func() {
			if cause := recover(); cause != nil {
				done <- failure.New(failure.Unknown, "panic: %v\n%s", cause, debug.Stack())
			}
		}()
		done <- work(ctx)
	}()

	var stopped error
	select {
	case err := <-done:
		return err
	case sig := <-s.stop:
		stopped = failure.New(failure.Interrupted, "%w", signalled(sig.(syscall.Signal)))
	}
	log.Warn("Stopping. A second signal exits without cleaning up.")
	go func() { cancel(explain(stopped)) }()
	select {
	case err := <-done:
		if err == nil { // The output was published first.
			return nil
		}
	case <-s.stop:
	case <-time.After(stopWithin):
	}
	return stopped
}

type signalled syscall.Signal

func (s signalled) Error() string { return "stopped by " + unix.SignalName(syscall.Signal(s)) }
func (s signalled) ExitCode() int { return 128 + int(s) }
