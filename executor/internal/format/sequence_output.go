package format

import (
	"cmp"
	"io"
	"strings"

	"github.com/lifeboat-mr/lifeboat/internal/hadoop/conf"
	"github.com/lifeboat-mr/lifeboat/internal/hadoop/seqfile"
	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
)

const (
	keyClassProperty        = "mapreduce.job.output.key.class"
	valueClassProperty      = "mapreduce.job.output.value.class"
	compressionTypeProperty = "mapreduce.output.fileoutputformat.compress.type"
	blockSizeProperty       = "io.seqfile.compress.blocksize"

	// maxBlockSize keeps a writer small, and its blocks within any reader's limit.
	// Where blocks end does not change the records.
	maxBlockSize = 1_000_000
)

// sequenceOutput is SequenceFileOutputFormat. A record's text becomes the
// Writable that would print as it.
type sequenceOutput struct {
	partFiles
	header     seqfile.Header
	key, value writable
	blockSize  int64
}

func newSequenceOutput(c *conf.Conf, parts partFiles) (_ Output, err error) {
	o := &sequenceOutput{partFiles: parts, header: seqfile.Header{
		KeyClass:   strings.TrimSpace(c.Get(keyClassProperty, textClass)),
		ValueClass: strings.TrimSpace(c.Get(valueClassProperty, textClass)),
	}}
	if o.key, err = writableOf(o.header.KeyClass); err != nil {
		return nil, err
	}
	if o.value, err = writableOf(o.header.ValueClass); err != nil {
		return nil, err
	}
	if o.header.Codec, err = outputCodec(c); err != nil || o.header.Codec == nil {
		return o, err
	}
	switch kind := c.Get(compressionTypeProperty, "RECORD"); kind {
	case "NONE":
		o.header.Codec = nil
	case "RECORD":
	case "BLOCK":
		o.header.Blocks = true
		o.blockSize, err = c.Int(blockSizeProperty, maxBlockSize)
	default:
		err = failure.New(failure.InvalidJob, "%s is %q, which is not NONE, RECORD or BLOCK", compressionTypeProperty, kind)
	}
	return o, err
}

func (*sequenceOutput) Appender() Appender { return nil }

func (o *sequenceOutput) WriterMemory() int64 {
	if o.header.Codec == nil {
		return writeBufferSize
	}
	return writeBufferSize + o.header.Codec.EncoderMemory + 2*sequenceBlockMemory
}

func (o *sequenceOutput) NewWriter(w io.Writer, lanes int) Writer {
	out := newSink(w)
	return &sequenceWriter{format: o, out: out, records: seqfile.NewWriter(out, o.header, int(min(o.blockSize, maxBlockSize)), lanes)}
}

type sequenceWriter struct {
	format     *sequenceOutput
	out        sink
	records    *seqfile.Writer
	key, value []byte
}

func (w *sequenceWriter) Write(key, value []byte) (err error) {
	if w.key, err = w.format.key.fromText(w.key[:0], key); err != nil {
		return failure.New(failure.InvalidJob, "the key %.60q is not a %s, which %s asks for", key, w.format.header.KeyClass, keyClassProperty)
	}
	if w.value, err = w.format.value.fromText(w.value[:0], value); err != nil {
		return failure.New(failure.InvalidJob, "the value %.60q is not a %s, which %s asks for", value, w.format.header.ValueClass, valueClassProperty)
	}
	return w.records.Append(w.key, w.value)
}

func (w *sequenceWriter) Close() error {
	if w.out.Writer == nil {
		return nil
	}
	return cmp.Or(w.records.Close(), w.out.release())
}
