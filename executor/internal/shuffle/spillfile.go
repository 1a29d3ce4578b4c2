package shuffle

import (
	"errors"
	"fmt"

	"github.com/lifeboat-mr/lifeboat/executor/internal/arena"
	"github.com/lifeboat-mr/lifeboat/internal/attempt/scratch"
	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
)

// A SpillFile is a Spill that exists only once something is written to it. A
// failed write loses no earlier one, so a task's next try can use it too.
type SpillFile struct {
	disk scratch.Disk
	path string
	file scratch.File
	size int64
	// behind is the size of buffer, or 0 for a file that uses the page cache.
	behind   int
	buffer   []byte
	appender *scratch.Appender
}

// NewSpillFile names a file on disk.
func NewSpillFile(disk scratch.Disk, path string) *SpillFile {
	return &SpillFile{disk: disk, path: path}
}

// BypassCache makes the file gather writes in size bytes of its own, from which
// they go straight to the disk. It can then be read only after Close.
func (f *SpillFile) BypassCache(size int) { f.behind = size }

// Path implements Spill.
func (f *SpillFile) Path() string { return f.path }

// Size implements Spill.
func (f *SpillFile) Size() int64 { return f.size }

func (f *SpillFile) Write(data []byte) (n int, err error) {
	if f.file == nil {
		if err := f.create(); err != nil {
			return 0, err
		}
	}
	if f.appender != nil {
		n, err = f.appender.Write(data)
	} else if n, err = f.file.WriteAt(data, f.size); err != nil {
		n = 0
	}
	f.size += int64(n)
	return n, scratchError(err)
}

func (f *SpillFile) create() (err error) {
	if f.buffer, err = arena.Alloc(f.behind); err != nil {
		return err
	}
	if f.file, err = f.disk.Create(f.path); err != nil {
		arena.Free(f.buffer)
		return scratchError(err)
	}
	if f.behind > 0 {
		f.appender = scratch.NewAppender(f.file, f.buffer)
	}
	return nil
}

// Close ends writing. The file stays until its folder is removed.
func (f *SpillFile) Close() error {
	if f.file == nil {
		return nil
	}
	var err error
	if f.appender != nil {
		err = f.appender.Flush()
		arena.Free(f.buffer)
	}
	file := f.file
	f.file, f.appender = nil, nil
	return scratchError(errors.Join(err, file.Close()))
}

func scratchError(err error) error {
	if err == nil {
		return nil
	}
	return failure.OfDisk(fmt.Errorf("scratch space: %w", err))
}
