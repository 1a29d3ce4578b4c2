package codec

import (
	"bytes"
	stdbzip2 "compress/bzip2"
	"errors"
	"io"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/dsnet/compress/bzip2"
)

// ownedPart returns what a split's own blocks decode to.
func ownedPart(file []byte, start, end int) ([]byte, error) {
	split := NewBzip2Split(bytes.NewReader(file[start:]), int64(start), int64(end))
	var got []byte
	buf := make([]byte, 64<<10)
	for split.Owned() > int64(len(got)) {
		n, err := split.Read(buf)
		if got = append(got, buf[:n]...); errors.Is(err, io.EOF) {
			return got, nil
		} else if err != nil {
			return nil, err
		}
	}
	return got[:split.Owned()], nil
}

func checkSplits(t *testing.T, file, plain []byte, size int) (withBlocks int) {
	t.Helper()
	var joined []byte
	for start := 0; start < len(file); start += size {
		part, err := ownedPart(file, start, min(start+size, len(file)))
		if err != nil {
			t.Fatalf("split of %d at %d: %v", size, start, err)
		}
		if joined = append(joined, part...); len(part) > 0 {
			withBlocks++
		}
	}
	if !bytes.Equal(joined, plain) {
		t.Fatalf("splits of %d give %d bytes, want %d", size, len(joined), len(plain))
	}
	return withBlocks
}

func TestBzip2SplitsShareOutBlocksThatStartAtAnyBit(t *testing.T) {
	plain := numberedLines(40_000)
	var file bytes.Buffer
	w := must(bzip2.NewWriter(&file, &bzip2.WriterConfig{Level: 1}))
	must(w.Write(plain))
	if err := w.Close(); err != nil {
		t.Fatal(err)
	}
	if n := checkSplits(t, file.Bytes(), plain, file.Len()/4+1); n != 4 {
		t.Errorf("%d splits have blocks, want all 4", n)
	}
}

// Periodic text makes several cycles of links, and runs reach every count.
func TestBzip2ReadsTextOfAnyShape(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	texts := [][]byte{noise(950_000), make([]byte, 3<<20), bytes.Repeat([]byte("ab"), 20_000), bytes.Repeat(noise(3000), 9)}
	for range 60 {
		var text []byte
		for alphabet, longest, size := 1+random.IntN(256), 1<<random.IntN(10), 1<<random.IntN(16); len(text) < size; {
			text = append(text, bytes.Repeat([]byte{byte(random.IntN(1 + random.IntN(alphabet)))}, 1+random.IntN(longest))...)
		}
		texts = append(texts, text)
	}
	decoder := Bzip2.NewDecoder(0)
	for i, text := range texts {
		file := encode(t, Bzip2, text)
		if got, err := decodeWith(decoder, bytes.NewReader(file)); err != nil || !bytes.Equal(got, text) {
			t.Fatalf("text %d of %d bytes came back as %d: %v", i, len(text), len(got), err)
		}
		file[random.IntN(len(file))] ^= 1 << random.IntN(8)
		if got, err := decodeWith(decoder, bytes.NewReader(file)); err == nil && !bytes.Equal(got, text) {
			t.Fatalf("a flipped bit changed text %d with no error", i)
		}
	}
}

func TestBzip2SplitsAtEveryByte(t *testing.T) {
	var file []byte
	for _, text := range []string{"one", "", "two", "three"} {
		file = append(file, encode(t, Bzip2, []byte(text))...)
	}
	if n := checkSplits(t, append(file, 0, 0, 0), []byte("onetwothree"), 1); n != 3 {
		t.Errorf("%d splits have blocks, want 3", n)
	}
}

func TestBzip2BlockThatHoldsAFalseMark(t *testing.T) {
	// A block lists the byte values that it uses in 16-bit maps, one for each range
	// of 16 values. These make the maps spell a mark.
	var plain []byte
	for bit := range markBits {
		if uint64(blockMark)>>(markBits-1-bit)&1 == 1 {
			plain = append(plain, byte(bit))
		}
	}
	file := encode(t, Bzip2, plain)
	scanner := NewBzip2Split(bytes.NewReader(file), 0, 0)
	if at, err := scanner.findMark(8*int64(len(bzip2Header)) + 1); err != nil || scanner.bits(at, markBits) != blockMark {
		t.Fatalf("the block holds no false mark: %v", err)
	}
	checkSplits(t, file, plain, 1)
}

func TestSomeBzip2SplitFailsOnADamagedBlock(t *testing.T) {
	first, second := encode(t, Bzip2, []byte("one")), encode(t, Bzip2, numberedLines(9))
	for _, damaged := range [][]byte{second[:len(second)/2], slices.Concat(second[:20], second[22:], first)} {
		file := slices.Concat(first, damaged)
		_, err := ownedPart(file, 0, len(first))
		if _, nextErr := ownedPart(file, len(first), len(file)); err == nil && nextErr == nil {
			t.Errorf("no split of %x fails", file)
		}
	}
}

func FuzzBzip2Blocks(f *testing.F) {
	f.Add(encode(f, Bzip2, nil))
	f.Add(append(encode(f, Bzip2, numberedLines(9)), encode(f, Bzip2, make([]byte, 99))...))
	decoder := Bzip2.NewDecoder(0)
	f.Fuzz(func(t *testing.T, file []byte) {
		got, err := decodeWith(decoder, bytes.NewReader(file))
		if want, wantErr := io.ReadAll(stdbzip2.NewReader(bytes.NewReader(file))); wantErr == nil && err == nil && !bytes.Equal(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	})
}
