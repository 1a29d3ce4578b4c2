// Package standby moves a run to a copy of its data once HDFS has been down for too long.
//
// The copy is chosen before the work starts, and holds for the whole run. In a pod the
// choice ends the attempt, so that the operator has stored it before anything is written
// to the copy. Otherwise a pod that died unseen could leave one output there, and its
// successor another on an HDFS that had returned.
package standby

import (
	"context"
	"fmt"
	"strings"
	"sync"
	"time"

	"github.com/lifeboat-mr/lifeboat/internal/attempt"
	"github.com/lifeboat-mr/lifeboat/internal/report"
	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
	"github.com/lifeboat-mr/lifeboat/internal/settings"
	"github.com/lifeboat-mr/lifeboat/internal/storage"
	"github.com/lifeboat-mr/lifeboat/internal/storage/router"
)

// How often HDFS is asked while it is down, and while it is up.
const downInterval, upInterval = time.Second, 10 * time.Second

// Run runs work on HDFS, or on the standby copy if a has one and needs it.
func Run(ctx context.Context, a *attempt.Attempt, work func(context.Context, *attempt.Attempt) error) error {
	mappings, err := router.StandbyMappings(a.Settings)
	switch {
	case err != nil:
		return err
	case len(mappings) == 0:
		return work(ctx, a)
	case a.Placement == settings.YARN:
		return failure.New(failure.InvalidJob, "tasks on YARN cannot use a standby copy: remove the standby mappings, or set the placement to Auto or Local")
	}
	var homes []storage.Path
	for _, m := range mappings {
		homes = append(homes, m.From)
	}
	pulse, err := router.NewPulse(a.Settings, homes...)
	if err != nil {
		return err
	}
	defer pulse.Close()
	return (&chooser{Attempt: a, mappings: mappings, check: pulse.Check, work: work}).run(ctx)
}

type chooser struct {
	*attempt.Attempt
	mappings []router.Mapping
	// check returns the outage that it finds, or nil.
	check func(context.Context) error
	work  func(context.Context, *attempt.Attempt) error
}

func (c *chooser) run(ctx context.Context) error {
	switch {
	case c.StandbyCause != "":
		return c.runOnCopy(ctx, c.StandbyCause)
	case c.StandbyBarred:
		c.Log.Info("the standby copy will not be used, since the run may have published on HDFS")
		return c.work(ctx, c.Attempt)
	}
	isWaiting := false
	cause := c.awaitHDFS(ctx, func(outage error) {
		if !isWaiting {
			c.Log.Warn(fmt.Sprintf("waiting up to %s for HDFS before using the standby copy: %v", c.FallbackAfter, outage))
		}
		isWaiting = true
		c.Waiting(&report.Cause{Reason: failure.ReasonOf(outage), Message: outage.Error()})
	})
	c.Waiting(nil)
	switch {
	case ctx.Err() != nil:
		return context.Cause(ctx)
	case cause == "":
		return c.runOnHDFS(ctx)
	case c.ResourceID != "":
		return c.choose(cause)
	}
	return c.runOnCopy(ctx, cause)
}

// awaitHDFS returns "" once HDFS answers, or a cause once it has been down for too long.
func (c *chooser) awaitHDFS(ctx context.Context, show func(outage error)) (cause string) {
	for since := time.Now(); ; {
		outage := c.check(ctx)
		if outage == nil {
			return ""
		}
		if down := time.Since(since); down >= c.FallbackAfter {
			return fmt.Sprintf("HDFS was down for %s: %v", down.Round(time.Second), outage)
		}
		if show(outage); !sleep(ctx, downInterval) {
			return ""
		}
	}
}

// runOnHDFS stops the work if HDFS goes down for too long while the run may still switch.
func (c *chooser) runOnHDFS(ctx context.Context) error {
	working, stop := context.WithCancelCause(ctx)
	var cause string
	var watcher sync.WaitGroup
	watcher.Go(func() {
		for sleep(working, upInterval) && c.maySwitch() {
			if found := c.awaitHDFS(working, func(error) {}); found != "" && c.maySwitch() {
				cause = found
				stop(failure.New(failure.HDFSUnavailable, "%s", cause))
			}
		}
	})
	err := c.work(working, c.Attempt)
	stop(nil)
	watcher.Wait()
	// The work may have begun to publish while it was being stopped.
	if err == nil || cause == "" || ctx.Err() != nil || !c.maySwitch() {
		return err
	}
	return c.choose(cause)
}

func (c *chooser) maySwitch() (may bool) {
	c.Update(func(r *report.Report) { may = !r.MayHavePublished && (!r.WorkBegun || c.MayRepeatWork()) })
	return may
}

func (c *chooser) choose(cause string) error {
	c.Update(func(r *report.Report) { r.Standby = cause })
	if c.ResourceID == "" {
		return failure.New(failure.StandbyChosen, "%s; run the command again, and it will use the standby copy if HDFS is still down", cause)
	}
	return failure.New(failure.StandbyChosen, "%s; the next attempt uses the standby copy", cause)
}

func (c *chooser) runOnCopy(ctx context.Context, cause string) error {
	var places []string
	for _, m := range c.mappings {
		settings.PathMapping{From: m.From.String(), To: m.To.String()}.AddTo(c.Conf)
		places = append(places, fmt.Sprintf("%s is at %s", m.From, m.To))
	}
	c.Pin(settings.StandbyCauseProperty, cause)
	mapped, err := c.ForJob(c.Conf)
	if err != nil {
		return err
	}
	c.Update(func(r *report.Report) { r.Standby = cause })
	c.Note("the run reads and writes the standby copy, where %s: %s", strings.Join(places, " and "), cause)
	return c.work(ctx, mapped)
}

// sleep waits for d, and reports whether ctx is still live.
func sleep(ctx context.Context, d time.Duration) bool {
	select {
	case <-ctx.Done():
		return false
	case <-time.After(d):
		return true
	}
}
