package javatext

import (
	"math"
	"strings"
	"testing"
)

func TestDecodeReplacesWhatJavaDoes(t *testing.T) {
	for text, want := range map[string]string{
		"é€😀":              "é€😀",
		"a\xffb":           "a?b",
		"\xe2\x82x":        "?x",
		"\xf0\x9f\x98":     "?",
		"\xed\xa0\x80":     "?",
		"\xc0\x80":         "??",
		"\xe0\x80\x80":     "???",
		"\xf4\x90\x80\x80": "????",
	} {
		if got := strings.ReplaceAll(string(Decode([]byte(text))), "\ufffd", "?"); got != want {
			t.Errorf("Decode(%q) = %q, want %q", text, got, want)
		}
	}
}

func TestHashAndCompareGoByUTF16(t *testing.T) {
	for text, want := range map[string]int32{"": 0, "hello": 99162322, "😀": 0xd83d*31 + 0xde00} {
		if got := Hash([]byte(text)); got != want {
			t.Errorf("Hash(%q) = %d, want %d", text, got, want)
		}
	}
	ordered := []string{"", "a", "ab", "é", "€", "😀", "\ue000", "\ufffd"}
	for i, a := range ordered {
		for _, b := range ordered[i+1:] {
			if Compare(a, b) >= 0 || Compare(b, a) <= 0 || Compare(a, a) != 0 {
				t.Errorf("%q does not come before %q", a, b)
			}
		}
	}
}

func TestAppendFloat(t *testing.T) {
	for want, f := range map[string]float64{
		"0.0": 0, "-0.0": math.Copysign(0, -1), "3.0": 3, "0.001": 0.001, "9.9E-4": 0.00099, "9999999.5": 9999999.5,
		"1.0E7": 1e7, "-1.25E300": -1.25e300, "NaN": math.NaN(), "-Infinity": math.Inf(-1),
	} {
		if got := string(AppendFloat(nil, f, 64)); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
