package checkpoint

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"testing"

	"github.com/lifeboat-mr/lifeboat/executor/internal/shuffle"
	"github.com/lifeboat-mr/lifeboat/internal/attempt/scratch"
)

// The files in testdata were written by the first release of each version. They never change.
var released = Store{Disk: scratch.OS{}, Dir: "testdata/v1", Fingerprint: "fixture"}

func TestReleasedMapCheckpointsOpenWhole(t *testing.T) {
	for _, version := range []string{"v1", "v2"} {
		store := released
		store.Dir = filepath.Join("testdata", version)
		t.Run(version, func(t *testing.T) { wantMapOutput(t, store) })
	}
}

func wantMapOutput(t *testing.T, store Store) {
	task, err := store.Load("job0-m_000000")
	if err != nil || task.Counters["Map-Reduce Framework"]["Map output records"] != 3 {
		t.Fatalf("got %+v, %v", task, err)
	}
	merge := shuffle.Merge{Disk: scratch.OS{}, Batches: task.Batches, Limits: shuffle.MergeLimits{Width: 2, Memory: 4096, Window: 1024}}
	for partition, want := range []string{"b=2;", fmt.Sprintf("a=1;c=%0200d;", 3)} {
		merger, err := merge.Open(t.Context(), partition, "")
		if err != nil {
			t.Fatal(err)
		}
		got := ""
		key, value, err := merger.Next()
		for ; err == nil; key, value, err = merger.Next() {
			got += fmt.Sprintf("%s=%s;", key, value)
		}
		merger.Close()
		if got != want || !errors.Is(err, io.EOF) {
			t.Errorf("partition %d: got %q, %v; want %q", partition, got, err, want)
		}
	}
}

func TestReleasedReduceCheckpointOpensWhole(t *testing.T) {
	var part bytes.Buffer
	task, err := released.Copy("job0-r_000000", &part)
	if err != nil || task.Part != "part-r-00000" || part.String() != "b\t2\n" {
		t.Errorf("got %+v, %q, %v", task, &part, err)
	}
}

func TestNoDamagedOrCutCheckpointLoads(t *testing.T) {
	const name = "job0-m_000000"
	whole, err := os.ReadFile(filepath.Join(released.Dir, name))
	if err != nil {
		t.Fatal(err)
	}
	store := released
	store.Dir = t.TempDir()
	loads := func(content []byte) bool {
		if err := os.WriteFile(filepath.Join(store.Dir, name), content, 0o666); err != nil {
			t.Fatal(err)
		}
		_, err := store.Load(name)
		return err == nil
	}
	for at := range whole {
		damaged := bytes.Clone(whole)
		damaged[at] ^= 1
		if loads(damaged) || loads(whole[:at]) {
			t.Fatalf("loaded although damaged or cut at byte %d", at)
		}
	}
	if !loads(whole) {
		t.Error("the whole file does not load")
	}
	if store.Fingerprint = "other"; loads(whole) {
		t.Error("loaded under another fingerprint")
	}
}
