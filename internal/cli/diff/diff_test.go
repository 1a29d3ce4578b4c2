package diff

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/lifeboat-mr/lifeboat/internal/hadoop/codec"
	"github.com/lifeboat-mr/lifeboat/internal/hadoop/conf"
	"github.com/lifeboat-mr/lifeboat/internal/hadoop/seqfile"
	"github.com/lifeboat-mr/lifeboat/internal/settings/settingstest"
	"github.com/lifeboat-mr/lifeboat/internal/storage/router"
)

type files map[string]string

func compare(t *testing.T, a, b files, ignoreOrder bool) (same bool, said string, err error) {
	t.Helper()
	var dirs [2]string
	for i, folder := range []files{a, b} {
		dirs[i] = t.TempDir()
		for name, content := range folder {
			name = filepath.Join(dirs[i], name)
			if err := errors.Join(os.MkdirAll(filepath.Dir(name), 0o700), os.WriteFile(name, []byte(content), 0o600)); err != nil {
				t.Fatal(err)
			}
		}
	}
	fs, err := router.Open(settingstest.Read(t, conf.New()))
	if err != nil {
		t.Fatal(err)
	}
	var out strings.Builder
	same, err = Compare(t.Context(), fs, dirs[0], dirs[1], ignoreOrder, &out)
	return same, out.String(), err
}

func compressed(t *testing.T, format *codec.Codec, text string) string {
	var out bytes.Buffer
	encoder := format.NewEncoder()
	encoder.Reset(&out)
	_, err := io.WriteString(encoder, text)
	if err := errors.Join(err, encoder.Close()); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func sequence(t *testing.T, header seqfile.Header, key, value string) string {
	var out bytes.Buffer
	writer := seqfile.NewWriter(&out, header, 1<<20, 1)
	if err := errors.Join(writer.Append([]byte(key), []byte(value)), writer.Close()); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestCompare(t *testing.T) {
	long := strings.Repeat("x", 200_000)
	plain := seqfile.Header{KeyClass: "K", ValueClass: "V"}
	blocks := seqfile.Header{KeyClass: "K", ValueClass: "V", Codec: codec.Deflate, Blocks: true}
	for name, c := range map[string]struct {
		a, b           files
		inOrder, asSet bool
		says           string
	}{
		"markers and checksums": {files{"p": "a\n", "_SUCCESS": "", ".p.crc": "x"}, files{"p": "a\n", "_logs/x": "y"}, true, true, "has no _SUCCESS"},
		"another codec":         {files{"p.gz": compressed(t, codec.Gzip, "a\n")}, files{"p.snappy": compressed(t, codec.Snappy, "a\n")}, true, true, "Same: 1 records"},
		"another order":         {files{"p": "a\nb\n"}, files{"p": "b\na\n"}, false, true, "p, record 1:\n< \"a\\n\"\n> \"b\\n\""},
		"other reducers":        {files{"part-00000": "a\nb\n"}, files{"part-r-00000": "b\n", "part-r-00001": "a\n"}, false, true, "Only in one"},
		"another named output":  {files{"good-r-00000": "a\n"}, files{"bad-r-00000": "a\n"}, false, false, "(1 against 0 in good*)"},
		"another folder":        {files{"day=1/p": "a\n"}, files{"day=2/p": "a\n"}, false, false, "day=2/p"},
		"a repeated record":     {files{"p": "a\n"}, files{"p": "a\na\na\n"}, false, false, `> "a\n" (1 against 3`},
		"a cut file":            {files{"p": "a\n\n"}, files{"p": "a\n"}, false, false, "> the end of the file"},
		"no last line end":      {files{"p": "a\n"}, files{"p": "a"}, false, false, `> "a"`},
		"far into a long line":  {files{"p": long + "a"}, files{"p": long + "b"}, false, false, "(200001 bytes)"},
		"escape codes":          {files{"p": "\x1b[2J"}, files{"p": ""}, false, false, `"\x1b[2J"`},
		"text that starts SEQ":  {files{"p": "SEQ\t1\n"}, files{"p": "SEQ\t1\n"}, true, true, "Same"},
		"SequenceFile framing":  {files{"p": sequence(t, plain, "k", "v")}, files{"p": sequence(t, blocks, "k", "v")}, true, true, "Same"},
		"SequenceFile cut":      {files{"p": sequence(t, plain, "k\t", "v")}, files{"p": sequence(t, plain, "k", "\tv")}, false, false, "record 1"},
	} {
		t.Run(name, func(t *testing.T) {
			inOrder, said, err1 := compare(t, c.a, c.b, false)
			asSet, saidToo, err2 := compare(t, c.a, c.b, true)
			if err := errors.Join(err1, err2); err != nil || inOrder != c.inOrder || asSet != c.asSet || !strings.Contains(said+saidToo, c.says) {
				t.Errorf("same in order: %v, in any order: %v, error: %v\n%s%s", inOrder, asSet, err, said, saidToo)
			}
		})
	}
}

func TestCorruptFileIsNeitherSameNorDifferent(t *testing.T) {
	whole := compressed(t, codec.Gzip, "a\nb\n")
	cut := files{"p.gz": whole[:len(whole)-4]}
	for _, ignoreOrder := range []bool{false, true} {
		if _, _, err := compare(t, cut, cut, ignoreOrder); err == nil || !strings.Contains(err.Error(), "p.gz") {
			t.Errorf("got %v, want an error that names the file", err)
		}
	}
}

func TestOneChangedRecordIsFoundAmongMany(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var lines []string
	for range 200_000 {
		lines = append(lines, fmt.Sprintln(random.IntN(150_000)))
	}
	others := slices.Clone(lines)
	random.Shuffle(len(others), func(i, j int) { others[i], others[j] = others[j], others[i] })
	lost := others[7]
	others[7] = "stray\n"
	_, said, err := compare(t, files{"p": strings.Join(lines, ""), "_SUCCESS": ""}, files{"p": strings.Join(others, ""), "_SUCCESS": ""}, true)
	if err != nil || strings.Count(said, "\n") != 3 || !strings.Contains(said, fmt.Sprintf("< %q", lost)) || !strings.Contains(said, `> "stray\n"`) {
		t.Error(err, said)
	}
}
