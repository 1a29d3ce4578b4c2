package local

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"io"
	"io/fs"
	"os"
	"slices"
	"strings"
	"syscall"

	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
	"github.com/lifeboat-mr/lifeboat/internal/storage"
)

const (
	// endingSize is how much of a file's end tells an append from a rewrite.
	endingSize = 4 << 10
	// maxGrowing bounds the files that AllowGrowth reads before a job can start.
	maxGrowing = 256
)

// AllowGrowth lets the most recently written local files be appended to while
// they are read, as logs are. Size and time cannot tell that from a file that was
// rewritten with more bytes, so it notes how each file ends now.
func AllowGrowth(files []*storage.Info) {
	files = slices.DeleteFunc(slices.Clone(files), func(f *storage.Info) bool { return f.Path.Scheme != Scheme || f.Size == 0 })
	slices.SortFunc(files, func(a, b *storage.Info) int { return b.ModTime.Compare(a.ModTime) })
	for _, file := range files[:min(len(files), maxGrowing)] {
		// A file that cannot be read is for its task to report.
		if f, err := openFile(file.Path); err == nil {
			file.Ending, _ = endingOf(f, file.Size)
			f.Close()
		}
	}
}

func endingOf(f *os.File, size int64) (string, error) {
	ending := make([]byte, min(size, endingSize))
	if _, err := f.ReadAt(ending, size-int64(len(ending))); err != nil {
		return "", err
	}
	sum := sha256.Sum256(ending)
	return string(sum[:]), nil
}

// openFile does not wait for a writer if path is a named pipe.
func openFile(path storage.Path) (*os.File, error) {
	return os.OpenFile(path.Name, os.O_RDONLY|syscall.O_NONBLOCK, 0)
}

// Open implements storage.Store. Opening or reading fails with failure.InputChanged
// once the file is not the one that was listed, unless AllowGrowth covers the change.
func (s Store) Open(_ context.Context, file storage.Info) (io.ReadSeekCloser, error) {
	f, err := openFile(file.Path)
	if err != nil {
		return nil, explainLookup(err)
	}
	r := &reader{ReadSeekCloser: f, file: f, listed: file}
	if file.ReadOnce {
		r.ReadSeekCloser = &onceReader{file: f}
	}
	info, err := f.Stat()
	switch {
	case err != nil:
	case info.Mode()&fs.ModeCharDevice != 0:
		return r.ReadSeekCloser, nil
	case !info.Mode().IsRegular():
		err = failure.New(failure.InvalidJob, "%s is not a regular file", file.Path)
	case isAnotherFile(file.Version, s.describe(file.Path, info).Version):
		err = failure.New(failure.InputChanged, "%s was replaced after it was listed", file.Path)
	default:
		err = r.compare(info)
	}
	if err != nil {
		f.Close()
		return nil, err
	}
	return r, nil
}

// isAnotherFile needs both halves of a version to differ. A chmod changes the time
// alone, and some network file systems give an unchanged file a new inode number.
func isAnotherFile(listed, now string) bool {
	listedInode, listedTime, known := strings.Cut(listed, "-")
	inode, time, _ := strings.Cut(now, "-")
	return known && inode != listedInode && time != listedTime
}

// A reader checks after each read that nobody has rewritten the file in place.
type reader struct {
	io.ReadSeekCloser
	file   *os.File
	listed storage.Info
	grown  bool
}

func (r *reader) Read(p []byte) (int, error) {
	n, err := r.ReadSeekCloser.Read(p)
	info, changed := r.file.Stat()
	if changed == nil {
		changed = r.compare(info)
	}
	if errors.Is(changed, syscall.ESTALE) {
		changed = failure.New(failure.InputChanged, "%s was removed or replaced on its server", r.listed.Path)
	}
	if changed != nil {
		n = 0
	}
	return n, cmp.Or(changed, err)
}

func (r *reader) compare(now fs.FileInfo) error {
	listed := r.listed
	switch {
	case now.Size() < listed.Size:
		return failure.New(failure.InputChanged, "%s shrank from %d to %d bytes", listed.Path, listed.Size, now.Size())
	case now.Size() == listed.Size && (listed.Size == 0 || now.ModTime().Equal(listed.ModTime)):
		return nil
	case now.Size() > listed.Size:
		if ending, err := endingOf(r.file, listed.Size); listed.Size == 0 || err == nil && ending == listed.Ending {
			r.grown = true
			return nil
		}
	}
	return failure.New(failure.InputChanged, "%s was written to after it was listed", listed.Path)
}

// Growing implements storage.Grower.
func (r *reader) Growing() bool { return r.grown }
