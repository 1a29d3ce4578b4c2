package scratch

import (
	"errors"
	"io"
	"os"
	"syscall"

	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
)

// A Disk holds spills and checkpoints. It is an interface so that tests can
// fail each operation in turn.
type Disk interface {
	// Create makes or empties a file.
	Create(path string) (File, error)
	// Open returns a file for reading, and its size.
	Open(path string) (File, int64, error)
	Remove(path string) error
}

// A File is open on a Disk.
type File interface {
	io.ReaderAt
	io.WriterAt
	io.Closer
	// BypassCache asks for direct I/O, which a file system may refuse. It precedes
	// all reads and writes, and those keep to Alignment.
	BypassCache()
}

// OS is the Disk of the operating system.
type OS struct{}

// Create implements Disk.
func (OS) Create(path string) (File, error) {
	file, err := os.Create(path)
	if err != nil {
		return nil, failure.OfDisk(err)
	}
	return &osFile{File: file}, nil
}

// Open implements Disk.
func (OS) Open(path string) (File, int64, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, 0, failure.OfDisk(err)
	}
	size, err := file.Seek(0, io.SeekEnd)
	if err != nil {
		_ = file.Close()
		return nil, 0, err
	}
	return &osFile{File: file}, size, nil
}

// Remove implements Disk.
func (OS) Remove(path string) error { return os.Remove(path) }

type osFile struct {
	*os.File
	direct bool
}

func (f *osFile) BypassCache() { f.direct = setDirect(f.File, true) }

func (f *osFile) ReadAt(data []byte, offset int64) (int, error) {
	return f.move(f.File.ReadAt, data, offset)
}

func (f *osFile) WriteAt(data []byte, offset int64) (int, error) {
	return f.move(f.File.WriteAt, data, offset)
}

// move returns to the page cache on a disk that wants more than Alignment.
func (f *osFile) move(call func([]byte, int64) (int, error), data []byte, offset int64) (int, error) {
	n, err := call(data, offset)
	if f.direct && errors.Is(err, syscall.EINVAL) && setDirect(f.File, false) {
		return call(data, offset)
	}
	return n, err
}
