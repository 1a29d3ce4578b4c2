package jvm

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/lifeboat-mr/lifeboat/internal/attempt"
	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
)

func TestVerdictSaysWhyAJobWasStopped(t *testing.T) {
	for want, stop := range map[string]func(*session) error{
		"killed its job": func(s *session) error { return s.killJob(t.Context(), 1) },
		"gives up": func(s *session) error {
			return s.driverFails(t.Context(), cause{Reason: failure.DriverFailed, Message: "the driver gives up"})
		},
	} {
		s := &session{Attempt: attempt.From(t.Context())}
		s.road = func(ctx context.Context, _ *Job) error {
			if err := stop(s); err != nil {
				return err
			}
			<-ctx.Done()
			return fmt.Errorf("list a folder: %w", ctx.Err())
		}
		job := &Job{ID: 1, session: s}
		job.stopped, job.stop = context.WithCancelCause(t.Context())
		s.jobs = []*Job{job}

		if err := s.runJob(t.Context(), jobStart{ID: 1}); err == nil || errors.Is(err, context.Canceled) {
			t.Errorf("the driver is told %v", err)
		}
		s.saidGoodbye = true
		if err := s.verdict(t.Context(), errors.New("exit status 1")); failure.ReasonOf(err) != failure.DriverFailed || !strings.Contains(err.Error(), want) {
			t.Errorf("verdict %v, want DriverFailed with %q", err, want)
		}
	}
}
