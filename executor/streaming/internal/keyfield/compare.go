package keyfield

import (
	"bytes"
	"cmp"
)

// Compare orders two keys. Hadoop leaves keys that tie on every span in any
// order, and still gives a reducer each distinct key as a group of its own.
// Ordering those by their bytes is one such order, and is repeatable.
func (spec *Spec) Compare(a, b []byte) int {
	for i := range spec.spans {
		s := &spec.spans[i]
		if order := spec.compareSpan(a, b, s); order != 0 {
			if s.reverse {
				return -order
			}
			return order
		}
	}
	return bytes.Compare(a, b)
}

func (spec *Spec) compareSpan(a, b []byte, s *span) int {
	startA, endA, inA := spec.locate(a, s)
	startB, endB, inB := spec.locate(b, s)
	switch {
	case !inA || !inB:
		return compareTruth(inA, inB)
	case s.numeric:
		return compareNumbers(number{a[startA], a[startA:max(startA, endA)]}, number{b[startB], b[startB:max(startB, endB)]})
	case endA < startA || endB < startB:
		return cmp.Compare(endA-startA, endB-startB)
	}
	return bytes.Compare(a[startA:endA], b[startB:endB])
}

func compareTruth(a, b bool) int {
	switch {
	case a == b:
		return 0
	case a:
		return 1
	}
	return -1
}

// A number is the text of a numeric span: digits, with a minus sign and a
// fraction at most. There are no exponents, plus signs or leading spaces.
type number struct {
	// lead is the key's byte at the start of the span, even of an empty one.
	lead byte
	text []byte
}

func compareNumbers(a, b number) int {
	negativeA, negativeB := a.lead == '-', b.lead == '-'
	if negativeA {
		a.text = bytes.TrimPrefix(a.text, []byte("-"))
	}
	if negativeB {
		b.text = bytes.TrimPrefix(b.text, []byte("-"))
	}
	switch {
	case negativeA && negativeB:
		return compareMagnitudes(b, a)
	case !negativeA && !negativeB:
		return compareMagnitudes(a, b)
	case isZero(a.text) && isZero(b.text):
		return 0
	}
	return compareTruth(negativeB, negativeA)
}

func compareMagnitudes(a, b number) int {
	x, y := skipZeros(a.text), skipZeros(b.text)
	for startsWithDigit(x) && len(y) > 0 && x[0] == y[0] {
		x, y = x[1:], y[1:]
	}
	// Where the digits do not settle it, Hadoop compares the bytes at which the
	// two part. For one that has run out it uses the first, so "07" is below "7".
	nextX, nextY := a.lead, b.lead
	if len(x) > 0 {
		nextX = x[0]
	}
	if len(y) > 0 {
		nextY = y[0]
	}
	if nextX == '.' && !startsWithDigit(y) || nextY == '.' && !startsWithDigit(x) {
		return compareFractions(x, y)
	}
	return cmp.Or(cmp.Compare(countDigits(x), countDigits(y)), cmp.Compare(int8(nextX), int8(nextY)))
}

// compareFractions takes what follows two equal whole parts.
func compareFractions(x, y []byte) int {
	// Against nothing at all, Hadoop takes any byte for the point.
	pointX, pointY := len(x) > 0 && (x[0] == '.' || len(y) == 0), len(y) > 0 && (y[0] == '.' || len(x) == 0)
	x, y = x[min(1, len(x)):], y[min(1, len(y)):]
	if pointX && pointY {
		for len(x) > 0 && len(y) > 0 {
			if x[0] != y[0] {
				if startsWithDigit(x) && startsWithDigit(y) {
					return cmp.Compare(x[0], y[0])
				}
				return compareTruth(startsWithDigit(x), startsWithDigit(y))
			}
			x, y = x[1:], y[1:]
		}
	}
	return compareTruth(pointX && startsWithDigit(skipZeros(x)), pointY && startsWithDigit(skipZeros(y)))
}

func isZero(text []byte) bool {
	return !startsWithDigit(skipZeros(bytes.TrimPrefix(skipZeros(text), []byte("."))))
}

func skipZeros(text []byte) []byte { return bytes.TrimLeft(text, "0") }

func startsWithDigit(text []byte) bool { return len(text) > 0 && '0' <= text[0] && text[0] <= '9' }

func countDigits(text []byte) (n int) {
	for startsWithDigit(text[n:]) {
		n++
	}
	return n
}
