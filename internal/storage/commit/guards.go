package commit

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"github.com/lifeboat-mr/lifeboat/internal/hadoop/conf"
	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
	"github.com/lifeboat-mr/lifeboat/internal/settings"
	"github.com/lifeboat-mr/lifeboat/internal/storage"
	"github.com/lifeboat-mr/lifeboat/internal/storage/local"
)

// guardPath refuses what is wrong whether or not the output exists yet, so that
// a job does not pass on its first night and fail on its second.
func (t *target) guardPath(ctx context.Context, persistent []string, inputs []storage.Path) error {
	if err := cmp.Or(conf.CheckOutputName(t.output.Name), t.guardUnstagedPolicy()); err != nil {
		return err
	}
	if t.output.IsRoot() {
		return failure.New(failure.InvalidJob, "output %s is the root of its store", t.output)
	}
	if persistent != nil && t.output.Scheme == local.Scheme {
		if err := t.guardPersistent(ctx, persistent); err != nil {
			return err
		}
	}
	switch {
	case t.bucket != nil && t.HadoopTasks:
		return failure.New(failure.Unsupported, "Hadoop's tasks must use their own committer for %s", t.output)
	case t.bucket != nil && t.markerForm == settings.MarkerAttribute:
		return t.noAttributes()
	case t.policy != settings.Replace:
		return nil
	case t.bucket != nil:
		return failure.New(failure.Unsupported,
			"the output policy Replace needs a store that can rename, and %s is in a bucket", t.output)
	}
	return t.guardOverlap(ctx, inputs)
}

func (t *target) guardPersistent(ctx context.Context, folders []string) error {
	parent, err := t.fs.Real(ctx, t.output.Dir())
	if err != nil {
		return fmt.Errorf("look at output %s: %w", t.output, err)
	}
	for _, name := range folders {
		folder, err := t.fs.Real(ctx, local.Path(strings.TrimSpace(name)))
		if err != nil {
			return fmt.Errorf("%s: %w", settings.PersistentPathsProperty, err)
		}
		if parent.Within(folder) {
			return nil
		}
		if parent.Join(t.output.Base()) == folder {
			return failure.New(failure.InvalidJob, "output %s is a volume's mount point; name a folder inside it", t.output)
		}
	}
	return failure.New(failure.InvalidJob,
		"output %s would vanish with the pod: it is not on a persistent volume (%s)", t.output, cmp.Or(strings.Join(folders, ", "), "none is mounted"))
}

func (t *target) guardOverlap(ctx context.Context, inputs []storage.Path) error {
	output, err := t.fs.Real(ctx, t.output)
	if err != nil {
		return fmt.Errorf("look at output %s: %w", t.output, err)
	}
	for _, input := range inputs {
		if input.Scheme != t.output.Scheme {
			continue
		}
		paths := []storage.Path{input}
		// A file's own name may look like a pattern, even an illegal one.
		matches, err := storage.Glob(ctx, t.fs, input)
		if storage.UnlessMissing(err) != nil && failure.ReasonOf(err) != failure.InvalidJob {
			return fmt.Errorf("look at input %s: %w", input, err)
		}
		for _, match := range matches {
			if match.Path != input {
				paths = append(paths, match.Path)
			}
		}
		for _, path := range paths {
			actual, err := t.fs.Real(ctx, path)
			if err != nil {
				return fmt.Errorf("look at input %s: %w", path, err)
			}
			if actual.Within(output) || output.Within(actual) || path.Within(t.output) {
				return t.irreplaceable("it overlaps the input %s", path)
			}
		}
	}
	return nil
}

// guardReplace keeps a mistyped path from costing a whole tree of data.
func (t *target) guardReplace(ctx context.Context, o occupant) error {
	for _, entry := range o.entries {
		// The marker is written last, so anything newer came from elsewhere.
		if entry.IsDir && (o.marker.run == "" || entry.ModTime.After(o.marker.written)) {
			return t.irreplaceable("it holds the folder %s, which Lifeboat did not write", entry.Path.Base())
		}
	}
	return t.guardAnchor(ctx)
}

func (t *target) guardAnchor(ctx context.Context) error {
	anchor, err := t.fs.Anchor(ctx, t.output)
	if err != nil {
		return fmt.Errorf("look at output %s: %w", t.output, err)
	}
	if anchor != "" {
		return t.irreplaceable("it is %s", anchor)
	}
	return nil
}

func (t *target) irreplaceable(format string, args ...any) error {
	return failure.New(failure.InvalidJob, "will not replace %s: %s", t.output, fmt.Sprintf(format, args...))
}
