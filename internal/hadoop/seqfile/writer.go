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

	out       io.Writer
	err       error
	sync      []byte // nil until the header is written
	sinceSync int

	numbers []byte
	blocks  *codec.Relay[block]
}

// A block gathers records, and then holds them as they are written. A file that
// compresses each value alone uses only its compressor.
type block struct {
	sections [sectionCount][]byte
	count    int64
	packed   []byte

	encoder    codec.Encoder
	compressed bytes.Buffer
}

// NewWriter starts a file. If it has blocks, each is closed once it holds blockSize
// bytes, and they are compressed on as many CPUs as lanes.
func NewWriter(out io.Writer, header Header, blockSize, lanes int) *Writer {
	w := &Writer{out: out, header: header, blockSize: blockSize}
	w.blocks = codec.NewRelay(lanes, w.pack, w.writeBlock)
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
	if w.header.Codec != nil && w.err == nil {
		value, w.err = w.blocks.Current().compress(w.header.Codec, value)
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
	if w.err == nil && w.blocks.Current().count > 0 {
		w.err = w.blocks.Pass()
	}
	if w.err == nil {
		w.err = w.blocks.Drain()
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
	if w.err != nil {
		return
	}
	b := w.blocks.Current()
	s := &b.sections
	s[keyLengths], s[keys] = AppendVInt(s[keyLengths], int64(len(key))), append(s[keys], key...)
	s[valueLengths], s[values] = AppendVInt(s[valueLengths], int64(len(value))), append(s[values], value...)
	// Records with no bytes still take room, for their lengths.
	if b.count++; max(len(s[keys])+len(s[values]), int(b.count)) >= w.blockSize {
		w.err = w.blocks.Pass()
	}
}

func (w *Writer) pack(b *block) error {
	b.packed = AppendVInt(append(b.packed[:0], w.sync...), b.count)
	for i, section := range b.sections {
		compressed, err := b.compress(w.header.Codec, section)
		if err != nil {
			return err
		}
		b.packed = append(AppendVInt(b.packed, int64(len(compressed))), compressed...)
		b.sections[i] = section[:0]
	}
	b.count = 0
	return nil
}

func (w *Writer) writeBlock(b *block) error {
	w.write(b.packed)
	return w.err
}

// compress returns bytes that are valid until its next call.
func (b *block) compress(c *codec.Codec, plain []byte) ([]byte, error) {
	if b.encoder == nil {
		b.encoder = c.NewEncoder()
	}
	b.compressed.Reset()
	b.encoder.Reset(&b.compressed)
	_, err := b.encoder.Write(plain)
	err = cmp.Or(err, b.encoder.Close())
	return b.compressed.Bytes(), err
}

func (w *Writer) write(data []byte) {
	if w.err == nil {
		_, w.err = w.out.Write(data)
		w.sinceSync += len(data)
	}
}
