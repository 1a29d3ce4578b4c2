package engine

import (
	"io"
	"strings"
	"sync/atomic"
)

// Hadoop's groups for the bytes of a job's input and of its part files.
const (
	inputCounters      = "File Input Format Counters"
	outputCounters     = "File Output Format Counters"
	fileSystemCounters = "File System Counters"
)

// countBytesRead counts the stored bytes of the split, as far as the mapper went.
func (t *try) countBytesRead(records *Records) {
	if !readsFiles(t.split) {
		return
	}
	left := records.length
	if records.err != io.EOF {
		left = records.reader.Consumed()
	}
	t.counters.builtin(inputCounters, "Bytes Read").Add(left)
	for _, piece := range t.split {
		read := min(left, piece.Length)
		t.storeCounter(piece.File.Path.Scheme, "read").Add(read)
		left -= read
	}
}

// countBytesWritten returns a writer that counts what it passes to part.
func (t *try) countBytesWritten(part io.Writer) io.Writer {
	return countingWriter{part, t.counters.builtin(outputCounters, "Bytes Written"), t.storeCounter(t.phase.outputPath.Scheme, "written")}
}

func (t *try) storeCounter(scheme, verb string) *atomic.Int64 {
	return t.counters.builtin(fileSystemCounters, strings.ToUpper(scheme)+": Number of bytes "+verb)
}

type countingWriter struct {
	to                io.Writer
	ofOutput, ofStore *atomic.Int64
}

func (w countingWriter) Write(p []byte) (int, error) {
	n, err := w.to.Write(p)
	w.ofOutput.Add(int64(n))
	w.ofStore.Add(int64(n))
	return n, err
}
