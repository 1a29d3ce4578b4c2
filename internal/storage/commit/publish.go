package commit

import (
	"context"
	"fmt"
	"maps"

	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
	"github.com/lifeboat-mr/lifeboat/internal/report/monitor"
	"github.com/lifeboat-mr/lifeboat/internal/storage"
)

func (r *renamer) publish(ctx context.Context) error {
	if err := r.withdrawOffer(ctx); err != nil {
		return r.fencedIfNotHeld(err)
	}
	whole, err := r.seal(ctx)
	if err != nil {
		return fmt.Errorf("finish output %s: %w", r.output, r.explain(ctx, err))
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	mayPublish(ctx)
	if r.unstaged {
		if err := r.join(ctx, whole); err != nil {
			return fmt.Errorf("finish output %s: %w", r.output, err)
		}
	} else if swapErr := r.swap(ctx, whole); swapErr != nil {
		if err := r.judge(ctx, whole, swapErr); err != nil {
			return err
		}
	}
	// The output is there, so a signal no longer changes the outcome.
	ctx, cancel := cleanupContext(ctx)
	defer cancel()
	for dir := r.output.Dir(); ; dir = dir.Dir() {
		if err := r.fs.Sync(ctx, dir); err != nil {
			r.withdraw(ctx, whole)
			return fmt.Errorf("make output %s durable: %w", r.output, err)
		}
		if dir == r.base {
			break
		}
	}
	if err := r.tidy(ctx); err != nil {
		monitor.From(ctx).Note("could not remove %s: %v", r.staging, err)
	}
	return nil
}

// seal checks, marks and syncs the new output, and returns where it is.
func (r *renamer) seal(ctx context.Context) (storage.Path, error) {
	whole := r.dir()
	if r.HadoopTasks {
		// A straggler that makes .new again must not get it published.
		whole = r.staging.Join(wholeName)
		if err := r.fs.Mkdir(ctx, r.dir()); err != nil {
			return whole, err
		}
		if err := r.fs.Rename(ctx, r.dir(), whole); err != nil {
			return whole, err
		}
		if err := r.fs.RemoveAll(ctx, whole.Join("_temporary")); err != nil {
			return whole, err
		}
	}
	if _, err := r.fs.Stat(ctx, r.staging.Join(r.token.name())); err != nil {
		return whole, err
	}
	r.mu.Lock()
	missing := maps.Clone(r.kept)
	r.mu.Unlock()
	if err := r.audit(ctx, whole, whole, missing); err != nil {
		return whole, err
	}
	for name, size := range missing {
		if size != unkept {
			return whole, fmt.Errorf("%s has gone from %s", name, whole)
		}
	}
	if r.unstaged {
		return whole, nil
	}
	if err := r.mark(ctx, whole); err != nil {
		return whole, err
	}
	return whole, r.fs.Sync(ctx, whole)
}

// audit strikes from parts each one that it finds intact below dir, and syncs
// whatever else is there, since nobody else has.
func (r *renamer) audit(ctx context.Context, root, dir storage.Path, parts map[string]int64) error {
	entries, err := r.fs.List(ctx, dir)
	if err != nil {
		return err
	}
	for _, entry := range entries {
		name, _ := entry.Path.Rel(root)
		size, isPart := parts[name]
		delete(parts, name)
		switch {
		case isPart && size == unkept:
			err = r.fs.RemoveAll(ctx, entry.Path)
		case isPart && size != entry.Size:
			err = fmt.Errorf("%s holds %d bytes, but %d were written", entry.Path, entry.Size, size)
		case isPart:
		case entry.IsDir:
			if err = r.audit(ctx, root, entry.Path, parts); err == nil {
				err = r.fs.Sync(ctx, entry.Path)
			}
		case entry.Size > 0:
			err = r.fs.Sync(ctx, entry.Path)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// swap puts whole in the output's place, moving aside what Begin saw there.
func (r *renamer) swap(ctx context.Context, whole storage.Path) error {
	if r.seen.exists || len(r.Keep) > 0 {
		if err := r.clear(ctx, whole); err != nil {
			return err
		}
	}
	return r.fs.Rename(ctx, whole, r.output)
}

func (r *renamer) clear(ctx context.Context, whole storage.Path) error {
	changed := failure.New(failure.OutputExists, "output %s changed while this job ran", r.output)
	now, err := r.occupantOf(ctx, r.output)
	if err != nil {
		return err
	}
	if now.exists && !now.same(r.seen) {
		return changed
	}
	if len(r.Keep) > 0 {
		if err := r.carryKept(ctx, r.output, whole); err != nil {
			return err
		}
		for _, name := range r.Keep {
			if err := r.fs.Sync(ctx, whole.Join(name)); storage.UnlessMissing(err) != nil {
				return err
			}
		}
		if err := r.fs.Sync(ctx, whole); err != nil {
			return err
		}
	}
	if !now.exists {
		return nil
	}
	old := r.staging.Join(oldName)
	if err := r.fs.Rename(ctx, r.output, old); err != nil {
		// If a rival has just moved it, the next rename decides between us.
		return storage.UnlessMissing(err)
	}
	// A rival may have published between the look and the rename.
	moved, err := r.occupantOf(ctx, old)
	if err != nil || moved.same(r.seen) {
		return err
	}
	if err := r.undoSwap(ctx, r.staging); err != nil {
		return err
	}
	return changed
}

// judge decides what a failed swap means. The rename may have taken effect with
// its reply lost, or a rival may have come first.
func (r *renamer) judge(ctx context.Context, whole storage.Path, swapErr error) error {
	ctx, cancel := cleanupContext(ctx)
	defer cancel()
	now, err := r.occupantOf(ctx, r.output)
	switch {
	case failure.ReasonOf(err) == failure.OutputExists:
		return err
	case err != nil || len(now.entries) == 0 || now.same(r.seen):
		return fmt.Errorf("publish output %s: %w", r.output, r.explain(ctx, swapErr))
	}
	if staged, err := r.exists(ctx, whole); err == nil && !staged && r.isOwn(now) {
		return nil
	}
	return r.concede(ctx, now)
}

// withdraw takes back an output that this attempt has just published, so that a
// failed job leaves none. Abort then puts back the old one.
func (r *renamer) withdraw(ctx context.Context, whole storage.Path) {
	// If a rival won, whole is still in place and the store refuses this.
	_ = r.fs.Rename(ctx, r.output, whole)
}

// tidy removes the staging folder once the output's place is durably taken.
func (r *renamer) tidy(ctx context.Context) error {
	if r.seen.exists {
		err := r.fs.Rename(ctx, r.staging.Join(oldName), r.staging.Join(trashName))
		if storage.UnlessMissing(err) != nil {
			return err
		}
	}
	return r.fs.RemoveAll(ctx, r.staging)
}
