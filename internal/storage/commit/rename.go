package commit

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"sync"
	"sync/atomic"

	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
	"github.com/lifeboat-mr/lifeboat/internal/storage"
)

// A renamer commits by renaming a folder.
type renamer struct {
	*target
	staging storage.Path
	// seen is what Begin found at the output. Only that may be replaced.
	seen occupant
	// base is the output's nearest ancestor that existed before Begin.
	base  storage.Path
	tries atomic.Int64
	// holder names this attempt in the token, once the staging has been offered or
	// adopted. token is as this attempt last left it.
	holder string
	token  token

	mu   sync.Mutex
	kept map[string]int64 // sizes by name
}

func beginRename(ctx context.Context, t *target) (*renamer, error) {
	r := &renamer{target: t, kept: map[string]int64{}}
	var err error
	if r.base, err = t.nearestFolder(ctx); err != nil {
		return nil, err
	}
	if err := r.survey(ctx); err != nil {
		return nil, err
	}
	if r.staging, err = t.makeStaging(ctx, t.output); err != nil {
		return nil, err
	}
	if err := r.prepare(ctx); err != nil {
		t.discard(ctx, r.staging)
		return nil, err
	}
	return r, nil
}

// survey fences earlier attempts, and applies the policy to what is at the output.
func (r *renamer) survey(ctx context.Context) (err error) {
	if err := r.fence(ctx, r.staging); err != nil {
		return err
	}
	if r.seen, err = r.occupantOf(ctx, r.output); err != nil {
		return err
	}
	if err = r.admit(ctx, r.seen); errors.Is(err, ErrAlreadyWhole) {
		// Whoever published may have died before making it durable.
		return cmp.Or(r.fs.Sync(ctx, r.output.Dir()), err)
	}
	return err
}

// prepare readies the new staging folder for tasks.
func (r *renamer) prepare(ctx context.Context) error {
	// An attempt may have stalled between its survey and its staging, where a later one
	// could not fence it. If each looks again after staging, one sees the other.
	if r.marker.attempt > 0 {
		if err := r.survey(ctx); err != nil {
			return err
		}
	}
	if r.HadoopTasks {
		return nil
	}
	err := r.fs.Mkdir(ctx, r.dir())
	if err == nil && r.unstaged {
		mayPublish(ctx)
		err = r.makeOutput(ctx)
	}
	if err != nil {
		return r.unwritable(r.explain(ctx, err))
	}
	return nil
}

func probeRename(ctx context.Context, t *target) error {
	base, err := t.nearestFolder(ctx)
	if err != nil {
		return err
	}
	seen, err := t.occupantOf(ctx, t.output)
	if err != nil {
		return err
	}
	if err := t.admit(ctx, seen); err != nil {
		return err
	}
	staging, err := t.makeStaging(ctx, base.Join(t.output.Base()))
	if err != nil {
		return err
	}
	return t.fs.RemoveAll(ctx, staging)
}

func (t *target) nearestFolder(ctx context.Context) (storage.Path, error) {
	for dir := t.output.Dir(); ; dir = dir.Dir() {
		info, err := t.fs.Stat(ctx, dir)
		switch {
		case err == nil && !info.IsDir:
			return dir, failure.New(failure.InvalidJob, "output %s lies below %s, which is a file", t.output, dir)
		case err == nil && t.HadoopTasks:
			return dir, nil
		case err == nil:
			return dir, info.NeedsJava
		case !errors.Is(err, fs.ErrNotExist) || dir.IsRoot():
			return dir, fmt.Errorf("look at output %s: %w", t.output, err)
		}
	}
}

// makeStaging makes the folder under one name and gives it another, which proves
// before any work is done that the parent allows both.
func (t *target) makeStaging(ctx context.Context, beside storage.Path) (storage.Path, error) {
	draft, staging := t.self.newStaging(beside), t.self.newStaging(beside)
	err := t.fs.Mkdir(ctx, draft.Join(tokenName))
	if err == nil {
		err = t.proveAttributes(ctx, draft)
	}
	if err == nil {
		err = t.fs.Rename(ctx, draft, staging)
	}
	if err != nil {
		t.discard(ctx, draft, staging)
		return storage.Path{}, t.unwritable(err)
	}
	return staging, nil
}

// discard deletes what nobody will publish. A successor deletes what it cannot.
func (t *target) discard(ctx context.Context, paths ...storage.Path) {
	ctx, cancel := cleanupContext(ctx)
	defer cancel()
	for _, path := range paths {
		_ = t.fs.RemoveAll(ctx, path)
	}
}

func (t *target) unwritable(err error) error {
	return fmt.Errorf("cannot write output %s: %w", t.output, err)
}

func (r *renamer) dir() storage.Path { return r.staging.Join(newName) }

func (*renamer) partBuffer() int { return 0 }

func (r *renamer) abort(ctx context.Context) (err error) {
	switch err := r.withdrawOffer(ctx); {
	case errors.Is(err, errNotHeld):
		return nil // The folder is a later attempt's to publish or remove.
	case err != nil:
		return err
	}
	if r.unstaged {
		err = r.removeIfEmpty(ctx)
	}
	return errors.Join(err, r.retire(ctx, r.staging))
}

// explain blames a later attempt for err if one has taken the staging away.
func (r *renamer) explain(ctx context.Context, err error) error {
	if errors.Is(err, fs.ErrNotExist) {
		if ok, statErr := r.exists(ctx, r.staging.Join(r.token.name())); !ok && statErr == nil {
			return r.fenced()
		}
	}
	return err
}
