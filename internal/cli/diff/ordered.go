package diff

import (
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"

	"github.com/lifeboat-mr/lifeboat/internal/storage"
)

// inOrder compares the parts of the same name, record by record.
func (c comparison) inOrder(ctx context.Context, sides [2]folder) (same bool, err error) {
	all := maps.Clone(sides[0].parts)
	maps.Copy(all, sides[1].parts)
	var records, differing int64
	for _, name := range slices.Sorted(maps.Keys(all)) {
		a, inA := sides[0].parts[name]
		b, inB := sides[1].parts[name]
		finding := "Only in one folder: " + all[name].Path.String()
		if inA && inB {
			var equal int64
			if equal, finding, err = c.firstDifference(ctx, name, a, b); err != nil {
				return false, err
			}
			records += equal
		}
		if finding != "" {
			if differing++; differing <= maxShown {
				c.say("%s", finding)
			}
		}
	}
	if differing > 0 {
		c.say("Different: %d of %d files. Hadoop does not fix the order of a key's values; --ignore-order allows for that.", differing, len(all))
		return false, nil
	}
	c.say("Same: %d records in %d files.", records, len(all))
	return true, nil
}

// firstDifference counts the equal records that two parts start with, and
// describes the next pair if there is one.
func (c comparison) firstDifference(ctx context.Context, name string, a, b storage.Info) (equal int64, finding string, err error) {
	var parts [2]*part
	for i, file := range []storage.Info{a, b} {
		if parts[i], err = openPart(ctx, c.fs, file); err != nil {
			return 0, "", err
		}
		defer parts[i].Close()
	}
	for ; ; equal++ {
		var records [2]record
		for i, part := range parts {
			if records[i], err = part.next(); err != nil && !errors.Is(err, io.EOF) {
				return 0, "", err
			}
		}
		if records[0].digest != records[1].digest {
			return equal, fmt.Sprintf("%s, record %d:\n< %s\n> %s", name, equal+1, records[0], records[1]), nil
		}
		if records[0].size == 0 {
			return equal, "", nil
		}
	}
}
