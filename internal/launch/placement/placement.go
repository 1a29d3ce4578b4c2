// Package placement decides where each submitted job runs: on YARN while YARN
// is healthy, and in this process's own runners when it is not.
//
// Every decision is made here. The Java side only passes single calls to
// Hadoop's client, and no call is trusted to return.
//
// Safety does not rest on killing an application, which cannot be done while
// YARN is down. An application writes to a staging folder of its own, and only
// this process publishes. One that comes back to life finishes, at worst, into
// a folder that nobody will rename.
package placement

import (
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	"github.com/lifeboat-mr/lifeboat/internal/attempt"
	"github.com/lifeboat-mr/lifeboat/internal/hadoop/conf"
	"github.com/lifeboat-mr/lifeboat/internal/jvm"
	"github.com/lifeboat-mr/lifeboat/internal/report"
	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
	"github.com/lifeboat-mr/lifeboat/internal/report/monitor"
	"github.com/lifeboat-mr/lifeboat/internal/report/render"
)

// New returns the placer that c asks for, which is nil when jobs run locally.
func New(c *conf.Conf) (jvm.Placer, error) {
	s, err := readSettings(c)
	if err != nil || s.placement == local {
		return nil, err
	}
	id, err := newIdentity(c)
	if err != nil {
		return nil, err
	}
	return &placer{settings: s, identity: id, fellBack: s.localBecause}, nil
}

// A placer places all the jobs of one attempt, which a driver may submit at once.
type placer struct {
	settings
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
	fenced     bool
	report     *monitor.Job
	yarn       client
	stage      func(ctx context.Context, run func(output string) error) error
	runLocally func(ctx context.Context) error
}

// Place runs j to its end.
func (p *placer) Place(ctx context.Context, j *jvm.Job) error {
	// A silent ResourceManager must leave time to find its standby.
	timeout := min(max(p.fallbackAfter/4, 3*time.Second), 15*time.Second)
	java := javaClient{call: j.Call, job: j.ID, timeout: timeout, secrets: p.secrets}
	defer java.close(ctx)
	return p.place(ctx, &job{
		id: j.ID, output: j.Output, inputBytes: j.InputBytes, fenced: j.Fenced, report: j.Report,
		yarn: java, stage: j.Stage, runLocally: j.RunLocally,
	})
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
	case p.placement == yarn:
		return failure.New(failure.YARNUnavailable, "%s; placement Auto would run the job locally", down.cause)
	case p.beforeStart && down.mayHaveBegun:
		return failure.New(failure.YARNUnavailable,
			"%s; the job may have begun there, so retry policy BeforeStart forbids running it again", down.cause)
	case p.tooLarge(j):
		return failure.New(failure.LimitExceeded,
			"%s; the job was not run locally, since its input of %s (%d bytes) is over the fallback limit (maxInputSize) of %s",
			down.cause, render.Bytes(j.inputBytes), j.inputBytes, render.Bytes(p.maxInput))
	}
	return p.fallBack(ctx, j, down)
}

func (p *placer) tooLarge(j *job) bool { return p.maxInput >= 0 && j.inputBytes > p.maxInput }

func (p *placer) fallBack(ctx context.Context, j *job, down *downError) error {
	p.mu.Lock()
	if p.fellBack == "" {
		p.fellBack = down.cause
	}
	p.mu.Unlock()

	a := attempt.From(ctx)
	a.Log.Warn("running the job locally: " + down.cause)
	if down.mayHaveBegun && !j.fenced {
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
