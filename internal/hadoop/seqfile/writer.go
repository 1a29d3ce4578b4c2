package seqfile

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/binary"
	"io"

	"github.com/lifeboat-mr/lifeboat/internal/hadoop/codec"
)

// A Writer appends records to a new file, in small writes.
type Writer struct {
	header    Header
	blockSize int
	encoder   codec.Encoder

	out       io.Writer
	err       error
	sync      []byte // nil until the header is written
	sinceSync int

	numbers    []byte
	compressed bytes.Buffer
	sections   [sectionCount][]byte
	count      int64 // records in sections
}

// NewWriter starts a file. If it has blocks, each is closed once it holds blockSize bytes.
func NewWriter(out io.Writer, header Header, blockSize int) *Writer {
	w := &Writer{out: out, header: header, blockSize: blockSize}
	if header.Codec != nil {
		w.encoder = header.Codec.NewEncoder()
	}
	return w
}

// Append adds a record. It keeps neither slice.
func (w *Writer) Append(key, value []byte) error {
	if w.sync == nil {
		w.writeHeader(key, value)
	}
	if w.header.Blocks {
		w.addToBlock(key, value)
		return w.err
	}
	if w.encoder != nil {
		value = w.compress(value)
	}
	if w.sinceSync >= SyncInterval {
		w.write(w.sync)
		w.sinceSync = 0
	}
	w.numbers = binary.BigEndian.AppendUint32(w.numbers[:0], uint32(len(key)+len(value)))
	w.write(binary.BigEndian.AppendUint32(w.numbers, uint32(len(key))))
	w.write(key)
	w.write(value)
	return w.err
}

// Close ends the file, and leaves the underlying writer open.
func (w *Writer) Close() error {
	if w.sync == nil {
		w.writeHeader(nil, nil)
	}
	if w.count > 0 {
		w.writeBlock()
	}
	return w.err
}

// writeHeader derives the marker from the first record. A random one, as Hadoop
// uses, would make two runs of a job differ; a fixed one would turn up among the
// records of a file that holds other SequenceFiles.
func (w *Writer) writeHeader(key, value []byte) {
	hash := sha256.New()
	hash.Write(key)
	hash.Write(value)
	w.sync = hash.Sum([]byte(syncEscape))[:syncSize]

	text := func(buf []byte, s string) []byte { return append(AppendVInt(buf, int64(len(s))), s...) }
	header := text(text(append([]byte(Magic), version), w.header.KeyClass), w.header.ValueClass)
	switch {
	case w.header.Codec == nil:
		header = append(header, 0, 0)
	case w.header.Blocks:
		header = text(append(header, 1, 1), w.header.Codec.Class)
	default:
		header = text(append(header, 1, 0), w.header.Codec.Class)
	}
	const noMetadata = "\x00\x00\x00\x00"
	w.numbers = append(append(header, noMetadata...), w.sync[len(syncEscape):]...)
	w.write(w.numbers)
}

func (w *Writer) addToBlock(key, value []byte) {
	s := &w.sections
	s[keyLengths], s[keys] = AppendVInt(s[keyLengths], int64(len(key))), append(s[keys], key...)
	s[valueLengths], s[values] = AppendVInt(s[valueLengths], int64(len(value))), append(s[values], value...)
	// Records with no bytes still take room, for their lengths.
	if w.count++; max(len(s[keys])+len(s[values]), int(w.count)) >= w.blockSize {
		w.writeBlock()
	}
}

func (w *Writer) writeBlock() {
	w.write(w.sync)
	w.write(AppendVInt(w.numbers[:0], w.count))
	for i, section := range w.sections {
		compressed := w.compress(section)
		w.write(AppendVInt(w.numbers[:0], int64(len(compressed))))
		w.write(compressed)
		w.sections[i] = section[:0]
	}
	w.count = 0
}

// compress returns bytes that are valid until its next call.
func (w *Writer) compress(plain []byte) []byte {
	w.compressed.Reset()
	w.encoder.Reset(&w.compressed)
	_, err := w.encoder.Write(plain)
	w.err = cmp.Or(w.err, err, w.encoder.Close())
	return w.compressed.Bytes()
}

func (w *Writer) write(data []byte) {
	if w.err == nil {
		_, w.err = w.out.Write(data)
		w.sinceSync += len(data)
	}
}
