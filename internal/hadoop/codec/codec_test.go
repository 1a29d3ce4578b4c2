package codec

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"strings"
	"testing"
	"testing/iotest"
)

func encode(t testing.TB, c *Codec, plain []byte) []byte {
	t.Helper()
	var out bytes.Buffer
	encoder := c.NewEncoder()
	encoder.Reset(&out)
	_, err := encoder.Write(plain)
	if err := errors.Join(err, encoder.Close()); err != nil {
		t.Fatal(err)
	}
	return out.Bytes()
}

func decodeWith(decoder Decoder, r io.Reader) ([]byte, error) {
	if err := decoder.Reset(r); err != nil {
		return nil, err
	}
	return io.ReadAll(decoder)
}

func decode(c *Codec, data []byte) ([]byte, error) {
	return decodeWith(c.NewDecoder(0), bytes.NewReader(data))
}

func noise(n int) []byte {
	data := make([]byte, n)
	_, _ = rand.NewChaCha8([32]byte{}).Read(data)
	return data
}

func numberedLines(n int) (text []byte) {
	for i := range n {
		text = fmt.Appendf(text, "line %d\n", i*i)
	}
	return text
}

func forEachCodec(t *testing.T, test func(*testing.T, *Codec)) {
	for _, c := range All() {
		t.Run(c.Extension, func(t *testing.T) { test(t, c) })
	}
}

func TestOneDecoderReadsBackStreamAfterStream(t *testing.T) {
	forEachCodec(t, func(t *testing.T, c *Codec) {
		decoder := c.NewDecoder(0)
		for _, plain := range [][]byte{nil, []byte("x"), noise(blockSize), noise(2*blockSize + 1), numberedLines(9000), nil} {
			got, err := decodeWith(decoder, iotest.HalfReader(bytes.NewReader(encode(t, c, plain))))
			if err != nil || !bytes.Equal(got, plain) {
				t.Errorf("%d bytes came back as %d: %v", len(plain), len(got), err)
			}
		}
	})
}

func TestLanesChangeNoByteOfAStream(t *testing.T) {
	text := numberedLines(120_000)
	forEachCodec(t, func(t *testing.T, c *Codec) {
		for _, size := range []int{0, 1, pieceSize, 3*pieceSize + 1} {
			var alone, shared bytes.Buffer
			for lanes, out := range map[int]*bytes.Buffer{1: &alone, 3: &shared} {
				stream := c.NewStream(out, lanes)
				_, err := io.CopyBuffer(stream, iotest.HalfReader(bytes.NewReader(text[:size])), make([]byte, lanes*10_001))
				if err := errors.Join(err, stream.Close()); err != nil {
					t.Fatal(err)
				}
			}
			got, err := decode(c, shared.Bytes())
			if err != nil || !bytes.Equal(got, text[:size]) || !bytes.Equal(alone.Bytes(), shared.Bytes()) {
				t.Errorf("%d bytes came back as %d, from streams of %d and %d: %v", size, len(got), alone.Len(), shared.Len(), err)
			}
			if c == Bzip2 && size == pieceSize {
				break // It is slow, and has no pieces.
			}
		}
	})
}

func TestAStreamReportsAFailedWrite(t *testing.T) {
	closed, out := io.Pipe()
	closed.Close()
	for _, size := range []int{1, 5 * pieceSize} {
		stream := Snappy.NewStream(out, 3)
		_, _ = stream.Write(noise(size))
		if err := stream.Close(); !errors.Is(err, io.ErrClosedPipe) {
			t.Errorf("%d bytes: %v", size, err)
		}
	}
}

func TestJoinedFilesAreOneFile(t *testing.T) {
	forEachCodec(t, func(t *testing.T, c *Codec) {
		got, err := decode(c, append(encode(t, c, []byte("one\n")), encode(t, c, []byte("two\n"))...))
		if err != nil || string(got) != "one\ntwo\n" {
			t.Errorf("got %q, %v", got, err)
		}
	})
}

func TestEveryCutIsAnError(t *testing.T) {
	forEachCodec(t, func(t *testing.T, c *Codec) {
		whole, decoder := encode(t, c, numberedLines(40)), c.NewDecoder(0)
		for size := 1; size < len(whole); size++ {
			if _, err := decodeWith(decoder, bytes.NewReader(whole[:size])); err == nil || errors.Is(err, io.EOF) {
				t.Errorf("%d of %d bytes: got %v", size, len(whole), err)
			}
		}
	})
}

func TestFormatsWithChecksumsNeverDecodeDamageToOtherData(t *testing.T) {
	plain := numberedLines(20)
	for _, c := range []*Codec{Deflate, Gzip, Bzip2, Zstd} {
		whole, decoder := append(encode(t, c, plain[:50]), encode(t, c, plain[50:])...), c.NewDecoder(0)
		for i := range whole {
			damaged := bytes.Clone(whole)
			damaged[i] ^= 0x10
			if got, err := decodeWith(decoder, bytes.NewReader(damaged)); err == nil && !bytes.Equal(got, plain) {
				t.Errorf("%s with byte %d changed decodes to %q", c.Extension, i, got)
			}
		}
	}
}

func TestAFailingSourceIsReported(t *testing.T) {
	broken := errors.New("disk on fire")
	forEachCodec(t, func(t *testing.T, c *Codec) {
		whole := encode(t, c, numberedLines(40))
		_, err := decodeWith(c.NewDecoder(0), io.MultiReader(bytes.NewReader(whole[:len(whole)/2]), iotest.ErrReader(broken)))
		if !errors.Is(err, broken) {
			t.Errorf("got %v", err)
		}
	})
}

func TestBlockFraming(t *testing.T) {
	word := func(n uint32) string { return string(binary.BigEndian.AppendUint32(nil, n)) }
	chunk := string(encode(t, Snappy, []byte("abc"))[4:])
	for _, c := range []struct{ name, data, want, wantErr string }{
		{"a block of two chunks", word(6) + chunk + chunk, "abcabc", ""},
		{"the zero that Hadoop puts after a large write", word(3) + chunk + word(0), "abc", ""},
		{"data after the zero", word(0) + word(3) + chunk, "", "data follows"},
		{"a chunk larger than its block", word(2) + chunk, "", "claims 3 bytes"},
		{"a huge chunk", word(3) + word(1<<31), "", "over the limit"},
		{"a chunk that claims to decode to 4 GiB", word(1<<32-1) + word(5) + "\xfe\xff\xff\xff\x0f", "", "claims"},
		{"Snappy's own framing", "\xff\x06\x00\x00sNaPpY", "", "framed as Hadoop"},
	} {
		got, err := decode(Snappy, []byte(c.data))
		if string(got) != c.want || (err == nil) != (c.wantErr == "") || !strings.Contains(fmt.Sprint(err), c.wantErr) {
			t.Errorf("%s: got %q, %v", c.name, got, err)
		}
	}
}

func TestZstdWindowPastTheLimitIsRefused(t *testing.T) {
	const frameWith128MiBWindow = "\x28\xb5\x2f\xfd\x00\x88\x09\x00\x00x"
	if _, err := decode(Zstd, []byte(frameWith128MiBWindow)); err == nil {
		t.Error("no error at the least limit")
	}
	if got, err := decodeWith(Zstd.NewDecoder(128<<20), strings.NewReader(frameWith128MiBWindow)); string(got) != "x" {
		t.Errorf("with room: got %q, %v", got, err)
	}
}

func TestCodecsAreChosenAsHadoopChooses(t *testing.T) {
	for name, want := range map[string]*Codec{"/a/b.gz": Gzip, "B.GZ": Gzip, "x.tar.bz2": Bzip2, "a.gz/b": nil, "a.tgz": nil, "gz": nil} {
		if ForFile(name) != want {
			t.Errorf("wrong codec for %s", name)
		}
	}
	if ForClass(hadoopPackage+"DeflateCodec") != Deflate || ForClass("GzipCodec") != nil {
		t.Error("wrong codec for a class")
	}
}

func FuzzBlockCodecs(f *testing.F) {
	for _, c := range []*Codec{Snappy, LZ4} {
		f.Add(encode(f, c, nil))
		f.Add(encode(f, c, numberedLines(30)))
		f.Add(append(encode(f, c, make([]byte, 300)), encode(f, c, noise(20))...))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		const limit = 64 << 10
		for _, c := range []*Codec{Snappy, LZ4} {
			decoder := c.newDecoder(limit).(*blockDecoder)
			_, _ = decodeWith(decoder, bytes.NewReader(data))
			if held := max(cap(decoder.chunk), cap(decoder.decoded)); held > 2*limit {
				t.Errorf("%s holds %d bytes under a limit of %d", c.Extension, held, limit)
			}
			if got, err := decodeWith(decoder, bytes.NewReader(encode(t, c, data))); err != nil || !bytes.Equal(got, data) {
				t.Errorf("%s gave back %q, %v", c.Extension, got, err)
			}
		}
	})
}
