// Package shuffle carries map output to the reducers.
//
// A Collector gathers one worker's records, sorts them by partition and key,
// and writes them out as a Batch: in the Resident area while that has room, and
// in a scratch file when it has not. Both hold the same bytes, so there is no
// fetch step. A reducer's Merger reads its Segment of each batch where it lies.
//
// Sorting and merging are stable. Given batches in split order, a key's values
// arrive in split order and then emit order, wherever the spills fell.
package shuffle

import (
	"encoding/binary"
	"math/bits"
)

// A Stream yields records in key order.
type Stream interface {
	// Next returns io.EOF after the last record. The slices are valid only
	// until the following call.
	Next() (key, value []byte, err error)
}

// A record is encoded as two uvarints, the lengths of its key and its value,
// and then their bytes. Checkpoints hold this encoding, so it cannot change.
const maxHeader = 2 * binary.MaxVarintLen32

func appendRecord(to, key, value []byte) []byte {
	if len(key)|len(value) < 0x80 {
		to = append(to, byte(len(key)), byte(len(value)))
	} else {
		to = binary.AppendUvarint(binary.AppendUvarint(to, uint64(len(key))), uint64(len(value)))
	}
	return append(append(to, key...), value...)
}

// recordBounds finds the record at the start of data: its key is
// data[keyAt:valueAt] and its value data[valueAt:end]. If data holds less than
// a whole record, end is beyond it.
func recordBounds(data []byte) (keyAt, valueAt, end int) {
	if isShort(data) {
		return shortRecordBounds(data)
	}
	return longRecordBounds(data)
}

// isShort and shortRecordBounds are the common case of recordBounds, in pieces
// small enough for the compiler to inline.
func isShort(data []byte) bool { return len(data) >= 2 && data[0]|data[1] < 0x80 }

func shortRecordBounds(data []byte) (keyAt, valueAt, end int) {
	valueAt = 2 + int(data[0])
	return 2, valueAt, valueAt + int(data[1])
}

func longRecordBounds(data []byte) (keyAt, valueAt, end int) {
	keyLength, n := binary.Uvarint(data)
	if n <= 0 {
		return 0, 0, len(data) + 1
	}
	valueLength, m := binary.Uvarint(data[n:])
	if m <= 0 || keyLength|valueLength >= 1<<32 {
		return 0, 0, len(data) + 1
	}
	return n + m, n + m + int(keyLength), n + m + int(keyLength+valueLength)
}

// A prefix orders keys with one comparison of integers. It holds a key's first
// seven bytes, padded with zeros, and then min(length, 8). Unequal prefixes
// order as their keys do. Equal ones mean equal keys, unless they are partial.
type prefix uint64

const (
	prefixBytes = 7
	// undecided is partial, so it sends every comparison to the keys.
	undecided prefix = prefixBytes + 1
	// exhausted sorts after every key.
	exhausted = ^prefix(0)
)

func (p prefix) partial() bool { return p&0xff == undecided }

func prefixOf(key []byte) prefix {
	if len(key) > prefixBytes {
		return prefix(binary.BigEndian.Uint64(key))&^0xff | undecided
	}
	low, _ := words(key)
	return prefix(bits.ReverseBytes64(low)) | prefix(len(key))
}
