package javaregexp

import (
	"slices"
	"testing"

	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
)

func TestMatchesAreJavas(t *testing.T) {
	for _, c := range []struct {
		pattern, text string
		want          []string
	}{
		{`\S+`, "a\vb", []string{"a", "b"}},
		{`[\s,]`, "a\v,", []string{"\v", ","}},
		{`.+`, "a\u2028b\rc", []string{"a", "b", "c"}},
		{`(?is)A.`, "a\u2028", []string{"a\u2028"}},
		{`[.]\.`, "a...", []string{".."}},
		{`[^].]+`, "a]b.", []string{"a", "b"}},
		{`\p{Punct}[\P{Alpha}]`, "$é«1", []string{"$é"}},
		{`\p{Lu}\u00e9`, "Éé", []string{"Éé"}},
		{`\Q[.\E+|\Q\s`, `[..\s`, []string{"[..", `\s`}},
		{`a*`, "baaa", []string{"", "aaa", ""}},
		{`^a*`, "aab", []string{"aa"}},
		{`a|b?`, "ab", []string{"a", "b", ""}},
	} {
		p, err := Compile(c.pattern)
		if err != nil {
			t.Fatal(err)
		}
		var got []string
		for _, bounds := range p.FindAll([]byte(c.text)) {
			got = append(got, c.text[bounds[0]:bounds[1]])
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("%s in %q: got %q, want %q", c.pattern, c.text, got, c.want)
		}
	}
}

func TestWhatGoWouldMisreadIsRefused(t *testing.T) {
	for _, pattern := range []string{
		`[a-z&&b]`, `[a[b]]`, `[[:alpha:]]`, `(a)\1`, `\0101`, `\v`, `(?U)\w+`, `a(?s).`, `(?i)é`, `(?=a)`, `a++`, `\ud83d\ude00`, `(`, `[`, `\`, `(?`, `\p`, `\u1`,
	} {
		if _, err := Compile(pattern); failure.ReasonOf(err) != failure.Unsupported {
			t.Errorf("%s: got %v", pattern, err)
		}
	}
}
