// Package ranking orders more items than fit in memory by falling count.
//
// Counts that add up to n have fewer than √(2n) distinct values. So the items
// need no sorting: each count has a bucket, and only the buckets are sorted.
package ranking

import (
	"encoding/binary"
	"maps"
	"os"
	"slices"
)

// A Ranking holds items. Those with equal counts keep the order they came in.
type Ranking struct {
	buckets     map[uint64]*bucket
	held, limit int

	dir      func() (string, error)
	file     *os.File // nil until the first spill
	fileSize int64
}

// A bucket's items are each preceded by their length.
type bucket struct {
	spilled []extent
	held    []byte
}

type extent struct {
	offset int64
	size   int
}

// New returns a Ranking that keeps about limit bytes in memory, and the rest in
// a file in the folder that dir returns.
func New(limit int, dir func() (string, error)) *Ranking {
	return &Ranking{buckets: map[uint64]*bucket{}, limit: limit, dir: dir}
}

// Add copies an item.
func (r *Ranking) Add(count uint64, item []byte) error {
	b := r.buckets[count]
	if b == nil {
		b = &bucket{}
		r.buckets[count] = b
	}
	before := len(b.held)
	b.held = append(binary.AppendUvarint(b.held, uint64(len(item))), item...)
	if r.held += len(b.held) - before; r.held < r.limit {
		return nil
	}
	return r.spill()
}

func (r *Ranking) spill() error {
	if r.file == nil {
		dir, err := r.dir()
		if err != nil {
			return err
		}
		if r.file, err = os.CreateTemp(dir, "ranking-"); err != nil {
			return err
		}
	}
	for _, b := range r.buckets {
		if len(b.held) == 0 {
			continue
		}
		n, err := r.file.Write(b.held)
		if err != nil {
			return err
		}
		b.spilled, b.held = append(b.spilled, extent{r.fileSize, n}), nil
		r.fileSize += int64(n)
	}
	r.held = 0
	return nil
}

// Each visits the items, highest count first, until visit fails.
func (r *Ranking) Each(visit func(count uint64, item []byte) error) error {
	var buf []byte
	for _, count := range slices.Backward(slices.Sorted(maps.Keys(r.buckets))) {
		b := r.buckets[count]
		for _, e := range b.spilled {
			buf = slices.Grow(buf[:0], e.size)[:e.size]
			if _, err := r.file.ReadAt(buf, e.offset); err != nil {
				return err
			}
			if err := visitAll(count, buf, visit); err != nil {
				return err
			}
		}
		if err := visitAll(count, b.held, visit); err != nil {
			return err
		}
	}
	return nil
}

func visitAll(count uint64, items []byte, visit func(uint64, []byte) error) error {
	for len(items) > 0 {
		size, start := binary.Uvarint(items)
		end := start + int(size)
		if err := visit(count, items[start:end]); err != nil {
			return err
		}
		items = items[end:]
	}
	return nil
}

// Close closes the file. Deleting the folder is the caller's job.
func (r *Ranking) Close() {
	if r.file != nil {
		_ = r.file.Close()
	}
}
