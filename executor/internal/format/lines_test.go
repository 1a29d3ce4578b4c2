package format

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/lifeboat-mr/lifeboat/internal/hadoop/codec"
	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
	"github.com/lifeboat-mr/lifeboat/internal/storage"
)

// oneFile serves the same text for every path, through a reader that injects faults.
type oneFile struct {
	storage.FS
	text  string
	fault func(io.Reader) io.Reader
}

func (f oneFile) Open(context.Context, storage.Info) (io.ReadSeekCloser, error) {
	r := strings.NewReader(f.text)
	return struct {
		io.ReadCloser
		io.Seeker
	}{io.NopCloser(f.fault(r)), r}, nil
}

func noFault(r io.Reader) io.Reader { return r }

// modelLines is the rule for a piece's lines, said slowly. owner is where the
// delimiter before a line counts as being.
func modelLines(text string, rules lineRules, start, end int) (lines []string) {
	owner := -1
	for at := start; at < len(text); {
		stop, size := at, 0
		for ; stop < len(text) && size == 0; stop++ {
			for _, delimiter := range []string{"\r", "\n", "\r\n"} {
				if rules.delimiter != nil {
					delimiter = string(rules.delimiter)
				}
				if strings.HasPrefix(text[stop:], delimiter) {
					size = len(delimiter)
				}
			}
		}
		if size > 0 {
			stop--
		}
		line := text[at:stop]
		if at == 0 {
			line = strings.TrimPrefix(line, "\ufeff")
		}
		if total := int64(len(line) + size); (at == 0 || start <= owner && owner < end) && 0 < total && total < rules.skipFrom {
			lines = append(lines, fmt.Sprintf("%d:%s", at, line))
		}
		if at, owner = stop+size, stop; rules.delimiter == nil {
			owner = at - 1
		}
	}
	return lines
}

// overlapsItself reports whether a reader that starts inside a run of delimiters
// could see other ones than a reader from the start does. Hadoop has that flaw too.
func overlapsItself(delimiter []byte) bool {
	for n := 1; n < len(delimiter); n++ {
		if string(delimiter[:n]) == string(delimiter[len(delimiter)-n:]) {
			return true
		}
	}
	return false
}

func checkLines(t *testing.T, text, delimiter string, splitSize, bufferSize, skipFrom uint8) {
	rules := lineRules{skipFrom: math.MaxInt32}
	if delimiter != "" {
		rules.delimiter = []byte(delimiter)
	}
	if skipFrom > 0 {
		rules.skipFrom = int64(skipFrom)
	}
	fault := []func(io.Reader) io.Reader{noFault, iotest.OneByteReader, iotest.DataErrReader}[bufferSize%3]
	files := &fileSet{fs: oneFile{text: text, fault: fault}, Options: Options{MaxRecord: len(text) + 1, BufferSize: int(bufferSize) + 1}}
	var all []string
	for start, size := 0, int(splitSize)+1; start < len(text); start += size {
		end := min(start+size, len(text))
		r, err := files.openLines(t.Context(), Piece{File: new(storage.Info), Start: int64(start), Length: int64(end - start)}, rules, nil)
		if err != nil {
			t.Fatal(err)
		}
		got, err := drain(r)
		if want := modelLines(text, rules, start, end); err != nil || !slices.Equal(got, want) {
			t.Fatalf("[%d,%d) of %q by %q, buffer %d, skip %d:\n got %q, %v\nwant %q", start, end, text, delimiter, bufferSize, skipFrom, got, err, want)
		}
		all = append(all, got...)
	}
	if want := modelLines(text, rules, 0, len(text)); !overlapsItself(rules.delimiter) && !slices.Equal(all, want) {
		t.Fatalf("splits of %q by %q give %q, want %q", text, delimiter, all, want)
	}
}

func TestLinesAcrossSplits(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	atoms := []string{"\n", "\n", "\r", "\r\n", "a", "b", "ab", "xxxxxxx", "\ufeff"}
	delimiters := []string{"", "", "", "a", "ab", "aab", "aa", "\r\n"}
	for range 20_000 {
		var text strings.Builder
		for range random.IntN(25) {
			text.WriteString(atoms[random.IntN(len(atoms))])
		}
		checkLines(t, text.String(), delimiters[random.IntN(len(delimiters))],
			uint8(random.IntN(40)), uint8(random.IntN(40)), uint8(max(0, random.IntN(40)-28)))
	}
}

func FuzzLinesAcrossSplits(f *testing.F) {
	f.Add("\ufeffone\r\ntwo\rthree\n\nfour", "", uint8(3), uint8(3), uint8(0))
	f.Add("a<br>b<b<br><br>long line<br>", "<br>", uint8(2), uint8(7), uint8(9))
	f.Fuzz(func(t *testing.T, text, delimiter string, splitSize, bufferSize, skipFrom uint8) {
		checkLines(t, text[:min(len(text), 300)], delimiter, splitSize, bufferSize, skipFrom)
	})
}

func TestALongLineIsRefusedUnlessItIsSkipped(t *testing.T) {
	if _, err := readJob(t, tree{"in": "\ufeff" + strings.Repeat("x", 1000) + "\r\nb"}); err != nil {
		t.Errorf("a line at the limit: %v", err)
	}
	for _, size := range []int{1001, 50_000} {
		files := tree{"in": "a\n" + strings.Repeat("x", size) + "\nb"}
		_, err := readJob(t, files)
		wantFailure(t, err, failure.LimitExceeded, "/in at offset 2", "1000 bytes")
		got, err := readJob(t, files, maxLineProperty, "10")
		if want := []string{"0:a", fmt.Sprintf("%d:b", size+3)}; err != nil || !slices.Equal(got[0], want) {
			t.Errorf("got %q, %v", got, err)
		}
	}
}

func TestLinesAreReadWithoutAllocating(t *testing.T) {
	for _, line := range []string{"some words\n", "some words\r\n"} {
		text := strings.Repeat(line, 2000)
		files := &fileSet{fs: oneFile{text: text, fault: noFault}, Options: Options{MaxRecord: 100, BufferSize: 100}}
		r, err := files.openLines(t.Context(), Piece{File: new(storage.Info), Length: int64(len(text))}, lineRules{skipFrom: math.MaxInt32}, nil)
		if err != nil {
			t.Fatal(err)
		}
		if n := testing.AllocsPerRun(1000, func() { _, _, err = r.Next() }); n > 0 || err != nil {
			t.Errorf("%v allocations for %q, %v", n, line, err)
		}
	}
}

func TestAFileThatShrinksIsNotTakenForWhole(t *testing.T) {
	files := &fileSet{fs: oneFile{text: "a\n", fault: noFault}, Options: Options{MaxRecord: 9, BufferSize: 9}}
	r, err := files.openLines(t.Context(), Piece{File: &storage.Info{Size: 4}, Length: 4}, lineRules{skipFrom: 9}, nil)
	if err == nil {
		_, err = drain(r)
	}
	wantFailure(t, err, failure.InputChanged, "ends at 2 bytes")
}

func TestAStoresFailureIsNotCalledCorruption(t *testing.T) {
	lost := failure.New(failure.HDFSMissingBlock, "no DataNode has it: %w", io.EOF)
	for _, compression := range append(codec.All(), nil) {
		files := &fileSet{fs: oneFile{fault: func(io.Reader) io.Reader { return iotest.ErrReader(lost) }}, Options: Options{MaxRecord: 9, BufferSize: 9}}
		r, err := files.openLines(t.Context(), Piece{File: new(storage.Info), Length: 9}, lineRules{skipFrom: 9}, compression)
		if err == nil {
			_, err = drain(r)
		}
		if errors.Is(err, io.EOF) || failure.ReasonOf(err) != failure.HDFSMissingBlock {
			t.Errorf("%v: got %v", compression, err)
		}
	}
}
