package format

import (
	"context"
	"errors"
	"math"

	"github.com/lifeboat-mr/lifeboat/internal/hadoop/codec"
	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
)

const linesPerMapProperty = "mapreduce.input.lineinputformat.linespermap"

// nLineInput is NLineInputFormat: each map task gets a fixed number of lines.
type nLineInput struct {
	*textInput
	linesPerMap int64
}

func newNLineInput(files *fileSet) (Input, error) {
	text, err := newTextInput(files, false)
	lines, linesErr := files.conf.Int(linesPerMapProperty, 1)
	return nLineInput{text, lines}, errors.Join(err, linesErr)
}

func (in nLineInput) Splits(ctx context.Context) ([]Split, error) {
	files, err := in.listText(ctx)
	if err != nil {
		return nil, err
	}
	var splits []Split
	for _, file := range files {
		if splits, err = in.appendSplits(ctx, splits, file); err != nil {
			return nil, err
		}
	}
	return inTaskOrder(splits), nil
}

func (in nLineInput) appendSplits(ctx context.Context, splits []Split, file Piece) (_ []Split, err error) {
	if codec.ForFile(file.File.Path.Name) != nil {
		// Hadoop counts the line ends of the compressed bytes, and then fails or loses lines.
		return nil, failure.New(failure.Unsupported, "NLineInputFormat cannot read the compressed file %s", file.File.Path)
	}
	r, err := in.openLines(ctx, file, lineRules{skipFrom: math.MaxInt32}, nil)
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, r.Close()) }()

	for begin, lines := int64(0), int64(0); begin < file.Length; {
		if _, _, err := r.scan(0); err != nil {
			return nil, err
		}
		end := r.offset()
		if lines++; lines != in.linesPerMap && end < file.Length {
			continue
		}
		if len(splits) == maxSplits {
			return nil, tooManySplits("raise " + linesPerMapProperty)
		}
		// A piece owns the lines whose preceding delimiter it holds.
		start := max(begin-1, 0)
		splits = append(splits, Split{{File: file.File, Start: start, Length: end - 1 - start}})
		begin, lines = end, 0
	}
	return splits, ctx.Err()
}
