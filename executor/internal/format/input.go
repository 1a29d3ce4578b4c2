package format

import (
	"cmp"
	"context"
	"errors"
	"io"
	"io/fs"
	"math"
	"slices"
	"strings"
	"sync"

	"github.com/lifeboat-mr/lifeboat/internal/hadoop/conf"
	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
	"github.com/lifeboat-mr/lifeboat/internal/report/monitor"
	"github.com/lifeboat-mr/lifeboat/internal/storage"
)

// Options bound the memory of each Reader. Zero means a default.
type Options struct {
	// MaxRecord is the size past which a record is refused.
	MaxRecord int
	// BufferSize is how much is read at once.
	BufferSize int
	// CacheLimit is the size of input past which it is kept out of the page cache.
	CacheLimit int64
	// DecodeAhead lets another CPU decompress a large file while its lines are used.
	DecodeAhead bool
}

const (
	oldAPI      = "org.apache.hadoop.mapred."
	newAPI      = "org.apache.hadoop.mapreduce.lib."
	teraPackage = "org.apache.hadoop.examples.terasort."
)

// NewInput returns the job's input format. A class that only Java can run is
// failure.NeedsJava, here or, if it is named inside a file, from Splits.
func NewInput(fs storage.FS, c *conf.Conf, options Options) (Input, error) {
	options.MaxRecord = cmp.Or(options.MaxRecord, 64<<20)
	options.BufferSize = cmp.Or(options.BufferSize, 256<<10)
	options.CacheLimit = cmp.Or(options.CacheLimit, math.MaxInt64)
	files := &fileSet{fs: fs, conf: c, Options: options}

	switch class := formatClass(c, "mapreduce.job.inputformat.class", "mapred.input.format.class"); class {
	case "", oldAPI + "TextInputFormat", newAPI + "input.TextInputFormat":
		return newTextInput(files, true)
	case oldAPI + "KeyValueTextInputFormat", newAPI + "input.KeyValueTextInputFormat":
		return newKeyValueInput(files)
	case oldAPI + "lib.NLineInputFormat", newAPI + "input.NLineInputFormat":
		return newNLineInput(files)
	case oldAPI + "lib.CombineTextInputFormat", newAPI + "input.CombineTextInputFormat":
		return newCombineInput(files)
	case oldAPI + "SequenceFileInputFormat", newAPI + "input.SequenceFileInputFormat":
		return &sequenceInput{fileSet: files}, nil
	case oldAPI + "SequenceFileAsTextInputFormat", newAPI + "input.SequenceFileAsTextInputFormat":
		return &sequenceInput{fileSet: files, asText: true}, nil
	case teraPackage + "TeraInputFormat":
		files.BufferSize = max(files.BufferSize, teraRecordSize)
		return teraInput{files}, nil
	case teraPackage + "TeraGen$RangeInputFormat":
		return newRowInput(c)
	default:
		return nil, needsJava("input format", class)
	}
}

func usesNewAPI(c *conf.Conf) bool { return c.Bool(conf.NewAPI, true) }

// formatClass prefers the property of the job's API, and does not ignore the other.
func formatClass(c *conf.Conf, newName, oldName string) string {
	if usesNewAPI(c) {
		return strings.TrimSpace(c.Get(newName, c.Get(oldName, "")))
	}
	return strings.TrimSpace(c.Get(oldName, c.Get(newName, "")))
}

func needsJava(role, class string) error {
	return failure.New(failure.NeedsJava, "the %s %s is a Java class that the Go engine lacks", role, class)
}

// A fileSet is what all formats that read files share.
type fileSet struct {
	Options
	fs      storage.FS
	conf    *conf.Conf
	buffers sync.Pool
}

func (f *fileSet) takeBuffer() *[]byte {
	if buffer, ok := f.buffers.Get().(*[]byte); ok {
		return buffer
	}
	return new(make([]byte, f.BufferSize))
}

// open returns a piece's file, standing at an offset.
func (f *fileSet) open(ctx context.Context, piece Piece, offset int64) (*source, error) {
	info := *piece.File
	info.Ahead.From, info.Ahead.To = piece.Start, piece.end()
	file, err := f.fs.Open(ctx, info)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, failure.New(failure.InputChanged, "%s was removed after it was listed", piece.File.Path)
	}
	if err != nil {
		return nil, err
	}
	s := &source{file: file, piece: piece, monitor: monitor.From(ctx)}
	if offset > 0 {
		if _, err := s.Seek(offset, io.SeekStart); err != nil {
			_ = file.Close()
			return nil, err
		}
	}
	return s, nil
}

// inTaskOrder sorts splits as Hadoop does before it numbers the map tasks.
func inTaskOrder(splits []Split) []Split {
	slices.SortStableFunc(splits, func(a, b Split) int { return cmp.Compare(b.Length(), a.Length()) })
	return splits
}
