// Package placement decides where each submitted job runs: on YARN while YARN
// is healthy, and in this process's own runners when it is not.
//
// Every decision is made here. The Java side only passes single calls to
// Hadoop's client, and no call is trusted to return.
//
// Safety does not rest on killing an application, which cannot be done while
// YARN is down. An application writes to a staging folder of its own, and only
// this process publishes. One that comes back to life finishes, at worst, into
// a folder that nobody will rename. unstaged.go has the rule for jobs that
// cannot be staged on YARN.
package placement

import (
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	"github.com/lifeboat-mr/lifeboat/internal/jvm"
	"github.com/lifeboat-mr/lifeboat/internal/report"
	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
	"github.com/lifeboat-mr/lifeboat/internal/report/monitor"
	"github.com/lifeboat-mr/lifeboat/internal/report/render"
	"github.com/lifeboat-mr/lifeboat/internal/settings"
)

// Road returns the road that s asks for: here, or YARN with here as its fallback.
func Road(s *settings.Settings, here jvm.Road) (jvm.Road, error) {
	if s.Placement == settings.Local {
		return here, nil
	}
	p, err := newPlacer(s)
	return func(ctx context.Context, j *jvm.Job) error {
		// A silent ResourceManager must leave time to find its standby.
		timeout := min(max(s.FallbackAfter/4, 3*time.Second), 15*time.Second)
		java := javaClient{call: j.Call, job: j.ID, timeout: timeout, settings: s}
		defer java.close(ctx)
		return p.place(ctx, &job{
			id: j.ID, output: j.Output, inputBytes: j.InputBytes, fenced: j.Fenced, oneAtATime: j.OneAtATime, report: j.Report,
			yarn: java, stage: j.StageOnYARN, unstage: j.Unstage, runLocally: func(ctx context.Context) error { return here(ctx, j) },
		})
	}, err
}

func newPlacer(s *settings.Settings) (*placer, error) {
	const unmapped = "path mappings do not reach tasks on YARN, which would read other files"
	p := &placer{Settings: s, identity: newIdentity(s)}
	switch mapped := len(s.PathMappings) > 0; {
	case mapped && s.Placement == settings.YARN:
		return nil, failure.New(failure.InvalidJob, "%s: remove them, or set the placement to Auto or Local", unmapped)
	case mapped:
		p.fellBack = unmapped
	case s.Placement == settings.Auto:
		p.fellBack = s.FallbackCause
	}
	return p, nil
}

// A placer places all the jobs of one attempt, which a driver may submit at once.
type placer struct {
	*settings.Settings
	identity identity

	mu sync.Mutex
	// fellBack is why the run left YARN. It is never cleared.
	fellBack string
	// abandoned lists the jobs whose applications may still be alive.
	abandoned []int
}

// A job is one job that a driver has submitted.
type job struct {
	id         int
	output     string
	inputBytes int64
	// These are as in jvm.Job.
	fenced, oneAtATime bool
	report             *monitor.Job
	yarn               client
	stage              func(ctx context.Context, run func(output string) error) error
	unstage            func()
	runLocally         func(ctx context.Context) error
}

// A downError says that YARN counts as down for a job.
type downError struct {
	cause string
	// mayHaveBegun is true unless it is certain that no task of the job has run
	// on YARN or ever will.
	mayHaveBegun bool
}

func (e *downError) Error() string { return e.cause }

func (p *placer) place(ctx context.Context, j *job) error {
	down := &downError{cause: p.fallbackCause()}
	if down.cause == "" {
		if err := p.runOnYARN(ctx, j); !errors.As(err, &down) {
			return err
		}
	}
	switch {
	case p.Placement == settings.YARN:
		return failure.New(failure.YARNUnavailable, "%s; placement Auto would run the job locally", down.cause)
	case !p.MayRepeatWork() && down.mayHaveBegun:
		return failure.New(failure.YARNUnavailable,
			"%s; the job may have begun there, so retry policy BeforeStart forbids running it again", down.cause)
	case p.tooLarge(j):
		return failure.New(failure.LimitExceeded,
			"%s; the job was not run locally, since its input of %s (%d bytes) is over the fallback limit (maxInputSize) of %s",
			down.cause, render.Bytes(j.inputBytes), j.inputBytes, render.Bytes(p.FallbackMaxInput))
	}
	return p.fallBack(ctx, j, down)
}

func (p *placer) tooLarge(j *job) bool {
	return p.FallbackMaxInput >= 0 && j.inputBytes > p.FallbackMaxInput
}

func (p *placer) fallBack(ctx context.Context, j *job, down *downError) error {
	p.mu.Lock()
	if p.fellBack == "" {
		p.fellBack = down.cause
	}
	p.mu.Unlock()

	a := monitor.From(ctx)
	a.Log.Warn("running the job locally: " + down.cause)
	switch {
	case !down.mayHaveBegun || j.fenced:
	case j.oneAtATime:
		j.unstage()
	default:
		a.Note("the job commits its own output, so its YARN application is not fenced off: " +
			"check the output once that has ended, or set retry policy BeforeStart")
	}
	j.report.Update(func(r *report.Job) { r.Fallback = down.cause })

	sweeping, stop := context.WithCancel(ctx)
	var sweeper sync.WaitGroup
	defer sweeper.Wait()
	defer stop()
	sweeper.Go(func() { p.sweepWhenReachable(sweeping, j) })
	return j.runLocally(ctx)
}

func (p *placer) fallbackCause() string {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.fellBack
}

func (p *placer) abandon(j *job) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.abandoned = append(p.abandoned, j.id)
}

func (p *placer) abandonedJobs() []int {
	p.mu.Lock()
	defer p.mu.Unlock()
	return slices.Clone(p.abandoned)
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
