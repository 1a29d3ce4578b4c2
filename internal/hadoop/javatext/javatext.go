// Package javatext spells text and numbers as Java does, for the places where
// Hadoop's bytes have passed through a String.
package javatext

import (
	"math"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

// Decode returns the UTF-8 of Text.toString: text itself if it is valid, and
// otherwise a copy with U+FFFD for each sequence that Java finds malformed.
func Decode(text []byte) []byte {
	if utf8.Valid(text) {
		return text
	}
	valid := make([]byte, 0, 2*len(text))
	for len(text) > 0 {
		r, size := utf8.DecodeRune(text)
		if r == utf8.RuneError && size == 1 {
			size = malformedLength(text)
		}
		valid, text = utf8.AppendRune(valid, r), text[size:]
	}
	return valid
}

// malformedLength is how much one U+FFFD replaces: the start of a character that
// was cut short, or a whole surrogate. Go would replace each byte.
func malformedLength(text []byte) int {
	want, low, high := 1, byte(0x80), byte(0xbf)
	switch lead := text[0]; {
	case lead == 0xe0:
		want, low = 3, 0xa0
	case lead > 0xe0 && lead < 0xf0:
		want = 3
	case lead == 0xf0:
		want, low = 4, 0x90
	case lead > 0xf0 && lead < 0xf4:
		want = 4
	case lead == 0xf4:
		want, high = 4, 0x8f
	}
	n := 1
	for n < min(want, len(text)) && low <= text[n] && text[n] <= high {
		n, low, high = n+1, 0x80, 0xbf
	}
	return n
}

// Hash is String.hashCode of valid UTF-8.
func Hash(text []byte) (hash int32) {
	for _, r := range string(text) {
		if first, second := utf16.EncodeRune(r); first != utf8.RuneError {
			hash, r = 31*hash+first, second
		}
		hash = 31*hash + r
	}
	return hash
}

// Compare orders valid UTF-8 as String.compareTo does: by UTF-16 units, which
// puts the characters past U+FFFF before U+E000.
func Compare(a, b string) int {
	for i := range min(len(a), len(b)) {
		if x, y := a[i], b[i]; x != y {
			if min(x, y) >= 0xee && (x < 0xf0) != (y < 0xf0) {
				x, y = y, x
			}
			return int(x) - int(y)
		}
	}
	return len(a) - len(b)
}

// AppendFloat appends Double.toString, or Float.toString if bits is 32, with the
// shortest digits that read back. Java before 19 prints more for a few values.
func AppendFloat(text []byte, f float64, bits int) []byte {
	switch size := math.Abs(f); {
	case math.IsNaN(f):
		return append(text, "NaN"...)
	case math.IsInf(f, 1):
		return append(text, "Infinity"...)
	case math.IsInf(f, -1):
		return append(text, "-Infinity"...)
	case size == 0 || size >= 1e-3 && size < 1e7:
		return appendWithPoint(text, strconv.FormatFloat(f, 'f', -1, bits))
	}
	digits, exponent, _ := strings.Cut(strconv.FormatFloat(f, 'e', -1, bits), "e")
	power, _ := strconv.ParseInt(exponent, 10, 0)
	return strconv.AppendInt(append(appendWithPoint(text, digits), 'E'), power, 10)
}

func appendWithPoint(text []byte, digits string) []byte {
	if text = append(text, digits...); !strings.Contains(digits, ".") {
		text = append(text, ".0"...)
	}
	return text
}

// Trim is String.trim, which drops spaces and control characters.
func Trim(text string) string { return strings.TrimFunc(text, func(r rune) bool { return r <= ' ' }) }
