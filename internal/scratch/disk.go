package scratch

import (
	"io"
	"os"

	"github.com/lifeboat-mr/lifeboat/internal/failure"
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
}

// OS is the Disk of the operating system.
type OS struct{}

// Create implements Disk.
func (OS) Create(path string) (File, error) {
	file, err := os.Create(path)
	if err != nil {
		return nil, failure.OfDisk(err)
	}
	return file, nil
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
	return file, size, nil
}

// Remove implements Disk.
func (OS) Remove(path string) error { return os.Remove(path) }
