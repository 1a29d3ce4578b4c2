package local

import (
	"os"

	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
)

// writebackStep is how much may gather in the page cache before the disk is
// asked to start on it, so that little is left for Close to wait for.
const writebackStep = 4 << 20

// A writer is unbuffered: its callers write in large pieces.
type writer struct {
	file             *os.File
	written, started int64
}

func (w *writer) Write(p []byte) (int, error) {
	n, err := w.file.Write(p)
	w.written += int64(n)
	w.started += startWholeSteps(w.file, w.started, w.written)
	return n, failure.OfDisk(err)
}

// startWholeSteps returns how much of a range the disk was asked to start on. It leaves
// the end alone, since a page under writeback would stall the next write to it.
func startWholeSteps(file *os.File, from, to int64) int64 {
	due := (to - from) / writebackStep * writebackStep
	if due > 0 {
		startWriteback(file, from, due)
	}
	return due
}

func (w *writer) Close() error {
	// An empty file is only a name, which syncing its folder makes durable.
	if w.written > 0 {
		if err := w.file.Sync(); err != nil {
			w.file.Close()
			return failure.OfDisk(err)
		}
	}
	return failure.OfDisk(w.file.Close())
}

// Abandon implements storage.Abandoner.
func (w *writer) Abandon() { w.file.Close() }
