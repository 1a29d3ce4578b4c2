package local

import (
	"io"
	"os"

	"golang.org/x/sys/unix"
)

// A onceReader uses what the page cache holds, and adds nothing to it. The kernel
// then reuses a few warm pages, where it would otherwise find a new one for each.
type onceReader struct {
	io.ReadSeekCloser
	fd      int
	refused bool
}

func readOnce(f *os.File) io.ReadSeekCloser { return &onceReader{ReadSeekCloser: f, fd: int(f.Fd())} }

// Read leaves errors and the end of the file for a plain read to report. Before
// Linux 6.14, and on many file systems, that does all the reading.
func (r *onceReader) Read(data []byte) (int, error) {
	if !r.refused {
		const fromFilePosition = -1
		n, err := unix.Preadv2(r.fd, [][]byte{data}, fromFilePosition, unix.RWF_DONTCACHE)
		if r.refused = err != nil; !r.refused && n > 0 {
			return n, nil
		}
	}
	return r.ReadSeekCloser.Read(data)
}

// Close keeps a later Read from using a number that another file may have by then.
func (r *onceReader) Close() error {
	r.refused = true
	return r.ReadSeekCloser.Close()
}
