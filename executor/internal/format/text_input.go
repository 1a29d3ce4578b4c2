package format

import (
	"context"
	"math"
	"path"
	"strings"
	"sync/atomic"

	"github.com/lifeboat-mr/lifeboat/internal/hadoop/codec"
	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
	"github.com/lifeboat-mr/lifeboat/internal/storage"
)

const (
	delimiterProperty = "textinputformat.record.delimiter"
	maxLineProperty   = "mapreduce.input.linerecordreader.line.maxlength"
	codecsProperty    = "io.compression.codecs"
)

// textInput is TextInputFormat, and the base of the other formats that read lines.
type textInput struct {
	*fileSet
	rules         lineRules
	decoderMemory atomic.Int64
}

// newTextInput reads a custom delimiter only if asked to, since only some of
// Hadoop's formats do.
func newTextInput(files *fileSet, customDelimiter bool) (*textInput, error) {
	skipFrom, err := files.conf.Int(maxLineProperty, math.MaxInt32)
	if err != nil {
		return nil, err
	}
	in := &textInput{fileSet: files, rules: lineRules{skipFrom: min(skipFrom, math.MaxInt32)}}
	if delimiter, ok := files.conf.Lookup(delimiterProperty); ok && customDelimiter {
		if delimiter == "" {
			return nil, failure.New(failure.InvalidJob, "%s is empty", delimiterProperty)
		}
		in.rules.delimiter = []byte(delimiter)
	}
	return in, nil
}

func (in *textInput) Splits(ctx context.Context) ([]Split, error) {
	files, err := in.listText(ctx)
	if err != nil {
		return nil, err
	}
	splits, err := in.cut(files, 1, isSplittableText)
	return inTaskOrder(splits), err
}

// listText lists the input, and sees that each file can be decoded.
func (in *textInput) listText(ctx context.Context) ([]Piece, error) {
	files, err := in.list(ctx, "")
	if err != nil {
		return nil, err
	}
	var lzo string
	for class := range strings.SplitSeq(in.conf.Get(codecsProperty, ""), ",") {
		switch class = strings.TrimSpace(class); {
		case class == "" || codec.ForClass(class) != nil:
		case strings.HasSuffix(class, ".LzoCodec"), strings.HasSuffix(class, ".LzopCodec"):
			// Many sites list these two, whose endings are known, and never use them.
			lzo = class
		default:
			// Only the class knows which files it claims.
			return nil, needsJava("codec", class)
		}
	}
	var memory int64
	for _, file := range files {
		name := file.File.Path.Name
		if c := codec.ForFile(name); c != nil {
			memory = max(memory, c.DecoderMemory+in.decodingMemory(file))
		} else if lzo != "" && strings.HasPrefix(strings.ToLower(path.Ext(name)), ".lzo") {
			return nil, needsJava("codec", lzo)
		}
	}
	in.decoderMemory.Store(memory)
	return files, nil
}

func isSplittableText(file storage.Path) bool {
	c := codec.ForFile(file.Name)
	return c == nil || c == codec.Bzip2
}

func (in *textInput) Open(ctx context.Context, split Split) (Reader, error) {
	r, err := in.openPiece(ctx, split[0])
	if err != nil {
		return nil, err
	}
	return r, nil
}

func (in *textInput) openPiece(ctx context.Context, piece Piece) (*lineReader, error) {
	return in.openLines(ctx, piece, in.rules, codec.ForFile(piece.File.Path.Name))
}

func (in *textInput) ReaderMemory() int64 { return int64(in.BufferSize) + in.decoderMemory.Load() }
