package format

import (
	"fmt"
	"io"
	"strings"

	"github.com/lifeboat-mr/lifeboat/internal/hadoop/codec"
	"github.com/lifeboat-mr/lifeboat/internal/hadoop/conf"
	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
)

const (
	compressProperty   = "mapreduce.output.fileoutputformat.compress"
	codecProperty      = "mapreduce.output.fileoutputformat.compress.codec"
	baseNameProperty   = "mapreduce.output.basename"
	lazyFormatProperty = "mapreduce.output.lazyoutputformat.outputformat"
)

// NewOutput returns the job's output format. A class that only Java can run is
// failure.NeedsJava.
func NewOutput(c *conf.Conf) (Output, error) {
	var parts partFiles
	if usesNewAPI(c) {
		parts.baseName = c.Get(baseNameProperty, "part")
		if parts.baseName == "" || strings.Contains(parts.baseName, "/") {
			return nil, failure.New(failure.Unsupported, "%s is %q, which is not a plain file name", baseNameProperty, parts.baseName)
		}
	}
	class := formatClass(c, "mapreduce.job.outputformat.class", "mapred.output.format.class")
	if class == oldAPI+"lib.LazyOutputFormat" || class == newAPI+"output.LazyOutputFormat" {
		class, parts.lazy = strings.TrimSpace(c.Get(lazyFormatProperty, "")), true
	}
	switch class {
	case "", oldAPI + "TextOutputFormat", newAPI + "output.TextOutputFormat":
		return newTextOutput(c, parts)
	case oldAPI + "SequenceFileOutputFormat", newAPI + "output.SequenceFileOutputFormat":
		return newSequenceOutput(c, parts)
	case teraPackage + "TeraOutputFormat":
		return teraOutput{parts}, nil
	default:
		return nil, needsJava("output format", class)
	}
}

// partFiles is what all output formats share.
type partFiles struct {
	baseName  string // empty in the old API, whose names have no task type
	extension string
	lazy      bool
	// compression is set if it covers a part file from end to end.
	compression *codec.Codec
}

func (p partFiles) NewStream(w io.Writer, lanes int) io.WriteCloser {
	if p.compression == nil {
		return plainStream{w}
	}
	file := newSink(w)
	return &compressedStream{p.compression.NewStream(file, lanes), file}
}

func (p partFiles) PartName(isMap bool, task int) string {
	switch {
	case p.baseName == "":
		return fmt.Sprintf("part-%05d%s", task, p.extension)
	case isMap:
		return fmt.Sprintf("%s-m-%05d%s", p.baseName, task, p.extension)
	}
	return fmt.Sprintf("%s-r-%05d%s", p.baseName, task, p.extension)
}

func (p partFiles) Lazy() bool { return p.lazy }

// outputCodec returns nil if the output is not compressed. The default is that of
// Hadoop's mapred-default.xml, which hides the gzip that its text format asks for.
func outputCodec(c *conf.Conf) (*codec.Codec, error) {
	if !c.Bool(compressProperty, false) {
		return nil, nil
	}
	class := strings.TrimSpace(c.Get(codecProperty, codec.Deflate.Class))
	if compression := codec.ForClass(class); compression != nil {
		return compression, nil
	}
	return nil, needsJava("codec", class)
}
