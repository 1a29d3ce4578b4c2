package shuffle

import (
	"context"
	"errors"
	"fmt"
	"slices"
)

// maxCursors bounds a merge of resident batches, which need no file or window but
// do need a cursor each.
const maxCursors = 8192

// A load is what merging some inputs at once takes.
type load struct{ cursors, files, memory int }

func (l load) plus(other load, sign int) load {
	return load{l.cursors + sign*other.cursors, l.files + sign*other.files, l.memory + sign*other.memory}
}

func (m Merge) loadOf(inputs []input) (total load) {
	for _, in := range inputs {
		window := m.window(in)
		total = total.plus(load{1, min(1, window), window}, 1)
	}
	return total
}

// fits always allows two inputs, so that every pass makes headway.
func (m Merge) fits(l load) bool {
	return l.cursors <= 2 || l.cursors <= maxCursors && l.files <= m.Limits.Width && l.memory <= m.Limits.Memory
}

// passes merges a partition's inputs into fewer, through temporary files.
type passes struct {
	Merge
	tempPrefix string
	made       int
	temps      []string
}

// narrow returns inputs that fit one merge. It only merges neighbours, which
// keeps equal keys in split order, and stops as soon as the rest fits.
func (p *passes) narrow(ctx context.Context, inputs []input) ([]input, error) {
	total := p.loadOf(inputs)
	for !p.fits(total) {
		var merged []input
		for len(inputs) > 1 && !p.fits(total) {
			// Writing out a resident batch saves only a cursor.
			if !inputs[0].batch.Spilled() && total.cursors <= maxCursors && total.files > 1 {
				merged, inputs = append(merged, inputs[0]), inputs[1:]
				continue
			}
			group := p.nextGroup(inputs, total)
			result, err := p.mergeGroup(ctx, group)
			if err != nil {
				return nil, err
			}
			total = total.plus(p.loadOf(group), -1).plus(p.loadOf([]input{result}), 1)
			merged, inputs = append(merged, result), inputs[len(group):]
		}
		inputs = append(merged, inputs...)
		p.removeUnused(inputs)
	}
	return inputs, nil
}

// nextGroup takes as many leading inputs as one merge can read, or fewer if
// merging those already makes the total fit.
func (p *passes) nextGroup(inputs []input, total load) []input {
	n, group := 2, p.loadOf(inputs[:2])
	for ; n < len(inputs); n++ {
		wider := group.plus(p.loadOf(inputs[n:n+1]), 1)
		if !p.fits(wider) || p.fits(total.plus(group, -1).plus(load{1, 1, p.Limits.Window}, 1)) {
			break
		}
		group = wider
	}
	return inputs[:n]
}

func (p *passes) mergeGroup(ctx context.Context, group []input) (input, error) {
	merger, err := p.open(group)
	if err != nil {
		return input{}, err
	}
	defer merger.Close()
	p.made++
	file := NewSpillFile(p.Disk, fmt.Sprintf("%s-%d", p.tempPrefix, p.made))
	defer file.Close() // for a comparator's panic
	p.temps = append(p.temps, file.Path())
	w := newSpillWriter(file, make([]byte, p.Limits.Window), p.Compress)
	w.batch.HasSortKeys = haveSortKeys(group)
	for _, in := range group {
		w.batch.Largest = max(w.batch.Largest, in.batch.Largest)
	}
	if err = merger.copyTo(ctx, w); err == nil {
		err = w.endSegment(0)
	}
	if err = errors.Join(err, file.Close()); err != nil {
		return input{}, err
	}
	return input{w.batch, w.batch.Segments[0]}, nil
}

// removeUnused frees disk space early. What it fails to remove goes with the
// scratch folder.
func (p *passes) removeUnused(inputs []input) {
	used := map[string]bool{}
	for _, in := range inputs {
		used[in.batch.Path] = true
	}
	p.temps = slices.DeleteFunc(p.temps, func(path string) bool {
		return !used[path] && p.Disk.Remove(path) == nil
	})
}
