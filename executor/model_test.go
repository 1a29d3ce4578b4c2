package executor_test

import (
	"bytes"
	"cmp"
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/lifeboat-mr/lifeboat/executor"
	"github.com/lifeboat-mr/lifeboat/internal/settings"
)

type pair struct{ key, value string }

// randomPairs favours what trips a sort or a hash table: repeats, shared
// prefixes, zero bytes, high bytes, and lengths around the inlined ones.
func randomPairs(random *rand.Rand, count int) []pair {
	stems := []string{"", "a", "seven77", "eight888", "fourteen-bytes", strings.Repeat("deep", 40)}
	distinct := 1 + random.IntN(6)
	pairs := make([]pair, count)
	for i := range pairs {
		key := []byte(stems[random.IntN(len(stems))])
		for range random.IntN(distinct) {
			key = append(key, "\x00aAb\xff"[random.IntN(5)])
		}
		pairs[i] = pair{string(key), strconv.Itoa(random.IntN(1000))}
		if random.IntN(200) == 0 {
			pairs[i].value += strings.Repeat("9", random.IntN(5000))
		}
	}
	return pairs
}

// larger is associative and commutative, and its totals change in length.
func larger(a, b []byte) []byte {
	if cmp.Or(cmp.Compare(len(a), len(b)), bytes.Compare(a, b)) < 0 {
		return append(a[:0], b...)
	}
	return a
}

// addTotals keeps a count and the largest value, so a lost or repeated record shows.
func addTotals(a, b []byte) []byte {
	split := func(total []byte) (int, []byte) {
		count, largest, found := bytes.Cut(total, []byte("x"))
		if !found {
			return 1, total
		}
		n, _ := strconv.Atoi(string(count))
		return n, largest
	}
	n, x := split(a)
	m, y := split(b)
	return fmt.Appendf(a[:0], "%dx%s", n+m, larger(bytes.Clone(x), y))
}

func foldCase(a, b []byte) int {
	lower := func(key []byte) []byte { return bytes.ReplaceAll(key, []byte("A"), []byte("a")) }
	return bytes.Compare(lower(b), lower(a))
}

func byFirstByte(a, b []byte) int { return bytes.Compare(a[:min(1, len(a))], b[:min(1, len(b))]) }

// model is MapReduce with no cleverness at all. files are in split order.
func model(job *executor.Job, files [][]pair, reduce func(values []string) string) []string {
	sort, partitions := job.Sort, make([][]pair, job.Reducers)
	if sort == nil {
		sort = bytes.Compare
	}
	group := job.Group
	if group == nil {
		group = sort
	}
	for _, p := range slices.Concat(files...) {
		hash := int32(1)
		for _, b := range []byte(p.key) {
			hash = hash*31 + int32(int8(b))
		}
		at := int(hash&0x7fffffff) % job.Reducers
		partitions[at] = append(partitions[at], p)
	}
	var texts []string
	for _, pairs := range partitions {
		slices.SortStableFunc(pairs, func(a, b pair) int {
			order := sort([]byte(a.key), []byte(b.key))
			if order == 0 && job.Fold != nil {
				return strings.Compare(a.key, b.key)
			}
			return order
		})
		var text strings.Builder
		for len(pairs) > 0 {
			key, values := pairs[0].key, []string(nil)
			for ; len(pairs) > 0 && group([]byte(key), []byte(pairs[0].key)) == 0; pairs = pairs[1:] {
				values = append(values, pairs[0].value)
			}
			fmt.Fprintf(&text, "%s\t%s\n", key, reduce(values))
		}
		texts = append(texts, text.String())
	}
	return texts
}

func reducerOf(reduce func([]string) string) executor.ReduceFunc {
	return func(t *executor.Task, key []byte, values *executor.Values) error {
		var all []string
		for values.Next() {
			all = append(all, string(values.Value()))
		}
		return t.Emit(key, []byte(reduce(all)))
	}
}

func TestOutputMatchesTheModelUnderAnySettings(t *testing.T) {
	root, spilled := t.TempDir(), 0
	rapid.Check(t, func(t *rapid.T) {
		random := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "data"), 0))
		files, texts := make([][]pair, rapid.IntRange(1, 7).Draw(t, "files")), []string{}
		for i := range files {
			files[i] = randomPairs(random, random.IntN(700))
			// Hadoop numbers splits by falling size, which the padding fixes.
			texts = append(texts, fmt.Sprintf("%d%s\n", i, strings.Repeat(" ", len(files)-i)))
		}
		dir, err := os.MkdirTemp(root, "")
		must(t, err)
		defer os.RemoveAll(dir)
		job := newJobIn(t, dir, texts...)
		job.NewMapper = executor.MapFunc(func(task *executor.Task, _, line []byte) error {
			for _, p := range files[line[0]-'0'] {
				if err := task.Emit([]byte(p.key), []byte(p.value)); err != nil {
					return err
				}
			}
			return nil
		}).New

		reduce := func(values []string) string { return strings.Join(values, ",") }
		switch rapid.SampledFrom([]string{"none", "combiner", "fold"}).Draw(t, "combining") {
		case "combiner":
			job.NewCombiner = reducerOf(reduce).New
		case "fold":
			job.Fold = func(_, total, value []byte) []byte { return addTotals(total, value) }
			reduce = func(values []string) string {
				total := []byte("0x")
				for _, value := range values {
					total = addTotals(total, []byte(value))
				}
				return string(total)
			}
		}
		job.NewReducer = reducerOf(reduce).New
		switch rapid.SampledFrom([]string{"bytes", "custom", "grouped"}).Draw(t, "order") {
		case "custom":
			job.Sort = foldCase
		case "grouped":
			job.Group = byFirstByte
		}
		job.Reducers = rapid.IntRange(1, 4).Draw(t, "reducers")
		job.MapParallelism = rapid.IntRange(1, 5).Draw(t, "maps at once")
		job.ReduceParallelism = rapid.IntRange(1, 5).Draw(t, "reduces at once")
		job.Properties[settings.MemoryProperty] = strconv.Itoa(1 << rapid.IntRange(14, 26).Draw(t, "log2 of memory"))
		job.Properties[settings.DefaultCPUsProperty] = strconv.Itoa(rapid.IntRange(1, 12).Draw(t, "cpus"))
		job.Properties["mapreduce.task.io.sort.factor"] = strconv.Itoa(rapid.IntRange(2, 40).Draw(t, "merge width"))
		job.Properties["mapreduce.map.output.compress"] = strconv.FormatBool(rapid.Bool().Draw(t, "compress"))
		job.Properties[settings.ResumeProperty] = strconv.FormatBool(rapid.IntRange(0, 3).Draw(t, "resume") == 3)

		counters := run(t, job).Counters[framework]
		if got, want := parts(t, job), model(job, files, reduce); !slices.Equal(got, want) {
			t.Fatalf("got  %.600q\nwant %.600q", got, want)
		}
		if got, want := counters["Map output records"], len(slices.Concat(files...)); got != int64(want) {
			t.Fatalf("counted %d map output records, want %d", got, want)
		}
		spilled += int(min(1, counters["Spilled Records"]))
	})
	if spilled < 10 {
		t.Errorf("only %d jobs spilled, so the merge of files went all but untested", spilled)
	}
}
