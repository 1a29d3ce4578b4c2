package placement

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"
	"sync"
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

// storeTimeout keeps a dead NameNode from holding up the watch on YARN.
const storeTimeout = 5 * time.Second

// maxCauseBytes bounds the cause of a fallback, which goes into later pods' commands.
const maxCauseBytes = 1000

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
	// idleSince is set while app is seen waiting for its master, and masterSince while
	// that master has a container.
	idleSince, masterSince time.Time
	// queue adds up how long a healthy YARN has had no room for app.
	queue outage
	// hasRun is true once app's master has been seen at work.
	hasRun bool
	hdfs   hdfsWatch
	// digest is the job's, if it has a custody. isOffered is true once a later attempt can adopt app.
	digest    string
	isOffered bool
	// isOver is true once app is known to have ended, or never to have existed.
	isOver bool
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
	if p.Placement == settings.Auto && strings.HasSuffix(address, " is not set)") && !strings.EqualFold(p.Get("mapreduce.framework.name", ""), "yarn") {
		return &downError{cause: "no site file names a ResourceManager (yarn.resourcemanager.address), so there is no YARN to try"}
	}
	r := &submission{placer: p, job: j, queue: outage{limit: p.FallbackQueued}, hdfs: hdfsWatch{check: j.checkHDFS}, watch: &watch{
		yarn: j.yarn, monitor: monitor.From(ctx), address: address, outage: outage{limit: p.FallbackAfter},
	}}
	defer r.stopWaiting()
	j.report.Update(func(job *report.Job) { job.Engine = report.YARN })
	if _, err := r.awaitCluster(ctx); err != nil {
		return err
	}
	if err := r.adopt(ctx); err != nil {
		return err
	}
	p.settle(j, "")
	err = p.sweep(ctx, j)
	noteSweep(ctx, err)
	j.hasRival = j.hasRival && err != nil
	return j.stage(ctx, func(output string) error { return r.run(ctx, output) })
}

// awaitCluster returns what YARN says once it could run a job.
func (r *submission) awaitCluster(ctx context.Context) (view, error) {
	defer r.stopWaiting()
	for {
		seen, trouble, err := r.look(ctx)
		if err != nil {
			return seen, err
		}
		if down := r.earlierFallback(); down != nil {
			return seen, down
		}
		if err := r.record(trouble); err != nil || trouble == "" {
			return seen, err
		}
		if !sleep(ctx, pollInterval) {
			return seen, context.Cause(ctx)
		}
	}
}

// run submits the job and sees its application to an end, or leaves it.
func (r *submission) run(ctx context.Context, output string) error {
	if err := r.job.postNotice(ctx); err != nil {
		return err
	}
	defer func() {
		if r.isOver && !r.job.hasRival {
			r.job.removeNotice(ctx)
		}
	}()
	// From here on tasks may run without this process hearing of it.
	r.monitor.Update(func(r *report.Report) { r.WorkBegun = true })
	following, stop := context.WithCancel(ctx)
	tasks := newTaskFeed(r.yarn)
	var watcher sync.WaitGroup
	watcher.Go(func() { r.hdfs.run(following) })
	err := r.follow(following, output, tasks)
	r.stopWaiting()
	r.isOver = r.app != nil && r.app.ended()
	if err == nil {
		err = r.conclude(ctx, tasks)
	}
	if err == nil {
		err = r.withdraw(ctx)
	}
	if err == nil {
		err = checkShared(output)
	}
	stop()
	tasks.wait()
	watcher.Wait()
	if err == nil {
		return nil
	}
	if handedOn := r.handOn(ctx); handedOn != nil {
		return handedOn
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
		r.isOver = true
	}
	down.mayHaveBegun = !neverBegan
	return down
}

// follow returns nil once the application has ended by its own doing.
func (r *submission) follow(ctx context.Context, output string, tasks *taskFeed) error {
	if !r.submitted {
		r.submit(ctx, output)
	}
	for began := time.Now(); sleep(ctx, pollInterval); {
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
		busy, hdfsDown := "", r.hdfs.outage()
		switch app := seen.Application; {
		case !r.reached:
			r.idleSince, r.masterSince = time.Time{}, time.Time{}
		case app != nil:
			// An application that exists outranks any error from its submission.
			r.show(app)
			r.offer(ctx)
			tasks.start(ctx)
			if app.ended() {
				if trouble != "" && app.Verdict == "FAILED" {
					return &downError{kind: failure.YARNUnavailable, cause: fmt.Sprintf("%s failed, and %s", app.ID, trouble)}
				}
				return nil
			}
			if trouble == "" && hdfsDown == nil {
				trouble, busy = r.notStarting(app)
			}
		case r.submitted || r.app != nil:
			return &downError{kind: failure.YARNUnavailable, cause: fmt.Sprintf("the ResourceManager at %s has forgotten the application", r.address)}
		case r.submitErr != nil && failure.ReasonOf(r.submitErr) != failure.YARNUnavailable:
			return failure.Default(failure.YARNRejected, fmt.Errorf("submit the job to %s: %w", r.address, r.submitErr))
		case r.submitErr != nil && trouble == "":
			if hdfsDown = r.hdfsStopsSubmission(ctx); hdfsDown == nil {
				trouble = fmt.Sprintf("the job cannot be submitted to %s: %v", r.address, r.submitErr)
			} else if time.Since(began) >= r.StorageWait {
				return fmt.Errorf("the job cannot be submitted: %w", hdfsDown)
			}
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
		if trouble == "" {
			if err := r.recordWait(busy, hdfsDown); err != nil {
				return err
			}
		}
	}
	return context.Cause(ctx)
}

// hdfsStopsSubmission returns the outage of the job's own HDFS, if that is what a
// submission met. A fallback would meet it too.
func (r *submission) hdfsStopsSubmission(ctx context.Context) error {
	if named := outageIn(r.submitErr.Error()); named != nil && r.job.onHDFS {
		return named
	}
	return r.hdfs.look(ctx)
}

// recordWait shows what holds a job up on a healthy YARN. It returns a *downError
// once the job has been queued for too long.
func (r *submission) recordWait(busy string, hdfsDown error) error {
	if busy == "" {
		r.queue.well(time.Now())
	} else {
		r.queue.down(r.asked, time.Now())
	}
	switch {
	case hdfsDown != nil:
		r.showWait(failure.ReasonOf(hdfsDown), hdfsDown.Error())
	case busy == "":
		r.stopWaiting()
	case r.queue.expired() && r.mayFallBack():
		return &downError{kind: failure.YARNBusy, cause: fmt.Sprintf("YARN was busy for %s: %s", r.queue.total.Round(time.Second), busy)}
	default:
		r.showWait(failure.YARNBusy, busy)
	}
	return nil
}

// mayFallBack is false for a job that has nothing to gain by giving up its place in a queue.
func (r *submission) mayFallBack() bool { return r.Placement == settings.Auto && !r.tooLarge(r.job) }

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
	r.app, r.hasRun = app, r.hasRun || app.running()
	r.job.report.Update(func(job *report.Job) {
		job.ApplicationID, job.TrackingURL, job.Diagnostics = app.ID, app.TrackingURL, brief(app.Diagnostics)
	})
}

// notStarting says so when an application has waited too long for its master. That is
// trouble if the master has a container, and otherwise only a busy cluster.
func (r *submission) notStarting(app *application) (trouble, busy string) {
	if app.running() {
		r.idleSince, r.masterSince = time.Time{}, time.Time{}
		return "", ""
	}
	if r.idleSince.IsZero() {
		r.idleSince = r.asked
	}
	idle, where := r.asked.Sub(r.idleSince), fmt.Sprintf("it is %s in queue %s at %s", app.State, app.Queue, r.address)
	switch {
	case !app.Launched || app.WaitsForRoom:
		if idle >= scheduleAllowance {
			busy = app.ID + " has no container: " + where
		}
		r.masterSince = time.Time{}
	case r.masterSince.IsZero():
		r.masterSince = r.asked
	case r.asked.Sub(r.masterSince) >= masterAllowance && r.mayFallBack():
		trouble = app.ID + " does not start: " + where
	}
	return trouble, busy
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
		return r.explainFailure(ctx, last.Failure+"\n"+r.app.Diagnostics)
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

// explainFailure blames the job only if neither HDFS nor YARN can have failed it.
func (r *submission) explainFailure(ctx context.Context, diagnostics string) error {
	if outage := r.hdfs.blame(ctx, diagnostics); outage != nil {
		return fmt.Errorf("%s failed on YARN for want of HDFS: %w; %s", r.app.ID, outage, brief(diagnostics))
	}
	// A master that has run its job reports the result, and the application is FINISHED.
	if r.app.State == "FAILED" && !r.hasRun {
		return &downError{kind: failure.YARNMasterFailed, cause: fmt.Sprintf("the master of %s never started: %s",
			r.app.ID, report.Clip(brief(diagnostics), maxCauseBytes))}
	}
	return failure.New(failure.TaskFailed, "%s failed on YARN: %s", r.app.ID, brief(diagnostics))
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
	defer func() {
		// Without its files a revived application soon fails. One that is not
		// fenced off would then clean up in the real output.
		if r.isOver || r.job.fenced {
			_ = bounded(r.yarn.discard)
		}
	}()
	if r.isOver {
		return !r.app.Launched
	}
	if r.app == nil && !r.submitted && r.submitting == nil && r.reached {
		r.isOver = true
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
		seen, err = r.yarn.look(ctx, "")
		return err
	})
	if err != nil || seen.Application == nil {
		return false
	}
	r.isOver = seen.Application.ended()
	return r.isOver && !seen.Application.Launched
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
