// Package format turns files into records and records into files, as Hadoop's
// input and output formats do. A job's properties choose the formats.
package format

import (
	"context"
	"io"

	"github.com/lifeboat-mr/lifeboat/internal/storage"
)

// A Piece is a byte range of a file. Generated input has an empty File, and its
// range counts rows.
type Piece struct {
	// File points into the listing, so that a long one is in memory only once.
	File          *storage.Info
	Start, Length int64
}

func (p Piece) end() int64 { return p.Start + p.Length }

// A Split is the input of one map task.
type Split []Piece

// Length is the size of all the split's pieces.
func (s Split) Length() (n int64) {
	for _, piece := range s {
		n += piece.Length
	}
	return n
}

// An Input is safe for concurrent use.
type Input interface {
	// Splits lists the input, in the order in which Hadoop numbers map tasks.
	Splits(ctx context.Context) ([]Split, error)
	Open(ctx context.Context, split Split) (Reader, error)
	// ReaderMemory is what one open Reader holds, records larger than the buffer
	// apart. It depends on the files' codecs, so it is known once Splits has returned.
	ReaderMemory() int64
}

// A Reader yields the records of one split, as the text that Hadoop Streaming
// would print for them. A line has no key: its place in the file is Offset.
type Reader interface {
	// Next returns io.EOF after the last record; a cut or corrupt file is a
	// different error. The slices are valid only until the following call.
	Next() (key, value []byte, err error)
	// Offset is where the record last returned starts in its file.
	Offset() int64
	// Piece is the part of the split that the last record came from.
	Piece() Piece
	// Consumed is how much of the split's Length has been read.
	Consumed() int64
	Close() error
}

// An Output is safe for concurrent use.
type Output interface {
	// PartName is the file that a map-only task or a reduce task writes.
	PartName(isMap bool, task int) string
	// NewWriter encodes records onto w, in large writes. It compresses on as many
	// CPUs as lanes, which changes no byte.
	NewWriter(w io.Writer, lanes int) Writer
	// WriterMemory is what one open Writer holds for each lane.
	WriterMemory() int64
	// Appender returns a function that appends the bytes that a Writer would write
	// for a record. It is nil unless a part file is just those, one after another.
	Appender() Appender
	// NewStream takes the place of NewWriter for records that Appender has encoded.
	NewStream(w io.Writer, lanes int) io.WriteCloser
	// Lazy reports whether a task that writes no record leaves no part file.
	Lazy() bool
}

// An Appender is safe for concurrent use, and takes no nil key or value.
type Appender func(to, key, value []byte) []byte

// A Writer encodes the records of one part file.
type Writer interface {
	// Write keeps neither slice. A nil key or value is Hadoop's NullWritable,
	// which differs from an empty one.
	Write(key, value []byte) error
	// Close flushes, and leaves the underlying writer open.
	Close() error
}
