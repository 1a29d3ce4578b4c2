package commit

import (
	"context"
	"errors"
	"fmt"
	"io/fs"

	"github.com/lifeboat-mr/lifeboat/internal/report/monitor"
	"github.com/lifeboat-mr/lifeboat/internal/storage"
)

// fence makes sure that no earlier attempt can publish, and clears up after them.
// own is this attempt's staging, if it has any yet.
func (t *target) fence(ctx context.Context, own storage.Path) error {
	predecessors, err := t.listPredecessors(ctx, own)
	if err != nil {
		return err
	}
	for _, staging := range predecessors {
		t.hadPredecessor = true
		if err := t.retire(ctx, staging); err != nil {
			return fmt.Errorf("fence an earlier attempt at %s: %w", t.output, err)
		}
	}
	return nil
}

func (t *target) listPredecessors(ctx context.Context, own storage.Path) ([]storage.Path, error) {
	entries, err := t.fs.List(ctx, t.output.Dir())
	// The parent folder may allow writing but not listing. The rename still lets only
	// one attempt publish.
	if storage.UnlessMissing(err) != nil && !errors.Is(err, fs.ErrPermission) {
		return nil, fmt.Errorf("look for earlier attempts at %s: %w", t.output, err)
	}
	return t.predecessors(ctx, entries, own)
}

// retire takes a staging folder from its author and deletes it. The new name is
// a staging name too, so if this is interrupted the next attempt carries on.
func (t *target) retire(ctx context.Context, staging storage.Path) error {
	retired := t.self.newStaging(t.output)
	if err := t.fs.Rename(ctx, staging, retired); err != nil {
		moved, statErr := t.exists(ctx, retired)
		if statErr != nil || !moved {
			return errors.Join(storage.UnlessMissing(err), statErr)
		}
	}
	if err := t.undoSwap(ctx, retired); err != nil {
		return err
	}
	// Stale tasks on YARN may own files in there. They are harmless by now.
	if err := t.fs.RemoveAll(ctx, retired); err != nil {
		monitor.From(ctx).Note("could not remove %s: %v", retired, err)
	}
	return nil
}

// undoSwap puts the old output back if a Replace stopped between its renames.
func (t *target) undoSwap(ctx context.Context, staging storage.Path) error {
	old := staging.Join(oldName)
	if ok, err := t.exists(ctx, old); !ok {
		return err
	}
	now, err := t.occupantOf(ctx, t.output)
	if err != nil {
		return err
	}
	if len(now.entries) > 0 {
		return t.dropOld(ctx, staging)
	}
	// A retried driver may have written its files again, into a new folder.
	if err := t.carryKept(ctx, t.output, old); err != nil {
		return err
	}
	if err := t.fs.Rename(ctx, old, t.output); err != nil {
		return fmt.Errorf("put back the old output, which is at %s: %w", old, err)
	}
	return t.fs.Sync(ctx, t.output.Dir())
}

// dropOld gives up the old output under another name, so that nobody puts back
// a folder that is half deleted. The new one must be durable first.
func (t *target) dropOld(ctx context.Context, staging storage.Path) error {
	if err := t.fs.Sync(ctx, t.output.Dir()); err != nil {
		return err
	}
	return storage.UnlessMissing(t.fs.Rename(ctx, staging.Join(oldName), staging.Join(trashName)))
}

// carryKept moves the driver's own files from one folder to another.
func (t *target) carryKept(ctx context.Context, from, to storage.Path) error {
	for _, name := range t.Keep {
		if err := t.fs.Rename(ctx, from.Join(name), to.Join(name)); storage.UnlessMissing(err) != nil {
			return err
		}
	}
	return nil
}
