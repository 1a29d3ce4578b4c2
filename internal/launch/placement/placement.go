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
// cannot be staged on YARN, and adoption.go passes an application between attempts.
package placement

import (
	"context"
	"errors"
	"sync"
	"time"

	"github.com/lifeboat-mr/lifeboat/internal/jvm"
	"github.com/lifeboat-mr/lifeboat/internal/report"
	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
	"github.com/lifeboat-mr/lifeboat/internal/report/monitor"
	"github.com/lifeboat-mr/lifeboat/internal/report/render"
	"github.com/lifeboat-mr/lifeboat/internal/settings"
	"github.com/lifeboat-mr/lifeboat/internal/storage/router"
)

// Road returns the road that s asks for: here, or YARN with here as its fallback.
// stop ends the whole attempt.
func Road(s *settings.Settings, here jvm.Road, stop func(cause error)) (jvm.Road, error) {
	if s.Placement == settings.Local {
		return here, nil
	}
	p, err := newPlacer(s, stop)
	return func(ctx context.Context, j *jvm.Job) error {
		// A silent ResourceManager must leave time to find its standby.
		timeout := min(max(s.FallbackAfter/4, 3*time.Second), 15*time.Second)
		java := javaClient{call: j.Call, job: j.ID, timeout: timeout, settings: s}
		defer java.close(ctx)
		notice, err := j.Notice(ctx)
		if err != nil {
			return err
		}
		pulse, err := router.NewPulse(s, j.OnHDFS()...)
		if err != nil {
			return err
		}
		defer pulse.Close()
		placed := &job{
			id: j.ID, output: j.Output, inputBytes: j.InputBytes, fenced: j.Fenced, oneAtATime: j.OneAtATime, report: j.Report,
			yarn: java, stage: j.StageOnYARN, unstage: j.Unstage, runLocally: func(ctx context.Context) error { return here(ctx, j) },
			checkHDFS: pulse.Check, onHDFS: len(j.OnHDFS()) > 0,
		}
		if c := j.Custody(); c != nil {
			placed.custody = c
		}
		if notice != nil {
			placed.notice = notice
		}
		return p.place(ctx, placed)
	}, err
}

func newPlacer(s *settings.Settings, stop func(error)) (*placer, error) {
	const unmapped = "path mappings do not reach tasks on YARN, which would read other files"
	p := &placer{Settings: s, identity: newIdentity(s), stop: stop}
	switch mapped := len(s.PathMappings) > 0; {
	case mapped && s.Placement == settings.YARN:
		return nil, failure.New(failure.InvalidJob, "%s: remove them, or set the placement to Auto or Local", unmapped)
	case mapped && s.StandbyCause != "":
		p.fellBack.cause = "the run is on the standby copy, which tasks on YARN do not see"
	case mapped:
		p.fellBack.cause = unmapped
	case s.Placement == settings.Auto:
		p.fellBack.cause = s.FallbackCause
	}
	return p, nil
}

// A placer places all the jobs of one attempt, which a driver may submit at once.
type placer struct {
	*settings.Settings
	identity identity
	stop     func(cause error)

	mu sync.Mutex
	// fellBack is why the run left YARN. It is never cleared.
	fellBack downError
	// abandoned lists the jobs whose applications may still be alive.
	abandoned []int
	// firstJobSettled is true once the driver's first job has adopted an application,
	// which adopted then names, or is known not to.
	firstJobSettled bool
	adopted         string
}

// A job is one job that a driver has submitted.
type job struct {
	id         int
	output     string
	inputBytes int64
	// These are as in jvm.Job.
	fenced, oneAtATime, onHDFS bool
	report                     *monitor.Job
	yarn                       client
	stage                      func(ctx context.Context, run func(output string) error) error
	unstage                    func()
	runLocally                 func(ctx context.Context) error
	// checkHDFS returns the outage of the job's HDFS, if there is one.
	checkHDFS func(ctx context.Context) error
	// custody is nil for a job whose application cannot pass between attempts.
	custody custody
	// notice is nil unless the job is unstaged. hasRival is true while an earlier
	// attempt's application may be writing to its output.
	notice   notice
	hasRival bool
}

// A downError says that YARN will not run a job, through no fault of the job's.
type downError struct {
	// kind is empty if YARN met no trouble in this attempt.
	kind  failure.Reason
	cause string
	// mayHaveBegun is true unless it is certain that no task of the job has run
	// on YARN or ever will.
	mayHaveBegun bool
}

func (e *downError) Error() string { return e.cause }

func (p *placer) place(ctx context.Context, j *job) error {
	if err := j.readNotice(ctx); err != nil {
		return err
	}
	down := p.earlierFallback()
	if down == nil {
		if err := p.runOnYARN(ctx, j); !errors.As(err, &down) {
			return err
		}
	}
	p.settle(j, "")
	switch {
	case p.Placement == settings.YARN:
		return failure.New(down.kind, "%s; placement Auto would run the job locally", down.cause)
	case !p.MayRepeatWork() && down.mayHaveBegun:
		return failure.New(down.kind,
			"%s; the job may have begun there, so retry policy BeforeStart forbids running it again", down.cause)
	case p.tooLarge(j):
		return failure.New(failure.LimitExceeded,
			"%s; the job was not run locally, since its input of %s (%d bytes) is over the fallback limit (maxInputSize) of %s",
			down.cause, render.Bytes(j.inputBytes), j.inputBytes, render.Bytes(p.FallbackMaxInput))
	}
	if j.hasRival {
		if err := p.outlastRival(ctx, j); err != nil {
			return err
		}
		down.mayHaveBegun = true
	}
	return p.fallBack(ctx, j, down)
}

func (p *placer) tooLarge(j *job) bool {
	return p.FallbackMaxInput >= 0 && j.inputBytes > p.FallbackMaxInput
}

func (p *placer) fallBack(ctx context.Context, j *job, down *downError) error {
	p.mu.Lock()
	if p.fellBack.cause == "" {
		p.fellBack = downError{kind: down.kind, cause: down.cause}
	}
	p.mu.Unlock()

	j.report.Update(func(r *report.Job) { r.Fallback, r.FallbackKind = down.cause, down.kind })
	if p.FollowOnly {
		// A driver could overlook a failed job, and go on without its output.
		err := failure.New(failure.NeedsLargerPod, "%s; this pod only follows YARN, so a larger one takes over", down.cause)
		p.stop(err)
		return err
	}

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

	sweeping, stop := context.WithCancel(ctx)
	var sweeper sync.WaitGroup
	defer sweeper.Wait()
	defer stop()
	sweeper.Go(func() { noteSweep(sweeping, p.sweepWhenReachable(sweeping, j)) })
	return j.runLocally(ctx)
}

// earlierFallback returns nil unless the run has left YARN.
func (p *placer) earlierFallback() *downError {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.fellBack.cause == "" {
		return nil
	}
	return new(p.fellBack)
}

// settle records that j has adopted an application, or none if id is empty.
func (p *placer) settle(j *job, id string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if j.id == jvm.FirstJob && !p.firstJobSettled {
		p.firstJobSettled, p.adopted = true, id
	}
}

func (p *placer) abandon(j *job) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.abandoned = append(p.abandoned, j.id)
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
