// Package waitfor polls until the paths that a job needs exist.
package waitfor

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/lifeboat-mr/lifeboat/internal/attempt"
	"github.com/lifeboat-mr/lifeboat/internal/report"
	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
	"github.com/lifeboat-mr/lifeboat/internal/storage"
	"github.com/lifeboat-mr/lifeboat/internal/storage/router"
)

const (
	// DefaultTimeout is the wait of a command that names none.
	DefaultTimeout = 24 * time.Hour
	// The pause between looks is a tenth of the wait so far, within these bounds. The
	// longest keeps 500 waiting jobs to about 30 calls a second.
	shortestPause, longestPause = 200 * time.Millisecond, 15 * time.Second
	// lastLook is how long past the timeout a store may take to answer.
	lastLook = 10 * time.Second
)

// Paths returns once each of the patterns matches something. It looks at least once,
// and waits through outages, until timeout has passed.
func Paths(ctx context.Context, a *attempt.Attempt, patterns []string, timeout time.Duration) error {
	if len(patterns) == 0 {
		return failure.New(failure.InvalidJob, "name a path to wait for")
	}
	fs, err := router.Open(a.Settings)
	if err != nil {
		return err
	}
	defer fs.Close()
	paths := make([]storage.Path, len(patterns))
	for i, pattern := range patterns {
		if paths[i], err = fs.Resolve(pattern); err != nil {
			return err
		}
	}
	return poll(ctx, a, fs, paths, timeout)
}

func poll(ctx context.Context, a *attempt.Attempt, store storage.Store, paths []storage.Path, timeout time.Duration) error {
	began := time.Now()
	looking, cancel := context.WithDeadline(ctx, began.Add(timeout).Add(lastLook))
	defer cancel()
	var shown report.Cause
	for {
		missing, err := findMissing(looking, store, paths)
		why := report.Cause{Reason: failure.WaitingForPaths, Message: "Waiting for " + missing + "."}
		switch {
		case ctx.Err() != nil:
			return context.Cause(ctx)
		case err == nil && missing == "":
			a.Log.Info("All of the paths exist.")
			return nil
		case err != nil && looking.Err() != nil:
			return failure.New(failure.WaitTimedOut, "%s could not be checked in time: its store did not answer", missing)
		case failure.ReasonOf(err).Outage():
			why = report.Cause{Reason: failure.ReasonOf(err), Message: err.Error()}
		case err != nil:
			return err
		}
		waited := time.Since(began)
		if waited >= timeout {
			return timedOut(missing, err)
		}
		if a.Waiting(&why); why != shown {
			a.Log.Info(why.Message)
			shown = why
		}
		select {
		case <-ctx.Done():
		case <-time.After(min(max(waited/10, shortestPause), longestPause, timeout-waited)):
		}
	}
}

func timedOut(missing string, outage error) error {
	if outage != nil {
		return failure.New(failure.WaitTimedOut, "%s could not be checked in time: %s", missing, outage.Error())
	}
	return failure.New(failure.WaitTimedOut, "%s did not appear in time", missing)
}

// findMissing names the paths that match nothing. With an error, it names the one that it could not check.
func findMissing(ctx context.Context, store storage.Store, paths []storage.Path) (string, error) {
	var missing []string
	for _, path := range paths {
		matches, err := storage.Glob(ctx, store, path)
		if errors.Is(err, failure.NeedsJava) {
			err = failure.New(failure.Unsupported, "only paths on file:, hdfs: and s3a: can be waited for: %w", err)
		}
		if err = storage.UnlessMissing(err); err != nil {
			return path.String(), fmt.Errorf("look for %s: %w", path, err)
		}
		if len(matches) == 0 {
			missing = append(missing, path.String())
		}
	}
	return strings.Join(missing, ", "), nil
}
