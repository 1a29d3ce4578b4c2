package format

import (
	"context"
	"errors"
	"io"
)

// combineInput is CombineTextInputFormat: a map task reads many small files.
// Hadoop groups them by the node that holds them; this is its result on one node.
type combineInput struct {
	*textInput
	// maxSize is the size at which a split is full, or 0 for a single split.
	maxSize int64
}

func newCombineInput(files *fileSet) (Input, error) {
	text, err := newTextInput(files, true)
	maxSize, sizeErr := files.conf.Int(maxSplitProperty, 0)
	return combineInput{text, max(maxSize, 0)}, errors.Join(err, sizeErr)
}

func (in combineInput) Splits(ctx context.Context) ([]Split, error) {
	files, err := in.listText(ctx)
	if err != nil {
		return nil, err
	}
	var (
		splits      []Split
		open, empty Split
		size        int64
	)
	for _, file := range files {
		if file.Length == 0 {
			// An empty file is on no node, so it joins what is left at the end.
			empty = append(empty, file)
		}
		for start := int64(0); start < file.Length; {
			length := in.nextLength(file, file.Length-start)
			open = append(open, Piece{File: file.File, Start: start, Length: length})
			start, size = start+length, size+length
			if in.maxSize == 0 || size < in.maxSize {
				continue
			}
			if len(splits) == maxSplits {
				return nil, tooManySplits("raise " + maxSplitProperty)
			}
			splits, open, size = append(splits, open), nil, 0
		}
	}
	if open = append(open, empty...); len(open) > 0 {
		splits = append(splits, open)
	}
	return inTaskOrder(splits), nil
}

// nextLength is how much to take of the bytes that are left of a file.
func (in combineInput) nextLength(file Piece, left int64) int64 {
	switch {
	case in.maxSize == 0 || left <= in.maxSize || !isSplittableText(file.File.Path):
		return left
	case left/2 < in.maxSize:
		return left / 2
	}
	return in.maxSize
}

func (in combineInput) Open(ctx context.Context, split Split) (Reader, error) {
	open := func(piece Piece) (*lineReader, error) { return in.openPiece(ctx, piece) }
	first, err := open(split[0])
	if err != nil {
		return nil, err
	}
	return &combineReader{lineReader: first, open: open, rest: split[1:]}, nil
}

type combineReader struct {
	*lineReader
	open func(Piece) (*lineReader, error)
	rest Split
	done int64 // the length of the finished pieces
}

func (r *combineReader) Next() (key, value []byte, err error) {
	for {
		if key, value, err = r.lineReader.Next(); !errors.Is(err, io.EOF) || len(r.rest) == 0 {
			return key, value, err
		}
		if err := r.Close(); err != nil {
			return nil, nil, err
		}
		next, err := r.open(r.rest[0])
		if err != nil {
			return nil, nil, err
		}
		r.done += r.Piece().Length
		r.lineReader, r.rest = next, r.rest[1:]
	}
}

func (r *combineReader) Consumed() int64 { return r.done + r.lineReader.Consumed() }
