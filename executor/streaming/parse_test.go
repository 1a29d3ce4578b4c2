package streaming

import (
	"bytes"
	"errors"
	"io"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"pgregory.net/rapid"
)

func TestSplitCommand(t *testing.T) {
	for _, c := range []struct {
		text, operator string
		words          []string
	}{
		{`awk -F, '{print $2 "\t" $1}'`, "", []string{"awk", "-F,", `{print $2 "\t" $1}`}},
		{`cut -d' ' -f1`, "", []string{"cut", "-d", " ", "-f1"}},
		{`a  '' "b'c"d\ e`, "", []string{"a", "b'c", `d\`, "e"}},
		{"a\tb 'c d", "", []string{"a\tb", "c d"}},
		{`sh -c 'a | b'`, "", []string{"sh", "-c", "a | b"}},
		{`sort | uniq > x`, "|", []string{"sort", "|", "uniq", ">", "x"}},
	} {
		if words, operator := splitCommand(c.text); !slices.Equal(words, c.words) || operator != c.operator {
			t.Errorf("%s: words %q, operator %q", c.text, words, operator)
		}
	}
}

func FuzzCommand(f *testing.F) {
	f.Add(`sh -c 'a | "b"' "c d"e`)
	f.Add(`x'`)
	word := regexp.MustCompile(`'([^']*)'?|"([^"]*)"?|([^ '"]+)`)
	f.Fuzz(func(t *testing.T, text string) {
		var want []string
		for _, match := range word.FindAllStringSubmatch(text, -1) {
			if found := match[1] + match[2] + match[3]; found != "" {
				want = append(want, found)
			}
		}
		if words, operator := splitCommand(text); !slices.Equal(words, want) || operator != "" && !slices.Contains(words, operator) {
			t.Errorf("words %q and operator %q, want %q", words, operator, want)
		}
	})
}

func TestLinesEndAsInHadoopWhereverReadsDo(t *testing.T) {
	ending := regexp.MustCompile(`\r\n|\r|\n`)
	rapid.Check(t, func(t *rapid.T) {
		text := rapid.StringMatching(`[ab\r\n]{0,40}`).Draw(t, "text")
		want := ending.Split(text, -1)
		if want[len(want)-1] == "" {
			want = want[:len(want)-1]
		}
		wrap := rapid.SampledFrom([]func(io.Reader) io.Reader{iotest.OneByteReader, iotest.HalfReader, iotest.DataErrReader}).Draw(t, "reader")
		var got []string
		err := eachLine(wrap(strings.NewReader(text)), make([]byte, rapid.IntRange(1, 16).Draw(t, "buffer")), 40, func(line []byte) error {
			got = append(got, string(line))
			return nil
		})
		if err != nil || !slices.Equal(got, want) {
			t.Fatalf("got %q, want %q (%v)", got, want, err)
		}
	})
	if err := eachLine(bytes.NewReader(make([]byte, 1000)), make([]byte, 8), 100, nil); !errors.Is(err, errLongLine) {
		t.Errorf("a long line gives %v", err)
	}
}
