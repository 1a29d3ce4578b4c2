// Package seqfile reads and writes Hadoop's SequenceFile container. Keys and
// values are the bytes that their Writables serialize to.
//
// A file is a header and then records or blocks. The header ends with a 16-byte
// marker. A sync, which is the number -1 and that marker, comes before each
// block and now and then between records; a reader can start at any sync.
//
//	record: total length, key length, key, value (compressed alone, if at all)
//	block:  record count, then key lengths, keys, value lengths and values, each
//	        compressed alone and preceded by its compressed length
//
// Numbers are four bytes, big-endian, in a record, and of variable length in a block.
package seqfile

import (
	"errors"

	"github.com/lifeboat-mr/lifeboat/internal/hadoop/codec"
)

// Magic starts every SequenceFile.
const Magic = "SEQ"

// SyncInterval is the distance between the syncs that Hadoop puts among records.
const SyncInterval = 100 << 10

const (
	version    = 6
	markerSize = 16
	syncEscape = "\xff\xff\xff\xff"
	syncSize   = len(syncEscape) + markerSize
)

var errCut = errors.New("the SequenceFile ends too soon")

// A Header says what a file holds.
type Header struct {
	KeyClass, ValueClass string
	// Codec is nil for a plain file.
	Codec *codec.Codec
	// Blocks is true when many records are compressed together, and false when
	// each value is compressed alone.
	Blocks bool
}

// The sections of a block.
const (
	keyLengths = iota
	keys
	valueLengths
	values
	sectionCount
)
