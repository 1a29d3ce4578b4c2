package scratch

import (
	"bytes"
	"errors"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"sync/atomic"
	"syscall"
	"testing"

	"golang.org/x/sys/unix"
	"pgregory.net/rapid"

	"github.com/lifeboat-mr/lifeboat/internal/proptest"
)

func TestMain(m *testing.M) { proptest.Main(m) }

type tester interface {
	Helper()
	Fatal(...any)
	Errorf(string, ...any)
	Cleanup(func())
}

func must(t tester, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func alignedBuffer(t tester, size int) []byte {
	buffer, err := unix.Mmap(-1, 0, size, unix.PROT_READ|unix.PROT_WRITE, unix.MAP_PRIVATE|unix.MAP_ANON)
	must(t, err)
	t.Cleanup(func() { must(t, unix.Munmap(buffer)) })
	return buffer
}

func randomBytes(size int) []byte {
	data := make([]byte, size)
	_, _ = rand.NewChaCha8([32]byte{}).Read(data)
	return data
}

// A strictFile objects to the transfers that a real one would quietly pass to
// the page cache. It fails those numbered from failFrom to just before failUntil.
type strictFile struct {
	File
	t                   tester
	calls               atomic.Int64
	failFrom, failUntil int64
}

func createStrict(t tester, path string) *strictFile {
	file, err := OS{}.Create(path)
	must(t, err)
	t.Cleanup(func() { must(t, file.Close()) })
	return &strictFile{File: file, t: t}
}

func (f *strictFile) move(call func([]byte, int64) (int, error), data []byte, offset int64) (int, error) {
	if len(data)%Alignment != 0 || offset%Alignment != 0 {
		f.t.Errorf("%d bytes at %d are not aligned", len(data), offset)
	}
	if n := f.calls.Add(1) - 1; f.failFrom <= n && n < f.failUntil {
		return 0, syscall.EIO
	}
	return call(data, offset)
}

func (f *strictFile) ReadAt(data []byte, offset int64) (int, error) {
	return f.move(f.File.ReadAt, data, offset)
}

func (f *strictFile) WriteAt(data []byte, offset int64) (int, error) {
	return f.move(f.File.WriteAt, data, offset)
}

// nearAlignment favours the sizes at which a chunk just fills, or just does not.
func nearAlignment(blocks int) *rapid.Generator[int] {
	return rapid.Custom(func(t *rapid.T) int {
		return max(0, rapid.IntRange(0, blocks).Draw(t, "blocks")*Alignment+rapid.SampledFrom([]int{0, -1, 1, 1000}).Draw(t, "rest"))
	})
}

func TestAppenderKeepsWhatItAcceptedThroughFailedWrites(t *testing.T) {
	path, threads := filepath.Join(t.TempDir(), "file"), runtime.GOMAXPROCS(0)
	rapid.Check(t, func(t *rapid.T) {
		file := createStrict(t, path)
		failures := rapid.Int64Range(0, 3).Draw(t, "failures")
		file.failFrom = rapid.Int64Range(0, 20).Draw(t, "first failure")
		file.failUntil = file.failFrom + failures
		a := NewAppender(file, alignedBuffer(t, MinAppenderBuffer+nearAlignment(20).Draw(t, "buffer")))
		var accepted []byte
		source := randomBytes(300 * Alignment)
		for _, size := range rapid.SliceOfN(nearAlignment(20), 0, 12).Draw(t, "writes") {
			data := source[len(accepted):][:size]
			n, err := a.Write(data)
			if accepted = append(accepted, data[:n]...); (n < size) != errors.Is(err, syscall.EIO) {
				t.Fatalf("wrote %d of %d bytes: %v", n, size, err)
			}
		}
		// A chunk is tried twice, so one failure alone never shows.
		if err := a.Flush(); err != nil && failures > 1 {
			return
		} else if err != nil {
			t.Fatal(err)
		}
		got, err := os.ReadFile(path)
		must(t, err)
		if want := append(accepted, make([]byte, alignUp(len(accepted))-len(accepted))...); !bytes.Equal(got, want) {
			t.Fatalf("the file's %d bytes differ from the %d accepted", len(got), len(accepted))
		}
	})
	if got := runtime.GOMAXPROCS(0); got != threads {
		t.Errorf("GOMAXPROCS went from %d to %d", threads, got)
	}
}

func TestAppenderReportsADiskThatStaysBroken(t *testing.T) {
	for _, size := range []int{1, Alignment, 2 * MinAppenderBuffer} {
		file := createStrict(t, filepath.Join(t.TempDir(), "file"))
		file.failUntil = 1 << 30
		a := NewAppender(file, alignedBuffer(t, MinAppenderBuffer))
		_, _ = a.Write(make([]byte, size))
		if err := a.Flush(); !errors.Is(err, syscall.EIO) {
			t.Errorf("%d bytes: got %v", size, err)
		}
	}
}

func TestReadAheadGivesItsSectionOrAnError(t *testing.T) {
	path := filepath.Join(t.TempDir(), "file")
	rapid.Check(t, func(t *rapid.T) {
		file, content := createStrict(t, path), randomBytes(nearAlignment(40).Draw(t, "file"))
		must(t, os.WriteFile(path, content, 0o666))
		if rapid.Bool().Draw(t, "fails") {
			file.failFrom = rapid.Int64Range(0, 8).Draw(t, "failure")
			file.failUntil = file.failFrom + 1
		}
		offset, length := nearAlignment(10).Draw(t, "offset"), nearAlignment(30).Draw(t, "length")
		queue := NewQueue(2)
		defer queue.Close()
		r := NewReadAhead(file, int64(offset), int64(length), alignedBuffer(t, MinReadAheadBuffer+nearAlignment(8).Draw(t, "buffer")), queue)
		defer r.Stop()
		var got bytes.Buffer
		_, err := io.CopyBuffer(struct{ io.Writer }{&got}, r, make([]byte, 1+nearAlignment(3).Draw(t, "read")))
		want := content[min(offset, len(content)):min(offset+length, len(content))]
		if !bytes.HasPrefix(want, got.Bytes()) || got.Len() < len(want) && !errors.Is(err, syscall.EIO) || err != nil && file.failUntil == 0 {
			t.Fatalf("read %d bytes of %d: %v", got.Len(), len(want), err)
		}
	})
}

func TestTransferThatDirectIORefusesUsesThePageCache(t *testing.T) {
	file, err := OS{}.Create(filepath.Join(t.TempDir(), "file"))
	must(t, err)
	defer file.Close()
	file.BypassCache()
	_, err = file.WriteAt([]byte("odd"), 1)
	must(t, err)
	file.BypassCache()
	got := make([]byte, 3)
	if _, err = file.ReadAt(got, 1); err != nil || string(got) != "odd" {
		t.Errorf("read %q, %v", got, err)
	}
}
