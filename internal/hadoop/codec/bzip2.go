package codec

import (
	"bytes"
	"cmp"
	"errors"
	"io"
	"math"
	"slices"

	"github.com/dsnet/compress/bzip2"
)

// A bzip2 stream is "BZh", a digit, blocks, and an end mark. Each block and the
// end start with a 48-bit mark and a 32-bit checksum, at any bit of a byte.
// Nothing else links one block to the next, which is what lets a file be split.
const (
	blockMark = 0x314159265359
	endMark   = 0x177245385090
	markBits  = 48
	sumBits   = 32

	bzip2Header = "BZh9"
	// maxBzip2Block is above the largest block that can be encoded: 900,000
	// symbols of 20 bits each, and their tables.
	maxBzip2Block = 5 << 19
	// usualBzip2Block holds a block even of data that does not shrink.
	usualBzip2Block = 1 << 20
)

var (
	errNotBzip2  = errors.New("not bzip2 data")
	errLostBlock = errors.New("a bzip2 block is damaged")
)

// A Bzip2Split decodes a bzip2 file from the first block that starts in a byte
// range, and goes on past the range, because the last record may.
type Bzip2Split struct {
	in         io.Reader
	start, end int64

	window []byte // compressed bytes, from the offset base
	base   int64
	atEOF  bool
	next   int64 // the bit at which the next mark starts; -1 before the first Read

	block   bzip2Block
	inBlock bool

	decoded int64
	owned   int64
}

// NewBzip2Split reads the range [start, end) of a file. r stands at start.
func NewBzip2Split(r io.Reader, start, end int64) *Bzip2Split {
	return &Bzip2Split{in: r, start: start, end: end, base: start, next: -1, owned: math.MaxInt64}
}

func newBzip2Decoder(int) Decoder { return NewBzip2Split(nil, 0, math.MaxInt64) }

// Reset starts on the same range of another file.
func (s *Bzip2Split) Reset(r io.Reader) error {
	*s = Bzip2Split{in: r, start: s.start, end: s.end, base: s.start, next: -1, owned: math.MaxInt64,
		block: s.block, window: s.window[:0]}
	return nil
}

// Owned is how many decoded bytes came from blocks that start in the range. It
// is math.MaxInt64 until Read has gone past them.
func (s *Bzip2Split) Owned() int64 { return s.owned }

func (s *Bzip2Split) Read(p []byte) (n int, err error) {
	for n == 0 && len(p) > 0 && err == nil {
		if !s.inBlock {
			err = s.openBlock()
		} else if n, err = s.block.Read(p); errors.Is(err, io.EOF) {
			s.inBlock, err = false, nil
		}
	}
	s.decoded += int64(n)
	return n, err
}

// openBlock decodes the next block.
//
// About once in 16 TB, a block's data looks like a mark. A split that starts at such
// a false mark finds that it does not decode, and looks further.
func (s *Bzip2Split) openBlock() error {
	guessing := s.next < 0 && s.start > 0
	from, err := s.findBlock()
	if err != nil {
		return err
	}
	for {
		// As in Hadoop, a file's first block belongs to its first split, however short.
		if from/8 >= s.end && (s.start > 0 || s.decoded > 0) {
			s.owned = min(s.owned, s.decoded)
		}
		err = s.decodeBlock(from)
		if s.inBlock = err == nil; !guessing || !errors.Is(err, errLostBlock) && !errors.Is(err, ErrCut) {
			return err
		}
		// If this was a real but damaged block, the previous split reads into it and reports that.
		if from, err = s.findBlockMark(from + 1); err != nil {
			return err
		}
	}
}

// decodeBlock loads more of the file until the block at a bit is whole, with the mark after it.
func (s *Bzip2Split) decodeBlock(from int64) error {
	for size := int64(usualBzip2Block); ; size = maxBzip2Block {
		loading := s.load(from/8, from/8+size)
		if loading != nil && !errors.Is(loading, io.EOF) {
			return loading
		}
		in := bitReader{s.window, int(from-8*s.base) + markBits}
		err := s.block.decode(&in)
		s.next = 8*s.base + int64(in.at)
		switch followed := isMark(in.take(markBits)); {
		case err == nil && followed && !in.overran():
			return nil
		case !in.overran() || size == maxBzip2Block && loading == nil:
			return cmp.Or(err, errLostBlock)
		case loading != nil:
			return ErrCut
		}
	}
}

// findBlockMark is for a split that starts amid the data, and so cannot tell
// whether an end mark is true.
func (s *Bzip2Split) findBlockMark(from int64) (int64, error) {
	for {
		at, err := s.findMark(from)
		if err != nil || s.bits(at, markBits) == blockMark {
			return at, err
		}
		from = at + 1
	}
}

// findBlock returns the bit at which the next block starts, or io.EOF.
func (s *Bzip2Split) findBlock() (at int64, err error) {
	switch at = s.next; {
	case at >= 0:
	case s.start == 0:
		at, err = s.skipHeader(0)
	default:
		at, err = s.findBlockMark(8 * max(s.start, int64(len(bzip2Header))+1))
	}
	for err == nil && s.bits(at, markBits) == endMark {
		after := (at + markBits + sumBits + 7) / 8
		if err := s.load(at/8, after); err != nil {
			return 0, unexpected(err)
		}
		at, err = s.skipHeader(after)
	}
	return at, err
}

// skipHeader returns the first mark of the stream at an offset, or io.EOF if
// no stream is there.
func (s *Bzip2Split) skipHeader(offset int64) (int64, error) {
	first := offset + int64(len(bzip2Header))
	err := s.load(offset, first+markBits/8)
	if err != nil && !errors.Is(err, io.EOF) {
		return 0, err
	}
	head := s.window[offset-s.base:]
	switch {
	case len(head) == 0:
		return 0, io.EOF
	case !bytes.HasPrefix([]byte("BZh"), head[:min(3, len(head))]):
		if offset == 0 {
			return 0, errNotBzip2
		}
		// Padding after the last stream is no loss, unless it hides a block.
		if _, err := s.findMark(8 * offset); err != nil {
			return 0, err
		}
		return 0, errLostBlock
	case err != nil:
		return 0, ErrCut
	case !isMark(s.bits(8*first, markBits)):
		return 0, errLostBlock
	}
	return 8 * first, nil
}

func isMark(bits uint64) bool { return bits == blockMark || bits == endMark }

// findMark returns the first mark at or after a bit, or io.EOF.
func (s *Bzip2Split) findMark(from int64) (int64, error) {
	var recent uint64
	for offset := from / 8; ; {
		if err := s.load(max(from/8, offset-8), offset+1); err != nil {
			return 0, err
		}
		for _, b := range s.window[offset-s.base:] {
			recent = recent<<8 | uint64(b)
			offset++
			for shift := 7; shift >= 0; shift-- {
				if isMark(recent >> shift & (1<<markBits - 1)) {
					if at := 8*offset - markBits - int64(shift); at >= from {
						return at, nil
					}
				}
			}
		}
	}
}

// load reads until the window reaches the offset to. It may drop what lies
// before the offset from.
func (s *Bzip2Split) load(from, to int64) error {
	for s.base+int64(len(s.window)) < to {
		if s.atEOF {
			return io.EOF
		}
		if drop := min(from-s.base, int64(len(s.window))); drop > 0 {
			s.window = slices.Delete(s.window, 0, int(drop))
			s.base += drop
		}
		const step = 64 << 10
		s.window = slices.Grow(s.window, step)
		n, err := s.in.Read(s.window[len(s.window):][:step])
		s.window = s.window[:len(s.window)+n]
		if s.atEOF = errors.Is(err, io.EOF); err != nil && !s.atEOF {
			return err
		}
	}
	return nil
}

// bits returns n bits of the window, at most 56.
func (s *Bzip2Split) bits(at int64, n int) uint64 {
	in := bitReader{s.window, int(at - 8*s.base)}
	return in.take(n)
}

// bzip2Encoder drops the result of the library's Reset, which is always nil.
type bzip2Encoder struct{ *bzip2.Writer }

func newBzip2Encoder() Encoder {
	return bzip2Encoder{must(bzip2.NewWriter(nil, &bzip2.WriterConfig{Level: bzip2.BestCompression}))}
}

func (e bzip2Encoder) Reset(w io.Writer) { _ = e.Writer.Reset(w) }
