package commit

import (
	"context"
	"fmt"

	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
	"github.com/lifeboat-mr/lifeboat/internal/settings"
	"github.com/lifeboat-mr/lifeboat/internal/storage"
)

// An unstaged output serves a job whose own code writes into the output folder by
// name. As on Hadoop, the folder exists from the start, and the parts join it one
// by one at the end. Only _SUCCESS then says that the output is whole.

// suggestUnstaged names the way out for a job that may have written o itself.
func (t *target) suggestUnstaged(o occupant, err error) error {
	if t.HadoopTasks || t.unstaged || o.marker.run != "" || o.has(successName) {
		return err
	}
	return fmt.Errorf("%w; a job that writes into its output folder by name needs -D %s=false", err, settings.StagingProperty)
}

// guardUnstaged refuses to add parts to a folder that another job has finished.
// It reports whether the output is done without this attempt's parts.
func (t *target) guardUnstaged(ctx context.Context) (done bool, err error) {
	now, err := t.occupantOf(ctx, t.output)
	if err != nil || now.marker.run == "" {
		return false, err
	}
	return true, t.concede(ctx, now)
}

// makeOutput makes the output folder, in place of the one that the survey admitted.
func (r *renamer) makeOutput(ctx context.Context) error {
	if r.seen.exists {
		if err := r.dropOutput(ctx); err != nil {
			return err
		}
	}
	return r.fs.Mkdir(ctx, r.output)
}

// dropOutput deletes by way of the staging folder. A fenced attempt has none left,
// and so cannot delete its successor's output.
func (r *renamer) dropOutput(ctx context.Context) error {
	trash := r.staging.Join(trashName)
	if err := r.fs.Rename(ctx, r.output, trash); err != nil {
		return err
	}
	return r.fs.RemoveAll(ctx, trash)
}

// join moves the checked parts into the output folder, and then marks that.
func (r *renamer) join(ctx context.Context, whole storage.Path) error {
	if done, err := r.guardUnstaged(ctx); done || err != nil {
		return err
	}
	if err := r.moveInto(ctx, whole, r.output); err != nil {
		return r.explain(ctx, err)
	}
	// This syncs what the job's own code wrote.
	if err := r.audit(ctx, r.output, r.output, nil); err != nil {
		return err
	}
	if err := r.fs.Sync(ctx, r.output); err != nil {
		return err
	}
	if err := r.mark(ctx, r.output); err != nil {
		return err
	}
	return r.fs.Sync(ctx, r.output)
}

func (r *renamer) moveInto(ctx context.Context, from, to storage.Path) error {
	entries, err := r.fs.List(ctx, from)
	if err == nil {
		err = r.fs.Mkdir(ctx, to)
	}
	if err != nil {
		return err
	}
	for _, entry := range entries {
		move := r.fs.Rename
		if entry.IsDir {
			move = r.moveInto
		}
		if err := move(ctx, entry.Path, to.Join(entry.Path.Base())); err != nil {
			return err
		}
	}
	return nil
}

// removeIfEmpty lets a job that failed before it wrote anything be run again.
func (r *renamer) removeIfEmpty(ctx context.Context) error {
	now, err := r.occupantOf(ctx, r.output)
	if err != nil || !now.exists || len(now.entries) > 0 {
		return err
	}
	return storage.UnlessMissing(r.dropOutput(ctx))
}

// join completes the uploads beside whatever the job's own code wrote.
func (c *claimer) join(ctx context.Context, own claim) (won bool, err error) {
	if done, err := c.guardUnstaged(ctx); done || err != nil {
		return false, err
	}
	return true, c.complete(ctx, own)
}

func (t *target) guardUnstagedPolicy() error {
	if t.unstaged && t.policy == settings.Replace {
		return failure.New(failure.Unsupported,
			"the output policy Replace keeps the old output until the new one is whole, which %s=false rules out", settings.StagingProperty)
	}
	return nil
}
