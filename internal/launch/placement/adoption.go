package placement

import (
	"context"
	"errors"
	"strings"

	"github.com/lifeboat-mr/lifeboat/internal/attempt"
	"github.com/lifeboat-mr/lifeboat/internal/report"
	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
)

// An application does not need the process that submitted it. Once YARN has shown
// it, its attempt offers the staging folder to the run's later attempts, under the
// job's digest and the application's id. A later attempt whose job has the same
// digest takes the folder over, and follows that application in place of a new one.

// A custody is a jvm.Custody.
type custody interface {
	Digest(ctx context.Context) (string, error)
	Adopt(ctx context.Context, accept func(offer string) (bool, error)) (bool, error)
	Offer(ctx context.Context, offer string) error
	Withdraw(ctx context.Context) error
	Bequeath()
}

// adopt takes over an earlier attempt's application, if one is doing or has done this job's work.
func (r *submission) adopt(ctx context.Context) (err error) {
	if r.job.custody == nil {
		return nil
	}
	if r.digest, err = r.job.custody.Digest(ctx); err != nil {
		if ctx.Err() != nil {
			return context.Cause(ctx)
		}
		r.monitor.Note("no later attempt can adopt the job's application, since the job cannot be digested: %v", err)
		r.job.custody = nil
		return nil
	}
	var candidate *application
	adopted, err := r.job.custody.Adopt(ctx, func(offer string) (_ bool, err error) {
		candidate, err = r.consider(ctx, offer)
		return candidate != nil, err
	})
	if !adopted || err != nil {
		return err
	}
	if err := r.yarn.adopt(ctx, candidate.ID); err != nil {
		return err
	}
	r.settle(r.job, candidate.ID)
	r.app, r.submitted, r.isOffered = candidate, true, true
	r.job.report.Update(func(job *report.Job) { job.Adopted, job.Adoptable = true, true })
	r.monitor.Log.Info("adopted " + candidate.ID + " from an earlier attempt; follow it at " + candidate.TrackingURL)
	return nil
}

// consider returns the offered application if it is worth adopting.
func (r *submission) consider(ctx context.Context, offer string) (*application, error) {
	digest, id, _ := strings.Cut(offer, "-")
	if digest != r.digest {
		r.monitor.Log.Info("not adopting " + id + ": the job's arguments, files, properties or input have changed since it was submitted")
		return nil, nil
	}
	r.followed = id
	defer func() { r.followed = "" }()
	seen, err := r.awaitCluster(ctx)
	if app := seen.Application; err == nil && app != nil && (app.Verdict == "UNDEFINED" || app.Verdict == "SUCCEEDED") {
		return app, nil
	}
	return nil, err
}

// offer is called after each look that shows the application, until it has worked.
func (r *submission) offer(ctx context.Context) {
	if r.job.custody == nil || r.isOffered {
		return
	}
	ctx, cancel := context.WithTimeout(ctx, storeTimeout)
	defer cancel()
	r.isOffered = r.job.custody.Offer(ctx, r.digest+"-"+r.app.ID) == nil
	r.job.report.Update(func(job *report.Job) { job.Adoptable = r.isOffered })
}

// withdraw fails as Fenced if the application is a later attempt's by now.
func (r *submission) withdraw(ctx context.Context) error {
	if r.job.custody == nil {
		return nil
	}
	r.job.report.Update(func(job *report.Job) { job.Adoptable = false })
	return r.job.custody.Withdraw(ctx)
}

// handOn returns the error to end with if the application must be left alone, since
// a later attempt has it or is about to. If the store cannot say, it is not left: a
// needless kill costs work, but never a wrong output.
func (r *submission) handOn(ctx context.Context) error {
	if stopped := context.Cause(ctx); r.isOffered && errors.Is(stopped, attempt.ErrSuccessorFollows) {
		r.job.custody.Bequeath()
		r.monitor.Log.Info("leaving " + r.app.ID + " to the next attempt")
		return stopped
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), cleanupTimeout)
	defer cancel()
	if err := r.withdraw(ctx); failure.ReasonOf(err) == failure.Fenced && r.isOffered {
		return err
	}
	return nil
}
