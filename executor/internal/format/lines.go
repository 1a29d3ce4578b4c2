package format

import (
	"bytes"
	"context"
	"io"
	"math"

	"github.com/lifeboat-mr/lifeboat/internal/hadoop/codec"
)

// lineRules say where lines end.
type lineRules struct {
	// delimiter is nil for lines that end in LF, CR or CRLF.
	delimiter []byte
	// skipFrom is the size, delimiter included, from which a line is dropped.
	skipFrom int64
}

// A lineReader yields the lines of one piece, as slices of its buffer.
//
// A line belongs to the piece in which the delimiter before it starts; of a CRLF
// only the LF counts. So a reader drops everything up to its first delimiter,
// unless it is at the start of the file, and reads past its end for its last
// line. With pieces [0,4) and [4,9) of "abc\ndef\ng", the first yields "abc" and
// "def", and the second "g".
//
// In a compressed file, offsets count decoded bytes from the piece's Start, as
// they do in Hadoop.
type lineReader struct {
	lineRules
	files  *fileSet
	source *source
	// decoding is nil for a plain file.
	decoding *decoding
	// abandon ends a read that the decoding may be waiting in.
	abandon context.CancelFunc
	pooled  *[]byte

	buf   []byte // the bytes read; buf[next:] has not been returned
	next  int
	base  int64 // the offset of buf[0]
	atEOF bool
	// The first CR and LF at or after next, or len(buf). Below next, they are
	// stale. Remembering both keeps a file that has only one kind from being
	// searched for the other at each line.
	cr, lf int

	start int64 // the offset of the line last returned
	last  int64 // the largest offset at which a line of this piece can start
	// plainEnd is the index of buf before which a line that ends in LF needs no
	// check. It is 0 whenever the rules or the place call for care.
	plainEnd int
}

func (f *fileSet) openLines(ctx context.Context, piece Piece, rules lineRules, compression *codec.Codec) (*lineReader, error) {
	ctx, abandon := context.WithCancel(ctx)
	source, err := f.open(ctx, piece, piece.Start)
	if err != nil {
		abandon()
		return nil, err
	}
	r := &lineReader{lineRules: rules, files: f, source: source, abandon: abandon, pooled: f.takeBuffer(),
		base: piece.Start, cr: -1, lf: -1, last: math.MaxInt64}
	r.buf = (*r.pooled)[:0]
	if compression == nil {
		r.endAt(piece.Length)
	} else {
		r.decoding, err = f.startDecoding(source, compression)
	}
	if err == nil && piece.Start > 0 {
		_, _, err = r.scan(0)
	}
	if err != nil {
		_ = r.Close()
		return nil, err
	}
	return r, nil
}

// endAt says that the piece holds length bytes of text.
func (r *lineReader) endAt(length int64) {
	r.last = r.source.piece.Start + length + int64(max(len(r.delimiter)-1, 0))
}

func (r *lineReader) Next() (key, value []byte, err error) {
	if next := r.next; next < r.plainEnd {
		if n := bytes.IndexByte(r.buf[next:r.plainEnd], '\n'); n >= 0 {
			r.start, r.next = r.base+int64(next), next+n+1
			return nil, r.buf[next : next+n : next+n], nil
		}
	}
	line, err := r.nextWithCare()
	return nil, line, err
}

func (r *lineReader) nextWithCare() ([]byte, error) {
	const byteOrderMark = "\xef\xbb\xbf"
	for r.offset() <= r.last {
		r.start = r.offset()
		keep := r.skipFrom
		if r.start == 0 {
			keep += int64(len(byteOrderMark))
		}
		line, kept, err := r.scan(keep)
		if err != nil {
			return nil, err
		}
		size := r.offset() - r.start
		if r.start == 0 && bytes.HasPrefix(line, []byte(byteOrderMark)) {
			line, size = line[len(byteOrderMark):], size-int64(len(byteOrderMark))
		}
		switch {
		case size == 0:
			return nil, io.EOF
		case !kept || size >= r.skipFrom:
			continue
		case len(line) > r.files.MaxRecord:
			return nil, r.source.locate(r.start, tooLarge(r.files.MaxRecord))
		}
		if r.delimiter == nil {
			// No line before plainEnd can be too long, since all of them together are not.
			room := min(r.last-r.offset(), r.skipFrom-1, int64(r.files.MaxRecord))
			r.plainEnd = int(min(int64(r.cr), int64(r.next)+room))
		}
		return line[:len(line):len(line)], nil
	}
	return nil, io.EOF
}

func (r *lineReader) offset() int64 { return r.base + int64(r.next) }

// scan moves past one line and its delimiter. It gives up holding a line once
// that has keep bytes, and then reports that it has not kept it.
func (r *lineReader) scan(keep int64) (line []byte, kept bool, err error) {
	r.plainEnd = 0
	kept = true
	// The last bytes of the buffer may be the start of a delimiter.
	doubtful := max(len(r.delimiter)-1, 1)
	for searched := 0; ; {
		end, after := r.findDelimiter(r.next + searched)
		if end < 0 && r.atEOF {
			if err := r.source.cutShort(); err != nil && kept && keep > 0 && r.next < len(r.buf) {
				return nil, false, err
			}
			end, after = len(r.buf), len(r.buf)
		}
		if end >= 0 {
			line, r.next = r.buf[r.next:end], after
			if !kept {
				line = nil
			}
			return line, kept, nil
		}
		searched = max(len(r.buf)-r.next-doubtful, 0)
		if !kept || int64(searched) >= keep {
			r.next, searched, kept = r.next+searched, 0, false
			// The next piece's reader will search the rest.
			if r.offset() > r.last {
				return nil, false, nil
			}
		} else if searched > r.files.MaxRecord+3 { // 3 for a byte order mark
			return nil, false, r.source.locate(r.offset(), tooLarge(r.files.MaxRecord))
		}
		if err := r.fill(); err != nil {
			return nil, false, err
		}
	}
}

// findDelimiter returns where in the buffer the first delimiter at or after from
// starts and ends, or -1.
func (r *lineReader) findDelimiter(from int) (start, end int) {
	if r.delimiter != nil {
		if n := bytes.Index(r.buf[from:], r.delimiter); n >= 0 {
			return from + n, from + n + len(r.delimiter)
		}
		return -1, -1
	}
	if r.cr < from {
		r.cr = indexFrom(r.buf, from, '\r')
	}
	if r.lf < from {
		r.lf = indexFrom(r.buf, from, '\n')
	}
	switch {
	case r.lf < r.cr:
		return r.lf, r.lf + 1
	case r.cr == len(r.buf), r.cr == len(r.buf)-1 && !r.atEOF:
		return -1, -1
	case r.lf == r.cr+1 && r.lf < len(r.buf):
		return r.cr, r.cr + 2
	}
	return r.cr, r.cr + 1
}

func indexFrom(buf []byte, from int, b byte) int {
	if n := bytes.IndexByte(buf[from:], b); n >= 0 {
		return from + n
	}
	return len(buf)
}

// fill moves the unfinished line to the front of the buffer and reads more.
func (r *lineReader) fill() error {
	rest := r.buf[r.next:]
	switch {
	case len(rest) == cap(r.buf):
		const slack = 8 // for a byte order mark and a CRLF
		r.buf = append(make([]byte, 0, min(2*len(rest), r.files.MaxRecord+len(r.delimiter)+slack)), rest...)
	case r.next > 0:
		r.buf = append(r.buf[:0], rest...)
	}
	r.base, r.next, r.cr, r.lf = r.base+int64(r.next), 0, -1, -1

	n, err := r.read(r.buf[len(r.buf):cap(r.buf)])
	r.buf = r.buf[:len(r.buf)+n]
	if r.atEOF = err == io.EOF; err != nil && !r.atEOF {
		return r.source.explain(r.source.offset, err)
	}
	return nil
}

func (r *lineReader) read(p []byte) (int, error) {
	if r.decoding == nil {
		return r.source.Read(p)
	}
	n, err := r.decoding.Read(p)
	if owned := r.decoding.latest.owned; owned != math.MaxInt64 {
		r.endAt(owned)
	}
	return n, err
}

func (r *lineReader) Offset() int64 { return r.start }
func (r *lineReader) Piece() Piece  { return r.source.piece }

func (r *lineReader) Consumed() int64 {
	if r.decoding == nil {
		return r.source.consumed(r.offset())
	}
	return r.source.consumed(r.decoding.latest.offset)
}

func (r *lineReader) Close() error {
	if r.pooled == nil {
		return nil
	}
	r.files.buffers.Put(r.pooled)
	r.pooled, r.buf, r.plainEnd = nil, nil, 0
	defer r.abandon()
	if r.decoding != nil {
		r.abandon()
		r.decoding.stop()
	}
	return r.source.file.Close()
}
