package placement

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/lifeboat-mr/lifeboat/internal/jvm"
	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
	"github.com/lifeboat-mr/lifeboat/internal/report/monitor"
)

const (
	// sweepTimeout fits a sweep into the grace that follows SIGTERM.
	sweepTimeout  = 8 * time.Second
	sweepInterval = 5 * time.Second
)

// sweep kills the applications of earlier attempts, and those that this attempt
// has abandoned.
func (p *placer) sweep(ctx context.Context, j *job) error {
	ctx, cancel := context.WithTimeout(ctx, sweepTimeout)
	defer cancel()
	applications, err := j.yarn.list(ctx, p.identity.family())
	for _, app := range applications {
		if !p.isUnwanted(app, j) {
			continue
		}
		if killErr := j.yarn.kill(ctx, app.ID); killErr != nil {
			err = errors.Join(err, fmt.Errorf("kill %s: %w", app.ID, killErr))
			continue
		}
		monitor.From(ctx).Log.Info("killed " + app.ID + ", whose output is no longer wanted")
	}
	if err != nil && ctx.Err() != nil {
		return failure.New(failure.YARNUnavailable, "no answer in %s", sweepTimeout)
	}
	return err
}

// isUnwanted reports whether a sweep by j should kill app.
func (p *placer) isUnwanted(app application, j *job) bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	switch {
	case app.ID == p.adopted:
		return slices.Contains(p.abandoned, jvm.FirstJob)
	case !p.firstJobSettled && p.identity.mayAdopt(app.Tags):
		// A driver may submit its second job before the first has made its choice.
		return false
	}
	return p.identity.stale(app.Tags, j.output, p.abandoned)
}

// sweepWhenReachable sweeps once, as soon as YARN can be reached.
func (p *placer) sweepWhenReachable(ctx context.Context, j *job) error {
	for {
		err := p.sweep(ctx, j)
		if failure.ReasonOf(err) != failure.YARNUnavailable {
			return err
		}
		if !sleep(ctx, sweepInterval) {
			return context.Cause(ctx)
		}
	}
}

func noteSweep(ctx context.Context, err error) {
	if err != nil && ctx.Err() == nil {
		monitor.From(ctx).Note("an earlier YARN application may still be running: %v", err)
	}
}
