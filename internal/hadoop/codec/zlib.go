package codec

import (
	"bufio"
	"io"

	"github.com/klauspost/compress/zlib"
)

// zlibDecoder reads zlib streams that follow one another, as Hadoop does. The
// library stops after the first.
type zlibDecoder struct {
	in     *bufio.Reader
	stream io.Reader
}

func newZlibDecoder(int) Decoder { return &zlibDecoder{in: bufio.NewReader(nil)} }
func newZlibEncoder() Encoder    { return zlib.NewWriter(nil) }

func (d *zlibDecoder) Reset(r io.Reader) error {
	d.in.Reset(r)
	return d.nextStream()
}

func (d *zlibDecoder) nextStream() error {
	if d.stream != nil {
		return d.stream.(zlib.Resetter).Reset(d.in, nil)
	}
	stream, err := zlib.NewReader(d.in)
	if err == nil {
		d.stream = stream
	}
	return err
}

func (d *zlibDecoder) Read(p []byte) (int, error) {
	for {
		n, err := d.stream.Read(p)
		if err != io.EOF {
			return n, err
		}
		if n > 0 {
			return n, nil
		}
		if _, err := d.in.Peek(1); err != nil {
			return 0, err
		}
		if err := d.nextStream(); err != nil {
			return 0, unexpected(err)
		}
	}
}
