package shuffle

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"pgregory.net/rapid"

	"github.com/lifeboat-mr/lifeboat/internal/attempt/scratch"
	"github.com/lifeboat-mr/lifeboat/internal/proptest"
)

func TestMain(m *testing.M) { proptest.Main(m) }

type fatalist interface {
	Helper()
	Fatal(...any)
}

func must(t fatalist, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

type record struct{ key, value []byte }

// randomRecords numbers its values, so that a change in the order of equal keys shows.
func randomRecords(random *rand.Rand, count int, hotShare float64, longest int) []record {
	records := make([]record, count)
	for i := range records {
		key := []byte([]string{"", "a", "a-long-shared-stem"}[random.IntN(3)])
		for range random.IntN(6) {
			key = append(key, "\x00ab\xff"[random.IntN(4)])
		}
		if random.Float64() < hotShare {
			key = []byte("ab")
		}
		value := fmt.Append(nil, i)
		if random.IntN(500) == 0 {
			value = append(value, bytes.Repeat([]byte("v"), random.IntN(longest))...)
		}
		records[i] = record{key, value}
	}
	return records
}

// collect makes batches of one partition, which spill once residentSize is used up.
func collect(t fatalist, dir string, records []record, order Order, sortSize, residentSize int, compress bool, behind int) (_ Merge, free func()) {
	order.Partitions, order.Partition = 1, HashPartition
	resident, err := NewResident(residentSize)
	must(t, err)
	collector, err := NewCollector(order, Sizes{Sort: sortSize, Staging: 4 << 10, MaxRecord: 1 << 20}, resident, compress)
	must(t, err)
	defer collector.Free()
	spill := NewSpillFile(scratch.OS{}, filepath.Join(dir, "spill"))
	spill.BypassCache(behind)
	sink := collector.Begin(spill, nil)
	for _, r := range records {
		must(t, sink.Collect(r.key, r.value))
	}
	batches, err := collector.Finish(true)
	must(t, errors.Join(err, spill.Close()))
	return Merge{Order: order, Disk: scratch.OS{}, Batches: batches, Compress: compress}, resident.Free
}

func descending(a, b []byte) int  { return bytes.Compare(b, a) }
func byLength(a, b []byte) int    { return len(a) - len(b) }
func byFirstByte(a, b []byte) int { return bytes.Compare(a[:min(1, len(a))], b[:min(1, len(b))]) }

func TestLanesGiveTheStableOrderOfOneMerge(t *testing.T) {
	root, cases, shared, readAhead := t.TempDir(), 0, 0, 0
	rapid.Check(t, func(t *rapid.T) {
		dir, err := os.MkdirTemp(root, "")
		must(t, err)
		defer os.RemoveAll(dir)
		random := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "data"), 0))
		pick := func(from ...int) int { return from[random.IntN(len(from))] }
		orders := []func(a, b []byte) int{nil, descending, byFirstByte}
		compare, group := orders[pick(0, 0, 1, 2)], orders[pick(0, 2)]
		records := randomRecords(random, 10_000+random.IntN(20_000), float64(pick(0, 0, 1, 2))/2, pick(10, 300, 30_000))
		order := Order{Compare: compare}
		if pick(0, 1) == 1 {
			// A comparator whose sort key refuses no key, or one rare one.
			refused := [][]byte{[]byte("absent"), []byte("aabab\xff")}[pick(0, 1)]
			compare = byLength
			order = Order{Compare: byLength, SortKey: func(to, key []byte) ([]byte, bool) {
				return append(append(to, "one long stem"...), byte(len(key))), !bytes.Equal(key, refused)
			}}
		}
		merge, free := collect(t, dir, records, order, pick(128, 256, 4096)<<10, pick(0, 200, 4096)<<10, pick(0, 1) == 1, pick(0, 32, 100)<<10)
		defer free()
		merge.Limits = MergeLimits{
			Width: pick(2, 3, 100), Memory: 1 << 20, Window: pick(1, 4, 64) << 10, Lanes: pick(1, 2, 3, 8), LaneMemory: pick(100, 200, 400) << 10,
			Ahead: pick(0, 130, 1024) << 10,
		}
		separator := strings.Repeat("=", pick(1, 1, 100))
		line := func(to, key, value []byte) []byte {
			return append(append(append(append(to, key...), separator...), value...), '\n')
		}

		if compare == nil {
			compare = bytes.Compare
		}
		slices.SortStableFunc(records, func(a, b record) int { return compare(a.key, b.key) })
		var want, got []byte
		var wantGroups int64
		for i, r := range records {
			want = line(want, r.key, r.value)
			if i == 0 || group == nil && !bytes.Equal(records[i-1].key, r.key) || group != nil && group(records[i-1].key, r.key) != 0 {
				wantGroups++
			}
		}

		merger, err := merge.Open(t.Context(), 0, filepath.Join(dir, "pass"))
		must(t, err)
		defer merger.Close()
		if cases++; merger.CanCopy() && merger.lanes.count > 1 {
			shared++
		}
		if len(merger.files.readers) > 0 {
			readAhead++
		}
		if merger.CanCopy() && pick(0, 1) == 1 {
			copied, groups, err := merger.Copy(t.Context(), Copy{Append: line, Group: group, Write: func(encoded []byte, _ float64) error {
				got = append(got, encoded...)
				return nil
			}})
			if err != nil || copied != int64(len(records)) || groups != wantGroups {
				t.Fatalf("copied %d records in %d groups, want %d in %d: %v", copied, groups, len(records), wantGroups, err)
			}
		} else {
			merger.MergeAhead(t.Context())
			key, value, err := merger.Next()
			for ; err == nil; key, value, err = merger.Next() {
				got = line(got, key, value)
			}
			if err != io.EOF {
				t.Fatal(err)
			}
		}
		if !bytes.Equal(got, want) {
			t.Fatalf("the %d bytes merged differ from the %d of a stable sort", len(got), len(want))
		}
	})
	if shared < cases/5 || readAhead < cases/10 {
		t.Errorf("of %d merges, only %d had several lanes and %d read ahead", cases, shared, readAhead)
	}
}

func TestLanesStopAtTheFirstFaultAndReportIt(t *testing.T) {
	for name, fault := range map[string]struct {
		inCompare func()
		inWrite   error
		want      string
	}{
		"a panic":        {inCompare: func() { panic("bad key") }, want: "bad key"},
		"an exit":        {inCompare: runtime.Goexit, want: "exited"},
		"a failed write": {inCompare: func() {}, inWrite: errors.New("no room"), want: "no room"},
	} {
		// The first comparison is in a cut, and most later ones are in a slice's merge.
		for _, at := range []int64{1, 50, 5000, 20_000} {
			t.Run(fmt.Sprint(name, " at ", at), func(t *testing.T) {
				dir := t.TempDir()
				merge, free := collect(t, dir, randomRecords(rand.New(rand.NewPCG(1, 1)), 30_000, 0, 10), Order{Compare: descending}, 256<<10, 200<<10, false, 0)
				defer free()
				var calls atomic.Int64
				merge.Order.Compare = func(a, b []byte) int {
					if calls.Add(1) == at {
						fault.inCompare()
					}
					return descending(a, b)
				}
				merge.Limits = MergeLimits{Width: 100, Memory: 1 << 20, Window: 4 << 10, Lanes: 3, LaneMemory: 400 << 10}
				merger, err := merge.Open(context.Background(), 0, filepath.Join(dir, "pass"))
				must(t, err)
				defer merger.Close()
				_, _, err = merger.Copy(context.Background(), Copy{
					Append: appendRecord, Write: func([]byte, float64) error { return fault.inWrite },
				})
				if err == nil || !strings.Contains(err.Error(), fault.want) {
					t.Errorf("got %v, want an error with %q", err, fault.want)
				}
			})
		}
	}
}

func TestNoDamageToACompressedBatchGoesUnnoticed(t *testing.T) {
	dir := t.TempDir()
	merge, free := collect(t, dir, slices.Repeat([]record{{[]byte("key"), []byte("value")}}, 500), Order{}, 64<<10, 0, true, 0)
	defer free()
	merge.Limits = MergeLimits{Width: 2, Memory: 1 << 20, Window: 1 << 10}
	path := merge.Batches[0].Path
	whole, err := os.ReadFile(path)
	must(t, err)
	if records := merge.Batches[0].Segments[0].Length; int64(len(whole)) > records/10 {
		t.Errorf("%d bytes of one record over and over take %d in the file", records, len(whole))
	}
	read := func(content []byte) error {
		must(t, os.WriteFile(path, content, 0o666))
		merger, err := merge.Open(t.Context(), 0, "")
		must(t, err)
		defer merger.Close()
		for err == nil {
			_, _, err = merger.Next()
		}
		return err
	}
	if err := read(whole); err != io.EOF {
		t.Fatal(err)
	}
	for bit := range 8 * len(whole) {
		damaged := bytes.Clone(whole)
		damaged[bit/8] ^= 1 << (bit % 8)
		for _, content := range [][]byte{damaged, whole[:bit/8]} {
			if err := read(content); !strings.Contains(err.Error(), "damaged") {
				t.Fatalf("damaged or cut at bit %d: got %v", bit, err)
			}
		}
	}
}
