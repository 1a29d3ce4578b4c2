// Package results reads what a job left behind, in the same way for Hadoop and Lifeboat.
package results

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/lifeboat-mr/lifeboat/internal/hadoop/codec"
	"github.com/lifeboat-mr/lifeboat/internal/hadoop/seqfile"
)

// Parts holds the decoded bytes of an output's data files, by name. A
// SequenceFile is a line for its header and one for each record.
type Parts map[string]string

// ReadParts reads the files of dir that are not hidden.
func ReadParts(t testing.TB, dir string) Parts {
	t.Helper()
	entries, err := os.ReadDir(dir)
	if err != nil {
		t.Fatal(err)
	}
	parts := Parts{}
	for _, entry := range entries {
		name := entry.Name()
		if entry.IsDir() || name[0] == '.' || name[0] == '_' {
			continue
		}
		data, err := os.ReadFile(filepath.Join(dir, name))
		if err == nil {
			data, err = decode(name, data)
		}
		if err != nil {
			t.Fatalf("%s in %s: %v", name, dir, err)
		}
		parts[name] = string(data)
	}
	return parts
}

func decode(name string, data []byte) ([]byte, error) {
	if bytes.HasPrefix(data, []byte(seqfile.Magic+"\x06")) {
		return listRecords(data)
	}
	compression := codec.ForFile(name)
	if compression == nil {
		return data, nil
	}
	decoder := compression.NewDecoder(0)
	if err := decoder.Reset(bytes.NewReader(data)); err != nil {
		return nil, err
	}
	return io.ReadAll(decoder)
}

// listRecords spells a SequenceFile as lines, without its markers, which differ
// from one writer to the next.
func listRecords(data []byte) ([]byte, error) {
	r, err := seqfile.NewReader(bytes.NewReader(data), int64(len(data)), 64<<20)
	if err != nil {
		return nil, err
	}
	text := fmt.Appendf(nil, "%s to %s", r.KeyClass, r.ValueClass)
	if r.Codec != nil {
		text = fmt.Appendf(text, ", %s, blocks %t", r.Codec.Class, r.Blocks)
	}
	for {
		key, value, err := r.Next()
		if errors.Is(err, io.EOF) {
			return append(text, '\n'), nil
		} else if err != nil {
			return nil, err
		}
		text = fmt.Appendf(text, "\n%q\t%q", key, value)
	}
}

// WithoutValueOrder sorts each run of lines that share a key, which is the text
// before the first tab. Hadoop does not define the order within such a run.
func (p Parts) WithoutValueOrder() Parts {
	key := func(line string) string {
		before, _, _ := strings.Cut(line, "\t")
		return before
	}
	sorted := Parts{}
	for name, text := range p {
		lines := slices.Collect(strings.Lines(text))
		for from, to := 0, 0; from < len(lines); from = to {
			for to < len(lines) && key(lines[to]) == key(lines[from]) {
				to++
			}
			slices.Sort(lines[from:to])
		}
		sorted[name] = strings.Join(lines, "")
	}
	return sorted
}

// Diff describes the first place in which p is not want, or returns "".
func (p Parts) Diff(want Parts) string {
	names, wantNames := slices.Sorted(maps.Keys(p)), slices.Sorted(maps.Keys(want))
	if !slices.Equal(names, wantNames) {
		return fmt.Sprintf("files are %q, want %q", names, wantNames)
	}
	for _, name := range names {
		a, b := p[name], want[name]
		if a == b {
			continue
		}
		at := 0
		for at < min(len(a), len(b)) && a[at] == b[at] {
			at++
		}
		from := max(at-40, 0)
		return fmt.Sprintf("%s differs at byte %d:\n got %.120q\nwant %.120q", name, at, a[from:], b[from:])
	}
	return ""
}

var counterLine = regexp.MustCompile(`(?m)^[ \t]+([^=\n]+)=(-?\d+)$`)

// Counters reads a log in Hadoop's layout. In a chain of jobs, the last value of each name wins.
func Counters(log string) map[string]int64 {
	counters := map[string]int64{}
	for _, match := range counterLine.FindAllStringSubmatch(log, -1) {
		counters[match[1]], _ = strconv.ParseInt(match[2], 10, 64)
	}
	return counters
}
