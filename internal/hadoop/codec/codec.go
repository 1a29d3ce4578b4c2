// Package codec compresses and decompresses streams as Hadoop's codecs frame them.
package codec

import (
	"errors"
	"io"
	"path"
	"strings"

	"github.com/klauspost/compress/gzip"
)

// ErrCut means that the compressed data ends before its stream does.
var ErrCut = errors.New("unexpected end of the compressed stream")

// MinLimit is the least that a Decoder may hold of one block or window. It fits
// all that Hadoop writes by default, and every ordinary level of the zstd command.
const MinLimit = 8 << 20

// A Decoder decompresses one stream after another.
type Decoder interface {
	// Read returns io.EOF only at the proper end of the data.
	io.Reader
	// Reset starts on new data. It comes before the first Read.
	Reset(r io.Reader) error
}

// An Encoder compresses one stream after another.
type Encoder interface {
	// Close ends the stream, and leaves the underlying writer open.
	io.WriteCloser
	// Reset starts a new stream. It comes before the first Write.
	Reset(w io.Writer)
}

// A Codec is one of Hadoop's compression codecs.
type Codec struct {
	Class     string
	Extension string
	// DecoderMemory and EncoderMemory are what each holds, at most, for data
	// written with Hadoop's default settings.
	DecoderMemory, EncoderMemory int64

	newDecoder func(limit int) Decoder
	newEncoder func() Encoder
}

// NewDecoder returns a Decoder that refuses, rather than allocates, a block or
// window of more than limit bytes. A limit below MinLimit means MinLimit.
func (c *Codec) NewDecoder(limit int) Decoder {
	return cutNamer{c.newDecoder(max(limit, MinLimit))}
}

// NewEncoder returns an Encoder whose streams Hadoop reads.
func (c *Codec) NewEncoder() Encoder { return c.newEncoder() }

const hadoopPackage = "org.apache.hadoop.io.compress."

// The codecs that Hadoop ships.
var (
	Deflate = &Codec{hadoopPackage + "DefaultCodec", ".deflate", 128 << 10, 1280 << 10, newZlibDecoder, newZlibEncoder}
	Gzip    = &Codec{hadoopPackage + "GzipCodec", ".gz", 128 << 10, 1280 << 10, newGzipDecoder, newGzipEncoder}
	Bzip2   = &Codec{hadoopPackage + "BZip2Codec", ".bz2", 12 << 20, 32 << 20, newBzip2Decoder, newBzip2Encoder}
	Snappy  = &Codec{hadoopPackage + "SnappyCodec", ".snappy", 640 << 10, 256 << 10, newSnappyDecoder, newSnappyEncoder}
	LZ4     = &Codec{hadoopPackage + "Lz4Codec", ".lz4", 640 << 10, 384 << 10, newLZ4Decoder, newLZ4Encoder}
	Zstd    = &Codec{hadoopPackage + "ZStandardCodec", ".zst", 5 << 20, 7 << 20, newZstdDecoder, newZstdEncoder}
)

// All lists every codec.
func All() []*Codec { return []*Codec{Deflate, Gzip, Bzip2, Snappy, LZ4, Zstd} }

// ForFile returns the codec that a file's name asks for, in any letter case,
// or nil for a plain file.
func ForFile(name string) *Codec {
	extension := path.Ext(name)
	for _, c := range All() {
		if strings.EqualFold(extension, c.Extension) {
			return c
		}
	}
	return nil
}

// ForClass returns the codec with a Java class name, or nil if there is none.
func ForClass(class string) *Codec {
	if class == hadoopPackage+"DeflateCodec" {
		return Deflate
	}
	for _, c := range All() {
		if class == c.Class {
			return c
		}
	}
	return nil
}

// cutNamer turns each library's way of saying "too short" into ErrCut.
type cutNamer struct{ Decoder }

func (d cutNamer) Reset(r io.Reader) error { return unexpected(d.Decoder.Reset(r)) }

func (d cutNamer) Read(p []byte) (int, error) {
	n, err := d.Decoder.Read(p)
	if errors.Is(err, io.ErrUnexpectedEOF) {
		err = ErrCut
	}
	return n, err
}

// unexpected is for reads after which the data must not end.
func unexpected(err error) error {
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return ErrCut
	}
	return err
}

func newGzipDecoder(int) Decoder { return new(gzip.Reader) }
func newGzipEncoder() Encoder    { return gzip.NewWriter(nil) }
