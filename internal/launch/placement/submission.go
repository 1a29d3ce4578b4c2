package placement

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"
	"time"

	"github.com/lifeboat-mr/lifeboat/internal/report"
	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
	"github.com/lifeboat-mr/lifeboat/internal/report/monitor"
	"github.com/lifeboat-mr/lifeboat/internal/settings"
)

// A healthy cluster takes a while to start an application. Only the time beyond
// these allowances counts as downtime.
const (
	// scheduleAllowance covers the few heartbeats in which a container is found.
	scheduleAllowance = 5 * time.Second
	// masterAllowance covers a master's downloads and start, and its return to a
	// restarted ResourceManager, which by default it calls every 30 seconds.
	masterAllowance = 2 * time.Minute
)

// cleanupTimeout bounds each step that a job can do without.
const cleanupTimeout = 2 * time.Second

// A submission follows one job on YARN, from its hand-in to its end.
type submission struct {
	*placer
	*watch
	job *job

	// submitting delivers the result of the submission under way, if there is one.
	submitting chan error
	// submitErr is why the latest finished submission failed.
	submitErr error
	submitted bool
	// app is the application as last seen, and nil until YARN has shown it.
	app *application
	// idleSince is set while app is seen waiting for its master.
	idleSince time.Time
	// isHolding is true once a fallback is due, but must wait for app to end.
	isHolding bool
}

// runOnYARN runs j there and publishes its output. It returns a *downError when
// YARN counts as down.
func (p *placer) runOnYARN(ctx context.Context, j *job) error {
	address, err := j.yarn.address(ctx)
	if err != nil {
		return err
	}
	r := &submission{placer: p, job: j, watch: &watch{
		yarn: j.yarn, monitor: monitor.From(ctx), address: address, outage: outage{limit: p.FallbackAfter},
	}}
	defer r.stopWaiting()
	j.report.Update(func(job *report.Job) { job.Engine = report.YARN })
	if err := r.awaitCluster(ctx); err != nil {
		return err
	}
	noteSweep(ctx, p.sweep(ctx, j))
	return j.stage(ctx, func(output string) error { return r.run(ctx, output) })
}

// awaitCluster returns nil once YARN could run a job.
func (r *submission) awaitCluster(ctx context.Context) error {
	for {
		_, trouble, err := r.look(ctx)
		if err != nil {
			return err
		}
		if cause := r.fallbackCause(); cause != "" {
			return &downError{cause: cause}
		}
		if err := r.record(trouble); err != nil || trouble == "" {
			return err
		}
		if !sleep(ctx, pollInterval) {
			return context.Cause(ctx)
		}
	}
}

// run submits the job and sees its application to an end, or leaves it.
func (r *submission) run(ctx context.Context, output string) error {
	// From here on tasks may run without this process hearing of it.
	r.monitor.Update(func(r *report.Report) { r.WorkBegun = true })
	following, stop := context.WithCancel(ctx)
	tasks := newTaskFeed(r.yarn)
	err := r.follow(following, output, tasks)
	if err == nil {
		err = r.conclude(ctx, tasks)
	}
	if err == nil {
		err = checkShared(output)
	}
	stop()
	tasks.wait()
	if err == nil {
		return nil
	}
	neverBegan := r.leave(context.WithoutCancel(ctx))
	down, isDown := errors.AsType[*downError](err)
	if !isDown {
		return err
	}
	if !neverBegan && r.mustOutlast() {
		if neverBegan, err = r.outlast(ctx); err != nil {
			return err
		}
	}
	down.mayHaveBegun = !neverBegan
	return down
}

// follow returns nil once the application has ended by its own doing.
func (r *submission) follow(ctx context.Context, output string, tasks *taskFeed) error {
	r.submit(ctx, output)
	for sleep(ctx, pollInterval) {
		// Collected before the look, so that the look is the later news.
		select {
		case r.submitErr = <-r.submitting:
			r.submitting, r.submitted = nil, r.submitErr == nil
		default:
		}
		seen, trouble, err := r.look(ctx)
		if err != nil {
			return err
		}
		switch app := seen.Application; {
		case !r.reached:
			r.idleSince = time.Time{}
		case app != nil:
			// An application that exists outranks any error from its submission.
			r.show(app)
			tasks.start(ctx)
			if app.ended() {
				if trouble != "" && app.Verdict == "FAILED" {
					return &downError{cause: fmt.Sprintf("%s failed, and %s", app.ID, trouble)}
				}
				return nil
			}
			if trouble == "" {
				trouble = r.notStarting(app)
			}
		case r.submitted || r.app != nil:
			return &downError{cause: fmt.Sprintf("the ResourceManager at %s has forgotten the application", r.address)}
		case r.submitErr != nil && failure.ReasonOf(r.submitErr) != failure.YARNUnavailable:
			return failure.Default(failure.YARNRejected, fmt.Errorf("submit the job to %s: %w", r.address, r.submitErr))
		case r.submitErr != nil && trouble == "":
			trouble = fmt.Sprintf("the job cannot be submitted to %s: %v", r.address, r.submitErr)
			if r.submitting == nil {
				r.submit(ctx, output)
			}
		}
		if r.isHolding && !r.reached && !strings.HasSuffix(trouble, r.whyHolding()) {
			trouble += "; " + r.whyHolding()
		}
		if err := r.record(trouble); err != nil {
			if r.reached || !r.mustOutlast() {
				return err
			}
			r.holdOn()
		}
	}
	return context.Cause(ctx)
}

// submit starts a submission. It has no deadline of its own: uploads and splits
// may rightly take long, and the looks meanwhile tell whether YARN is down.
func (r *submission) submit(ctx context.Context, output string) {
	done, tags := make(chan error, 1), r.identity.tags(r.job.id, r.job.output)
	r.submitting = done
	go func() { done <- r.yarn.submit(ctx, output, tags) }()
}

func (r *submission) show(app *application) {
	if r.app == nil {
		r.monitor.Log.Info(fmt.Sprintf("submitted %s to %s; follow it at %s", app.ID, r.address, app.TrackingURL))
	}
	r.app = app
	r.job.report.Update(func(job *report.Job) {
		job.ApplicationID, job.TrackingURL, job.Diagnostics = app.ID, app.TrackingURL, brief(app.Diagnostics)
	})
}

// notStarting says so when an application has waited too long for its master.
// With no fallback to gain, a job keeps its place in a busy queue.
func (r *submission) notStarting(app *application) string {
	if app.running() || r.Placement == settings.YARN || r.tooLarge(r.job) {
		r.idleSince = time.Time{}
		return ""
	}
	if r.idleSince.IsZero() {
		r.idleSince = r.asked
	}
	allowance := scheduleAllowance
	if app.Launched {
		allowance = masterAllowance
	}
	if r.asked.Sub(r.idleSince) < allowance {
		return ""
	}
	return fmt.Sprintf("%s does not start: it is %s in queue %s at %s", app.ID, app.State, app.Queue, r.address)
}

// conclude gives the verdict on an application that has ended.
func (r *submission) conclude(ctx context.Context, feed *taskFeed) error {
	if r.app.Verdict == "KILLED" {
		return failure.New(failure.YARNKilled, "%s was killed on YARN: %s", r.app.ID, brief(r.app.Diagnostics))
	}
	if r.app.State == "FAILED" && !r.app.Launched {
		return failure.New(failure.YARNRejected, "YARN rejected %s: %s", r.app.ID, brief(r.app.Diagnostics))
	}
	var last tasks
	// Only a master that ended in good order has more to tell.
	if r.app.State == "FINISHED" {
		last = feed.final(ctx)
	}
	if !r.app.succeeded() {
		return failure.New(failure.TaskFailed, "%s failed on YARN: %s",
			r.app.ID, brief(last.Failure+"\n"+r.app.Diagnostics))
	}
	if last.Complete {
		return nil
	}
	r.monitor.Note("%s succeeded, but neither its master nor a history server gave its final counters", r.app.ID)
	err := r.yarn.countersLost(ctx)
	r.job.report.Update(func(job *report.Job) {
		job.Counters = report.Counters{}
		for _, phase := range []*report.Phase{&job.Maps, &job.Reduces} {
			phase.Done, phase.Progress = phase.Tasks, 1
		}
	})
	return err
}

// checkShared refuses a local staging folder that a successful job did not make.
// Its nodes wrote to their own disks, and an empty output would pass for a whole one.
func checkShared(output string) error {
	path, local := strings.CutPrefix(output, "file:")
	if !local {
		return nil
	}
	if _, err := os.Stat(path); err != nil {
		return failure.New(failure.InvalidJob,
			"the job succeeded on YARN, but its output is not here: a file: output must be on a disk that the nodes share (%w)", err)
	}
	return nil
}

// leave gives up the application, killing it if YARN answers. It reports whether
// it is certain that no task has run or ever will.
func (r *submission) leave(ctx context.Context) (neverBegan bool) {
	bounded := func(step func(context.Context) error) error {
		ctx, cancel := context.WithTimeout(ctx, cleanupTimeout)
		defer cancel()
		return step(ctx)
	}
	// These fail only with the JVM, or leave files behind that harm nothing.
	_ = bounded(r.yarn.detach)
	over := r.app != nil && r.app.ended()
	defer func() {
		// Without its files a revived application soon fails. One that is not
		// fenced off would then clean up in the real output.
		if over || r.job.fenced {
			_ = bounded(r.yarn.discard)
		}
	}()
	if over {
		return !r.app.Launched
	}
	if r.app == nil && !r.submitted && r.submitting == nil && r.reached {
		return true
	}

	r.abandon(r.job)
	if r.outage.expired() && !r.reached {
		return false
	}
	if err := r.sweep(ctx, r.job); err != nil {
		r.monitor.Note("the job's YARN application may still be running: %v", err)
		return false
	}
	var seen view
	err := bounded(func(ctx context.Context) (err error) {
		seen, err = r.yarn.look(ctx)
		return err
	})
	if err != nil || seen.Application == nil {
		return false
	}
	over = seen.Application.ended()
	return over && !seen.Application.Launched
}

// brief puts YARN's diagnostics on one line, without the stack frames that would
// push their causes out of a status.
func brief(text string) string {
	var lines []string
	for line := range strings.Lines(text) {
		frame := strings.HasPrefix(line, "\tat ") || strings.HasPrefix(line, "\t... ")
		if line = strings.TrimSpace(line); line != "" && !frame {
			lines = append(lines, line)
		}
	}
	return strings.Join(lines, "; ")
}
