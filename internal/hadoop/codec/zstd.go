package codec

import (
	"github.com/klauspost/compress/zstd"
)

// With a concurrency of 1 the library starts no goroutine, so nothing needs closing.

func newZstdDecoder(limit int) Decoder {
	return must(zstd.NewReader(nil, zstd.WithDecoderConcurrency(1), zstd.WithDecoderLowmem(true),
		zstd.WithDecoderMaxMemory(uint64(limit))))
}

func newZstdEncoder() Encoder {
	// The window is that of Hadoop's default level.
	return must(zstd.NewWriter(nil, zstd.WithEncoderConcurrency(1), zstd.WithWindowSize(2<<20),
		zstd.WithZeroFrames(true)))
}

// must is for constructors that fail only on invalid options.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
