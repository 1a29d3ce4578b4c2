package commit

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
	"github.com/lifeboat-mr/lifeboat/internal/report/monitor"
	"github.com/lifeboat-mr/lifeboat/internal/storage"
)

const claimVersion = 1

// requestsAtOnce hides a bucket's latency from a job with a thousand parts.
const requestsAtOnce = 16

// A claim is a decided commit: all that anyone needs to carry it out.
type claim struct {
	Version int `json:"version"`
	// Token makes each attempt's claim differ from all others.
	Token   string           `json:"token"`
	Marker  string           `json:"marker"`
	Success bool             `json:"success"`
	Uploads []storage.Upload `json:"uploads"`
}

func (c claim) encode() []byte {
	content, _ := json.Marshal(c) // Strings and numbers always encode.
	return content
}

// seals names the empty files that follow the parts, in order.
func (c claim) seals() []string {
	if c.Success {
		return []string{c.Marker, successName}
	}
	return []string{c.Marker}
}

func (c claim) valid() bool {
	return c.Version == claimVersion && isMarker(c.Marker) && !strings.Contains(c.Marker, "/") &&
		!slices.ContainsFunc(c.Uploads, func(u storage.Upload) bool { return !fs.ValidPath(u.Name) })
}

func (t *target) claimPath() storage.Path {
	return t.output.Dir().Join(stagingPrefix(t.output) + "claim")
}

func (t *target) readClaim(ctx context.Context) (claim, []byte, error) {
	info, err := t.bucket.Stat(ctx, t.claimPath())
	if err != nil {
		return claim{}, nil, err
	}
	r, err := t.bucket.Open(ctx, info)
	if err != nil {
		return claim{}, nil, err
	}
	defer r.Close()
	content, err := io.ReadAll(r)
	if failure.ReasonOf(err) == failure.InputChanged {
		return claim{}, nil, fmt.Errorf("%s was finished meanwhile: %w", info.Path, fs.ErrNotExist)
	}
	if err != nil {
		return claim{}, nil, err
	}
	var c claim
	if json.Unmarshal(content, &c) != nil || !c.valid() {
		return claim{}, nil, failure.New(failure.OutputExists,
			"output %s is claimed by %s, which is damaged or from a later version", t.output, info.Path)
	}
	return c, content, nil
}

func (t *target) finishAnyClaim(ctx context.Context) error {
	standing, _, err := t.readClaim(ctx)
	if err != nil {
		return storage.UnlessMissing(err)
	}
	if _, err := t.finish(ctx, standing); err != nil {
		return fmt.Errorf("finish the commit that an earlier attempt began at %s: %w", t.output, err)
	}
	return nil
}

// finish carries out a claim and removes it. Every step may be repeated, and by
// several processes at once. A claim is void if it was written after another had
// been finished and removed, which shows as someone else's files in the output.
func (t *target) finish(ctx context.Context, c claim) (stands bool, err error) {
	now, err := t.occupantOf(ctx, t.output)
	if err != nil {
		return false, err
	}
	if stands, err = t.accountsFor(ctx, c, now); err != nil {
		return false, err
	}
	if stands {
		if err := t.complete(ctx, c); err != nil {
			return false, err
		}
		t.sweep(ctx, c.Uploads)
	} else {
		err := inParallel(ctx, c.Uploads, func(ctx context.Context, u storage.Upload) error {
			return t.bucket.Cancel(ctx, t.output, u)
		})
		if err != nil {
			return false, err
		}
	}
	if err := t.bucket.Remove(ctx, t.claimPath()); err != nil {
		monitor.From(ctx).Note("could not remove %s: %v", t.claimPath(), err)
	}
	return stands, nil
}

// accountsFor reports whether everything in the output came from c.
func (t *target) accountsFor(ctx context.Context, c claim, now occupant) (bool, error) {
	uploads, folders := map[string]storage.Upload{}, map[string]bool{}
	for _, upload := range c.Uploads {
		uploads[upload.Name] = upload
		if folder, _, nested := strings.Cut(upload.Name, "/"); nested {
			folders[folder] = true
		}
	}
	for _, entry := range now.entries {
		name := entry.Path.Base()
		if upload, ok := uploads[name]; ok {
			if own, err := t.bucket.Completed(ctx, t.output, upload); !own {
				return false, err
			}
		} else if !folders[name] && (!slices.Contains(c.seals(), name) || !now.has(c.Marker)) {
			return false, nil
		}
	}
	return true, nil
}

func (t *target) complete(ctx context.Context, c claim) error {
	err := inParallel(ctx, c.Uploads, func(ctx context.Context, u storage.Upload) error {
		err := t.bucket.Complete(ctx, t.output, u)
		if errors.Is(err, fs.ErrNotExist) {
			return failure.New(failure.OutputExists, "the upload of %s has expired or was aborted; to start again, remove %s and %s",
				u.Name, t.output, t.claimPath())
		}
		return err
	})
	if err != nil {
		return err
	}
	for _, name := range c.seals() {
		if err := t.bucket.PutNew(ctx, t.output.Join(name), nil); err != nil && !errors.Is(err, fs.ErrExist) {
			return err
		}
	}
	return nil
}

// sweep drops the uploads that killed attempts and beaten rivals left open, since
// a bucket bills for them unseen. Other folders below may be other jobs' outputs.
func (t *target) sweep(ctx context.Context, published []storage.Upload) {
	open, err := t.bucket.OpenUploads(ctx, t.output)
	if err == nil {
		open = slices.DeleteFunc(open, func(stray storage.Upload) bool {
			return strings.Contains(stray.Name, "/") &&
				!slices.ContainsFunc(published, func(u storage.Upload) bool { return u.Name == stray.Name })
		})
		err = inParallel(ctx, open, func(ctx context.Context, u storage.Upload) error {
			return t.bucket.Cancel(ctx, t.output, u)
		})
	}
	if err != nil {
		monitor.From(ctx).Note("could not clear unfinished uploads below %s: %v", t.output, err)
	}
}

func inParallel(ctx context.Context, uploads []storage.Upload, do func(context.Context, storage.Upload) error) error {
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(requestsAtOnce)
	for _, upload := range uploads {
		group.Go(func() error { return do(ctx, upload) })
	}
	return group.Wait()
}
