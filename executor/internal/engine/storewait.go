package engine

import (
	"context"
	"io"

	"github.com/lifeboat-mr/lifeboat/internal/storage"
)

// A try that times out while it waits for a store has not failed by its own fault.
// The types here count those waits, a block at a time and not for each record.

// tryKey finds a try in its context.
type tryKey struct{}

// waitForStore marks the try as waiting until the returned function is called.
func (t *try) waitForStore() (done func()) {
	t.storeCalls.Add(1)
	return func() { t.storeCalls.Add(-1) }
}

// watchedFS is the file system of a job's input.
type watchedFS struct{ storage.FS }

func (w watchedFS) Open(ctx context.Context, file storage.Info) (io.ReadSeekCloser, error) {
	t, inTask := ctx.Value(tryKey{}).(*try)
	if !inTask {
		return w.FS.Open(ctx, file)
	}
	// Only a task reads all of its split. Planning and sampling look at the start.
	file.Ahead.Memory = t.phase.readAhead
	defer t.waitForStore()()
	opened, err := w.FS.Open(ctx, file)
	if err != nil {
		return nil, err
	}
	return watchedReader{opened, t}, nil
}

type watchedReader struct {
	io.ReadSeekCloser
	try *try
}

func (r watchedReader) Read(p []byte) (int, error) {
	defer r.try.waitForStore()()
	return r.ReadSeekCloser.Read(p)
}

// Growing passes on what the input formats ask a store's reader.
func (r watchedReader) Growing() bool { return storage.IsGrowing(r.ReadSeekCloser) }

// watchedWriter writes one of a try's output files.
type watchedWriter struct {
	io.Writer
	try *try
}

func (w watchedWriter) Write(p []byte) (int, error) {
	defer w.try.waitForStore()()
	return w.Writer.Write(p)
}
