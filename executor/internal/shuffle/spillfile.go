package shuffle

import (
	"fmt"

	"github.com/lifeboat-mr/lifeboat/internal/failure"
	"github.com/lifeboat-mr/lifeboat/internal/scratch"
)

// A SpillFile is a Spill that exists only once something is written to it. A
// failed write leaves its size unchanged, so a task's next try can use it too.
type SpillFile struct {
	disk scratch.Disk
	path string
	file scratch.File
	size int64
}

// NewSpillFile names a file on disk.
func NewSpillFile(disk scratch.Disk, path string) *SpillFile {
	return &SpillFile{disk: disk, path: path}
}

// Path implements Spill.
func (f *SpillFile) Path() string { return f.path }

// Size implements Spill.
func (f *SpillFile) Size() int64 { return f.size }

func (f *SpillFile) Write(data []byte) (n int, err error) {
	if f.file == nil {
		if f.file, err = f.disk.Create(f.path); err != nil {
			return 0, scratchError(err)
		}
	}
	if n, err = f.file.WriteAt(data, f.size); err != nil {
		return n, scratchError(err)
	}
	f.size += int64(n)
	return n, nil
}

// Close ends writing. The file stays until its folder is removed.
func (f *SpillFile) Close() error {
	if f.file == nil {
		return nil
	}
	file := f.file
	f.file = nil
	return scratchError(file.Close())
}

func scratchError(err error) error {
	if err == nil {
		return nil
	}
	return failure.OfDisk(fmt.Errorf("scratch space: %w", err))
}
