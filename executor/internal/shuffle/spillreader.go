package shuffle

import (
	"encoding/binary"
	"fmt"
	"io"

	"github.com/klauspost/compress/s2"
)

// A segmentReader reads a segment's bytes from its file, and verifies their
// checksum as it reads the last.
type segmentReader struct {
	path     string
	from     io.Reader
	segment  Segment
	read     int64
	checksum uint32
}

func (r *segmentReader) left() int64 { return r.segment.stored() - r.read }

// next fills as much of room as the segment has left.
func (r *segmentReader) next(room []byte) ([]byte, error) {
	fresh := room[:min(int64(len(room)), r.left())]
	if len(fresh) == 0 {
		return nil, r.damaged()
	}
	if _, err := io.ReadFull(r.from, fresh); err == io.EOF || err == io.ErrUnexpectedEOF {
		return nil, r.damaged()
	} else if err != nil {
		return nil, scratchError(err)
	}
	r.read += int64(len(fresh))
	r.checksum = updateChecksum(r.checksum, fresh)
	if r.left() == 0 && r.checksum != r.segment.Checksum {
		return nil, r.damaged()
	}
	return fresh, nil
}

func (r *segmentReader) damaged() error {
	return scratchError(fmt.Errorf("%s is damaged in the %d bytes from offset %d", r.path, r.segment.stored(), r.segment.Offset))
}

// A fileSource supplies the records of a segment that lies in a file.
type fileSource struct {
	segmentReader
	// window has room for the largest record, and for any block after it.
	window []byte
	// packed is room for a block and the next one's header, which all sources of
	// a merge share. It is nil if the segment is not compressed.
	packed []byte
	// nextBlock is the length in the last header read.
	nextBlock uint32
}

func (s *fileSource) refill(rest []byte) ([]byte, error) {
	if s.left() == 0 && len(rest) == 0 {
		return nil, io.EOF
	}
	fill := s.next
	if s.packed != nil {
		fill = s.unpack
	}
	kept := copy(s.window, rest)
	fresh, err := fill(s.window[kept:])
	return s.window[:kept+len(fresh)], err
}

// unpack reads a block together with the header that follows it. So its first
// call finds only a header.
func (s *fileSource) unpack(room []byte) ([]byte, error) {
	size := int(s.nextBlock)
	if size+blockHeader > len(s.packed) {
		return nil, s.damaged()
	}
	data, err := s.next(s.packed[:size+blockHeader])
	switch {
	case err != nil:
		return nil, err
	case len(data) == size+blockHeader:
		s.nextBlock = binary.LittleEndian.Uint32(data[size:])
	case len(data) != size:
		return nil, s.damaged()
	}
	if size == 0 {
		return nil, nil
	}
	// Given too little room, Decode would allocate whatever a damaged block asks for.
	if length, err := s2.DecodedLen(data[:size]); err != nil || length > len(room) {
		return nil, s.damaged()
	}
	if room, err = s2.Decode(room, data[:size]); err != nil {
		return nil, s.damaged()
	}
	return room, nil
}
