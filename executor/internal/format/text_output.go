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
	separator []byte
}

func newTextOutput(c *conf.Conf, parts partFiles) (_ Output, err error) {
	if parts.compression, err = outputCodec(c); parts.compression != nil {
		parts.extension = parts.compression.Extension
	}
	return textOutput{parts, []byte(c.Get(outputSeparatorProperty, "\t"))}, err
}

func (o textOutput) WriterMemory() int64 {
	if o.compression == nil {
		return writeBufferSize
	}
	return 2*writeBufferSize + codec.StreamMemory + o.compression.EncoderMemory
}

func (o textOutput) NewWriter(w io.Writer, lanes int) Writer {
	stream := o.NewStream(w, lanes)
	return &textWriter{newSink(stream), stream, o.separator}
}

func (o textOutput) Appender() Appender {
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
	stream    io.Closer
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

func (w *textWriter) Close() error { return cmp.Or(w.out.release(), w.stream.Close()) }
