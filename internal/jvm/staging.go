package jvm

import (
	"context"
	"errors"
	"io/fs"

	"github.com/lifeboat-mr/lifeboat/internal/report"
	"github.com/lifeboat-mr/lifeboat/internal/settings"
	"github.com/lifeboat-mr/lifeboat/internal/storage"
	"github.com/lifeboat-mr/lifeboat/internal/storage/commit"
	"github.com/lifeboat-mr/lifeboat/internal/storage/local"
)

// A stagedOutput is a folder that Lifeboat publishes for a job.
type stagedOutput struct {
	// name is the driver's spelling, and path is where that leads.
	name    string
	path    storage.Path
	store   storage.FS
	options commit.Options
}

// Stage is for a job that runs on this machine. While run is called, whatever the
// job writes to its outputs goes to staging folders, which are published if run
// succeeds. run is told the main output's, or "" if the job is not staged.
func (j *Job) Stage(ctx context.Context, run func(output string) error) error {
	if len(j.outputs) == 0 {
		j.mayPublish()
		if err := j.redirect(ctx, nil); err != nil {
			return err
		}
		return run("")
	}
	return j.stage(ctx, j.outputs, j.begin, func(folders []string) error {
		if err := j.redirect(ctx, folders); err != nil {
			return err
		}
		err := run(folders[0])
		// This fails only if the JVM has gone, and its redirects with it.
		_ = j.Call(context.WithoutCancel(ctx), "outputs.release", err == nil, nil)
		return err
	})
}

// redirect has the JVM send the job's outputs to these folders, in place of any earlier job's.
func (j *Job) redirect(ctx context.Context, folders []string) error {
	request := redirection{ID: j.ID, Folders: []redirectedFolder{}}
	for i, folder := range folders {
		if output := j.outputs[i]; j.redirectable {
			request.Folders = append(request.Folders, redirectedFolder{
				Name: output.name, Resolved: output.path.String(), Staging: folder, Keep: append([]string{}, output.options.Keep...),
			})
		}
		// No redirect reaches a Streaming command, so it must be told the real folder.
		if i == 0 && (!j.redirectable || j.session.driver.isStreaming()) {
			request.Property = folder
		}
	}
	return j.Call(ctx, "outputs.redirect", request, nil)
}

// StageOnYARN calls run with the folder that is to be the value of the job's output
// property, and publishes that folder if run succeeds. Nothing can be redirected on
// YARN's nodes, so a job that is not Fenced gets "", and writes to its real output.
func (j *Job) StageOnYARN(ctx context.Context, run func(output string) error) error {
	if j.Fenced {
		begin := j.begin
		if j.custody != nil {
			begin = j.custody.begin
		}
		return j.stage(ctx, j.outputs[:1], begin, func(folders []string) error { return run(folders[0]) })
	}
	j.mayPublish()
	for _, output := range j.outputs {
		j.noteUnstaged(output.path, "on YARN only a FileOutputCommitter can be staged")
	}
	return run("")
}

// Notice returns nil unless the job writes straight to a folder when it is on YARN,
// and its run can have other attempts.
func (j *Job) Notice(ctx context.Context) (*commit.Notice, error) {
	s := j.session
	if j.Fenced || !j.OneAtATime || j.output.IsRoot() || !s.Pinned(settings.RunIDProperty) {
		return nil, nil
	}
	output, err := j.newOutput(ctx, j.Output, j.output)
	return new(commit.NoticeFor(output.store, s.Settings, j.output)), err
}

// Unstage is for a job whose YARN application has written to the real output. A
// local try then finishes that folder in place, as a second application master would.
func (j *Job) Unstage() { j.outputs = nil }

// mayPublish is called before a job that writes straight to its output.
func (j *Job) mayPublish() {
	j.session.Update(func(r *report.Report) { r.MayHavePublished = true })
}

func (j *Job) begin(ctx context.Context, output stagedOutput) (*commit.Staging, error) {
	// Hadoop's committer writes _SUCCESS itself, if the job wants one.
	return commit.Begin(ctx, output.store, j.session.markingSuccess(false), output.path, j.inputs, output.options)
}

func (j *Job) stage(ctx context.Context, outputs []stagedOutput, begin func(context.Context, stagedOutput) (*commit.Staging, error),
	run func(folders []string) error,
) error {
	s := j.session
	var stagings []*commit.Staging
	var folders []string
	defer func() {
		for _, staging := range stagings {
			if left := staging.Abort(ctx); left != nil {
				s.Log.Warn("the staging folder is left for the next attempt to remove: " + left.Error())
			}
		}
	}()
	for _, output := range outputs {
		staging, err := begin(ctx, output)
		if err != nil {
			return err
		}
		stagings, folders = append(stagings, staging), append(folders, staging.Dir().String())
	}
	running, finished := context.WithCancel(ctx)
	for _, staging := range stagings {
		if dir := staging.Dir(); dir.Scheme == local.Scheme {
			go local.WriteBack(running, dir)
		}
	}
	err := run(folders)
	if finished(); err != nil {
		return err
	}
	for i, staging := range stagings {
		if leftNothing(ctx, outputs[i].store, staging) {
			continue
		}
		if err := staging.Publish(ctx); err != nil {
			return suggestWritingInPlace(err)
		}
	}
	return nil
}

// leftNothing reports whether the job never made its output folder, or removed it
// again. On Hadoop there would then be no such folder. If the folder's parent has
// gone too, a later attempt has taken over, and Publish says so.
func leftNothing(ctx context.Context, store storage.FS, staging *commit.Staging) bool {
	if _, err := store.Stat(ctx, staging.Dir()); !errors.Is(err, fs.ErrNotExist) {
		return false
	}
	_, err := store.Stat(ctx, staging.Dir().Dir())
	return err == nil
}
