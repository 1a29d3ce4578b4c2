// Package faulty wraps a file system so that a test can fail each of its
// operations in turn.
package faulty

import (
	"context"
	"errors"
	"fmt"
	"io"
	"sync"
	"syscall"

	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
	"github.com/lifeboat-mr/lifeboat/internal/storage"
)

// A Fault is a way for an operation to go wrong.
type Fault int

// The faults.
const (
	// Error fails one operation, which has no effect.
	Error Fault = iota
	// ShortWrite is Error, except that a write stores half of its bytes first.
	ShortWrite
	// DiskFull fails the operation and every later one that needs space.
	DiskFull
	// LostReply lets one operation take effect and then reports an error.
	LostReply
	// Crash fails the operation and all later ones, as if the process had died.
	Crash
)

func (f Fault) String() string {
	return [...]string{"Error", "ShortWrite", "DiskFull", "LostReply", "Crash"}[f]
}

// ErrInjected is matched by every error that this package makes.
var ErrInjected = errors.New("injected fault")

// Never is the operation number for a run without a fault.
const Never = -1

// FS counts every call on a file system, and on the readers and writers that it
// hands out, as an operation.
type FS struct {
	storage.FS
	fault Fault
	at    int

	mu  sync.Mutex
	ops []string
}

// New returns fs with fault at operation number at, counted from 0.
func New(fs storage.FS, fault Fault, at int) *FS {
	return &FS{FS: fs, fault: fault, at: at}
}

// Ops describes the operations so far, such as "rename file:/a".
func (f *FS) Ops() []string {
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.ops[:len(f.ops):len(f.ops)]
}

// do runs one operation, unless the fault prevents it.
func (f *FS) do(verb string, path storage.Path, op func() error) error {
	f.mu.Lock()
	n, name := len(f.ops), verb+" "+path.String()
	f.ops = append(f.ops, name)
	f.mu.Unlock()

	needsSpace := verb == "create" || verb == "write" || verb == "mkdir"
	switch {
	case f.at == Never || n < f.at:
		return op()
	case f.fault == DiskFull && (n == f.at || needsSpace):
		return failure.OfDisk(fmt.Errorf("%s: %w: %w", name, ErrInjected, syscall.ENOSPC))
	case n > f.at && f.fault != Crash:
		return op()
	case f.fault == LostReply:
		_ = op() // Its outcome is what gets lost.
	}
	return fmt.Errorf("%s: %w", name, ErrInjected)
}

func get[T any](f *FS, verb string, path storage.Path, op func() (T, error)) (T, error) {
	var result, zero T
	var opErr error
	err := f.do(verb, path, func() error {
		result, opErr = op()
		return opErr
	})
	if err == nil {
		return result, nil
	}
	if closer, ok := any(result).(io.Closer); ok && opErr == nil {
		closer.Close()
	}
	return zero, err
}

// Stat implements storage.Store.
func (f *FS) Stat(ctx context.Context, path storage.Path) (storage.Info, error) {
	return get(f, "stat", path, func() (storage.Info, error) { return f.FS.Stat(ctx, path) })
}

// List implements storage.Store.
func (f *FS) List(ctx context.Context, dir storage.Path) ([]storage.Info, error) {
	return get(f, "list", dir, func() ([]storage.Info, error) { return f.FS.List(ctx, dir) })
}

// Open implements storage.Store.
func (f *FS) Open(ctx context.Context, file storage.Info) (io.ReadSeekCloser, error) {
	r, err := get(f, "open", file.Path, func() (io.ReadSeekCloser, error) { return f.FS.Open(ctx, file) })
	if err != nil {
		return nil, err
	}
	return &reader{r, f, file.Path}, nil
}

// Create implements storage.Store.
func (f *FS) Create(ctx context.Context, path storage.Path) (io.WriteCloser, error) {
	w, err := get(f, "create", path, func() (io.WriteCloser, error) { return f.FS.Create(ctx, path) })
	if err != nil {
		return nil, err
	}
	return writer{faultyWriter{w, f, path}, w}, nil
}

// Mkdir implements storage.Store.
func (f *FS) Mkdir(ctx context.Context, dir storage.Path) error {
	return f.do("mkdir", dir, func() error { return f.FS.Mkdir(ctx, dir) })
}

// Rename implements storage.Store.
func (f *FS) Rename(ctx context.Context, from, to storage.Path) error {
	return f.do("rename", from, func() error { return f.FS.Rename(ctx, from, to) })
}

// RemoveAll implements storage.Store.
func (f *FS) RemoveAll(ctx context.Context, path storage.Path) error {
	return f.do("remove", path, func() error { return f.FS.RemoveAll(ctx, path) })
}

// Sync implements storage.Store.
func (f *FS) Sync(ctx context.Context, path storage.Path) error {
	return f.do("sync", path, func() error { return f.FS.Sync(ctx, path) })
}

type reader struct {
	io.ReadSeekCloser
	fs   *FS
	path storage.Path
}

func (r *reader) Read(p []byte) (n int, err error) {
	err = r.fs.do("read", r.path, func() error {
		n, err = r.ReadSeekCloser.Read(p)
		return err
	})
	return n, err
}

func (r *reader) Growing() bool { return storage.IsGrowing(r.ReadSeekCloser) }

type faultyWriter struct {
	to   io.Writer
	fs   *FS
	path storage.Path
}

func (w faultyWriter) Write(p []byte) (n int, err error) {
	err = w.fs.do("write", w.path, func() error {
		n, err = w.to.Write(p)
		return err
	})
	if w.fs.fault == ShortWrite && errors.Is(err, ErrInjected) {
		n, _ = w.to.Write(p[:len(p)/2])
	}
	return n, err
}

type writer struct {
	faultyWriter
	file io.WriteCloser
}

func (w writer) Close() error {
	closed := false
	err := w.fs.do("close", w.path, func() error {
		closed = true
		return w.file.Close()
	})
	if !closed {
		w.Abandon()
	}
	return err
}

func (w writer) Abandon() { storage.Abandon(w.file) }
