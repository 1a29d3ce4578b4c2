// Package committest holds the commit rules as tests that run on any store.
package committest

import (
	"context"
	"errors"
	"io"
	"log/slog"
	"maps"
	"slices"
	"strconv"
	"testing"

	"github.com/lifeboat-mr/lifeboat/internal/hadoop/conf"
	"github.com/lifeboat-mr/lifeboat/internal/report/monitor"
	"github.com/lifeboat-mr/lifeboat/internal/settings"
	"github.com/lifeboat-mr/lifeboat/internal/settings/settingstest"
	"github.com/lifeboat-mr/lifeboat/internal/storage"
	"github.com/lifeboat-mr/lifeboat/internal/storage/commit"
	"github.com/lifeboat-mr/lifeboat/internal/storage/storetest"
)

// A Job is one attempt at writing Output. Its parts say who wrote them.
type Job struct {
	FS            storage.FS
	Output        storage.Path
	Inputs        []storage.Path
	Run, Resource string
	Attempt       int
	Policy        string
	Options       commit.Options
	Properties    map[string]string
}

// Settings returns the job's settings.
func (j Job) Settings(t testing.TB) *settings.Settings {
	c := conf.New()
	c.Set(settings.RunIDProperty, j.Run)
	c.Set(settings.ResourceIDProperty, j.Resource)
	c.Set(settings.AttemptProperty, strconv.Itoa(j.Attempt))
	c.Set("lifeboat.output.policy", j.Policy)
	for name, value := range j.Properties {
		c.Set(name, value)
	}
	return settingstest.Read(t, c)
}

// Retry returns the next attempt.
func (j Job) Retry() Job {
	j.Attempt++
	return j
}

// Rival returns another run with the same output.
func (j Job) Rival(run, policy string) Job {
	j.Run, j.Policy = run, policy
	return j
}

func (j Job) context(t testing.TB) context.Context {
	return monitor.With(t.Context(), monitor.New(j.Run, slog.New(slog.DiscardHandler)))
}

func (j Job) parts() map[string]string {
	author := j.Run + " attempt " + strconv.Itoa(j.Attempt)
	return map[string]string{"part-00000": "first of " + author, "part-00001": "second of " + author}
}

// Whole returns the files of the output that this attempt would publish.
func (j Job) Whole() map[string]string {
	files := j.parts()
	files["_SUCCESS"], files["_lifeboat.v1."+j.Run] = "", ""
	return files
}

// Begin is commit.Begin.
func (j Job) Begin(t testing.TB) (*commit.Staging, error) {
	return commit.Begin(j.context(t), j.FS, j.Settings(t), j.Output, j.Inputs, j.Options)
}

// Probe is commit.Probe.
func (j Job) Probe(t testing.TB) error {
	return commit.Probe(j.context(t), j.FS, j.Settings(t), j.Output, j.Inputs, j.Options)
}

// Stage begins, and writes the parts.
func (j Job) Stage(t testing.TB) (*commit.Staging, error) {
	staging, err := j.Begin(t)
	if err != nil {
		return nil, err
	}
	for _, name := range slices.Sorted(maps.Keys(j.parts())) {
		if err := WritePart(j.context(t), staging, name, j.parts()[name]); err != nil {
			return nil, errors.Join(err, staging.Abort(j.context(t)))
		}
	}
	return staging, nil
}

// Do stages and publishes.
func (j Job) Do(t testing.TB) error {
	staging, err := j.Stage(t)
	if err != nil {
		return err
	}
	return staging.Publish(j.context(t))
}

// WritePart writes and keeps one part.
func WritePart(ctx context.Context, staging *commit.Staging, name, content string) error {
	part, err := staging.CreatePart(ctx, name)
	if err != nil {
		return err
	}
	defer part.Discard()
	if _, err := io.WriteString(part, content); err != nil {
		return err
	}
	return part.Keep()
}

// WantOnly fails the test unless the output holds one of the wanted sets of
// files, with no staging beside it and no upload left open.
func (j Job) WantOnly(t testing.TB, wanted ...map[string]string) {
	t.Helper()
	got := storetest.Tree(t, j.FS, j.Output)
	if !slices.ContainsFunc(wanted, func(want map[string]string) bool { return maps.Equal(got, want) }) {
		t.Errorf("the output holds %q, want one of %q", got, wanted)
	}
	for _, name := range storetest.Names(t, j.FS, j.Output.Dir()) {
		if name != j.Output.Base() {
			t.Errorf("%s is left beside the output", name)
		}
	}
	if bucket := j.FS.Bucket(j.Output); bucket != nil {
		if open, err := bucket.OpenUploads(t.Context(), j.Output); err != nil || len(open) > 0 {
			t.Errorf("open uploads: %v, %v", open, err)
		}
	}
}
