package commit

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"sync"

	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
	"github.com/lifeboat-mr/lifeboat/internal/report/monitor"
	"github.com/lifeboat-mr/lifeboat/internal/storage"
)

// A claimer commits to a bucket. Its token is an object with a staging name,
// which a successor deletes to fence it.
type claimer struct {
	*target
	token storage.Path

	mu   sync.Mutex
	kept map[string]storage.Upload
	// pledged is true while a claim may list the uploads, which must then stay.
	pledged bool
}

func beginClaim(ctx context.Context, t *target) (*claimer, error) {
	if err := t.removeTokens(ctx, storage.Path{}); err != nil {
		return nil, err
	}
	if err := t.finishAnyClaim(ctx); err != nil {
		return nil, err
	}
	now, err := t.occupantOf(ctx, t.output)
	if err != nil {
		return nil, err
	}
	if now.marker.run != "" && t.hadPredecessor {
		t.sweep(ctx, nil)
	}
	if err := t.admit(ctx, now); err != nil {
		return nil, err
	}
	token, err := t.makeToken(ctx)
	if err != nil {
		return nil, err
	}
	// As in a store that renames, two attempts that each look again cannot both miss the other.
	if t.marker.attempt > 0 {
		if err := t.removeTokens(ctx, token); err != nil {
			t.discard(ctx, token)
			return nil, err
		}
	}
	return &claimer{target: t, token: token, kept: map[string]storage.Upload{}}, nil
}

// removeTokens fences earlier attempts. own is this attempt's token, if it has one yet.
func (t *target) removeTokens(ctx context.Context, own storage.Path) error {
	entries, err := t.bucket.ListPrefix(ctx, t.output.Dir().Join(stagingPrefix(t.output)))
	if err != nil {
		return fmt.Errorf("look for earlier attempts at %s: %w", t.output, err)
	}
	predecessors, err := t.predecessors(ctx, entries, own)
	if err != nil {
		return err
	}
	for _, token := range predecessors {
		t.hadPredecessor = true
		if err := t.bucket.Remove(ctx, token); err != nil {
			return fmt.Errorf("fence an earlier attempt at %s: %w", t.output, err)
		}
	}
	return nil
}

func probeClaim(ctx context.Context, t *target) error {
	now, err := t.occupantOf(ctx, t.output)
	if err != nil {
		return err
	}
	// Begin would finish a claim, and then find its files.
	switch pending, _, err := t.readClaim(ctx); {
	case storage.UnlessMissing(err) != nil:
		return err
	case err == nil && !now.has(successName):
		now.exists = true
		for _, name := range pending.seals() {
			now.entries = append(now.entries, storage.Info{Path: t.output.Join(name)})
		}
		now.marker = t.markerAmong(now.entries)
	}
	if err := t.admit(ctx, now); err != nil {
		return err
	}
	token, err := t.makeToken(ctx)
	if err != nil {
		return err
	}
	return t.bucket.Remove(ctx, token)
}

// makeToken writes the token twice. A store that takes the second write would
// also let two runs claim one output.
func (t *target) makeToken(ctx context.Context) (storage.Path, error) {
	token := t.self.newStaging(t.output)
	err := t.bucket.PutNew(ctx, token, nil)
	// The name is new, so only a repeat of this very request can have taken it.
	if err == nil || errors.Is(err, fs.ErrExist) {
		if err = t.bucket.PutNew(ctx, token, nil); errors.Is(err, fs.ErrExist) {
			return token, nil
		}
	}
	if err == nil || errors.Is(err, errors.ErrUnsupported) {
		err = failure.New(failure.Unsupported,
			"the store has no conditional writes (If-None-Match), without which two runs could mix their files")
	}
	t.discard(ctx, token)
	return storage.Path{}, t.unwritable(err)
}

func (c *claimer) dir() storage.Path { return c.token.Join(newName) }

func (c *claimer) partBuffer() int { return c.bucket.UploadBuffer(c.PartMemory) }

func (c *claimer) publish(ctx context.Context) error {
	c.mu.Lock()
	own := claim{Version: claimVersion, Token: c.token.Base(), Marker: c.marker.fileName(), Success: c.success}
	for _, name := range slices.Sorted(maps.Keys(c.kept)) {
		own.Uploads = append(own.Uploads, c.kept[name])
	}
	c.mu.Unlock()
	if ok, err := c.exists(ctx, c.token); err != nil {
		return fmt.Errorf("publish output %s: %w", c.output, err)
	} else if !ok {
		return c.fenced()
	}

	mayPublish(ctx)
	decide := c.stake
	if c.unstaged {
		decide = c.join
	}
	c.pledged = !c.unstaged
	won, err := decide(ctx, own)
	if err != nil {
		return fmt.Errorf("publish output %s: %w", c.output, err)
	}
	c.pledged = false
	if won {
		clear(c.kept)
	} else {
		now, err := c.occupantOf(ctx, c.output)
		if err != nil {
			return err
		}
		if err := c.concede(ctx, now); err != nil {
			return err
		}
	}
	if err := c.abort(ctx); err != nil {
		monitor.From(ctx).Note("could not clear up after %s: %v", c.output, err)
	}
	return nil
}

// stake writes the claim and finishes it, or else finishes the one in its way.
func (c *claimer) stake(ctx context.Context, own claim) (won bool, err error) {
	content := own.encode()
	putErr := c.bucket.PutNew(ctx, c.claimPath(), content)
	if putErr == nil {
		return c.finish(ctx, own)
	}
	// The write may have taken effect with its reply lost.
	standing, standingContent, err := c.readClaim(ctx)
	switch {
	case err == nil:
		won, err = c.finish(ctx, standing)
		return won && bytes.Equal(standingContent, content), err
	case errors.Is(err, fs.ErrNotExist) && errors.Is(putErr, fs.ErrExist):
		return false, nil
	case errors.Is(err, fs.ErrNotExist):
		return false, putErr
	}
	return false, err
}

func (c *claimer) abort(ctx context.Context) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	if !c.pledged {
		err := inParallel(ctx, slices.Collect(maps.Values(c.kept)), func(ctx context.Context, u storage.Upload) error {
			return c.bucket.Cancel(ctx, c.output, u)
		})
		if err != nil {
			return err
		}
	}
	return c.bucket.Remove(ctx, c.token)
}

// An uploadPart is a multipart upload that stays open until a claim completes it.
type uploadPart struct {
	storage.Uploader
	claimer *claimer
	name    string
	ended   bool
}

func (c *claimer) createPart(ctx context.Context, name string) (Part, error) {
	uploader, err := c.bucket.StartUpload(ctx, c.output.Join(name), c.PartMemory)
	if err != nil {
		return nil, fmt.Errorf("start %s: %w", name, err)
	}
	return &uploadPart{Uploader: uploader, claimer: c, name: name}, nil
}

func (p *uploadPart) Keep() error {
	upload, err := p.Finish()
	if err != nil {
		p.Discard()
		return fmt.Errorf("finish %s: %w", p.name, err)
	}
	p.ended, upload.Name = true, p.name
	p.claimer.mu.Lock()
	defer p.claimer.mu.Unlock()
	// An upload that this displaces is swept with the other strays.
	p.claimer.kept[p.name] = upload
	return nil
}

func (p *uploadPart) Discard() {
	if !p.ended {
		p.ended = true
		p.Abandon()
	}
}
