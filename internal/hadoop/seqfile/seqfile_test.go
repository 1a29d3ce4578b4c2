package seqfile

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/lifeboat-mr/lifeboat/internal/hadoop/codec"
	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
)

type record struct{ key, value string }

func someRecords(n, valueSize int) (records []record) {
	for i := range n {
		records = append(records, record{strings.Repeat("k", i%3), fmt.Sprintf("%0*d", valueSize, i)[:valueSize*min(i%5, 1)]})
	}
	return records
}

func header(c *codec.Codec, blocks bool) Header { return Header{"K", "V", c, blocks} }

func write(t testing.TB, h Header, blockSize int, records []record) []byte {
	t.Helper()
	var file bytes.Buffer
	w := NewWriter(&file, h, blockSize, 3)
	var err error
	for _, r := range records {
		err = errors.Join(err, w.Append([]byte(r.key), []byte(r.value)))
	}
	if err := errors.Join(err, w.Close()); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

func readSplit(file []byte, start, end, limit int) (records []record, r *Reader, err error) {
	if r, err = NewReader(bytes.NewReader(file), int64(len(file)), limit); err != nil {
		return nil, nil, err
	}
	if err := r.Restrict(int64(start), int64(end)); err != nil {
		return nil, r, err
	}
	for {
		key, value, err := r.Next()
		if errors.Is(err, io.EOF) {
			return records, r, nil
		} else if err != nil {
			return records, r, err
		}
		records = append(records, record{string(key), string(value)})
	}
}

func readInSplits(file []byte, size int) (all []record, err error) {
	for start := 0; start < len(file) && err == nil; start += size {
		var records []record
		records, _, err = readSplit(file, start, min(start+size, len(file)), 1<<20)
		all = append(all, records...)
	}
	return all, err
}

func TestEveryLayoutReadsBack(t *testing.T) {
	headers := []Header{header(nil, false)}
	for _, c := range codec.All() {
		headers = append(headers, header(c, false), header(c, true))
	}
	for _, h := range headers {
		for _, want := range [][]record{nil, append(someRecords(12, 9), record{"large", strings.Repeat("v", 2*ReadBufferSize)})} {
			file := write(t, h, 40, want)
			got, r, err := readSplit(file, 0, len(file), 1<<20)
			if err != nil || !slices.Equal(got, want) || r.Header != h {
				t.Errorf("%v: got %d of %d records, %v", h, len(got), len(want), err)
			}
		}
	}
}

func TestSplitsShareOutEveryRecordOnce(t *testing.T) {
	blocks, plain := someRecords(20, 5), someRecords(5000, 100)
	for _, c := range []struct {
		file  []byte
		want  []record
		sizes []int
	}{
		{write(t, header(codec.Snappy, true), 12, blocks), blocks, []int{1, 2, 19, 20, 21, 64}},
		{write(t, header(nil, false), 0, plain), plain, []int{9973, ReadBufferSize, SyncInterval, SyncInterval + 100}},
	} {
		for _, size := range c.sizes {
			if got, err := readInSplits(c.file, size); err != nil || !slices.Equal(got, c.want) {
				t.Errorf("splits of %d give %d of %d records, %v", size, len(got), len(c.want), err)
			}
		}
		if first, _, _ := readSplit(c.file, 0, len(c.file)/2, 1<<20); len(first) == 0 || len(first) == len(c.want) {
			t.Errorf("the first half has %d of %d records", len(first), len(c.want))
		}
	}
}

func TestAFileOfFilesSplitsOnlyAtItsOwnSyncs(t *testing.T) {
	inner := string(write(t, header(codec.Snappy, true), 1, someRecords(5, 5)))
	want := []record{{"a", inner}, {"b", inner}}
	if got, err := readInSplits(write(t, header(nil, false), 0, want), 50); err != nil || !slices.Equal(got, want) {
		t.Errorf("got %d records, %v", len(got), err)
	}
}

func TestACutWithinARecordOrBlockIsAnError(t *testing.T) {
	want := someRecords(6, 5)
	for _, h := range []Header{header(nil, false), header(codec.Deflate, false), header(codec.LZ4, true)} {
		file := write(t, h, 1, want)
		// Nothing marks the end of a file, so it may stop after the header or any whole record.
		clean := 0
		for size := range len(file) {
			got, _, err := readSplit(file[:size], 0, size, 1<<20)
			if !slices.Equal(got, want[:len(got)]) {
				t.Errorf("%v cut to %d gives %q", h, size, got)
			}
			if err == nil {
				clean++
			}
		}
		if clean != len(want) {
			t.Errorf("%v: %d cuts go unnoticed, want %d", h, clean, len(want))
		}
	}
}

func TestRefusals(t *testing.T) {
	large := []record{{"k", strings.Repeat("v", 2000)}}
	plain := write(t, header(nil, false), 0, large)
	snappy := write(t, header(codec.Snappy, true), 1, large)
	for name, c := range map[string]struct {
		file []byte
		want failure.Reason
	}{
		"a large record":            {plain, failure.LimitExceeded},
		"a large compressed value":  {write(t, header(codec.Gzip, false), 0, large), failure.LimitExceeded},
		"a large record in a block": {snappy, failure.LimitExceeded},
		"a large block":             {write(t, header(codec.Zstd, true), math.MaxInt, slices.Repeat([]record{{"", strings.Repeat("v", 900)}}, 10_000)), failure.LimitExceeded},
		"a length past the end":     {plain[:100], failure.Unknown},
		"another codec":             {bytes.Replace(snappy, []byte("Snappy"), []byte("Brotli"), 1), failure.NeedsJava},
		"an old version":            {append([]byte("SEQ\x04"), plain[4:]...), failure.NeedsJava},
		"text":                      {[]byte("some text\n"), failure.Unknown},
	} {
		if _, _, err := readSplit(c.file, 0, len(c.file), 1000); err == nil || failure.ReasonOf(err) != c.want {
			t.Errorf("%s: got %s (%v), want %s", name, failure.ReasonOf(err), err, c.want)
		}
	}
}

func TestVInt(t *testing.T) {
	for n, want := range map[int64]string{
		0: "\x00", 127: "\x7f", -112: "\x90", 128: "\x8f\x80", -113: "\x87\x70", 256: "\x8e\x01\x00",
		math.MaxInt64: "\x88\x7f\xff\xff\xff\xff\xff\xff\xff", math.MinInt64: "\x80\x7f\xff\xff\xff\xff\xff\xff\xff",
	} {
		got, size := VInt([]byte(want + "rest"))
		if _, short := VInt([]byte(want[:len(want)-1])); string(AppendVInt(nil, n)) != want || got != n || size != len(want) || short != 0 {
			t.Errorf("%d is %x, and reads back as %d in %d bytes", n, AppendVInt(nil, n), got, size)
		}
	}
}

func FuzzReader(f *testing.F) {
	for _, h := range []Header{header(nil, false), header(codec.Snappy, false), header(codec.LZ4, true), header(codec.Deflate, true)} {
		f.Add(write(f, h, 10, someRecords(6, 4)), uint16(100))
	}
	f.Fuzz(func(t *testing.T, file []byte, start uint16) {
		const limit = 1 << 10
		for _, start := range []int{0, min(int(start), len(file))} {
			records, r, _ := readSplit(file, start, len(file), limit)
			if r == nil {
				return
			}
			if cap(r.large) > limit || cap(r.decoded) > limit+codec.MinLimit+1 {
				t.Errorf("holds %d and %d bytes", cap(r.large), cap(r.decoded))
			}
			again, err := readInSplits(write(t, header(codec.Snappy, true), 30, records), 200)
			if err != nil || !slices.Equal(again, records) {
				t.Errorf("%q was written and read as %q, %v", records, again, err)
			}
		}
	})
}
