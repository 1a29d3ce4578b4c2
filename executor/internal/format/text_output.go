package format

import (
	"cmp"
	"io"

	"github.com/lifeboat-mr/lifeboat/internal/hadoop/codec"
	"github.com/lifeboat-mr/lifeboat/internal/hadoop/conf"
)

const outputSeparatorProperty = "mapreduce.output.textoutputformat.separator"

// textOutput is TextOutputFormat: a key, a separator, a value and a line feed.
type textOutput struct {
	partFiles
	separator   []byte
	compression *codec.Codec
}

func newTextOutput(c *conf.Conf, parts partFiles) (Output, error) {
	compression, err := outputCodec(c)
	if compression != nil {
		parts.extension = compression.Extension
	}
	return textOutput{parts, []byte(c.Get(outputSeparatorProperty, "\t")), compression}, err
}

func (o textOutput) WriterMemory() int64 {
	if o.compression == nil {
		return writeBufferSize
	}
	return 2*writeBufferSize + o.compression.EncoderMemory
}

func (o textOutput) NewWriter(w io.Writer) (Writer, error) {
	if o.compression == nil {
		return &textWriter{newSink(w), o.separator}, nil
	}
	file, encoder := newSink(w), o.compression.NewEncoder()
	encoder.Reset(file)
	return &compressedTextWriter{textWriter{newSink(encoder), o.separator}, encoder, file}, nil
}

func (o textOutput) Appender() Appender {
	if o.compression != nil {
		return nil
	}
	return func(to, key, value []byte) []byte { return appendLine(to, key, o.separator, value) }
}

func appendLine(to, key, separator, value []byte) []byte {
	to = append(to, key...)
	if len(separator) == 1 {
		to = append(to, separator[0])
	} else {
		to = append(to, separator...)
	}
	return append(append(to, value...), '\n')
}

type textWriter struct {
	out       sink
	separator []byte
}

func (w *textWriter) Write(key, value []byte) error {
	separator := w.separator
	if key == nil || value == nil {
		if key == nil && value == nil {
			return nil
		}
		separator = nil
	}
	if line := w.out.AvailableBuffer(); len(key)+len(separator)+len(value) < cap(line) {
		_, err := w.out.Write(appendLine(line, key, separator, value))
		return err
	}
	_, _ = w.out.Write(key)
	_, _ = w.out.Write(separator)
	_, _ = w.out.Write(value)
	return w.out.WriteByte('\n')
}

func (w *textWriter) Close() error { return w.out.release() }

type compressedTextWriter struct {
	textWriter
	encoder codec.Encoder
	file    sink
}

func (w *compressedTextWriter) Close() error {
	if w.file.Writer == nil {
		return nil
	}
	return cmp.Or(w.textWriter.Close(), w.encoder.Close(), w.file.release())
}
