package commit

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"slices"

	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
	"github.com/lifeboat-mr/lifeboat/internal/report/monitor"
	"github.com/lifeboat-mr/lifeboat/internal/settings"
	"github.com/lifeboat-mr/lifeboat/internal/storage"
)

const markSuccess = "mapreduce.fileoutputcommitter.marksuccessfuljobs"

// A target is an output path, and the rules by which this attempt may take it.
type target struct {
	Options
	fs     storage.FS
	bucket storage.Bucket // nil where the store renames
	output storage.Path
	policy string
	self   author
	// marker is what this attempt publishes, in the form that markerForm asks for.
	marker     marker
	markerForm string
	// unstaged is set for a job that may write into the output folder by name.
	unstaged bool
	// hadPredecessor is set once an earlier attempt has been fenced.
	hadPredecessor bool
	// success is false for a job that has turned _SUCCESS off.
	success bool
}

func newTarget(ctx context.Context, fsys storage.FS, s *settings.Settings, output storage.Path, inputs []storage.Path, options Options) (*target, error) {
	t := &target{
		Options: options, fs: fsys, bucket: fsys.Bucket(output), output: output, policy: s.OutputPolicy, success: s.Bool(markSuccess, true),
		self: author{owner: shortHash(cmp.Or(s.ResourceID, s.RunID)), run: shortHash(s.RunID), attempt: int64(s.AttemptNumber)},
	}
	t.marker, t.markerForm, t.unstaged = marker{run: s.RunID}, s.OutputMarker, !s.Staging && !t.HadoopTasks
	if len(t.marker.fileName()) > maxName {
		return nil, failure.New(failure.LimitExceeded, "the run id is longer than the limit of %d bytes", maxName-len(markerPrefix))
	}
	if s.ResourceID != "" {
		t.marker.owner, t.marker.attempt = t.self.owner, t.self.attempt
	}
	return t, t.guardPath(ctx, s.PersistentPaths, inputs)
}

// An occupant is what a folder holds, less the driver's own files.
type occupant struct {
	exists  bool
	entries []storage.Info
	marker  marker
}

func (t *target) occupantOf(ctx context.Context, dir storage.Path) (occupant, error) {
	info, err := t.fs.Stat(ctx, dir)
	if err == nil && !info.IsDir {
		return occupant{}, failure.New(failure.OutputExists, "output %s already exists, as a file", dir)
	}
	var entries []storage.Info
	if err == nil {
		entries, err = t.fs.List(ctx, dir)
	}
	entries = slices.DeleteFunc(entries, func(e storage.Info) bool { return slices.Contains(t.Keep, e.Path.Base()) })
	o := occupant{exists: len(entries) > 0 || len(t.Keep) == 0, entries: entries}
	if err == nil {
		o.marker, err = t.readMarker(ctx, dir, entries)
	}
	if errors.Is(err, fs.ErrNotExist) {
		return occupant{}, nil
	}
	if err != nil {
		return occupant{}, fmt.Errorf("look at output %s: %w", t.output, err)
	}
	return o, nil
}

func (o occupant) has(name string) bool {
	return slices.ContainsFunc(o.entries, func(e storage.Info) bool { return e.Path.Base() == name })
}

// describe says whether o is complete and who wrote it, which is what a person
// needs to decide whether to delete it.
func (o occupant) describe() string {
	switch run, complete := o.marker.run, o.has(successName); {
	case run != "" && complete:
		return fmt.Sprintf("it is complete, and the run %q wrote it", run)
	case run != "":
		return fmt.Sprintf("the run %q wrote it, and it has no %s", run, successName)
	case complete:
		return fmt.Sprintf("it is complete by its %s, and bears no run's marker", successName)
	case len(o.entries) == 0:
		return "it is an empty folder"
	}
	return fmt.Sprintf("it has no %s, so it may be incomplete, and it bears no run's marker", successName)
}

func (o occupant) same(other occupant) bool {
	return o.exists == other.exists && slices.EqualFunc(o.entries, other.entries, func(a, b storage.Info) bool {
		return a.Path.Base() == b.Path.Base() && a.Size == b.Size && a.ModTime.Equal(b.ModTime)
	})
}

// isOwn reports whether o is this run's whole output.
func (t *target) isOwn(o occupant) bool {
	return o.marker.run == t.marker.run && (o.has(successName) || !t.success)
}

// admit decides whether the job may run with o in the output's place. If it may
// and o exists, o is to be replaced.
func (t *target) admit(ctx context.Context, o occupant) error {
	switch {
	case !o.exists:
		return nil
	case t.self.precedes(o.marker.owner, o.marker.attempt):
		return failure.New(failure.Fenced, "attempt %d has already published output %s", o.marker.attempt, t.output)
	case t.isOwn(o) && (t.Own == Reuse || t.Own == Redo && t.bucket != nil):
		return ErrAlreadyWhole
	case t.bucket == nil && (o.marker.run == t.marker.run && t.Own == Redo || supersedes(t.marker.run, o.marker.run)):
		// A later job of the same driver may have added subfolders.
		return t.guardAnchor(ctx)
	case t.policy == settings.Replace:
		return t.guardReplace(ctx, o)
	case t.policy == settings.SkipIfComplete && o.has(successName):
		return ErrAlreadyWhole
	case t.unstaged && t.hadPredecessor && len(o.entries) == 0:
		// An attempt that was killed made the folder, and wrote nothing there.
		return nil
	}
	return failure.New(failure.OutputExists, "output %s already exists: %s", t.output, o.describe())
}

// concede gives the result of an attempt that finds o where it meant to publish.
func (t *target) concede(ctx context.Context, o occupant) error {
	switch {
	case t.isOwn(o) && t.Own != Respect:
		return nil
	case t.policy == settings.SkipIfComplete && o.has(successName):
		monitor.From(ctx).Note("another run completed %s first, and its output stays", t.output)
		return nil
	}
	return t.suggestUnstaged(o,
		failure.New(failure.OutputExists, "output %s was written by something else while this job ran: %s", t.output, o.describe()))
}

// predecessors picks from entries the staging that this attempt must fence.
func (t *target) predecessors(ctx context.Context, entries []storage.Info, own storage.Path) ([]storage.Path, error) {
	var found []storage.Path
	for _, entry := range entries {
		other, ok := authorOf(entry.Path, t.output)
		if !ok || entry.Path == own {
			continue
		}
		if entry.IsDir {
			other.attempt = t.lastAttempt(ctx, entry.Path, other)
		}
		switch {
		case t.self.precedes(other.owner, other.attempt):
			return nil, failure.New(failure.Fenced, "attempt %d has taken over output %s", other.attempt, t.output)
		case other.owner == t.self.owner || other.run == t.self.run:
			found = append(found, entry.Path)
		default:
			monitor.From(ctx).Note("%s belongs to another run, which was killed or is still writing %s", entry.Path, t.output)
		}
	}
	return found, nil
}

func (t *target) fenced() error {
	return failure.New(failure.Fenced, "the staging for %s is gone: a later attempt has taken over, or someone removed it", t.output)
}

func (t *target) exists(ctx context.Context, path storage.Path) (bool, error) {
	_, err := t.fs.Stat(ctx, path)
	return err == nil, storage.UnlessMissing(err)
}

// touch makes an empty file, unless there is one.
func (t *target) touch(ctx context.Context, path storage.Path) error {
	w, err := t.fs.Create(ctx, path)
	if errors.Is(err, fs.ErrExist) {
		return nil
	}
	if err != nil {
		return err
	}
	return w.Close()
}
