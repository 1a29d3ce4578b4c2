package codec

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"hash"
	"hash/adler32"
	"hash/crc32"
	"io"

	"github.com/klauspost/compress/flate"
)

// pieceSize is fixed, so that the number of lanes changes no byte. It is a whole
// number of Snappy's blocks, and costs deflate about 1% in size.
const pieceSize = 10 * blockSize

// StreamMemory is what each lane of a stream holds, beside its EncoderMemory.
const StreamMemory = 2 * pieceSize

// NewStream returns a writer of one long stream, whose pieces are compressed on as
// many CPUs as lanes. Bzip2 and Zstd use one: their pieces would have to be streams
// of their own, and older Hadoops stop reading after the first.
func (c *Codec) NewStream(w io.Writer, lanes int) io.WriteCloser {
	s := &stream{out: w, trailer: func() []byte { return nil }}
	pack := deflatePiece
	switch c {
	case Snappy, LZ4:
		pack = c.encodePiece
	case Gzip:
		s.header, s.sum = []byte("\x1f\x8b\x08\x00\x00\x00\x00\x00\x00\xff"), crc32.NewIEEE()
		s.trailer = func() []byte {
			return binary.LittleEndian.AppendUint32(binary.LittleEndian.AppendUint32(nil, s.sum.Sum32()), s.size)
		}
	case Deflate:
		s.header, s.sum = []byte("\x78\x9c"), adler32.New()
		s.trailer = func() []byte { return s.sum.Sum(nil) }
	default:
		encoder := c.NewEncoder()
		encoder.Reset(w)
		return encoder
	}
	s.pieces = NewRelay(lanes, pack, s.writePiece)
	return s
}

type stream struct {
	out    io.Writer
	pieces *Relay[piece]
	err    error
	// header is nil once it has been written.
	header  []byte
	trailer func() []byte
	// sum, which may be nil, and size are of the plain bytes.
	sum  hash.Hash32
	size uint32
}

type piece struct {
	plain  []byte
	last   bool
	packed bytes.Buffer
	// The codec uses one of these.
	deflater *flate.Writer
	encoder  Encoder
}

// deflatePiece ends a piece at a whole byte, so that pieces join into one stream.
func deflatePiece(p *piece) error {
	if p.deflater == nil {
		p.deflater = must(flate.NewWriter(nil, flate.DefaultCompression))
	}
	p.deflater.Reset(&p.packed)
	_, err := p.deflater.Write(p.plain)
	if p.last {
		return cmp.Or(err, p.deflater.Close())
	}
	return cmp.Or(err, p.deflater.Flush())
}

func (c *Codec) encodePiece(p *piece) error {
	if p.encoder == nil {
		p.encoder = c.NewEncoder()
	}
	p.encoder.Reset(&p.packed)
	_, err := p.encoder.Write(p.plain)
	return cmp.Or(err, p.encoder.Close())
}

func (s *stream) Write(data []byte) (int, error) {
	rest := data
	for len(rest) > 0 && s.err == nil {
		// A full piece waits for the next write, so only an empty stream ends in an empty piece.
		if p := s.pieces.Current(); len(p.plain) == pieceSize {
			s.err = s.pieces.Pass()
		} else {
			n := min(len(rest), pieceSize-len(p.plain))
			p.plain, rest = append(p.plain, rest[:n]...), rest[n:]
		}
	}
	return len(data) - len(rest), s.err
}

func (s *stream) writePiece(p *piece) error {
	if s.sum != nil {
		s.sum.Write(p.plain)
	}
	s.size += uint32(len(p.plain))
	if p.plain = p.plain[:0]; p.last {
		p.packed.Write(s.trailer())
	}
	if header := s.header; header != nil {
		s.header = nil
		if _, err := s.out.Write(header); err != nil {
			return err
		}
	}
	_, err := p.packed.WriteTo(s.out)
	return err
}

func (s *stream) Close() error {
	if s.err != nil {
		return s.err
	}
	s.pieces.Current().last = true
	if err := s.pieces.Pass(); err != nil {
		return err
	}
	return s.pieces.Drain()
}
