package committest

import (
	"context"
	"errors"
	"strings"
	"sync"
	"testing"

	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
	"github.com/lifeboat-mr/lifeboat/internal/settings"
	"github.com/lifeboat-mr/lifeboat/internal/storage"
	"github.com/lifeboat-mr/lifeboat/internal/storage/commit"
	"github.com/lifeboat-mr/lifeboat/internal/storage/storetest"
)

func markerWithNoFile(t *testing.T, j Job) {
	j.Properties = map[string]string{"lifeboat.output.marker": settings.MarkerAttribute}
	want := j.Whole()
	if j.FS.Bucket(j.Output) != nil {
		wantReason(t, j.Probe(t), failure.Unsupported)
		j.Properties["lifeboat.output.marker"] = settings.Auto
	} else {
		delete(want, "_lifeboat.v1."+j.Run)
	}
	must(t, j.Do(t))
	j.WantOnly(t, want)
	// A later attempt finds the marker whichever form it would write itself.
	j.Properties = nil
	if err := j.Retry().Do(t); !errors.Is(err, commit.ErrAlreadyWhole) {
		t.Errorf("the retry gave %v", err)
	}
	err := j.Rival("other", "").Do(t)
	if wantReason(t, err, failure.OutputExists); !strings.Contains(err.Error(), `it is complete, and the run "run" wrote it`) {
		t.Errorf("the refusal does not say who wrote the output: %v", err)
	}
}

func unstaged(t *testing.T, j Job) {
	own := map[string]string{"by-the-script": "its own"}
	staging, err := j.Stage(t)
	must(t, err)
	storetest.Write(t, j.FS, j.Output, own)
	err = staging.Publish(j.context(t))
	if wantReason(t, err, failure.OutputExists); !strings.Contains(err.Error(), settings.StagingProperty+"=false") {
		t.Errorf("the refusal does not name the switch: %v", err)
	}

	j.Properties = map[string]string{settings.StagingProperty: "false"}
	wantReason(t, j.Do(t), failure.OutputExists)
	wantReason(t, j.Rival("other", "Replace").Do(t), failure.Unsupported)
	must(t, j.FS.RemoveAll(t.Context(), j.Output))
	staging, err = j.Stage(t)
	must(t, err)
	must(t, staging.Abort(j.context(t)))

	// The attempt that is left here stands for one that was killed.
	stale, err := j.Stage(t)
	must(t, err)
	j = j.Retry()
	staging, err = j.Stage(t)
	must(t, err)
	wantReason(t, stale.Publish(j.context(t)), failure.Fenced)
	storetest.Write(t, j.FS, j.Output, own)
	must(t, staging.Publish(j.context(t)))
	want := j.Whole()
	want["by-the-script"] = "its own"
	j.WantOnly(t, want)
	if err := j.Retry().Do(t); !errors.Is(err, commit.ErrAlreadyWhole) {
		t.Errorf("the retry gave %v", err)
	}
}

// olderAttemptNeverReplaces wakes an attempt that stalled before it began.
func olderAttemptNeverReplaces(t *testing.T, j Job) {
	j.Resource, j.Policy, j.Options.Own = "resource", "Replace", commit.Redo
	for _, run := range []string{j.Run, "edited"} {
		newer := j.Retry().Rival(run, j.Policy)
		must(t, newer.Do(t))
		published := storetest.Tree(t, j.FS, j.Output)
		wantReason(t, j.Probe(t), failure.Fenced)
		wantReason(t, j.Do(t), failure.Fenced)
		j.WantOnly(t, published)
	}
	j.Resource = "unrelated"
	must(t, j.Do(t))
}

// stalledAttemptLoses lets a newer attempt start when the older has looked around, but
// has no staging yet that could be fenced.
func stalledAttemptLoses(t *testing.T, j Job) {
	j.Resource = "resource"
	newer := j.Retry().Rival("edited", "")
	var staging *commit.Staging
	j.FS = stallingFS{j.FS, sync.OnceFunc(func() {
		var err error
		staging, err = newer.Stage(t)
		must(t, err)
	})}
	wantReason(t, j.Do(t), failure.Fenced)
	must(t, staging.Publish(newer.context(t)))
	newer.WantOnly(t, newer.Whole())
}

// A stallingFS calls stall before the writes with which staging begins.
type stallingFS struct {
	storage.FS
	stall func()
}

func (s stallingFS) Mkdir(ctx context.Context, dir storage.Path) error {
	s.stall()
	return s.FS.Mkdir(ctx, dir)
}

func (s stallingFS) Bucket(path storage.Path) storage.Bucket {
	if bucket := s.FS.Bucket(path); bucket != nil {
		return stallingBucket{bucket, s.stall}
	}
	return nil
}

type stallingBucket struct {
	storage.Bucket
	stall func()
}

func (s stallingBucket) PutNew(ctx context.Context, path storage.Path, content []byte) error {
	s.stall()
	return s.Bucket.PutNew(ctx, path, content)
}
