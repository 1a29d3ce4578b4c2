package format

import (
	"bufio"
	"cmp"
	"io"
	"sync"
)

const writeBufferSize = 256 << 10

var writeBuffers sync.Pool

// A sink gathers a part's small writes into large ones. Its first error is
// kept, and returned by every later write.
type sink struct{ *bufio.Writer }

func newSink(w io.Writer) sink {
	buffer, ok := writeBuffers.Get().(*bufio.Writer)
	if !ok {
		buffer = bufio.NewWriterSize(nil, writeBufferSize)
	}
	buffer.Reset(w)
	return sink{buffer}
}

// release flushes the sink and gives up its buffer. It may be called again.
func (s *sink) release() error {
	if s.Writer == nil {
		return nil
	}
	err := s.Flush()
	s.Reset(nil)
	writeBuffers.Put(s.Writer)
	s.Writer = nil
	return err
}

type plainStream struct{ io.Writer }

func (plainStream) Close() error { return nil }

type compressedStream struct {
	io.WriteCloser
	file sink
}

// Close may be called again.
func (s *compressedStream) Close() error {
	if s.file.Writer == nil {
		return nil
	}
	return cmp.Or(s.WriteCloser.Close(), s.file.release())
}
