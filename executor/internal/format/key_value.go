package format

import (
	"bytes"
	"context"
	"unicode/utf16"

	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
)

const keySeparatorProperty = "mapreduce.input.keyvaluelinerecordreader.key.value.separator"

// keyValueInput is KeyValueTextInputFormat: a line's key ends at its first separator.
type keyValueInput struct {
	*textInput
	separator byte
}

func newKeyValueInput(files *fileSet) (Input, error) {
	separator := files.conf.Get(keySeparatorProperty, "\t")
	if separator == "" {
		return nil, failure.New(failure.InvalidJob, "%s is empty", keySeparatorProperty)
	}
	text, err := newTextInput(files, false)
	// Hadoop keeps only the low byte of the first UTF-16 unit.
	return keyValueInput{text, byte(utf16.Encode([]rune(separator))[0])}, err
}

func (in keyValueInput) Open(ctx context.Context, split Split) (Reader, error) {
	lines, err := in.openPiece(ctx, split[0])
	if err != nil {
		return nil, err
	}
	return &keyValueReader{lines, in.separator}, nil
}

type keyValueReader struct {
	*lineReader
	separator byte
}

func (r *keyValueReader) Next() (key, value []byte, err error) {
	_, line, err := r.lineReader.Next()
	if n := bytes.IndexByte(line, r.separator); n >= 0 {
		return line[:n:n], line[n+1:], nil
	}
	return line, line[len(line):], err
}
