package shuffle

import (
	"bytes"
	"hash/maphash"
	"math/bits"
	"math/rand/v2"
	"sync"
	"unsafe"

	"github.com/lifeboat-mr/lifeboat/executor/internal/arena"
)

// A Fold adds value to the total so far for key, and returns the new total.
type Fold func(key, total, value []byte) []byte

// A slot holds one key and its total in half a cache line. Short keys and
// totals lie in the slot itself, so that folding one costs a single miss.
type slot struct {
	// A short key is its bytes, padded with zeros, with its length plus one in
	// the last byte, which no free slot matches. A long key is its place in the
	// heap, with longKey in that byte.
	key [2]uint64
	// total is the bytes of a short total, or a long one's place in the heap.
	total uint64
	size  uint32 // of the total
	hash  uint32 // odd in a slot that is in use, else 0
}

const (
	slotSize    = int(unsafe.Sizeof(slot{}))
	maxShortKey = 15
	// maxShortTotal suits the usual totals: counts, sums and extremes.
	maxShortTotal = 8
	longKey       = 0xff
	// minSlots holds a whole chunk of new keys.
	minSlots = 2 * foldQueue
)

// hashSeeds are random, so that no input can be built to collide. Keys are
// sorted when they leave a table, so output does not depend on them.
type hashSeeds struct {
	short [2]uint64
	long  maphash.Seed
}

var processSeeds = sync.OnceValue(func() hashSeeds {
	return hashSeeds{[2]uint64{rand.Uint64(), rand.Uint64()}, maphash.MakeSeed()}
})

// A table folds values by key, with linear probing. A slot's home is its hash
// scaled to the table's size, so slots lie in nearly the same order in any two
// tables, and growing or absorbing one is a sequential pass.
type table struct {
	fold  Fold
	seeds hashSeeds
	block []byte
	slots []slot
	count int
	// maxSlots leaves room for the old slots and the new while growing.
	maxSlots int
	// heap holds long keys and totals. A place in it is offset<<32 | capacity.
	heap []byte
	// drained gathers slots on their way out.
	drained [foldQueue]slot
}

func newTable(size int, fold Fold) (*table, error) {
	heap, err := arena.Alloc(size / 4)
	if err != nil {
		return nil, err
	}
	t := &table{fold: fold, seeds: processSeeds(), heap: heap[:0], maxSlots: max(minSlots, size/2/slotSize)}
	return t, t.resize(minSlots)
}

func (t *table) free() {
	arena.Free(t.block)
	arena.Free(t.heap[:cap(t.heap)])
}

// home is the first slot of a cache line, so that the second probe finds its
// slot already loaded.
func (t *table) home(hash uint32) int { return int(uint64(hash)*uint64(len(t.slots))>>32) &^ 1 }

// holds keeps the load at two thirds or less, beyond which probes grow long.
func holds(slots, count int) bool { return 3*count <= 2*slots }

// reserve makes room for more keys. It reports false if the table is full.
func (t *table) reserve(more int) (bool, error) {
	slots := len(t.slots)
	for !holds(slots, t.count+more) {
		slots *= 2
	}
	if slots == len(t.slots) || slots > t.maxSlots {
		return slots == len(t.slots), nil
	}
	return true, t.resize(slots)
}

func (t *table) resize(slots int) error {
	block, err := arena.Alloc(slots * slotSize)
	if err != nil {
		return err
	}
	arena.Touch(block)
	oldBlock, old := t.block, t.slots
	t.block, t.slots = block, arena.View[slot](block)
	for i := range old {
		if old[i].hash == 0 {
			continue
		}
		at := t.home(old[i].hash)
		for t.slots[at].hash != 0 {
			at = (at + 1) & (slots - 1)
		}
		t.slots[at] = old[i]
	}
	arena.Free(oldBlock)
	return nil
}

func (t *table) homeAddress(hash uint32) unsafe.Pointer {
	return unsafe.Add(unsafe.Pointer(unsafe.SliceData(t.slots)), t.home(hash)*slotSize)
}

// setShortKey fills in the key and hash of s, given the key's words and length.
func (t *table) setShortKey(s *slot, low, high uint64, length int) {
	high |= uint64(length+1) << 56
	s.key = [2]uint64{low, high}
	high, low = bits.Mul64(low^t.seeds.short[0], high^t.seeds.short[1])
	s.hash = uint32((high^low)*0x9e3779b97f4a7c15>>32) | 1
}

// findShort returns the slot that holds the short key of s, or the free slot
// where it belongs.
func (t *table) findShort(s *slot) *slot {
	for at := t.home(s.hash); ; at = (at + 1) & (len(t.slots) - 1) {
		found := &t.slots[at]
		if (found.key[0]^s.key[0])|(found.key[1]^s.key[1]) == 0 || found.hash == 0 {
			return found
		}
	}
}

func (t *table) findLong(key []byte, hash uint32) *slot {
	for at := t.home(hash); ; at = (at + 1) & (len(t.slots) - 1) {
		found := &t.slots[at]
		if found.hash == 0 || found.hash == hash && bytes.Equal(t.keyOf(found), key) {
			return found
		}
	}
}

// estimateKeysNotIn looks up the keys of t's first slots, which the hash has made a random sample.
func (t *table) estimateKeysNotIn(other *table) int {
	const sample = 1024
	seen, absent := 0, 0
	for i := 0; seen < min(sample, t.count); i++ {
		s := &t.slots[i]
		if s.hash == 0 {
			continue
		}
		seen++
		if s.keyTag() == longKey && other.findLong(t.keyOf(s), s.hash).hash == 0 || s.keyTag() != longKey && other.findShort(s).hash == 0 {
			absent++
		}
	}
	return t.count * absent / max(1, seen)
}

func (s *slot) keyTag() uint8 { return uint8(s.key[1] >> 56) }

// shortKey and shortTotal see the slot's words as bytes, which every supported
// CPU stores lowest first.
func (s *slot) shortKey() []byte {
	n := (s.keyTag() - 1) & maxShortKey
	return (*[16]byte)(unsafe.Pointer(&s.key))[:n:n]
}

func (s *slot) shortTotal() []byte { return (*[maxShortTotal]byte)(unsafe.Pointer(&s.total))[:s.size] }

func (t *table) keyOf(s *slot) []byte {
	if s.keyTag() == longKey {
		return t.at(s.key[0])
	}
	return s.shortKey()
}

func (t *table) totalOf(s *slot) []byte {
	if s.size > maxShortTotal {
		return t.at(s.total)[:s.size]
	}
	return s.shortTotal()
}

func (t *table) at(place uint64) []byte {
	start, end := place>>32, place>>32+place&(1<<32-1)
	return t.heap[start:end:end]
}

// store copies data to the heap, with the given capacity.
func (t *table) store(data []byte, capacity int) (place uint64, ok bool) {
	start := len(t.heap)
	if start+capacity > cap(t.heap) {
		return 0, false
	}
	t.heap = t.heap[:start+capacity]
	copy(t.heap[start:], data)
	return uint64(start)<<32 | uint64(capacity), true
}

// setTotal reports false, and changes nothing, if the heap is full.
func (t *table) setTotal(s *slot, total []byte) bool {
	switch {
	case len(total) <= maxShortTotal:
		s.total, _ = words(total)
	case s.size > maxShortTotal && len(total) <= len(t.at(s.total)):
		copy(t.at(s.total), total)
	default:
		// A total that has grown once will probably grow again.
		place, ok := t.store(total, len(total)+int(s.size))
		if !ok {
			return false
		}
		s.total = place
	}
	s.size = uint32(len(total))
	return true
}

// An overflow takes a key and total that a table has no room for.
type overflow func(key, total []byte) error

// add folds in any record. The caller has reserved room for its key.
func (t *table) add(key, value []byte, spill overflow) error {
	var fresh slot
	var found *slot
	if len(key) <= maxShortKey {
		low, high := words(key)
		t.setShortKey(&fresh, low, high, len(key))
		found = t.findShort(&fresh)
	} else {
		fresh.hash = uint32(maphash.Bytes(t.seeds.long, key)) | 1
		found = t.findLong(key, fresh.hash)
	}
	if found.hash != 0 {
		return t.settle(found, t.fold(t.keyOf(found), t.totalOf(found), value), spill)
	}
	if len(key) > maxShortKey {
		place, ok := t.store(key, len(key))
		if !ok {
			return spill(key, value)
		}
		fresh.key = [2]uint64{place, longKey << 56}
	}
	if !t.setTotal(&fresh, value) {
		return spill(key, value)
	}
	*found = fresh
	t.count++
	return nil
}

// settle stores the result of a fold. If that does not fit, it leaves through
// spill and the key leaves the table, since the fold may have overwritten the
// old total.
func (t *table) settle(s *slot, total []byte, spill overflow) error {
	if t.setTotal(s, total) {
		return nil
	}
	err := spill(t.keyOf(s), total)
	t.remove(s)
	return err
}

// remove frees a slot and moves later ones back, so that no probe ends early.
func (t *table) remove(s *slot) {
	mask, hole := len(t.slots)-1, t.home(s.hash)
	for &t.slots[hole] != s {
		hole = (hole + 1) & mask
	}
	for at := (hole + 1) & mask; t.slots[at].hash != 0; at = (at + 1) & mask {
		if (at-t.home(t.slots[at].hash))&mask >= (at-hole)&mask {
			t.slots[hole], hole = t.slots[at], at
		}
	}
	t.slots[hole] = slot{}
	t.count--
}

// addShort folds in records whose keys and values are all short. The caller has
// reserved room for their keys.
func (t *table) addShort(records []slot, spill overflow) error {
	for i := range records {
		record := &records[i]
		found := t.findShort(record)
		if found.hash == 0 {
			*found = *record
			t.count++
			continue
		}
		old := t.totalOf(found)
		total := t.fold(found.shortKey(), old, record.shortTotal())
		if len(total) == len(old) && unsafe.SliceData(total) == unsafe.SliceData(old) {
			continue
		}
		if err := t.settle(found, total, spill); err != nil {
			return err
		}
	}
	return nil
}

// heapIsTight reports that long keys and totals will soon stop being folded.
func (t *table) heapIsTight() bool { return len(t.heap) > cap(t.heap)/8*7 }

// drain hands over every slot in use, in chunks, and leaves the table empty
// even on error.
func (t *table) drain(visit func([]slot) error) (err error) {
	count, gathered := t.count, uint32(0)
	for i := 0; i < len(t.slots) && err == nil && count > 0; i++ {
		// Whether a slot is in use is a coin toss, so it decides no branch.
		t.drained[gathered%foldQueue] = t.slots[i]
		if gathered += t.slots[i].hash & 1; gathered == foldQueue || i == len(t.slots)-1 {
			err, gathered = visit(t.drained[:gathered]), 0
		}
	}
	t.reset()
	// Small tasks that follow a large one should not scan its table.
	if err == nil && count > 0 && len(t.slots) > 32*max(count, minSlots) {
		return t.resize(len(t.slots) / 8)
	}
	return err
}

func (t *table) reset() {
	if t.count > 0 {
		clear(t.slots)
	}
	t.count, t.heap = 0, t.heap[:0]
}
