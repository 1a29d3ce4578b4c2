package jvm

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"strings"
	"testing"

	"github.com/lifeboat-mr/lifeboat/internal/attempt"
	"github.com/lifeboat-mr/lifeboat/internal/hadoop/conf"
	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
)

// stoppedMidCall has the job stopped during a call that returns only the context's error.
type stoppedMidCall func() error

func (stop stoppedMidCall) Place(ctx context.Context, _ *Job) error {
	if err := stop(); err != nil {
		return err
	}
	<-ctx.Done()
	return fmt.Errorf("list a folder: %w", ctx.Err())
}

func TestVerdictSaysWhyAJobWasStopped(t *testing.T) {
	for want, stop := range map[string]func(*session) error{
		"killed its job": func(s *session) error { return s.killJob(t.Context(), 1) },
		"gives up": func(s *session) error {
			return s.driverFails(t.Context(), cause{Reason: failure.DriverFailed, Message: "the driver gives up"})
		},
	} {
		s := &session{Attempt: attempt.New(conf.New(), slog.New(slog.DiscardHandler))}
		s.placer = stoppedMidCall(func() error { return stop(s) })
		job := &Job{ID: 1, session: s}
		job.stopped, job.stop = context.WithCancelCause(t.Context())
		s.jobs = []*Job{job}

		if err := s.runJob(t.Context(), jobStart{ID: 1}); err == nil || errors.Is(err, context.Canceled) {
			t.Errorf("the driver is told %v", err)
		}
		if err := s.verdict(t.Context(), nil); failure.ReasonOf(err) != failure.DriverFailed || !strings.Contains(err.Error(), want) {
			t.Errorf("verdict %v, want DriverFailed with %q", err, want)
		}
	}
}
