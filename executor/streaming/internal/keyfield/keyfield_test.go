package keyfield

import (
	"bytes"
	"cmp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func mustParse(t rapid.TB, options, separator string) *Spec {
	t.Helper()
	spec, _, err := Parse(options, separator)
	if err != nil {
		t.Fatal(err)
	}
	return spec
}

func TestOrder(t *testing.T) {
	for options, ordered := range map[string]string{
		"":               "10 9 a",
		"-n":             "-10 -9 -0.5 0 .25 0.5 9 9.5 10",
		"-nr":            "10 9 -1",
		"-rn":            "10 9", // Hadoop does not know this spelling.
		"-k2,2n -k1,1r":  "z,1 b,2 a,2 a,10",
		"-k 2":           "z y,a x,a,b w,b",
		"-k2r":           "a,b b,a c",
		"-k1.2,1.3":      "zaa yab xba",
		"-n -k1,1r -k2":  "9,2 9,10 10,1",
		"-k1,1":          "a,1 a,2 b,0", // Ties go by bytes.
		"-k2,2 -k1,1r":   "b a c,x",     // So do spans that both keys lack.
		"-k1.2,1.3 -k2r": "za,2 ya,1",   // A span may run past its field.
	} {
		want := strings.Fields(ordered)
		got := slices.Clone(want)
		slices.Reverse(got)
		spec := mustParse(t, options, ",")
		slices.SortFunc(got, func(a, b string) int { return spec.Compare([]byte(a), []byte(b)) })
		if !slices.Equal(got, want) {
			t.Errorf("%q sorts as %q, want %q", options, got, want)
		}
	}
}

func TestNumbersCompareByValue(t *testing.T) {
	spec := mustParse(t, "-n", "\t")
	decimal := rapid.StringMatching(`-?[0-9]{1,6}(\.[0-9]{1,4})?`)
	rapid.Check(t, func(t *rapid.T) {
		a, b := decimal.Draw(t, "a"), decimal.Draw(t, "b")
		x, _ := strconv.ParseFloat(a, 64)
		y, _ := strconv.ParseFloat(b, 64)
		if got := cmp.Compare(spec.Compare([]byte(a), []byte(b)), 0); x != y && got != cmp.Compare(x, y) {
			t.Fatalf("Compare(%s, %s) = %d", a, b, got)
		}
	})
}

func TestSortKeysOrderAsCompareDoes(t *testing.T) {
	field := rapid.OneOf(rapid.StringMatching(`-?(0|[17][07]{0,2})(\.[05]{0,2})?`), rapid.StringMatching(`[-.07a\x00-\x03é]{0,3}`))
	option := rapid.StringMatching(`-k[123](\.2)?(,[123](\.1)?)?n?r?`)
	compared := 0
	rapid.Check(t, func(t *rapid.T) {
		separator := rapid.SampledFrom([]string{",", "::", "\x01"}).Draw(t, "separator")
		spec := mustParse(t, strings.Join(rapid.SliceOfN(option, 0, 3).Draw(t, "options"), " "), separator)
		sortKeys := map[string][]byte{}
		for _, fields := range rapid.SliceOfN(rapid.SliceOfN(field, 1, 3), 40, 40).Draw(t, "keys") {
			key := strings.Join(fields, separator)
			if sortKey, ok := spec.SortKey(nil, []byte(key)); ok {
				sortKeys[key] = sortKey
			}
		}
		for a, x := range sortKeys {
			for b, y := range sortKeys {
				if compared++; bytes.Compare(x, y) != cmp.Compare(spec.Compare([]byte(a), []byte(b)), 0) {
					t.Fatalf("%q and %q have the sort keys %q and %q", a, b, x, y)
				}
			}
		}
	})
	if compared < 1000 {
		t.Errorf("only %d pairs had sort keys", compared)
	}
}

func TestPartitionHashesOnlyTheSpans(t *testing.T) {
	const reducers = 1 << 30
	for _, c := range []struct {
		options, key string
		want         int
	}{
		{"-k2,2", "x,ab,y", 'a'*31 + 'b'},
		{"-k2,2 -k1,1", "b,a", 'a'*31 + 'b'},
		{"-k3", "a,b", 0},
		{"-k1,1", "", 0},
		{"", "é", 0xe9},
		{"-k1,1", "\xff", (-0x11*31*31 - 0x41*31 - 0x43) & (reducers - 1)}, // U+FFFD, in signed bytes
	} {
		if got := mustParse(t, c.options, ",").Partition([]byte(c.key), reducers); got != c.want {
			t.Errorf("%q of %q = %d, want %d", c.options, c.key, got, c.want)
		}
	}
}

func TestBadOptionsAreNamed(t *testing.T) {
	for _, options := range []string{"-kx", "-k1,", "-k1.0", "-k1b", "-k1,2,3", "-k99999999999", "-k1n.2"} {
		if _, _, err := Parse(options, "\t"); err == nil || !strings.Contains(err.Error(), options) {
			t.Errorf("Parse(%q) = %v", options, err)
		}
	}
	if _, ignored, _ := Parse("-k1 -rn -t,", "\t"); !slices.Equal(ignored, []string{"-rn", "-t,"}) {
		t.Errorf("ignored %q", ignored)
	}
}

func FuzzSpec(f *testing.F) {
	f.Add("-k2,2nr -k1.2,3.1", "\t", []byte("a\t-1.50\tb"), []byte("a\t02"))
	f.Add("-n -k 3", "::", []byte("a:::b::c"), []byte("\xff::"))
	f.Add("-k2,1n", "", []byte("-"), []byte(".5"))
	f.Fuzz(func(t *testing.T, options, separator string, a, b []byte) {
		spec, _, err := Parse(options, separator)
		if err != nil {
			return
		}
		forward, backward := cmp.Compare(spec.Compare(a, b), 0), cmp.Compare(spec.Compare(b, a), 0)
		if forward != -backward || (forward == 0) != bytes.Equal(a, b) {
			t.Errorf("Compare gives %d one way and %d the other", forward, backward)
		}
		if p := spec.Partition(a, 7); p < 0 || p >= 7 {
			t.Errorf("partition %d of 7", p)
		}
	})
}
