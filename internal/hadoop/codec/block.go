package codec

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/klauspost/compress/s2"
	"github.com/pierrec/lz4/v4"
)

// Hadoop frames Snappy and LZ4 in its own way, which neither project's command
// reads. A stream is a series of blocks. A block is its decoded length, and then as
// many chunks as add up to that length; a chunk is its encoded length and raw
// Snappy or LZ4 data. Lengths are four bytes, big-endian. A block length of zero
// may end the stream. There is no checksum.

// blockSize is small enough that a chunk, even one that grows, fits the buffer
// of a Hadoop that reads with 64 KiB, a quarter of its default.
const blockSize = 52 << 10

// An expandFunc decodes a chunk into buf, which it may grow, to at most room bytes.
type expandFunc func(buf, chunk []byte, room int) ([]byte, error)

type blockDecoder struct {
	expand expandFunc
	limit  int

	in      io.Reader
	owed    int // decoded bytes that the current block has yet to give
	word    [4]byte
	chunk   []byte
	decoded []byte
	unread  []byte // the tail of decoded
}

func newSnappyDecoder(limit int) Decoder { return &blockDecoder{expand: expandSnappy, limit: limit} }
func newLZ4Decoder(limit int) Decoder    { return &blockDecoder{expand: expandLZ4, limit: limit} }

func (d *blockDecoder) Reset(r io.Reader) error {
	d.in, d.owed, d.unread = r, 0, nil
	return nil
}

func (d *blockDecoder) Read(p []byte) (int, error) {
	for len(d.unread) == 0 {
		if err := d.nextChunk(); err != nil {
			return 0, err
		}
	}
	n := copy(p, d.unread)
	d.unread = d.unread[n:]
	return n, nil
}

func (d *blockDecoder) nextChunk() (err error) {
	if d.owed == 0 {
		if d.owed, err = d.readLength(); err != nil {
			return err
		}
		if d.owed == 0 {
			return d.expectEnd()
		}
	}
	size, err := d.readLength()
	if err != nil {
		return unexpected(err)
	}
	if size > d.limit {
		return fmt.Errorf("a chunk claims %d bytes, over the limit of %d; is the data framed as Hadoop frames it?", size, d.limit)
	}
	d.chunk = slices.Grow(d.chunk[:0], size)[:size]
	if _, err := io.ReadFull(d.in, d.chunk); err != nil {
		return unexpected(err)
	}
	if d.decoded, err = d.expand(d.decoded, d.chunk, min(d.owed, d.limit)); err != nil {
		return err
	}
	d.owed -= len(d.decoded)
	d.unread = d.decoded
	return nil
}

func (d *blockDecoder) readLength() (int, error) {
	if _, err := io.ReadFull(d.in, d.word[:]); err != nil {
		return 0, err
	}
	return int(binary.BigEndian.Uint32(d.word[:])), nil
}

// expectEnd fails where Hadoop would drop the rest of the file without a word.
func (d *blockDecoder) expectEnd() error {
	if _, err := io.ReadFull(d.in, d.word[:1]); err != nil {
		return err
	}
	return errors.New("data follows the empty block that ends the stream")
}

func expandSnappy(buf, chunk []byte, room int) ([]byte, error) {
	size, err := s2.DecodedLen(chunk)
	if err == nil && size > room {
		return nil, fmt.Errorf("a Snappy chunk claims %d bytes where at most %d fit", size, room)
	}
	if buf, err = s2.Decode(buf[:cap(buf)], chunk); err != nil {
		return nil, errors.New("a chunk is not valid Snappy")
	}
	return buf, nil
}

func expandLZ4(buf, chunk []byte, room int) ([]byte, error) {
	// A chunk does not say what it decodes to, and its block may be far larger.
	// So try Hadoop's default buffer first.
	for size := min(room, 256<<10); ; size = min(room, 4*size) {
		buf = slices.Grow(buf[:0], size)[:size]
		n, err := lz4.UncompressBlock(chunk, buf)
		if err == nil {
			return buf[:n], nil
		}
		if size == room {
			return nil, fmt.Errorf("a chunk is not valid LZ4 of at most %d bytes", room)
		}
	}
}

// A shrinkFunc encodes plain into buf, which has room for the worst case.
type shrinkFunc func(buf, plain []byte) (int, error)

type blockEncoder struct {
	shrink shrinkFunc
	out    io.Writer
	plain  []byte
	frame  []byte
}

func newBlockEncoder(shrink shrinkFunc) Encoder {
	return &blockEncoder{shrink: shrink, plain: make([]byte, 0, blockSize), frame: make([]byte, 64<<10)}
}

func newSnappyEncoder() Encoder {
	return newBlockEncoder(func(buf, plain []byte) (int, error) { return len(s2.EncodeSnappy(buf, plain)), nil })
}

func newLZ4Encoder() Encoder {
	var compressor lz4.Compressor
	return newBlockEncoder(func(buf, plain []byte) (int, error) { return compressor.CompressBlock(plain, buf) })
}

func (e *blockEncoder) Reset(w io.Writer) { e.out, e.plain = w, e.plain[:0] }

func (e *blockEncoder) Write(p []byte) (int, error) {
	for rest := p; len(rest) > 0; {
		if len(e.plain) == blockSize {
			if err := e.flush(); err != nil {
				return len(p) - len(rest), err
			}
		}
		n := min(len(rest), blockSize-len(e.plain))
		e.plain, rest = append(e.plain, rest[:n]...), rest[n:]
	}
	return len(p), nil
}

func (e *blockEncoder) flush() error {
	n, err := e.shrink(e.frame[8:], e.plain)
	if err != nil {
		return err
	}
	binary.BigEndian.PutUint32(e.frame, uint32(len(e.plain)))
	binary.BigEndian.PutUint32(e.frame[4:], uint32(n))
	e.plain = e.plain[:0]
	_, err = e.out.Write(e.frame[:8+n])
	return err
}

func (e *blockEncoder) Close() error {
	// A full block waits for the next write, so only an empty stream has nothing left.
	if len(e.plain) == 0 {
		_, err := e.out.Write(make([]byte, 4))
		return err
	}
	return e.flush()
}
