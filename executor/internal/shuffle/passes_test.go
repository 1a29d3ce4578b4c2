package shuffle

import (
	"math/rand/v2"
	"path/filepath"
	"slices"
	"testing"
)

func TestAPassRewritesOnlyWhatSavesAFile(t *testing.T) {
	dir := t.TempDir()
	merge, free := collect(t, dir, randomRecords(rand.New(rand.NewPCG(1, 1)), 30_000, 0, 10), Order{}, 64<<10, 200<<10, false, 0)
	defer free()
	firstSpilled := slices.IndexFunc(merge.Batches, (*Batch).Spilled)
	if firstSpilled < 2 {
		t.Fatalf("%d batches are resident", firstSpilled)
	}
	// A short last batch might be resident too.
	merge.Batches = merge.Batches[:len(merge.Batches)-1]
	spilled := merge.Batches[firstSpilled:]
	merge.Limits = MergeLimits{Width: len(spilled) - 1, Memory: 1 << 20, Window: 4 << 10}
	merger, err := merge.Open(t.Context(), 0, filepath.Join(dir, "pass"))
	must(t, err)
	defer merger.Close()
	file, got, err := merge.Disk.Open(filepath.Join(dir, "pass-1"))
	must(t, err)
	must(t, file.Close())
	if want := spilled[0].Segments[0].Length + spilled[1].Segments[0].Length; got != want || merger.passes.made != 1 {
		t.Errorf("%d passes, of which the first wrote %d bytes; want one of %d", merger.passes.made, got, want)
	}
}
