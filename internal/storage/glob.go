package storage

import (
	"context"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
)

// Glob returns what pattern matches under Hadoop's rules, sorted by path: *, ?,
// [a-z], [^a], [!a], {a,b/c} and \ to escape. Hidden files match like any other.
// A plain path that is missing gives an error that matches fs.ErrNotExist; a
// pattern that matches nothing gives an empty list.
func Glob(ctx context.Context, store Store, pattern Path) ([]Info, error) {
	alternatives, err := expandGroups(pattern.Name)
	if err != nil {
		return nil, failure.New(failure.InvalidJob, "illegal file pattern %s: %w", pattern, err)
	}
	var matches []Info
	plain := len(alternatives) == 1
	for _, alternative := range alternatives {
		var steps []globStep
		for element := range strings.SplitSeq(path.Clean(alternative)[1:], "/") {
			step, err := compileStep(element)
			if err != nil {
				return nil, failure.New(failure.InvalidJob, "illegal file pattern %s: %w", pattern, err)
			}
			plain = plain && step.wildcard == nil
			steps = append(steps, step)
		}
		root := Path{Scheme: pattern.Scheme, Authority: pattern.Authority, Name: "/"}
		found, err := matchBelow(ctx, store, root, steps)
		if err != nil {
			return nil, err
		}
		matches = append(matches, found...)
	}
	if plain && len(matches) == 0 {
		return nil, fmt.Errorf("%s: %w", pattern, fs.ErrNotExist)
	}
	slices.SortStableFunc(matches, func(a, b Info) int { return strings.Compare(a.Path.Name, b.Path.Name) })
	return matches, nil
}

// matchBelow lists only the folders in which a wildcard has to be matched.
func matchBelow(ctx context.Context, store Store, dir Path, steps []globStep) ([]Info, error) {
	for len(steps) > 0 && steps[0].wildcard == nil {
		dir, steps = dir.Join(steps[0].literal), steps[1:]
	}
	if len(steps) == 0 {
		info, err := store.Stat(ctx, dir)
		if err != nil {
			return nil, UnlessMissing(err)
		}
		return []Info{info}, nil
	}
	entries, err := store.List(ctx, dir)
	if err != nil {
		return nil, UnlessMissing(err)
	}
	var matches []Info
	for _, entry := range entries {
		switch {
		case !steps[0].wildcard.MatchString(entry.Path.Base()):
		case len(steps) == 1:
			matches = append(matches, entry)
		case entry.IsDir:
			below, err := matchBelow(ctx, store, entry.Path, steps[1:])
			if err != nil {
				return nil, err
			}
			matches = append(matches, below...)
		}
	}
	return matches, nil
}
