package format

import (
	"context"
	"errors"
	"io"
	"math"

	"github.com/lifeboat-mr/lifeboat/internal/hadoop/conf"
	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
	"github.com/lifeboat-mr/lifeboat/internal/storage"
)

const rowsProperty = "mapreduce.terasort.num-rows"

// rowInput is TeraGen's RangeInputFormat. It reads no file: its records are
// empty, and their offsets are row numbers.
type rowInput struct{ rows, maps int64 }

func newRowInput(c *conf.Conf) (Input, error) {
	rows, err := c.Int(rowsProperty, 0)
	maps, mapsErr := c.Int(mapsProperty, 1)
	switch err := errors.Join(err, mapsErr); {
	case err != nil:
		return nil, err
	case rows < 0:
		return nil, failure.New(failure.InvalidJob, "%s is %d, and cannot be negative", rowsProperty, rows)
	case maps < 1:
		return nil, failure.New(failure.InvalidJob, "%s is %d, and must be at least 1", mapsProperty, maps)
	case maps > maxSplits:
		return nil, tooManySplits("lower " + mapsProperty)
	}
	return rowInput{rows, maps}, nil
}

func (in rowInput) Splits(context.Context) ([]Split, error) {
	splits, noFile := make([]Split, in.maps), new(storage.Info)
	var start int64
	for i := range splits {
		end := int64(math.Ceil(float64(in.rows) * float64(i+1) / float64(in.maps)))
		splits[i], start = Split{{File: noFile, Start: start, Length: end - start}}, end
	}
	return splits, nil
}

func (rowInput) ReaderMemory() int64 { return 0 }

func (rowInput) Open(_ context.Context, split Split) (Reader, error) {
	return &rowReader{piece: split[0]}, nil
}

type rowReader struct {
	piece Piece
	done  int64
}

func (r *rowReader) Next() (key, value []byte, err error) {
	if r.done == r.piece.Length {
		return nil, nil, io.EOF
	}
	r.done++
	return nil, nil, nil
}

func (r *rowReader) Offset() int64   { return r.piece.Start + r.done - 1 }
func (r *rowReader) Piece() Piece    { return r.piece }
func (r *rowReader) Consumed() int64 { return r.done }
func (r *rowReader) Close() error    { return nil }
