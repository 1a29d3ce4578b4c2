package builtin

import (
	"bytes"
	"encoding/binary"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/lifeboat-mr/lifeboat/internal/attempt"
	"github.com/lifeboat-mr/lifeboat/internal/hadoop/conf"
	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
)

// runIn runs a program with one property set, and returns its part files.
func runIn(t *testing.T, property, value, program string, args ...string) (parts [][]byte, err error) {
	a := attempt.From(t.Context())
	a.Conf.Set(property, value)
	if err := Run(attempt.With(t.Context(), a), program, args); err != nil {
		return nil, err
	}
	names, err := filepath.Glob(args[1] + "/part-*")
	for _, name := range names {
		part, err := os.ReadFile(name)
		if err != nil {
			return nil, err
		}
		parts = append(parts, part)
	}
	return parts, err
}

func TestGeneratedRowsSortAndValidate(t *testing.T) {
	t.Chdir(t.TempDir())
	run := func(property, value, program string, args ...string) [][]byte {
		parts, err := runIn(t, property, value, program, args...)
		if err != nil {
			t.Fatal(err)
		}
		return parts
	}
	rows := slices.Concat(run("mapreduce.job.maps", "7", "teragen", "2k", "rows")...)
	if whole := run("mapreduce.job.maps", "1", "teragen", "2000", "whole"); len(rows) != 2000*teraRecordSize || !bytes.Equal(rows, whole[0]) {
		t.Fatal("seven maps and one generate different rows")
	}
	want := slices.Concat(slices.SortedFunc(slices.Chunk(rows, teraRecordSize), bytes.Compare)...)
	sorted := run(conf.Reducers, "4", "terasort", "rows", "sorted")
	if !bytes.Equal(slices.Concat(sorted...), want) || len(sorted[0]) != len(want)/4 {
		t.Errorf("not sorted, or the first of four parts has %d of %d bytes", len(sorted[0]), len(want))
	}
	good := string(run(conf.Reducers, "2", "teravalidate", "sorted", "good")[0])
	bad := string(run(conf.Reducers, "2", "teravalidate", "rows", "bad")[0])
	if strings.Count(good, "\n") != 1 || !strings.HasPrefix(bad, good+"error\tmisorder in part-m-00000 between") {
		t.Errorf("reports are %q and %.99q", good, bad)
	}
	if _, err := runIn(t, conf.Reducers, "2001", "terasort", "rows", "too-many"); failure.ReasonOf(err) != failure.InvalidJob {
		t.Errorf("more reducers than keys: %v", err)
	}
}

func TestPartitionCountsBoundariesAtOrBelowTheKey(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	newKey := func() []byte {
		return append(binary.BigEndian.AppendUint64(nil, random.Uint64N(3)<<62), 0, byte(random.IntN(4)))
	}
	for size := range 200 {
		key, want := newKey(), 0
		boundaries := make([][]byte, size%20)
		for i := range boundaries {
			if boundaries[i] = newKey(); bytes.Compare(boundaries[i], key) <= 0 {
				want++
			}
		}
		slices.SortFunc(boundaries, bytes.Compare)
		var order totalOrder
		for _, boundary := range boundaries {
			order = append(order, teraKeyNumber(boundary))
		}
		if got := order.partition(key, nil, 0); got != want {
			t.Fatalf("%x among %x: got %d, want %d", key, boundaries, got, want)
		}
	}
}

func TestParseRows(t *testing.T) {
	const invalid = -1
	for text, want := range map[string]int64{"0": 0, "12": 12, "3k": 3e3, "1b": 1e9, "2t": 2e12, "": invalid, "k": invalid, "-1": invalid, "1.5m": invalid, "99999999t": invalid} {
		if got, err := parseRows(text); err == nil && got != want || err != nil && want != invalid {
			t.Errorf("%q: got %d, %v", text, got, err)
		}
	}
}
