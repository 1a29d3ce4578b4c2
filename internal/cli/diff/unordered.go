package diff

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"io"
	"maps"
	"path"
	"slices"
	"strings"
)

// Ignoring order needs no sorting. Each record's digest picks a bucket, and is
// added to it for one folder and subtracted for the other, so equal folders
// leave every bucket at zero. Otherwise a second reading tallies only the
// records of a few unbalanced buckets, which finds real examples.
const (
	bucketCount = 1 << 20
	// maxTallied bounds the distinct records that the second reading holds.
	maxTallied = 100_000
)

// A key identifies a record within its family. Its first word picks the bucket
// and the other two are summed.
type key [3]uint64

func (k key) bucket() int { return int(k[0] % bucketCount) }

type tally struct {
	family, text string
	counts       [2]int64
}

func (c comparison) asSets(ctx context.Context, sides [2]folder) (same bool, err error) {
	buckets := make([][2]uint64, bucketCount)
	var counts [2]int64
	err = c.eachRecord(ctx, sides, func(side int, k key, _ string, _ record) {
		sign := uint64(1 - 2*side)
		buckets[k.bucket()][0] += sign * k[1]
		buckets[k.bucket()][1] += sign * k[2]
		counts[side]++
	})
	if err != nil {
		return false, err
	}
	chosen, unbalanced := map[int]bool{}, 0
	affordable := max(min(maxTallied/(1+int((counts[0]+counts[1])/bucketCount)), maxShown), 1)
	for i, sums := range buckets {
		if sums != [2]uint64{} {
			if unbalanced++; unbalanced <= affordable {
				chosen[i] = true
			}
		}
	}
	if unbalanced == 0 {
		c.say("Same: %d records, ignoring order.", counts[0])
		return true, nil
	}
	if err := c.showExamples(ctx, sides, chosen); err != nil {
		return false, err
	}
	c.say("Different: at least %d distinct records. The folders hold %d and %d.", unbalanced, counts[0], counts[1])
	return false, nil
}

func (c comparison) showExamples(ctx context.Context, sides [2]folder, chosen map[int]bool) error {
	tallies := map[key]*tally{}
	err := c.eachRecord(ctx, sides, func(side int, k key, family string, r record) {
		if !chosen[k.bucket()] {
			return
		}
		if tallies[k] == nil {
			tallies[k] = &tally{family: family, text: r.String()}
		}
		tallies[k].counts[side]++
	})
	if err != nil {
		return err
	}
	maps.DeleteFunc(tallies, func(_ key, t *tally) bool { return t.counts[0] == t.counts[1] })
	examples := slices.SortedFunc(maps.Values(tallies), func(a, b *tally) int {
		return cmp.Or(cmp.Compare(a.family, b.family), cmp.Compare(a.text, b.text))
	})
	for _, t := range examples[:min(len(examples), maxShown)] {
		mark := "<"
		if t.counts[1] > t.counts[0] {
			mark = ">"
		}
		c.say("%s %s (%d against %d in %s*)", mark, t.text, t.counts[0], t.counts[1], t.family)
	}
	return nil
}

func (c comparison) eachRecord(ctx context.Context, sides [2]folder, visit func(side int, k key, family string, r record)) error {
	for side, folder := range sides {
		for name, file := range folder.parts {
			part, err := openPart(ctx, c.fs, file)
			if err != nil {
				return err
			}
			family := familyOf(name)
			salted := append(make([]byte, sha256.Size), family...)
			var r record
			for r, err = part.next(); err == nil; r, err = part.next() {
				copy(salted, r.digest[:])
				sum := sha256.Sum256(salted)
				word := binary.LittleEndian.Uint64
				visit(side, key{word(sum[0:]), word(sum[8:]), word(sum[16:])}, family, r)
			}
			part.Close()
			if !errors.Is(err, io.EOF) {
				return err
			}
		}
	}
	return nil
}

// familyOf drops the task from a part's name. A record may move between the
// parts of a family, but not to another folder or named output.
func familyOf(name string) string {
	dir, base := path.Split(name)
	base = strings.TrimSuffix(strings.TrimRight(base, "0123456789"), "-")
	return dir + strings.TrimSuffix(strings.TrimSuffix(base, "-r"), "-m")
}
