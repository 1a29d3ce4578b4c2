//go:build hadoop

package jar

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/lifeboat-mr/lifeboat/internal/report"
	"github.com/lifeboat-mr/lifeboat/test/internal/results"
)

// pairs makes input files of equal size, so that their splits are in name order,
// and returns each key's values joined in the order of the input.
func pairs(seed uint64, count, size int) (input files, joined map[string]*strings.Builder) {
	random := rand.New(rand.NewPCG(seed, 0))
	input, joined = files{}, map[string]*strings.Builder{}
	for i := range count {
		var text strings.Builder
		add := func(key, value string) {
			fmt.Fprintf(&text, "%s %s\n", key, value)
			if joined[key] == nil {
				joined[key] = &strings.Builder{}
			}
			joined[key].WriteString(value)
		}
		if i%4 == 0 {
			// Each is larger than a page of the buffer and a block of a run.
			add(strings.Repeat("K", 150_000), strings.Repeat("v", 200_000))
		}
		for text.Len() < size-100 {
			// Keys share more than a prefix holds, end in zeros, or sort after ASCII.
			stem := []string{"", "k", "k\x00", "a-long-shared-stem", "é"}[random.IntN(5)]
			key := stem + fmt.Sprint(random.IntN(1+random.IntN(60_000)))
			if random.IntN(50) == 0 {
				key = stem
			}
			add(key, []string{"", "1", "1", "1", fmt.Sprint(random.Uint32())}[random.IntN(5)])
		}
		add("padding", strings.Repeat(".", size-text.Len()-len("padding \n")))
		input[fmt.Sprintf("in/%04d", i)] = text.String()
	}
	return input, joined
}

// hashPartition is Hadoop's HashPartitioner for a Text key.
func hashPartition(key string, partitions int32) int32 {
	hash := int32(1)
	for _, b := range []byte(key) {
		hash = 31*hash + int32(int8(b))
	}
	return hash & (1<<31 - 1) % partitions
}

// Little memory and many workers force spills and merges of merges. Whatever they
// do, keys must be in order and values in the order of the input.
func TestShuffleKeepsOrder(t *testing.T) {
	t.Parallel()
	const combiner, backwards = " -Dmapreduce.job.combine.class=app.Mappers$JoinAgain ", " -Dmapreduce.job.output.key.comparator.class=app.Mappers$Backwards "
	for seed, options := range []string{"", combiner + backwards} {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			t.Parallel()
			input, joined := pairs(uint64(seed), 24, 1<<20)
			d := newDesk(t, input)
			o := d.succeeds("jar -Dlifeboat.java.isolate.tasks=false --memory 296Mi --map-parallelism 24 --reduce-parallelism 12 app.jar app.Driver " +
				"-Dmapreduce.job.reduces=12 -Dmapreduce.job.reduce.class=app.Mappers$Join " + options + " Pairs in out")

			keys := slices.Sorted(maps.Keys(joined))
			if strings.Contains(options, backwards) {
				slices.Reverse(keys)
			}
			parts := make([]strings.Builder, 12)
			for _, key := range keys {
				fmt.Fprintf(&parts[hashPartition(key, 12)], "%s\t%s\n", key, joined[key])
			}
			want := results.Parts{}
			for i := range parts {
				want[fmt.Sprintf("part-r-%05d", i)] = parts[i].String()
			}
			if diff := results.ReadParts(t, d.path("out")).Diff(want); diff != "" {
				t.Error(diff)
			}
			if o.Jobs[0].Tasks[0].Spills < 2 || o.counter(0, report.SpilledRecords) <= o.counter(0, report.ReduceInputRecords) {
				t.Errorf("the job had too much memory to test anything: %+v, %v", o.Jobs[0].Tasks[0], o.Jobs[0].Counters)
			}
		})
	}
}

func TestStandardTypesSortAsTheyCompare(t *testing.T) {
	t.Parallel()
	newDesk(t, files{"in/a": "1", "in/b": "2", "in/c": "3"}).succeeds("jar -Dlifeboat.java.isolate.tasks=false app.jar app.Shuffled 1 2 3")
}

// The count beside a key in the buffer has 22 bits.
func TestAValueRepeatsMillionsOfTimes(t *testing.T) {
	t.Parallel()
	const repeats = 1<<22 + 100
	d := newDesk(t, files{"in/a": strings.Repeat("k 1\n", repeats) + "k 2\nk 1\n"})
	d.succeeds("jar app.jar app.Driver -Dmapreduce.job.combine.class=app.Mappers$Join Pairs in out")
	if got := d.read("out/part-r-00000"); got != "k\t"+strings.Repeat("1", repeats)+"21\n" {
		t.Errorf("the values come to %d bytes, and end in %q", len(got), got[max(0, len(got)-10):])
	}
}

// By default each of Hadoop's maps takes 100 MB, and each reduce 70% of the heap.
func TestStockRunnersBuffersFitTheHeap(t *testing.T) {
	t.Parallel()
	d := newDesk(t, inputs(8, strings.Repeat("a "+strings.Repeat("x", 9997)+"\nb "+strings.Repeat("y", 9997)+"\n", 800)))
	o := d.succeeds("jar --memory 330Mi --map-parallelism 4 --reduce-parallelism 4" + stockRunner + "app.jar app.Driver -Dmapreduce.job.reduces=4 Pairs in out")
	if got := o.counter(0, report.ReduceOutputRecords); got != 8*1600 {
		t.Errorf("%d records came out", got)
	}
}

func TestSplitsFollowTheLocalBlockSize(t *testing.T) {
	t.Parallel()
	for options, want := range map[string]int{"": 3, "-Dmapreduce.input.fileinputformat.split.minsize=4096": 1} {
		d := newDesk(t, files{"in/a": strings.Repeat("a 1234567\n", 300)})
		if got := d.succeeds("jar -Dfs.local.block.size=1024 " + options + " app.jar app.Driver Pairs in out").Jobs[0].Maps.Tasks; got != want {
			t.Errorf("with %q there are %d maps, want %d", options, got, want)
		}
	}
}
