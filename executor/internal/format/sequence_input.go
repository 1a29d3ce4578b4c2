package format

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/lifeboat-mr/lifeboat/internal/hadoop/seqfile"
)

const (
	// mapFileData is the SequenceFile inside a folder that is a MapFile.
	mapFileData = "data"
	// headerReaders hides the latency of a remote store.
	headerReaders = 8
	// sequenceBlockMemory covers a block of Hadoop's default size, and its growth.
	sequenceBlockMemory = 3 << 20
)

// sequenceInput is SequenceFileInputFormat, or SequenceFileAsTextInputFormat.
type sequenceInput struct {
	*fileSet
	asText bool

	mu            sync.Mutex
	decoderMemory int64
}

func (in *sequenceInput) Splits(ctx context.Context) ([]Split, error) {
	files, err := in.list(ctx, mapFileData)
	if err != nil {
		return nil, err
	}
	splits, err := in.cut(files, seqfile.SyncInterval, alwaysSplittable)
	if err != nil {
		return nil, err
	}
	// A class that needs Java must come to light before any task has run.
	group, groupCtx := errgroup.WithContext(ctx)
	group.SetLimit(headerReaders)
	for _, file := range files {
		if groupCtx.Err() == nil {
			group.Go(func() error { return in.checkHeader(groupCtx, Piece{File: file.File}) })
		}
	}
	return inTaskOrder(splits), cmp.Or(group.Wait(), ctx.Err())
}

func (in *sequenceInput) checkHeader(ctx context.Context, nothing Piece) error {
	r, err := in.openPiece(ctx, nothing)
	if err != nil {
		return err
	}
	if compression := r.records.Codec; compression != nil {
		in.mu.Lock()
		defer in.mu.Unlock()
		in.decoderMemory = max(in.decoderMemory, compression.DecoderMemory+sequenceBlockMemory)
	}
	return r.Close()
}

func (in *sequenceInput) ReaderMemory() int64 {
	in.mu.Lock()
	defer in.mu.Unlock()
	return seqfile.ReadBufferSize + in.decoderMemory
}

func (in *sequenceInput) Open(ctx context.Context, split Split) (Reader, error) {
	r, err := in.openPiece(ctx, split[0])
	if err != nil {
		return nil, err
	}
	return r, nil
}

func (in *sequenceInput) openPiece(ctx context.Context, piece Piece) (*sequenceReader, error) {
	source, err := in.open(ctx, piece, 0)
	if err != nil {
		return nil, err
	}
	r := &sequenceReader{source: source}
	if err := r.start(in.MaxRecord, in.asText); err != nil {
		_ = r.Close()
		return nil, source.explain(0, err)
	}
	return r, nil
}

type sequenceReader struct {
	source     *source
	records    *seqfile.Reader
	key, value writable
	// The text of any number fits these.
	keyText, valueText [32]byte
}

func (r *sequenceReader) start(limit int, asText bool) (err error) {
	piece := r.source.piece
	if r.records, err = seqfile.NewReader(r.source, piece.File.Size, limit); err != nil {
		return err
	}
	if r.key, err = writableOf(r.records.KeyClass); err != nil {
		return err
	}
	if r.value, err = writableOf(r.records.ValueClass); err != nil {
		return err
	}
	if asText {
		r.key, r.value = r.key.asJavaString(r.records.KeyClass), r.value.asJavaString(r.records.ValueClass)
	}
	return r.records.Restrict(piece.Start, piece.end())
}

func (r *sequenceReader) Next() (key, value []byte, err error) {
	if key, value, err = r.records.Next(); errors.Is(err, io.EOF) {
		return nil, nil, err
	} else if err != nil {
		return nil, nil, r.source.explain(r.Offset(), err)
	}
	key, keyOK := r.key.toText(r.keyText[:0], key)
	value, valueOK := r.value.toText(r.valueText[:0], value)
	if !keyOK || !valueOK {
		return nil, nil, r.source.explain(r.Offset(), fmt.Errorf("a record is not a %s and a %s", r.records.KeyClass, r.records.ValueClass))
	}
	return key, value, nil
}

func (r *sequenceReader) Offset() int64   { return r.records.Offset() }
func (r *sequenceReader) Piece() Piece    { return r.source.piece }
func (r *sequenceReader) Consumed() int64 { return r.source.consumed(r.Offset()) }
func (r *sequenceReader) Close() error    { return r.source.file.Close() }
