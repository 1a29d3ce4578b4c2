package format

import (
	"cmp"
	"errors"
	"io"

	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
	"github.com/lifeboat-mr/lifeboat/internal/report/monitor"
	"github.com/lifeboat-mr/lifeboat/internal/storage"
)

// A source is an open input file. It knows how far it has been read, and whether
// a failure was the store's or the data's.
type source struct {
	file   io.ReadSeekCloser
	piece  Piece
	offset int64
	failed error
	// ended is set once the end of the file has been reached.
	ended bool

	monitor *monitor.Monitor
	// noted is set once the user has been told that the file is growing.
	noted bool
}

// Read stops soon after the end of the piece, where a reader mostly wants only
// the rest of one record, and takes larger steps the further it is made to go.
func (s *source) Read(p []byte) (int, error) {
	const overshoot = 1 << 10
	distance := s.piece.end() - s.offset
	n, err := s.file.Read(p[:min(int64(len(p)), max(distance, -distance)+overshoot)])
	if s.offset += int64(n); !s.noted && s.offset >= s.piece.File.Size && storage.IsGrowing(s.file) {
		s.noted = true
		s.monitor.Note("%s is still being written; as on Hadoop, the job reads only the records that start in the %d bytes that were listed",
			s.piece.File.Path, s.piece.File.Size)
	}
	switch {
	case !errors.Is(err, io.EOF):
	case err != io.EOF: // A dropped connection wraps io.EOF, and must not pass for the end.
		err = failure.New(failure.ReasonOf(err), "%s", err.Error())
	case s.offset < s.piece.File.Size:
		err = failure.New(failure.InputChanged, "%s ends at %d bytes, and had %d when the job began", s.piece.File.Path, s.offset, s.piece.File.Size)
	default:
		s.ended = true
		return n, io.EOF
	}
	s.failed = cmp.Or(s.failed, err)
	return n, err
}

// cutShort is for a record that the end of the file has interrupted. It returns an
// error if a writer is still at work, whose record is then neither whole nor corrupt.
func (s *source) cutShort() error {
	if s.ended && storage.IsGrowing(s.file) {
		return failure.New(failure.InputChanged, "%s is still being written, and ends in the middle of a record", s.piece.File.Path)
	}
	return nil
}

func (s *source) Seek(offset int64, whence int) (int64, error) {
	s.offset, s.failed = s.file.Seek(offset, whence)
	return s.offset, s.failed
}

// consumed is how much of the piece lies before an offset of the file.
func (s *source) consumed(offset int64) int64 {
	return min(max(offset-s.piece.Start, 0), s.piece.Length)
}

// explain turns an error met while decoding into one for the user.
func (s *source) explain(offset int64, err error) error {
	if cause := cmp.Or(s.failed, s.cutShort()); cause != nil {
		return cause
	}
	return s.locate(offset, err)
}

// locate says where in the file an error lies.
func (s *source) locate(offset int64, err error) error {
	reason := failure.ReasonOf(failure.Default(failure.InputCorrupt, err))
	return failure.New(reason, "%s at offset %d: %w", s.piece.File.Path, offset, err)
}

func tooLarge(limit int) error {
	return failure.New(failure.LimitExceeded, "a record is over the limit of %d bytes, which grows with the memory budget", limit)
}
