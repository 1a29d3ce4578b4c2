// Package diff compares two output folders by their decoded records, in memory
// that does not depend on their size.
package diff

import (
	"context"
	"fmt"
	"io"
	"path"
	"strings"

	"github.com/lifeboat-mr/lifeboat/internal/hadoop/codec"
	"github.com/lifeboat-mr/lifeboat/internal/report"
	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
	"github.com/lifeboat-mr/lifeboat/internal/storage"
)

// maxShown is how many differences are spelt out.
const maxShown = 10

type comparison struct {
	fs  storage.FS
	out io.Writer
}

// A folder is one side of a comparison.
type folder struct {
	path storage.Path
	// parts holds the visible files by their path in the folder, less a codec's
	// extension.
	parts map[string]storage.Info
}

// Compare reports whether the folders a and b hold the same records, and writes
// what it finds to out. Unless ignoreOrder is set, each record must also be at
// the same place in the same part file.
func Compare(ctx context.Context, fs storage.FS, a, b string, ignoreOrder bool, out io.Writer) (same bool, err error) {
	c := comparison{fs, out}
	var sides [2]folder
	for i, name := range []string{a, b} {
		if sides[i], err = c.open(ctx, name); err != nil {
			return false, err
		}
	}
	if ignoreOrder {
		return c.asSets(ctx, sides)
	}
	return c.inOrder(ctx, sides)
}

func (c comparison) say(format string, args ...any) {
	fmt.Fprintln(c.out, report.Printable(fmt.Sprintf(format, args...)))
}

func (c comparison) open(ctx context.Context, name string) (folder, error) {
	root, err := c.fs.Resolve(name)
	if err != nil {
		return folder{}, err
	}
	info, err := c.fs.Stat(ctx, root)
	if err != nil {
		return folder{}, err
	}
	if !info.IsDir {
		return folder{}, failure.New(failure.InvalidJob, "%s is a file; give the folder that holds it", root)
	}
	f := folder{root, map[string]storage.Info{}}
	return f, c.list(ctx, f, "")
}

func (c comparison) list(ctx context.Context, f folder, below string) error {
	entries, err := c.fs.List(ctx, f.path.Join(below))
	if err != nil {
		return err
	}
	whole := below != ""
	for _, entry := range entries {
		base := entry.Path.Base()
		name := path.Join(below, base)
		switch {
		case strings.HasPrefix(base, "_") || strings.HasPrefix(base, "."):
			whole = whole || base == "_SUCCESS"
		case entry.IsDir:
			if err := c.list(ctx, f, name); err != nil {
				return err
			}
		default:
			if format := codec.ForFile(name); format != nil {
				name = name[:len(name)-len(format.Extension)]
			}
			if twin, taken := f.parts[name]; taken {
				return failure.New(failure.InvalidJob, "%s and %s are the same part twice", twin.Path, entry.Path)
			}
			f.parts[name] = entry
		}
	}
	if !whole {
		c.say("Warning: %s has no _SUCCESS, so it may not be whole.", f.path)
	}
	return nil
}
