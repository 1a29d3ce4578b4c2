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
	// Whole steps only: a page under writeback would stall the next write to it.
	if due := (w.written - w.started) / writebackStep * writebackStep; due > 0 {
		startWriteback(w.file, w.started, due)
		w.started += due
	}
	return n, failure.OfDisk(err)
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
