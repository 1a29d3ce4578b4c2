package format

import (
	"bufio"
	"io"
	"math"

	"github.com/lifeboat-mr/lifeboat/executor/internal/guard"
	"github.com/lifeboat-mr/lifeboat/internal/hadoop/codec"
)

const (
	// aheadBuffers hold more than one block of bzip2, whose text comes all at once.
	aheadBuffers = 6
	// readBufferSize is for the compressed bytes.
	readBufferSize = 32 << 10
)

// A decoding reads the text of a compressed piece.
type decoding struct {
	source *source
	text   io.Reader
	// bzip2 is text, when it decides where the piece ends.
	bzip2 *codec.Bzip2Split
	// latest is the chunk that Read has reached.
	latest chunk

	// These are nil unless a goroutine decodes ahead. The source is then that
	// goroutine's, until Read has returned an error.
	full  chan chunk
	empty chan []byte
}

// A chunk is some text, and how things stood once it was decoded.
type chunk struct {
	buffer, unread []byte
	err            error
	// offset is how far the file had been read, and owned is Bzip2Split.Owned.
	offset, owned int64
}

func (f *fileSet) decodesAhead(piece Piece) bool {
	return f.DecodeAhead && piece.Length > int64(f.BufferSize)
}

func (f *fileSet) decodingMemory(piece Piece) int64 {
	if f.decodesAhead(piece) {
		return readBufferSize + aheadBuffers*int64(f.BufferSize)
	}
	return readBufferSize
}

func (f *fileSet) startDecoding(from *source, compression *codec.Codec) (*decoding, error) {
	d := &decoding{source: from, latest: chunk{offset: from.offset, owned: math.MaxInt64}}
	if compression == codec.Bzip2 {
		d.bzip2 = codec.NewBzip2Split(from, from.piece.Start, from.piece.end())
		d.text = d.bzip2
	} else {
		decoder := compression.NewDecoder(f.MaxRecord)
		if err := decoder.Reset(bufio.NewReaderSize(from, min(readBufferSize, f.BufferSize))); err != nil {
			return nil, from.explain(from.offset, err)
		}
		d.text = decoder
	}
	if f.decodesAhead(from.piece) {
		d.full, d.empty = make(chan chunk, aheadBuffers), make(chan []byte, aheadBuffers)
		for range aheadBuffers {
			d.empty <- make([]byte, f.BufferSize)
		}
		go d.decodeAhead()
	}
	return d, nil
}

func (d *decoding) decodeAhead() {
	defer close(d.full)
	for buffer := range d.empty {
		c := d.decode(buffer)
		if d.full <- c; c.err != nil {
			return
		}
	}
}

// decode fills buffer, unless the text ends or fails first.
func (d *decoding) decode(buffer []byte) chunk {
	c := chunk{buffer: buffer, owned: math.MaxInt64}
	// On a goroutine of its own, a library's panic would end the process and not the try.
	c.err = guard.Call(func() (err error) {
		for n := 0; err == nil && len(c.unread) < len(buffer); c.unread = buffer[:len(c.unread)+n] {
			n, err = d.text.Read(buffer[len(c.unread):])
		}
		return err
	})
	if c.offset = d.source.offset; d.bzip2 != nil {
		c.owned = d.bzip2.Owned()
	}
	return c
}

// Read holds an error back until the text before it has been taken, since a piece
// may well end before it.
func (d *decoding) Read(p []byte) (int, error) {
	for len(d.latest.unread) == 0 {
		switch {
		case d.latest.err != nil:
			return 0, d.latest.err
		case d.full == nil:
			d.latest = d.decode(p)
		default:
			if d.latest.buffer != nil {
				d.empty <- d.latest.buffer
			}
			d.latest = <-d.full
		}
	}
	n := copy(p, d.latest.unread)
	d.latest.unread = d.latest.unread[n:]
	return n, nil
}

// stop returns once nothing reads the source any more.
func (d *decoding) stop() {
	if d.full != nil {
		close(d.empty)
		for range d.full {
		}
	}
}
