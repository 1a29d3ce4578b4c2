package shuffle

import (
	"bytes"
	"cmp"
	"math/bits"
	"slices"
	"unsafe"
)

const (
	// insertionMax is the size below which counting 256 buckets costs more
	// than it saves.
	insertionMax = 32
	// radixMaxDepth bounds the recursion. Keys that agree for this many bytes
	// are left to a comparison sort.
	radixMaxDepth = 20 * prefixBytes
)

// radixSort stably sorts entries whose keys agree in their first depth bytes
// and whose prefixes start there. Each pass deals on the first eight bits in
// which any two differ, so shared bytes cost no pass.
func (b *buffer) radixSort(entries, spare []entry, depth int) {
	if len(entries) <= insertionMax {
		b.insertionSort(entries, spare, depth)
		return
	}
	var differing prefix
	for _, e := range entries {
		differing |= e.prefix ^ entries[0].prefix
	}
	if differing == 0 {
		b.breakTie(entries, spare, depth)
		return
	}
	shift := uint(max(0, bits.Len64(uint64(differing))-8)) & 63
	var next [256]uint32
	for _, e := range entries {
		next[byte(e.prefix>>shift)]++
	}
	var start uint32
	for digit, count := range &next {
		next[digit] = start
		start += count
	}
	for _, e := range entries {
		digit := byte(e.prefix >> shift)
		spare[next[digit]] = e
		next[digit]++
	}
	copy(entries, spare)
	start = 0
	for _, end := range &next {
		if end-start > 1 {
			b.radixSort(entries[start:end], spare, depth)
		}
		start = end
	}
}

func (b *buffer) insertionSort(entries, spare []entry, depth int) {
	for i := 1; i < len(entries); i++ {
		e, at := entries[i], i
		for ; at > 0 && entries[at-1].prefix > e.prefix; at-- {
			entries[at] = entries[at-1]
		}
		entries[at] = e
	}
	for start, end := 0, 1; end < len(entries); start, end = end, end+1 {
		for end < len(entries) && entries[end].prefix == entries[start].prefix {
			end++
		}
		if end-start > 1 {
			b.breakTie(entries[start:end], spare, depth)
		}
	}
}

// breakTie sorts entries with one prefix by the bytes that follow it.
func (b *buffer) breakTie(entries, spare []entry, depth int) {
	if !entries[0].prefix.partial() {
		return
	}
	depth += prefixBytes
	if depth >= radixMaxDepth {
		b.comparisonSort(entries, bytes.Compare)
		return
	}
	for i, e := range entries {
		if i+gatherAhead < len(entries) {
			prefetchRecord(unsafe.Pointer(&b.records[entries[i+gatherAhead].offset]))
		}
		entries[i].prefix = prefixOf(b.key(e)[depth:])
	}
	b.radixSort(entries, spare, depth)
}

// comparisonSort is stable because offsets grow in the order of emission.
func (b *buffer) comparisonSort(entries []entry, compare func(a, b []byte) int) {
	slices.SortFunc(entries, func(x, y entry) int {
		if order := compare(b.key(x), b.key(y)); order != 0 {
			return order
		}
		return cmp.Compare(x.offset, y.offset)
	})
}
