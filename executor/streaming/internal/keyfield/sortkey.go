package keyfield

import "bytes"

// The first byte of each span's part in a sort key.
const (
	missingSpan = iota
	endOfText
	escapedByte
	negativeNumber
	zeroNumber
	positiveNumber
)

// maxWholeDigits is the most digits whose count fits one byte.
const maxWholeDigits = 255

// SortKey appends bytes that order as Compare orders the keys. It returns false for a
// key whose place follows from a quirk of Hadoop's, such as "07" or "7th" for a
// number: those do not always fall into one line with the rest.
func (spec *Spec) SortKey(to, key []byte) (_ []byte, ok bool) {
	for i := range spec.spans {
		s, from := &spec.spans[i], len(to)
		switch start, end, exists := spec.locate(key, s); {
		case !exists:
			to = append(to, missingSpan)
		case end < start:
			return to, false
		case !s.numeric:
			to = appendText(to, key[start:end])
		default:
			if to, ok = appendNumber(to, key[start:end]); !ok {
				return to, false
			}
		}
		if s.reverse {
			invert(to[from:])
		}
	}
	return append(to, key...), true
}

// appendText ends text with a byte that sorts below any that could follow.
func appendText(to, text []byte) []byte {
	for _, b := range text {
		if b <= escapedByte {
			to = append(to, escapedByte)
		}
		to = append(to, b)
	}
	return append(to, endOfText)
}

// appendNumber writes the sign, the count of whole digits, and then all digits.
func appendNumber(to, text []byte) (_ []byte, ok bool) {
	negative := len(text) > 0 && text[0] == '-'
	if negative {
		text = text[1:]
	}
	digits := countDigits(text)
	whole, fraction := text[:digits], text[digits:]
	if digits == 0 || digits > maxWholeDigits || digits > 1 && whole[0] == '0' {
		return to, false
	}
	if len(fraction) > 0 {
		if fraction[0] != '.' || countDigits(fraction[1:]) != len(fraction)-1 {
			return to, false
		}
		fraction = bytes.TrimRight(fraction[1:], "0")
	}
	if whole[0] == '0' && len(fraction) == 0 {
		return append(to, zeroNumber), true
	}
	from := len(to)
	to = append(to, positiveNumber, byte(digits))
	to = append(append(append(to, whole...), fraction...), endOfText)
	if negative {
		to[from] = negativeNumber
		invert(to[from+1:])
	}
	return to, true
}

func invert(data []byte) {
	for i := range data {
		data[i] = ^data[i]
	}
}
