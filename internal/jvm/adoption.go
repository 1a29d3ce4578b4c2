package jvm

import (
	"context"
	"crypto/sha256"
	"fmt"

	"github.com/lifeboat-mr/lifeboat/internal/settings"
	"github.com/lifeboat-mr/lifeboat/internal/storage/commit"
)

// FirstJob is the ID of the first job that a driver submits.
const FirstJob = 1

// A Custody lets a job's staging on YARN pass from one attempt to the next. Offer,
// Withdraw and Bequeath are commit.Staging's, and are for use inside StageOnYARN.
type Custody struct {
	*commit.Staging
	job *Job
}

// Custody returns nil for a job whose application no other attempt may adopt. A
// retried driver redoes its first job, which changes the input of any later one.
func (j *Job) Custody() *Custody {
	s := j.session
	if j.ID != FirstJob || !j.Fenced || !s.MayRepeatWork() || !s.Pinned(settings.RunIDProperty) || commit.IsCommandRunID(s.RunID) {
		return nil
	}
	j.custody = &Custody{job: j}
	return j.custody
}

// Digest stands for all that the job's result can depend on: its driver's arguments,
// its jars and files, its properties, its splits and the state of its input.
func (c *Custody) Digest(ctx context.Context) (string, error) {
	var ofJob string
	err := c.job.Call(ctx, "yarn.fingerprint", map[string]int{"job": c.job.ID}, &ofJob)
	sum := sha256.Sum256(fmt.Appendf(nil, "%q %q", c.job.session.driver, ofJob))
	return fmt.Sprintf("%x", sum[:16]), err
}

// Adopt is commit.Adopt. If it reports true, StageOnYARN uses the adopted folder.
func (c *Custody) Adopt(ctx context.Context, accept func(offer string) (bool, error)) (adopted bool, err error) {
	j, output := c.job, c.job.outputs[0]
	c.Staging, err = commit.Adopt(ctx, output.store, j.session.markingSuccess(false), output.path, j.inputs, output.options, accept)
	return c.Staging != nil, err
}

// begin returns the adopted staging if there is one, and otherwise makes one.
func (c *Custody) begin(ctx context.Context, output stagedOutput) (_ *commit.Staging, err error) {
	if c.Staging == nil {
		c.Staging, err = c.job.begin(ctx, output)
	}
	return c.Staging, err
}
