package ranking

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"
)

func TestOrderDoesNotDependOnMemory(t *testing.T) {
	type item struct {
		count uint64
		text  string
	}
	random := rand.New(rand.NewPCG(1, 2))
	var items []item
	for i := range 500 {
		items = append(items, item{1 << random.IntN(12), strings.Repeat(strconv.Itoa(i), random.IntN(60))})
	}
	want := slices.SortedStableFunc(slices.Values(items), func(a, b item) int { return cmp.Compare(b.count, a.count) })
	for limit, spills := range map[int]bool{1: true, 3000: true, 1 << 20: false} {
		r := New(limit, func() (string, error) { return t.TempDir(), nil })
		for _, it := range items {
			if err := r.Add(it.count, []byte(it.text)); err != nil {
				t.Fatal(err)
			}
		}
		var got []item
		err := r.Each(func(count uint64, text []byte) error {
			got = append(got, item{count, string(text)})
			return nil
		})
		r.Close()
		if err != nil || !slices.Equal(got, want) || (r.file != nil) != spills {
			t.Errorf("with %d bytes: %d items, file %v, %v", limit, len(got), r.file, err)
		}
	}
}
