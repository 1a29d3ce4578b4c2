package format

import (
	"context"
	"errors"
	"fmt"
	"io"
)

// The sort benchmark's records have a fixed size, and nothing between them.
const (
	teraKeySize    = 10
	teraRecordSize = 100
)

// teraInput is TeraInputFormat. A record belongs to the split that it starts in.
type teraInput struct{ *fileSet }

func (in teraInput) Splits(ctx context.Context) ([]Split, error) {
	files, err := in.list(ctx, "")
	if err != nil {
		return nil, err
	}
	splits, err := in.cut(files, 1, alwaysSplittable)
	return inTaskOrder(splits), err
}

func (in teraInput) ReaderMemory() int64 { return int64(in.BufferSize) }

func (in teraInput) Open(ctx context.Context, split Split) (Reader, error) {
	roundUp := func(offset int64) int64 { return (offset + teraRecordSize - 1) / teraRecordSize * teraRecordSize }
	piece := split[0]
	source, err := in.open(ctx, piece, roundUp(piece.Start))
	if err != nil {
		return nil, err
	}
	return &teraReader{files: in.fileSet, source: source, pooled: in.takeBuffer(), end: roundUp(piece.end())}, nil
}

type teraReader struct {
	files  *fileSet
	source *source
	pooled *[]byte
	end    int64
	// records[next:] is whole records that end at the source's offset.
	records []byte
	next    int
}

func (r *teraReader) Next() (key, value []byte, err error) {
	if r.next == len(r.records) {
		if err := r.fill(); err != nil {
			return nil, nil, err
		}
	}
	record := r.records[r.next : r.next+teraRecordSize]
	r.next += teraRecordSize
	return record[:teraKeySize:teraKeySize], record[teraKeySize:teraRecordSize:teraRecordSize], nil
}

func (r *teraReader) fill() error {
	buf := *r.pooled
	size := min(int64(len(buf)-len(buf)%teraRecordSize), r.end-r.source.offset)
	if size == 0 {
		return io.EOF
	}
	n, err := io.ReadFull(r.source, buf[:size])
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		err = fmt.Errorf("the file ends %d bytes into a %d-byte record", n%teraRecordSize, teraRecordSize)
	}
	if err != nil {
		return r.source.explain(r.source.offset-int64(n%teraRecordSize), err)
	}
	r.records, r.next = buf[:n], 0
	return nil
}

func (r *teraReader) Offset() int64 {
	return r.source.offset - int64(len(r.records)-r.next) - teraRecordSize
}
func (r *teraReader) Piece() Piece    { return r.source.piece }
func (r *teraReader) Consumed() int64 { return r.source.consumed(r.Offset() + teraRecordSize) }

func (r *teraReader) Close() error {
	if r.pooled == nil {
		return nil
	}
	r.files.buffers.Put(r.pooled)
	r.pooled = nil
	return r.source.file.Close()
}

// teraOutput is TeraOutputFormat, which never compresses.
type teraOutput struct{ partFiles }

func (teraOutput) WriterMemory() int64                 { return writeBufferSize }
func (teraOutput) NewWriter(w io.Writer, _ int) Writer { return &teraWriter{newSink(w)} }

func (teraOutput) Appender() Appender {
	return func(to, key, value []byte) []byte { return append(append(to, key...), value...) }
}

type teraWriter struct{ out sink }

func (w *teraWriter) Write(key, value []byte) error {
	_, _ = w.out.Write(key)
	_, err := w.out.Write(value)
	return err
}

func (w *teraWriter) Close() error { return w.out.release() }
