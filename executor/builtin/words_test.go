package builtin

import (
	"context"
	"fmt"
	"log/slog"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/lifeboat-mr/lifeboat/internal/attempt"
	"github.com/lifeboat-mr/lifeboat/internal/hadoop/conf"
)

func TestWordMaskKnowsEveryByteInEveryPlace(t *testing.T) {
	for b := range 256 {
		for at := range windowSize {
			window, want := [windowSize]byte([]byte(strings.Repeat("x", windowSize))), ^uint64(0)
			if window[at] = byte(b); strings.IndexByte(" \t\n\f\r", byte(b)) >= 0 {
				want &^= 1 << at
			}
			if mask := wordMask(&window); mask != want {
				t.Fatalf("%q: mask %b, want %b", window, mask, want)
			}
		}
	}
}

func TestWordCountFindsWordsOfAnyLengthAcrossWindows(t *testing.T) {
	random, dir := rand.New(rand.NewPCG(1, 1)), t.TempDir()
	var text, want strings.Builder
	counts := map[string]int{}
	for range 5000 {
		word := strings.Repeat([]string{"x", "é", "\v"}[random.IntN(3)], 1+random.IntN(1<<random.IntN(8)))
		counts[word]++
		text.WriteString(word + []string{" ", " ", "\t", " \f ", "\n"}[random.IntN(5)])
	}
	for _, word := range slices.Sorted(maps.Keys(counts)) {
		fmt.Fprintf(&want, "%s\t%d\n", word, counts[word])
	}
	in, out := filepath.Join(dir, "in"), filepath.Join(dir, "out")
	if err := os.WriteFile(in, []byte(text.String()), 0o666); err != nil {
		t.Fatal(err)
	}
	a, _ := attempt.New(conf.New(), slog.New(slog.DiscardHandler))
	ctx := attempt.With(context.Background(), a)
	if err := Run(ctx, "wordcount", []string{in, out}); err != nil {
		t.Fatal(err)
	}
	if got, err := os.ReadFile(filepath.Join(out, "part-r-00000")); string(got) != want.String() {
		t.Errorf("the counts differ from the model's (%v)", err)
	}
}
